"""Straight after a cell has shown a table, each key goes to whoever it was meant for."""

import nbformat
import pytest
from playwright.sync_api import expect

from docs.run_notebooks import FOLDER

from .conftest import IN_BOTH_BROWSERS
from .player import Player

GAME = "code", "game = cw.Game('coyote', 1)\ngame"
MORE_CODE = "code", "game.play('draw')"
PLAY_NOTEBOOK = [
    (cell.cell_type, cell.source.replace('journal="my-games.txt"', ""))
    for cell in nbformat.read(FOLDER / "01-play.ipynb", as_version=4).cells
]


def run_first_of(notebook, cells, key="Shift+Enter"):
    """Fill the notebook with cells, and run the first one from the keyboard."""
    notebook.js(
        """const notebook = panel.model.sharedModel;
        const made = argument.map(([cell_type, source]) => ({cell_type, source}));
        const old = cells.length;
        notebook.insertCells(0, made);
        notebook.deleteCellRange(made.length, made.length + old);
        panel.content.activeCellIndex = 0;
        await panel.content.activeCell.ready;
        panel.content.activeCell.node.focus();""",
        cells,
    )
    notebook.page.keyboard.press(key)
    player = Player(notebook, scrolls=False)
    player.settle()
    return player


@IN_BOTH_BROWSERS
def test_whichever_key_comes_first_a_player_never_edits_the_notebook(notebook):
    first_keys = ["ArrowDown", "ArrowUp", "ArrowLeft", " ", "?", "Enter", "Escape", "a", "3", "e"]
    for key in first_keys:
        player = run_first_of(notebook, PLAY_NOTEBOOK)
        player.keys(key, "Escape", "d", "d")
        expect(player.fact("Moves"), key).to_have_text("2")
        assert notebook.sources() == [list(cell) for cell in PLAY_NOTEBOOK], key


def test_a_letter_of_another_alphabet_counts_by_its_place(notebook):
    player = run_first_of(notebook, PLAY_NOTEBOOK)
    devtools = player.page.context.new_cdp_session(player.page)
    russian_d = {"key": "\N{CYRILLIC SMALL LETTER VE}", "code": "KeyD", "windowsVirtualKeyCode": 68}
    for kind in ("keyDown", "keyUp") * 2:
        devtools.send("Input.dispatchKeyEvent", russian_d | {"type": kind})
    expect(player.fact("Moves")).to_have_text("2")


def test_someone_at_work_on_code_keeps_the_notebooks_keys(notebook):
    cells = [GAME, MORE_CODE, ("code", "")]
    player = run_first_of(notebook, cells)
    player.keys("Shift+Enter")
    expect(player.fact("Moves")).to_have_text("1")

    player = run_first_of(notebook, cells)
    player.keys("ArrowDown")
    player.page.wait_for_function("document.activeElement.matches('.jp-Cell:last-child')")
    player.keys("Enter")
    expect(player.page.locator(".cm-content").last).to_be_focused()
    player.keys("d", "d")
    assert notebook.sources()[2] == ["code", "dd"]


@pytest.mark.parametrize("leave", ["key", "click"])
def test_a_reader_who_turns_to_the_notebook_has_its_keys(notebook, leave):
    player = run_first_of(notebook, PLAY_NOTEBOOK)
    if leave == "key":
        player.keys("b")
        expect(player.page.locator(".jp-Cell")).to_have_count(3)
    else:
        player.page.locator(".jp-MarkdownCell .jp-InputPrompt").click()
    count = len(notebook.sources())
    player.keys("d", "d")
    expect(player.page.locator(".jp-Cell")).to_have_count(count - 1)
    expect(player.fact("Moves")).to_have_text("0")


def test_a_player_who_runs_the_cell_again_plays_on(notebook):
    cells = [GAME, MORE_CODE]
    player = run_first_of(notebook, cells)
    player.tap("s")
    player.page.keyboard.press("Shift+Enter")
    expect(player.fact("Moves")).to_have_text("0")
    player.settle()
    player.keys("Enter", "d", "d")
    expect(player.fact("Moves")).to_have_text("2")
    assert notebook.sources() == [list(cell) for cell in cells]
