"""No slip on the table loses a game."""

import pytest

import courtyard_widget as cw

from .page import Page

SLIPS = [
    ("deal", None),
    ("deal", "7"),
    ("open", '[Game "coyote"]\n[Deal "3"]\n'),
]


@pytest.fixture
def page(tmp_path):
    game = cw.Game("coyote", 1, journal=tmp_path / "games.txt")
    game.play("t2-f", "draw", "draw")
    game.undo()
    table = cw.Table(game)
    yield Page(table)
    table.close()


@pytest.mark.parametrize("slip", SLIPS)
def test_a_replaced_game_comes_back_whole_even_after_a_double_click(page, slip):
    game = page.table.game
    page.press(*slip)
    page.press(*slip)
    assert page.table._state["strips"]["dealer"]["text"] == "Coyote, deal 1, at move 2."
    page.press("bring_back")
    assert not page.table._state["strips"]
    for back in (game, cw.Game("coyote", journal=game.journal.path)):
        assert (back.deal, back.moves, back.undone) == (1, ("t2-f", "draw"), ("draw",))
    assert game.journal.stats("coyote").played == 1
    assert page.ask("bring_back") == "No game has been set aside."


def test_going_back_sets_the_newer_game_aside_in_turn(page):
    page.press("deal", "7")
    page.tap("s")
    assert not page.table._state["strips"]
    page.press("bring_back")
    page.press("bring_back")
    assert (page.table.game.deal, page.table.game.moves) == (7, ("draw",))


def test_a_refused_deal_sets_nothing_aside(page):
    assert page.ask("deal", "seven")
    assert page.ask("open", "nonsense")
    assert page.ask("bring_back") == "No game has been set aside."


def test_another_game_sets_nothing_aside_as_this_one_waits(page):
    page.press("game", "klondike")
    assert not page.table._state["strips"]
    page.press("game", "coyote")
    assert (page.table.game.moves, page.table.game.undone) == (("t2-f", "draw"), ("draw",))
