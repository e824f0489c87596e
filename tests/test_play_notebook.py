from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).resolve().parents[1] / "notebooks" / "01-play.ipynb"


def run(folder, last_cell):
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(last_cell))
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return notebook.cells[-1].outputs[0].text


def test_the_games_are_waiting_the_next_time_that_it_runs(tmp_path):
    report = "print([(game.deal, game.moves) for game in (courtyard, coyote)])"
    first = run(tmp_path, f"courtyard.play('draw'); coyote.play('draw', 'draw'); {report}")
    assert first.count("draw") == 3
    assert run(tmp_path, report) == first
