"""Every notebook runs, its exercises can be solved, and it reads without a kernel."""

import random
import re
import shutil

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError

import courtyard_widget as cw
from docs.run_notebooks import FOLDER, MAX_BYTES, NOTEBOOKS, WIDGET, executed, for_reading

from .answers import ANSWERS

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

SOLUTION = re.compile(r"(?s)<summary>Solution</summary>\s*```python\n(.*?)```")


def printed(cell):
    return "".join(output.text for output in cell.outputs if output.get("name") == "stdout")


def exercises(cells):
    """An exercise ends with a cell that checks it, and then one with its folded solution."""
    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown" and (solution := SOLUTION.search(cell.source)):
            yield index - 1, solution[1]


@each_notebook
def test_it_runs_and_its_checks_pass_only_the_solutions(path, tmp_path):
    cells = nbformat.read(path, as_version=4).cells
    attempts = []
    for check, solution in exercises(cells):
        right, wrong = ANSWERS[path.stem]
        attempts += [(check, code, "Right") for code in (solution, *right)]
        attempts += [(check, code, "Not yet") for code in wrong]
    notebook = executed(
        path, tmp_path, *(f"{code}\n{cells[at].source}" for at, code, _ in attempts)
    )
    for (check, code, reply), cell in zip(attempts, notebook.cells[len(cells) :], strict=True):
        assert printed(notebook.cells[check]).startswith("Not yet")
        assert printed(cell).startswith(reply), code
    assert len(for_reading(notebook).encode()) < MAX_BYTES


def test_a_stored_picture_is_the_one_that_its_cell_showed_or_names(tmp_path):
    shown = "import courtyard_widget as cw\ngame = cw.Game('coyote', 1)\ngame"
    cells = [nbformat.v4.new_code_cell(code) for code in (shown, "game.play('2S-f')")]
    cells.append(nbformat.v4.new_code_cell("game", metadata={"picture": ["game.deal"]}))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path := tmp_path / "moved.ipynb")
    first, _, last = executed(path, tmp_path).cells
    assert first.outputs[-1].data["text/plain"] == str(cw.Position.deal("coyote", 1).view())
    assert [output.data["text/plain"] for output in last.outputs] == ["1"]


@pytest.mark.parametrize("name", ["01-play", "05-script-the-table"])
@pytest.mark.parametrize("seed", range(4))
def test_cells_survive_any_clicks_and_being_run_again(name, seed, tmp_path, monkeypatch):
    shutil.copytree(FOLDER / "lessons", tmp_path / "lessons")
    monkeypatch.chdir(tmp_path)
    cells = nbformat.read(FOLDER / f"{name}.ipynb", as_version=4).cells
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    rng, names = random.Random(seed), {}
    won = cw.Record.load("lessons/coyote-game.txt")
    for done, source in enumerate(sources, 1):
        exec(source, names)
        for game in filter(None, map(names.get, ("game", "practice"))):
            if rng.random() < 0.3:
                game.new_deal(won.deal, rules=rng.choice(["klondike", "coyote", "courtyard"]))
                game.play(*won.moves[: len(won.moves) * (game.rules == won.rules)])
            for _ in range(rng.choice([1, 5, 200])):
                game.play(*rng.sample(game.legal_moves, min(1, len(game.legal_moves))))
        exec(rng.choice(sources[:done]), names)
    if "news" in names:
        exec(sources[0], names)
        names["game"].play(*["draw"] * 91)
        assert names["news"].value.startswith("91 in the waste")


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
    assert all(cell.outputs for cell in code if "widgets.VBox" in cell.source)
    assert WIDGET not in text
    assert len(text.encode()) < MAX_BYTES


@each_notebook
def test_its_links_lead_somewhere(path):
    targets = re.findall(r"\]\(([\w./-]+)\)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (FOLDER / target).exists()] == []


def test_the_game_is_waiting_the_next_time_that_the_play_notebook_runs(tmp_path):
    def run(last_cell):
        return printed(executed(FOLDER / "01-play.ipynb", tmp_path, last_cell).cells[-1])

    report = "print(game.deal, game.moves)"
    first = run(f"game.play('draw', 'draw', 'draw'); {report}")
    assert first.count("draw") == 3
    assert run(report) == first
