"""A study in a real kernel."""

import nbformat
from nbclient import NotebookClient

CELLS = [
    """
import os, time
import courtyard_widget as cw

KERNEL = os.getpid()

def slow(view):
    assert os.getpid() != KERNEL
    time.sleep(0.05)
""",
    'cw.study("coyote", deals=40, player=slow, n_jobs=2)',
]


def test_a_bot_from_a_cell_plays_on_several_cores_behind_a_progress_bar(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    bar, result = (output.data for output in notebook.cells[1].outputs if "data" in output)
    assert "application/vnd.jupyter.widget-view+json" in bar
    assert "0 won, 40 lost" in result["text/plain"]
    assert "failed" not in result["text/plain"]
    assert "<img" in result["text/html"]
