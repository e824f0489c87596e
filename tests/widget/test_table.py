"""The table's side of the conversation with the browser."""

import threading
import time

import pytest

import courtyard_widget as cw
from courtyard_widget._support.scheduler import Serial
from courtyard_widget.widget.stage import STALE
from courtyard_widget.widget.transport import Throttle

from .page import Page


@pytest.fixture
def table():
    table = cw.Table(cw.Game("coyote", 1))
    yield table
    table.close()


def test_a_players_own_quick_clicks_are_not_stale(table):
    page = Page(table)
    assert [page.tap("s"), page.tap("t2", "2S"), page.tap("s"), page.ask("undo")] == [None] * 4
    assert table.game.moves == ("draw", "t2-f")


@pytest.mark.parametrize("command", ["undo", "restart", "deal"])
def test_a_click_from_before_a_cells_move_is_refused(table, command):
    page = Page(table)
    page.tap("s")
    table.game.play("draw")
    assert [page.ask(command), page.tap("s"), page.ask("rules")] == [STALE, STALE, None]
    page.look()
    assert page.tap("s") is None
    assert table.game.moves == ("draw",) * 3


def test_a_click_from_before_another_views_move_is_refused(table):
    first, second = Page(table), Page(table)
    assert [first.tap("s"), second.tap("s"), first.tap("s")] == [None, STALE, None]


def test_a_click_on_a_card_that_has_gone_does_not_play_another(table):
    page = Page(table)
    page.tap("t2", "2S")
    assert page.tap("t2", "2S") == STALE


def test_a_fill_is_marked_when_it_happens_and_not_when_it_is_undone(table):
    page = Page(table)
    page.tap("t2", "2S")
    assert table._state["scene"]["filled"] == "t2"
    page.ask("undo")
    assert table._state["scene"]["filled"] is None


def test_the_journals_score_is_shown(tmp_path):
    table = cw.Table(cw.Game("coyote", 1, journal=tmp_path / "games.txt"))
    Page(table).tap("s")
    assert table._state["facts"].items() >= {"Played": "1", "Won": "0", "Streak": "0"}.items()
    table.close()


def test_the_still_picture_of_a_custom_position_keeps_its_moves_and_no_unseen_card():
    game = cw.Game(cw.Position.deal("coyote", 1))
    game.play("t2-f", "draw")
    table = cw.Table(game)
    assert "<pre>t2-f draw</pre>" in table._stage.still("")
    table.close()


def test_settings_apply_from_the_first_state():
    table = cw.Table(cw.Game("coyote", 1), four_colours=True, pile_names=True)
    assert len(set(table._state["scene"]["inks"].values())) == 4
    assert table._state["pile_names"]
    table.close()


def test_a_closed_table_lets_its_game_go(table):
    state = table._state
    table.close()
    table.game.play("draw")
    assert table._state is state


def test_a_table_of_something_else_is_refused():
    with pytest.raises(cw.CourtyardError, match="shows a Game"):
        cw.Table("coyote")


def test_a_burst_of_requests_is_paced_and_the_last_is_not_lost():
    seen, done = [], threading.Event()

    def send():
        seen.append(latest)
        if latest == 9999:
            done.set()

    pacer, start = Throttle(send, 0.05, Serial()), time.monotonic()
    for latest in range(10_000):  # noqa: B007
        pacer.request()
    assert done.wait(30)
    assert seen[0] == 0
    assert len(seen) <= 1 + (time.monotonic() - start) / 0.05


@pytest.mark.parametrize("autoplay", [False, True])
def test_a_table_plays_a_move_given_as_text(table, autoplay):
    table.autoplay = autoplay
    table.play("2♠")
    assert table.game.moves == ("t2-f",)


def test_a_click_that_was_meant_for_another_stage_is_refused_as_stale():
    assert Page(cw.Table(cw.Game("coyote", 1))).ask("start") == STALE


def test_a_first_click_sets_the_searches_compiling(monkeypatch):
    started = threading.Event()
    monkeypatch.setattr("courtyard_widget.widget.transport.COMPILING_DELAY", 0)
    monkeypatch.setattr("courtyard_widget.search.compiling.start", started.set)
    page = Page(cw.Table(cw.Game("coyote", 1)))
    assert not started.wait(0.1)
    page.tap("s")
    assert started.wait(60)
