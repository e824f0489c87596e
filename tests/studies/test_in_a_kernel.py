"""A study in a real kernel."""

import nbformat
from nbclient import NotebookClient

CELLS = [
    """
import os
import courtyard_widget as cw
from courtyard_widget._support import progress

KERNEL, progress.DELAY_SECONDS = os.getpid(), 0

def bot(view):
    assert os.getpid() != KERNEL
""",
    'cw.study("coyote", deals=4, player=bot, n_jobs=2)',
]


def test_a_bot_from_a_cell_plays_in_workers_behind_a_bar_that_leaves_nothing(tmp_path):
    shown = []

    class Client(NotebookClient):
        def process_message(self, message, *rest):
            shown.append(message["content"].get("data", {}).get("text/plain", ""))
            return super().process_message(message, *rest)

    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    Client(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    bar, result = (output.data for output in notebook.cells[1].outputs)
    assert any("0/4" in text for text in shown)
    assert bar == {}
    assert "widget" not in nbformat.writes(notebook).replace("courtyard_widget", "")
    assert "0 won, 4 lost" in result["text/plain"]
    assert "failed" not in result["text/plain"]
    assert "<img" in result["text/html"]
