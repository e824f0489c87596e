"""The table in windows of every size."""

import itertools

import pytest
from playwright.sync_api import expect

import courtyard_widget as cw
from docs.run_notebooks import FOLDER

from .player import LAPTOP, Player
from .positions import LONG_COLUMN, sit_at

LESSON = f"cw.Lesson(cw.load({str(FOLDER / 'lessons' / 'courtyard-ideas.txt')!r}, 0))"


def is_beside(panel, player):
    cards = player.board.bounding_box()
    return panel.bounding_box()["x"] >= cards["x"] + cards["width"] - 1


@pytest.fixture
def file_browser(notebook):
    notebook.js("jupyterapp.shell.expandLeft()")
    yield
    notebook.js("jupyterapp.shell.collapseLeft()")


def test_every_game_and_its_answers_are_in_view_on_a_laptop(sit_down, notebook):
    notebook.page.set_viewport_size(LAPTOP)
    player = sit_down("'klondike', 1")
    for name in cw.GAMES:
        player.choose_game(name)
        player.drag("t1", "s")
        expect(player.message).to_contain_text("onto the stock")
        player.expect_all_in_view()
        assert player.card_width() >= 72


def test_a_long_column_and_a_strip_are_in_view_with_the_file_browser_open(notebook, file_browser):
    notebook.page.set_viewport_size(LAPTOP)
    player, _ = sit_at(notebook, LONG_COLUMN)
    notebook.execute("game.watch(cw.bots.greedy, delay=600)")
    expect(player.button("Pause")).to_be_visible()
    player.look()
    player.expect_all_in_view()
    assert player.card_width() >= 45


def test_panels_lie_beside_the_cards_and_do_not_shift_them(sit_down, notebook):
    notebook.page.set_viewport_size(LAPTOP)
    player = sit_down("'klondike', 1")
    stock = player.pile("s").bounding_box()
    player.tap("s")
    player.press("Move list")
    notebook.execute("game.watch(cw.bots.greedy, delay=600)")
    for panel in (".cw-moves", "[data-strip=watch]"):
        assert is_beside(player.table.locator(panel), player)
    assert player.pile("s").bounding_box() == stock
    player.expect_all_in_view()


def test_a_lesson_is_read_beside_its_cards(notebook):
    notebook.page.set_viewport_size(LAPTOP)
    notebook.run(LESSON)
    player = Player(notebook)
    assert is_beside(player.table.locator(".cw-commentary"), player)
    player.expect_all_in_view()


@pytest.mark.parametrize(("width", "least"), [(600, 33), (820, 45)])
def test_a_narrow_table_wraps_its_piles_and_plays(sit_down, notebook, file_browser, width, least):
    notebook.page.set_viewport_size({"width": width, "height": 800})
    player = sit_down("'courtyard', 10")
    assert player.card_width() >= least
    player.drag("t7", "t3")  # from the second row to the first
    player.drag("t2", "t3")
    assert notebook.value("len(game.moves)") > 0
    player.look()
    player.expect_all_in_view()
    counts = [count.bounding_box() for count in player.table.locator(".cw-count").all()]
    assert all(a["x"] + a["width"] <= b["x"] for a, b in itertools.pairwise(counts))


def test_a_strip_that_arrives_below_the_window_is_brought_into_view(sit_down, notebook):
    notebook.page.set_viewport_size({"width": 1366, "height": 700})
    player = sit_down("'courtyard', 1")
    player.tap("s")
    player.page.locator(".jp-Cell").first.evaluate("cell => cell.scrollIntoView()")
    expect(player.table).not_to_be_in_viewport(ratio=1)
    notebook.execute("game.watch(cw.bots.greedy, delay=600)")
    expect(player.button("Pause")).to_be_in_viewport(ratio=1)


def test_full_screen_makes_the_cards_larger_and_the_keys_still_play(sit_down, notebook):
    notebook.page.set_viewport_size(LAPTOP)
    player = sit_down("'klondike', 1")
    small = player.card_width()
    player.press("Full screen")
    player.page.wait_for_function("document.fullscreenElement")
    player.keys("d")
    expect(player.fact("Moves")).to_have_text("1")
    assert player.card_width() > 1.2 * small
    player.expect_all_in_view()
    player.press("Full screen")
    player.page.wait_for_function("!document.fullscreenElement")
    player.settle()
    assert player.card_width() == small


def test_a_fan_shows_the_suit_of_each_covered_card(sit_down):
    player = sit_down("'klondike3', 1")
    player.tap("s")
    cards = player.pile("w").locator(".cw-card")
    showing = cards.evaluate_all(
        """cards => cards.slice(0, 2).map((card, index) => {
            const pip = [...card.querySelectorAll("path")].at(-1).getBoundingClientRect();
            return pip.width > 15 && pip.right < cards[index + 1].getBoundingClientRect().left;
        })"""
    )
    assert showing == [True, True]


def test_a_bots_buttons_stay_under_the_pointer_as_the_felt_grows(notebook):
    notebook.page.set_viewport_size({"width": 820, "height": 1400})
    player, _ = sit_at(notebook, LONG_COLUMN)
    notebook.execute("game.play(*['t1-f'] * 6); game.watch(cw.bots.greedy, delay=600)")
    pause = player.button("Pause")
    pause.hover()
    place = pause.bounding_box()
    notebook.execute("game.restart(); game.watcher.resume()")
    expect(player.pile("t1").locator(".cw-card")).to_have_count(13)
    assert pause.bounding_box() == place
    player.page.mouse.move(0, 0)
    assert pause.bounding_box() != place
