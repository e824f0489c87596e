"""Every notebook runs, its exercises can be solved, and it reads without a kernel."""

import re

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError

from docs.run_notebooks import FOLDER, MAX_BYTES, NOTEBOOKS, WIDGET, executed, for_reading

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

SOLUTION = re.compile(r"(?s)<summary>Solution</summary>\s*```python\n(.*?)```")


def printed(cell):
    return "".join(output.text for output in cell.outputs if output.get("name") == "stdout")


def exercises(cells):
    """An exercise ends with a cell that checks it, and then one with its folded solution."""
    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown" and (solution := SOLUTION.search(cell.source)):
            yield index - 1, f"{solution[1]}\n{cells[index - 1].source}"


@each_notebook
def test_it_runs_and_its_checks_pass_only_the_solutions(path, tmp_path):
    cells = nbformat.read(path, as_version=4).cells
    solved = dict(exercises(cells))
    notebook = executed(path, tmp_path, *solved.values())
    for check, solution in zip(solved, notebook.cells[len(cells) :], strict=True):
        assert printed(notebook.cells[check]).startswith("Not yet")
        assert printed(solution).startswith("Right")
    assert len(for_reading(notebook).encode()) < MAX_BYTES


def test_a_false_claim_stops_a_notebook(tmp_path):
    cell = nbformat.v4.new_code_cell("wins = 3", metadata={"claims": ["assert wins == 4"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path := tmp_path / "false.ipynb")
    with pytest.raises(CellExecutionError, match="wins == 4"):
        executed(path, tmp_path)


@each_notebook
def test_it_is_stored_with_its_pictures(path):
    text = path.read_text(encoding="utf-8")
    code = [cell for cell in nbformat.reads(text, as_version=4).cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in code), "Run: python -m docs.run_notebooks"
    assert re.search("image/(png|svg)", text)
    assert WIDGET not in text
    assert len(text.encode()) < MAX_BYTES


@each_notebook
def test_its_links_lead_somewhere(path):
    targets = re.findall(r"\]\(([\w./-]+)\)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (FOLDER / target).exists()] == []


def test_the_games_are_waiting_the_next_time_that_the_play_notebook_runs(tmp_path):
    def run(last_cell):
        return printed(executed(FOLDER / "01-play.ipynb", tmp_path, last_cell).cells[-1])

    report = "print([(game.deal, game.moves) for game in (courtyard, coyote)])"
    first = run(f"courtyard.play('draw'); coyote.play('draw', 'draw'); {report}")
    assert first.count("draw") == 3
    assert run(report) == first
