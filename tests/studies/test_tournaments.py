import itertools
import json
import os
import pickle
import random
import sys
import threading

import pytest

import courtyard_widget as cw
from courtyard_widget.studies.intervals import real_leads
from tests.studies.players import bot_from, eager, outcomes

EASY = cw.COYOTE.replace(ranks=9, reserve=9)


@pytest.fixture(scope="module")
def played():
    players = {"idle": lambda view: None, "greedy": cw.bots.greedy, "twin": cw.bots.greedy}
    return cw.tournament(EASY, players | {"<b>$1 $2": eager()}, 60, seed=1, seconds_per_move=60)


def test_a_tournament_is_a_study_of_each_player(played):
    study = cw.study(EASY, played.deals, player=eager(), n_jobs=1)
    assert outcomes(played["<b>$1 $2"]) == outcomes(study)
    frame = played.to_pandas()
    assert list(frame.index) == list(played) == ["greedy", "twin", "<b>$1 $2", "idle"]
    assert list(frame["rank"]) == [1, 1, 3, 4]
    row = frame.loc["<b>$1 $2"]
    assert (row.wins, row.faults, row.low, row.high) == (study.wins, 0, *study.interval)
    homes = [row.game().position.cards_home for row in study]
    assert row.cards_home == pytest.approx(sum(homes) / 60)
    assert 0 < row.seconds_per_move < 1
    assert "idle" in frame.clearly_ahead_of["greedy"]
    assert "twin" not in frame.clearly_ahead_of["greedy"]
    assert played.compare("greedy", "twin").difference == 0
    assert played.game("greedy").status != "won"
    assert played.game("idle", played.deals[5]).deal == played.deals[5]
    assert json.loads(json.dumps(played.to_dict()))["rules"] == frame.attrs["rules"] == EASY.changes


def test_the_leaderboard_shows_names_as_text_and_who_gave_up_early(played):
    assert "<b>" not in played._repr_html_()
    for shown in (repr(played), played._repr_html_(), repr(played["idle"])):
        assert "idle returned None, which gives up, in 60 of 60 deals while it had useful" in shown
    assert "returned None" not in repr(played["greedy"])


def test_deals_are_secret_and_come_again_from_the_seed():
    def play(**options):
        return cw.tournament("coyote", {"g": cw.bots.greedy}, **{"deals": 5} | options)

    first, second = play(), play()
    assert min(first.deals) >= 10**18
    assert not set(first.deals) & set(second.deals)
    assert (
        play(seed=first.seed).deals == play(seed=str(first.seed), deals=6).deals[:5] == first.deals
    )
    assert str(first.seed) not in f"{first}{first._repr_html_()}{first.to_dict()}"
    assert play(deals=[3, 1]).deals == (3, 1)
    assert repr(pickle.loads(pickle.dumps(first))) == repr(first)


def test_an_accident_loses_one_deal_and_harms_no_other():
    def eat():
        hoard = b"x" * 400 * 2**20
        threading.Event().wait(60 * bool(hoard))

    def interrupt():
        raise KeyboardInterrupt

    accidents = {
        4: (eat, "used more than 300 MB"),
        5: (lambda: os._exit(0), "ended its process"),
        6: (sys.exit, "SystemExit"),
        7: (interrupt, "raised KeyboardInterrupt"),
        8: (input, "EOFError"),
    }
    at = {cw.Position.deal("coyote", d).after("draw").view(): a[0] for d, a in accidents.items()}

    def clumsy(view):
        return at[view]() if view in at else "draw" if view.stock else None

    def vandal(view):
        cw.View.useful_moves = ()

    players = {"vandal": vandal, "clumsy": clumsy, "eager": eager()}
    result = cw.tournament("coyote", players, range(1, 10), seconds_per_move=60, memory=300 * 2**20)
    assert [row.deal for row in result["clumsy"].faults] == list(accidents)
    for row in result["clumsy"].faults:
        assert row.fault.startswith("At move 2 the bot ")
        assert accidents[row.deal][1] in row.fault
    assert result.game("clumsy").moves == ("draw",)
    assert outcomes(result["eager"]) == outcomes(cw.study("coyote", 9, player=eager()))


@pytest.mark.parametrize("loop", ["while True: pass", "10**10**10"])
def test_an_endless_move_is_stopped_even_inside_c(loop):
    bot = bot_from(f"def bot(view):\n    {loop}")
    with pytest.warns(UserWarning, match=r"At move 1 the bot took more than 0\.5 s"):
        cw.study("coyote", 1, player=bot, seconds_per_move=0.5)


def test_importing_and_compiling_are_not_on_the_clock(write):
    # Each of them puts the worker's clock forward, in place of taking that long.
    write(
        "heavy.py",
        "import time\n"
        "def take(seconds):\n"
        "    time.perf_counter = lambda clock=time.perf_counter: clock() + seconds\n"
        "take(100)",
    )
    write("heavier.py", "import heavy\nheavy.take(100)")
    bot = bot_from("""
def bot(view):
    if not view.waste:
        import heavy, importlib, numba
        importlib.import_module("heavier")
        slow_to_compile = numba.extending.intrinsic(lambda _: heavy.take(100) or 1 / 0)
        try:
            numba.njit(lambda: slow_to_compile())()
        except ZeroDivisionError:
            pass
        return "draw"
    __import__("heavy").take(100)
""")
    with pytest.warns(UserWarning, match="At move 2 the bot took more than 60 s"):
        cw.study("coyote", 1, player=bot, seconds_per_move=60)


def test_an_interrupted_tournament_says_so_and_resumes(tmp_path):
    def bot(view):
        if not (tmp_path / "once").exists():
            (tmp_path / "once").touch()
            raise KeyboardInterrupt

    players = {"greedy": cw.bots.greedy, "bot": bot}
    with pytest.raises(KeyboardInterrupt):
        cw.tournament("coyote", players, 10, seconds_per_move=None, memory=None, n_jobs=1)
    partial = cw.interrupted_study()
    assert "Unfinished" in repr(partial)
    assert "Unfinished" in partial._repr_html_()
    assert list(partial.resume().to_pandas().deals) == [10, 10]


def test_among_equal_players_a_gap_is_rarely_called_real():
    generator, false_alarms = random.Random(1), 0
    for _ in range(100):
        won = {name: {d for d in range(200) if generator.random() < 0.3} for name in range(12)}
        pairs = itertools.permutations(won, 2)
        false_alarms += bool(real_leads({(a, b): len(won[a] - won[b]) for a, b in pairs}))
    assert false_alarms <= 5
    assert real_leads({("a", "b"): 15, ("b", "a"): 3}) == {("a", "b")}
    assert real_leads({("a", "b"): 5, ("b", "a"): 0}) == set()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"players": {}}, "players must be"),
        ({"players": [cw.bots.greedy]}, "players must be"),
        ({"players": dict.fromkeys(["a\n", "a\\n"], cw.bots.greedy)}, "both be shown"),
        ({"players": {1: cw.bots.greedy}}, "name"),
        ({"players": {"ann": "greedy"}}, "A bot is a function"),
        ({"players": "no such folder"}, "Can't read the folder"),
        ({"deals": 0}, "at least one"),
        ({"deals": [1], "seed": 1}, "count of deals"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_bad_arguments(arguments, reason):
    with pytest.raises(cw.CourtyardError, match=reason):
        cw.tournament("coyote", **{"players": {"ann": cw.bots.greedy}} | arguments)
