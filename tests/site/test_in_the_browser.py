"""One site, built from the registries' packages, and one visitor who cannot reach the internet."""

import datetime

import nbformat
import pytest
from playwright.sync_api import expect

import courtyard_widget as cw
from courtyard_widget.cli.copies import shipped_folder
from tests.browser.lab import chromium, new_page
from tests.browser.player import LAPTOP
from tests.browser.test_whole_games import COYOTE_2, by_dragging

from .visiting import STARTING, LiteNotebook, Visitor, build, served, titled

DAY = datetime.date(2031, 2, 9)
EASILY_LOST = "Untitled.ipynb", "build/Łukasz.ipynb"
HOMEWORK = """import courtyard_widget as cw
from helper import bot

game = cw.Game("coyote", deal=2)
game"""


def notebook_about(name):
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(f"# About {name}")])


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """It has the course and a teacher's files, and lies below the root, as on GitHub Pages."""
    own, root = tmp_path_factory.mktemp("teacher"), tmp_path_factory.mktemp("host")
    cells = [nbformat.v4.new_markdown_cell("# Homework"), nbformat.v4.new_code_cell(HOMEWORK)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    (own / "week 1").mkdir()
    nbformat.write(notebook, own / "week 1" / "home & work.ipynb")
    (own / "week 1" / "helper.py").write_text("from courtyard_widget.bots import greedy as bot\n")
    (own / "week 1" / "Zoë's lesson.txt").write_text(titled("Mine <b>"), "utf-8")
    (own / "build").mkdir()
    for name in EASILY_LOST:
        nbformat.write(notebook_about(name), own / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONIOENCODING", "cp1252")  # as on Windows
        build(root / "class", "--notebooks", shipped_folder(), "--notebooks", own)
    with served(root) as server:
        yield f"{server.url}class/"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, address):
    page = new_page(browser, viewport=LAPTOP, reduced_motion="reduce")
    page.goto(address)
    yield page
    page.context.close()


def follow(page, link):
    page.get_by_role("link", name=link, exact=True).first.click()


def test_notebooks_that_jupyterlite_would_ignore_are_published(page, address):
    for name in EASILY_LOST:
        assert f"About {name}" in page.get_by_role("link").all_inner_texts()
        assert page.evaluate("url => fetch(url).then(r => r.ok)", f"{address}jupyter/files/{name}")


def test_one_click_deals_a_game_that_is_helped_won_kept_and_reviewed(page):
    follow(page, "Play")
    player = Visitor(page)
    assert not page.frames[1].locator("[data-mime-type$=stderr]").count()
    player.expect_all_in_view()
    player.tap("s")  # at the very edge, where Jupyter keeps a button of its own
    expect(player.fact("Moves")).to_have_text("1")
    player.deal("coyote", 2)
    position = cw.Position.deal("coyote", 2)
    player.expect_to_show(position)
    player.press("Rules")
    expect(player.table.get_by_role("dialog")).to_contain_text("reserve")
    expect(player.table.locator("textarea")).to_have_count(0)
    player.keys("Escape")
    player.press("Hint")
    expect(player.message).to_contain_text("home")
    player.press("Can it still be won?")
    expect(player.strip("verdict")).to_contain_text("It can be won")
    for text in COYOTE_2.split():
        if player.button("Finish").is_visible():
            player.press("Finish")
            break
        move = next(move for move in position.legal_moves if move == text)
        by_dragging(player, position, move)
        position = position.after(move)
    expect(player.table.locator(".cw-banner")).to_contain_text("You won")

    page.reload()
    player = Visitor(page)
    expect(player.fact("Won")).to_have_text("1")
    player.press("Earlier games")
    player.table.get_by_role("row").filter(has_text="Won").get_by_text("Review").click()
    expect(player.table.get_by_label("Chart of the chance of winning")).to_be_visible(
        timeout=STARTING
    )

    player.deal("courtyard", 1)
    player.press("Watch the expert")
    expect(player.fact("Moves")).to_have_text("3")
    player.press("Pause")
    expect(player.table).to_contain_text("is paused")


def test_a_teachers_lesson_opens_in_one_click_and_takes_an_answer(page):
    follow(page, "Mine <b>")
    player = Visitor(page)
    player.tap("s")
    expect(player.table.locator(".cw-prose")).to_contain_text("RightThe king.")
    expect(player.fact("Solved")).to_have_text("1 of 2")

    page.reload()
    expect(Visitor(page).fact("Solved")).to_have_text("1 of 2")

    page.goto(page.url.replace("lesson.txt", "other.txt"))
    expect(page.get_by_role("status")).to_have_text("This site has no such game or lesson.")


def test_a_teachers_notebook_scripts_the_table_and_studies(page):
    follow(page, "Homework")
    notebook = LiteNotebook(page)
    assert notebook.run_all() == notebook.run_all() == []
    notebook.run("game.play('t3-f', 'draw')")
    expect(page.locator('.cw-facts dt:text-is("Moves") + dd')).to_have_text("2")
    notebook.run("import datetime, gc")
    assert (
        notebook.value(
            "sum(issubclass(type(t), cw.Table) and bool(t.comm) for t in gc.get_objects())"
        )
        == 1
    )

    study = "cw.study('coyote', deals=20, player=bot).win_rate"
    assert notebook.value(study) == eval(study, {"cw": cw, "bot": cw.bots.greedy})
    assert notebook.value(f"cw.daily_deal({DAY!r}, 'acme')") == cw.daily_deal(DAY, "acme")
    notebook.run("for _ in 'ab': game.save('saved.txt'); game.undo()")
    assert notebook.value("cw.load('saved.txt').moves") == ["t3-f"]
    assert notebook.value("[len(cw.Game(name).hint()) > 0 for name in cw.GAMES]") == [True] * 8
