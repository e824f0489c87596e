import datetime
import itertools
import pickle

import pytest

import courtyard_widget as cw
from courtyard_widget.game import dealing

from ..coach.games import in_plain_sight, nearly_won, only_drawing
from ..widget.page import Page

HOPELESS = cw.COYOTE.replace(columns=1, passes=1, turn=3, runs="none", take_back=False)


@pytest.mark.parametrize("rules", ["coyote", "courtyard", cw.COYOTE.replace(passes=1)], ids=str)
def test_every_winnable_deal_replays_to_a_win(rules):
    game = cw.Game(rules, winnable=True)
    for _ in range(3):
        game.play(*cw.solve(game, nodes=dealing.NODES_TO_CHECK).moves)
        assert game.status == "won"
        game.new_deal()
    assert game.copy().winnable and pickle.loads(pickle.dumps(game)).winnable


def test_a_chosen_start_that_is_lost_is_refused():
    game = cw.Game("coyote", 2, winnable=True)
    with pytest.raises(cw.InvalidDeal, match="Deal 1 cannot be won"):
        game.new_deal(1)
    assert game.deal == 2
    with pytest.raises(cw.InvalidDeal, match="This position cannot be won"):
        cw.Game(in_plain_sight().after("draw"), winnable=True)


def test_rules_that_cannot_be_won_get_an_error(monkeypatch):
    monkeypatch.setattr(dealing, "MAX_DEALS", 20)
    with pytest.raises(cw.InvalidDeal, match="won none of 20 deals"):
        cw.Game(HOPELESS, winnable=True)


def test_the_deal_of_the_day_is_its_date():
    assert cw.daily_deal(datetime.date(2031, 2, 9)) == 20310209
    before = datetime.datetime.now(datetime.UTC)
    assert cw.daily_deal(before) <= cw.daily_deal() <= cw.daily_deal(before + datetime.timedelta(1))
    with pytest.raises(cw.CourtyardError, match="datetime"):
        cw.daily_deal("today")


@pytest.mark.parametrize(
    "game",
    [
        only_drawing(),
        cw.Game(nearly_won()),
        cw.Game(cw.KLONDIKE.replace(passes=2, name='Ann\'s "own"'), 12345678901234567890),
    ],
    ids=repr,
)
def test_a_game_as_python_replays_itself(game):
    exec(game.as_python(), names := {})
    assert names["game"].record == game.record


def test_the_deal_of_the_day_can_be_won_on_every_day_of_the_year():
    days = [datetime.date(2031, 1, 1) + datetime.timedelta(n) for n in range(365)]
    deals = [cw.daily_deal(day, "coyote") for day in days]
    assert all(str(deal).startswith(f"{day:%Y%m%d}") for day, deal in zip(days, deals, strict=True))
    assert cw.study("coyote", deals, n_jobs=1).wins == 365


@pytest.mark.parametrize(
    ("name", "difficulty"),
    [("courtyard", "easy"), *(("klondike", level) for level in ("easy", "medium", "hard"))],
)
def test_a_difficulty_says_which_player_wins(name, difficulty, monkeypatch):
    monkeypatch.setattr(dealing, "random_deal", itertools.count(1).__next__)
    game = cw.Game(name, difficulty=f" {difficulty.title()}")
    simple = [cw.bots.greedy, *[cw.bots.textbook] * cw.bots.has_rules_of_thumb(game.rules)]
    assert any(cw.bots.play_out(bot, game).won for bot in simple) == (difficulty == "easy")
    if difficulty != "easy":
        assert cw.bots.play_out(cw.bots.expert, game).won == (difficulty == "medium")
    assert cw.solve(game).verdict == "winnable"
    assert game.copy().difficulty == pickle.loads(pickle.dumps(game)).difficulty == difficulty


def test_a_difficulty_that_cannot_be_had_is_refused(monkeypatch):
    monkeypatch.setattr(dealing, "MAX_DEALS", 20)
    game = cw.Game(HOPELESS, 1)
    game.difficulty = "easy"
    with pytest.raises(cw.InvalidDeal, match="None of 20 deals of Coyote was easy"):
        game.new_deal()
    assert game.deal == 1
    game.new_deal(2)
    with pytest.raises(cw.InvalidDeal, match="one of any, easy, medium, hard, not 'tough'"):
        game.difficulty = "tough"
    with pytest.raises(cw.InvalidDeal, match="not both"):
        cw.Game("coyote", 1, difficulty="easy")


def test_a_search_for_a_deal_gives_up_after_so_many_nodes(monkeypatch):
    monkeypatch.setattr(dealing, "NODES_TO_CHOOSE", 100)
    monkeypatch.setattr(dealing, "MAX_NODES", 250)
    monkeypatch.setattr(dealing, "random_deal", itertools.count(1).__next__)
    with pytest.raises(cw.InvalidDeal, match="won none of 3 deals"):
        cw.Game("courtyard", winnable=True)


def test_the_tables_difficulty_is_kept_in_the_journal(tmp_path):
    game = cw.Game("coyote", 1, journal=tmp_path / "games.txt")
    page = Page(cw.Table(game))
    page.press("difficulty", "easy")
    page.press("game", "klondike")
    page.wait_for(lambda _: game.rules == cw.KLONDIKE)
    page.table.close()
    assert cw.bots.play_out(cw.bots.greedy, game).won
    again = cw.Game(journal=game.journal.path)
    assert (again.difficulty, again.recent_rules()) == ("easy", [cw.KLONDIKE, cw.COYOTE])
