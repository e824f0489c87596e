"""The table's side of the conversation with the browser."""

import threading
import time

import ipywidgets
import pytest

import courtyard_widget as cw
from courtyard_widget._support.scheduler import Serial
from courtyard_widget.widget.stage import STALE
from courtyard_widget.widget.transport import Throttle

from ..browser.positions import suit, with_the_rest_in_stock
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

    throttle, start = Throttle(send, 0.05, Serial()), time.monotonic()
    for latest in range(10_000):  # noqa: B007
        throttle.request()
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


# 9H 8H 7H can reach 10H through two spaces. Forty Thieves fills no space by itself.
CARRIED = with_the_rest_in_stock(
    "forty_thieves",
    [["KS", "9H", "8H", "7H"], ["10H"], [], [], *[[card] for card in suit("C", "3 5 7 9 J K")]],
    [[]] * 8,
    decks=2,
)


@pytest.mark.parametrize("way", ["drag", "tap", "cell"])
def test_a_run_is_carried_through_spaces_and_is_one_undo(sit_at, way):
    start = cw.Position.from_dict(CARRIED)
    page = sit_at(game := cw.Game(start), autoplay=True)
    offered = {"source": "t1", "count": 3, "target": "t2", "best": True}
    assert offered in page.table._state["scene"]["moves"]
    if way == "cell":
        page.table.play("t1-t2x3")
    else:
        target = "t2" if way == "drag" else None
        page.press("move", {"source": "t1", "count": 3, "target": target, "card": "9H"})
    assert game.position.tableau[:4] == (("KS",), ("10H", "9H", "8H", "7H"), (), ())
    assert len(game.moves) == 5
    game.undo()
    assert game.position == start


def test_a_refusal_names_piles_in_words(sit_at):
    page = sit_at(cw.Game(cw.Position.from_dict(CARRIED)))
    assert page.tap("t3") == "There is no card on column 3."


def test_the_position_and_the_step_are_traits(table):
    heard, slider = [], ipywidgets.IntSlider()
    table.observe(lambda change: heard.append(change.new), "position")
    ipywidgets.dlink((table, "last_step"), (slider, "max"))
    ipywidgets.link((table, "step"), (slider, "value"))
    game = table.game
    game.play("draw", "draw", "draw")
    assert heard == [game.position] and (slider.value, slider.max) == (3, 3)
    slider.value = 1
    assert (game.move_count, slider.max, table.position) == (1, 3, game.position)
    slider.value = 3
    game.open('[Game "coyote"] [Deal "2"] draw')
    assert (game.move_count, slider.value, slider.max) == (1, 1, 1)
    with pytest.raises(cw.CourtyardError):
        table.step = 9


def test_a_hint_is_heard_and_goes_with_the_position(table):
    heard = []
    table.observe(lambda change: heard.append(change.new), "hint")
    page = Page(table)
    page.press("hint")
    page.tap("s")
    assert [type(hint) for hint in heard] == [cw.Hint, type(None)]


def test_a_table_that_only_displays_obeys_no_click(sit_at):
    page = sit_at(game := cw.Game("coyote", 1), interactive=False)
    assert "only displays" in page.tap("s") and not game.moves


def test_every_switch_says_what_it_does(table):
    switches = [control for control in table._state["toolbar"] if control["kind"] == "toggle"]
    assert len(switches) >= 10 and all(switch["note"] and switch["place"] for switch in switches)


@pytest.mark.parametrize(("name", "has_advice"), [("courtyard", True), ("klondike", False)])
def test_the_rules_lead_to_the_rules_of_thumb_where_those_hold(sit_at, name, has_advice):
    page = sit_at(cw.Game(name, 1))
    page.press("rules")
    assert ("advice" in [control["command"] for control in page.dialog["controls"]]) == has_advice
    if has_advice:
        page.press("advice")
        assert {rule.name for rule in cw.bots.RULES_OF_THUMB} < page.dialog["sections"].keys()
