"""The table's help, as the page asks for it."""

import threading

import courtyard_widget as cw
from courtyard_widget.coach.verdicts import Verdicts
from courtyard_widget.game import snapshot
from courtyard_widget.widget.panels import verdict
from tests.boards import board
from tests.coach.games import in_plain_sight, nearly_won, only_drawing


def test_a_hint_is_an_arrow_and_a_sentence(sit_at):
    page = sit_at(cw.Game(in_plain_sight()))
    page.press("hint")
    assert page.table._stage.marks.arrows == ("w-f",)
    assert page.table._state["scene"]["caption"].startswith("Send the jack of spades home")


def test_undoing_a_move_and_its_fill_does_not_set_autoplay_off(sit_at):
    page = sit_at(game := cw.Game("coyote", 1), autoplay=True)
    page.tap("t2", "2S")
    page.press("undo")
    assert game.position == game.start


def test_autoplayed_cards_are_announced(sit_at):
    page = sit_at(game := cw.Game(nearly_won()))
    page.press("autoplay", True)
    page.tap("t1", "JS")
    assert game.status == "won"
    assert "King of hearts to" in page.table._state["announcement"]


def test_finish_is_offered_once_the_rest_is_certain(sit_at):
    assert "not certain" in sit_at(cw.Game("coyote", 2)).ask("finish")
    page = sit_at(cw.Game(nearly_won()))
    assert page.table._state["banner"]["buttons"][0]["label"] == "Finish"
    page.press("finish")
    page.wait_for(lambda state: state["scene"]["won"] and not state["strips"])


def test_take_me_back_and_show_me(sit_at, monkeypatch):
    monkeypatch.setattr(verdict, "SHOWING_DELAY", 0)
    page = sit_at(game := only_drawing())
    page.press("verdict")
    assert "unseen cards" in page.strip("verdict", "Take me back")["text"]
    page.press("take_me_back")
    assert cw.solve(game.position.after("draw")).verdict == "unwinnable"
    page.strip("verdict", "Show me")
    page.press("show_me")
    page.wait_for(lambda state: state["scene"]["won"])


def test_a_verdict_delays_no_move_and_is_never_shown_for_another_position(sit_at, monkeypatch):
    allowed, solve = threading.Event(), Verdicts.solve

    def solve_when_allowed(*given):
        assert allowed.wait(60)
        return (yield from solve(*given))

    monkeypatch.setattr(Verdicts, "solve", solve_when_allowed)
    page = sit_at(game := cw.Game(in_plain_sight()))
    titles = []
    page.table.observe(lambda change: titles.append(str(change.new["strips"])), "_state")
    page.press("keep_verdict", True)
    page.tap("s")
    assert game.moves == ("draw",)
    allowed.set()
    page.strip("verdict", "It could be won at the start")
    assert not any("It can be won" in title for title in titles)


def test_a_verdict_follows_the_rules_and_goes_with_a_move_unless_kept_on(sit_at):
    page = sit_at(game := cw.Game("coyote", 2))
    page.press("verdict")
    page.strip("verdict", "It can be won")
    page.tap("s")
    assert page.table._state["strips"] == {}
    page.press("keep_verdict", True)
    page.strip("verdict", "It can be won")
    game.new_deal(2, cw.COYOTE.replace(passes=1, turn=3))
    page.strip("verdict", "It cannot be won")


def test_a_click_takes_over_from_a_bot(sit_at):
    page = sit_at(game := cw.Game("coyote", 1))
    cw.Watcher(game, cw.bots.greedy, 600).resume()
    page.strip("watch", "greedy is playing")
    page.tap("s")
    page.strip("watch", "Hand back")
    page.press("step_bot")
    page.wait_for(lambda state: state["history"]["at"] == 2)
    page.press("stop_bot")
    assert page.table._state["strips"] == {}


def test_a_bots_error_is_shown(sit_at):
    page = sit_at(game := cw.Game("coyote", 1))
    cw.Watcher(game, lambda view: 1 / 0, 0).resume()
    page.strip("watch", "ZeroDivisionError")


def test_the_switch_deals_only_winnable_games(sit_at):
    page = sit_at(game := cw.Game("coyote", 1))
    page.press("winnable", True)
    page.press("deal")
    page.wait_for(lambda state: game.deal != 1 and not state["strips"])
    assert cw.solve(game).verdict == "winnable"
    page.press("deal", "1")
    page.strip("dealer", "Deal 1 cannot be won")
    page.press("winnable", False)
    page.press("daily")
    page.wait_for(lambda state: game.deal == cw.daily_deal(game="coyote"))
    assert cw.solve(game).verdict == "winnable"
    game.play("draw")
    page.press("daily")
    page.wait_for(lambda state: not state["strips"])
    assert game.moves == ("draw",)


def test_the_move_list_names_no_card_of_a_move_still_to_come(sit_at):
    page = sit_at(game := cw.Game("coyote", 1), move_list=True)
    game.play("t2-f", "draw")
    page.press("go_to", 1)
    assert page.table._state["history"]["moves"] == ["2♠ home", "draw"]
    page.press("go_to", 0)
    assert page.table._state["history"]["moves"] == ["t2-f", "draw"]


def test_the_clock_runs_from_the_first_move_to_the_win_but_not_all_night(sit_at, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(snapshot, "monotonic", lambda: now[0])
    page = sit_at(game := cw.Game(board(cw.COYOTE, "KS QS JS", rest="home")))
    for wait in (50, 7, 40_000):
        now[0] += wait
        page.tap("t1")
    now[0] += 50
    page.press("ping")
    assert set(page.table._state["clock"].values()) == {7 + snapshot.LONGEST_THOUGHT}
    game.new_deal()
    page.press("ping")
    assert page.table._state["clock"]["seconds"] == 0
    page.press("timer", False)
    assert page.table._state["clock"] is None


def test_a_journal_that_fails_is_reported_and_the_table_goes_on_showing(sit_at, tmp_path):
    path = tmp_path / "games.txt"
    page = sit_at(game := cw.Game("coyote", 1, journal=path))
    path.unlink()
    path.mkdir()
    assert str(path) in page.tap("s")
    assert str(path) in page.strip("journal")["text"]
    assert game.moves == ()


def test_autoplay_says_why_it_leaves_an_ace(sit_at):
    page = sit_at(cw.Game("courtyard", 28), autoplay=True)
    caption = page.table._state["scene"]["caption"]
    assert caption == "Autoplay leaves A♥ to you, as its space would fill at once."


def test_a_refusal_speaks_with_suit_symbols_even_of_a_drop_on_the_stock(sit_at):
    page = sit_at(cw.Game("coyote", 1))
    notice = page.ask("move", {"source": "t2", "count": 1, "target": "s", "card": "2S"})
    assert notice == "2♠ can't go there: no card is ever played onto the stock."
