"""Arriving by the README's command, coming back the next day, and sharing a journal."""

from contextlib import closing, contextmanager

from playwright.sync_api import expect

from .lab import Notebook, jupyter_lab, new_page
from .player import LAPTOP, Player


class PlayNotebook(Notebook):
    """The notebook that the command opens, left just as JupyterLab shows it."""

    route = "lab/tree/{0.name}"

    def __init__(self, server, browser):
        self.server, self.path = server, server.folder / "01-play.ipynb"
        self.page = new_page(browser, viewport=LAPTOP, reduced_motion="reduce")
        self.load()


@contextmanager
def visit(home, browser):
    command = ("courtyard_widget", str(home / "notebooks"))
    with jupyter_lab(home, program=command) as server:
        notebook = PlayNotebook(server, browser)
        yield notebook
        notebook.close()


def test_one_key_brings_a_table_and_the_second_visit_finds_all_as_it_was(browser, tmp_path):
    with visit(tmp_path, browser) as notebook:
        page = notebook.page
        expect(page.locator("#filebrowser")).to_be_hidden()
        cells = notebook.sources()
        page.keyboard.press("Shift+Enter")
        player = Player(notebook, scrolls=False)
        player.expect_all_in_view()
        player.keys("d", "d")
        expect(player.fact("Moves")).to_have_text("2")
        assert notebook.sources() == cells
        courtyard = player.piles()

        player.choose_game("klondike")
        player.keys("d")
        player.press("Four-colour suits")
        player.press("Felt: blue")
        klondike = player.piles()
        expect(player.fact("Time")).not_to_have_text("0:00")
        player.keys("d", "z")
        notebook.save()

    with visit(tmp_path, browser) as notebook:
        page = notebook.page
        expect(page.locator(".jp-OutputArea img")).to_be_visible()
        expect(page.get_by_text("This is a picture")).to_be_in_viewport()
        page.get_by_text("Loading widget").wait_for(state="detached")
        assert "model not found" not in page.locator(".jp-Notebook").inner_text()

        notebook.command("notebook:run-all-cells")
        player = Player(notebook, scrolls=False)
        player.expect_all_in_view()
        expect(page.get_by_text("This is a picture")).to_be_hidden()
        assert player.piles() == klondike
        assert player.fact("Time").inner_text() != "0:00"
        player.button("More").click()
        expect(player.control("Four-colour suits")).to_be_checked()
        expect(player.button("Felt: blue")).to_have_attribute("aria-pressed", "true")
        player.keys("Escape")
        player.choose_game("courtyard")
        assert player.piles() == courtyard

        player.press("Earlier games")
        player.table.get_by_role("row", name="Klondike").get_by_text("Resume").click()
        player.settle()
        assert player.piles() == klondike

        notebook.js("await panel.sessionContext.restartKernel()")
        expect(player.message).to_contain_text("Run All Cells")
        notebook.command("notebook:run-all-cells")
        expect(player.table).to_have_attribute("data-health", "live")
        assert player.piles() == klondike


def test_two_notebooks_on_one_journal_each_keep_their_own_game(notebook, server, browser, tmp_path):
    source = (
        f"import courtyard_widget as cw\ncw.Game('coyote', journal={str(tmp_path / 'j.txt')!r})"
    )
    notebook.run(source)
    first = Player(notebook)
    first.tap("s")
    with closing(Notebook(server, browser, reduced_motion="reduce")) as other_notebook:
        other_notebook.run(source)
        second = Player(other_notebook)
        assert second.piles() == first.piles()
        second.tap("s")
        second.keys("d", "d")

        first.keys("d")
        expect(first.table.locator("[data-strip=journal]")).to_contain_text("Two notebooks")
        mine = first.piles()
        first.choose_game("klondike")
        first.choose_game("coyote")
        assert first.piles() == mine

        second.press("New deal")
        first.keys("d")
        expect(first.fact("Moves")).to_have_text("3")
        first.press("Earlier games")
        expect(first.table.locator(".cw-dialog tbody tr")).to_contain_text(["In progress"])
        expect(first.table.get_by_role("dialog")).not_to_contain_text("Given up")
