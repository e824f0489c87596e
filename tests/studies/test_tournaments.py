import csv
import itertools
import json
import os
import pickle
import random
import subprocess
import sys
import time

import pytest

import courtyard_widget as cw
from courtyard_widget import cli
from courtyard_widget.studies import bot_files, workers
from courtyard_widget.studies.intervals import real_leads
from tests.studies.players import eager, outcomes

EASY = cw.COYOTE.replace(ranks=9, reserve=9)
GOOD = "def bot(view):\n    return view.useful_moves[0] if view.useful_moves else None\n"


@pytest.fixture(scope="module")
def played():
    players = {"idle": lambda view: None, "greedy": cw.bots.greedy, "twin": cw.bots.greedy}
    return cw.tournament(EASY, players | {"<b>$1 $2": eager()}, 60, seed=1)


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
    def loop():
        while True:
            pass

    def eat():
        hoard = b"x" * 400 * 2**20
        time.sleep(100 * bool(hoard))

    def interrupt():
        raise KeyboardInterrupt

    accidents = {
        2: (loop, "took more than 2 s, and was stopped at test_tournaments.py line"),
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
    result = cw.tournament("coyote", players, range(1, 10), seconds_per_move=2, memory=300 * 2**20)
    assert [row.deal for row in result["clumsy"].faults] == list(accidents)
    for row in result["clumsy"].faults:
        assert row.fault.startswith("At move 2 the bot ")
        assert accidents[row.deal][1] in row.fault
    assert result.game("clumsy").moves == ("draw",)
    assert outcomes(result["eager"]) == outcomes(cw.study("coyote", 9, player=eager()))


def test_a_study_takes_the_limit_which_leaves_out_importing(tmp_path, monkeypatch):
    (tmp_path / "heavy_library.py").write_text("import time\ntime.sleep(1)\n")
    monkeypatch.syspath_prepend(tmp_path)
    slow = cw.Position.deal("coyote", 2).view()

    def bot(view):
        __import__("heavy_library")
        time.sleep(100 * (view == slow))

    with pytest.warns(UserWarning, match="took more than 0.5 s"):
        study = cw.study("coyote", 3, player=bot, seconds_per_move=0.5, n_jobs=1)
    assert [row.ending for row in study] == ["gave up", "fault", "gave up"]


def test_a_folder_is_graded_from_inside_though_a_file_has_a_librarys_name(tmp_path):
    (tmp_path / "random.py").write_text(GOOD)
    command = [sys.executable, "-P", "-m", "courtyard_widget", "tournament", "coyote", "."]
    run = subprocess.run(
        [*command, "--deals", "2", "--json"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "Traceback" not in run.stderr
    assert [player["faults"] for player in json.loads(run.stdout)["players"]] == [0]


def test_no_player_takes_anothers_place(tmp_path):
    for name in ("ann.py", "ann.PY", "ann.py.py", "bo.py"):
        (tmp_path / name).write_text(GOOD)
    files = len(list(tmp_path.iterdir()))  # fewer where case makes no difference
    (tmp_path / "unzipped.py").mkdir()
    assert len(bots := bot_files.bots_in(tmp_path)) == files
    assert "bo" in bots
    with pytest.raises(cw.CourtyardError, match="both be shown"):
        cw.tournament("coyote", dict.fromkeys(["a\n", "a\\n"], cw.bots.greedy))


def test_a_folder_is_graded_whatever_is_in_it(tmp_path, capfd, monkeypatch):
    monkeypatch.setattr(workers, "LOAD_SECONDS", 1)
    files = {
        "=cmd|calc": "\ufeff" + GOOD.replace("\n", "\r\n") + "print('noise')",
        "random": "from _shared import bot",
        "_shared": GOOD,
        "Zoë": "def choose(view):\n    raise ValueError('\\x1b[2J\\n=1+1')",
        "typo": "def bot(view)\n",
        "empty": "",
        "endless": GOOD + "while True: pass",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.py").write_bytes(text.encode())
    (tmp_path / "leaderboard.csv").write_text("my marks")
    assert cli.main(["tournament", "coyote", str(tmp_path), "--deals", "20"]) == 0
    output = capfd.readouterr()
    assert "--seed " in output.err
    assert "noise" not in output.out
    assert "\x1b" not in output.out
    assert (tmp_path / "leaderboard.csv").read_text() == "my marks"
    with (tmp_path / "leaderboard-2.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert {name: row["faults"] for name, row in rows.items()} == {
        **dict.fromkeys(["'=cmd|calc", "random"], "0"),
        **dict.fromkeys(["Zoë", "typo", "empty", "endless"], "20"),
    }
    assert "SyntaxError" in rows["typo"]["first_fault"]
    assert "no function called bot" in rows["empty"]["first_fault"]
    assert "could not be loaded: it took more than 1 s" in rows["endless"]["first_fault"]
    assert all(row["version"] and row["game"] == "coyote" for row in rows.values())
    assert not any(cell.startswith(tuple("=+-@")) for row in rows.values() for cell in row.values())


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


def test_where_there_are_no_threads_or_processes_all_is_played_here(tmp_path):
    (tmp_path / "ann.py").write_text(GOOD)
    (tmp_path / "slow.py").write_text("import time\ndef bot(view): time.sleep(0.3)")
    code = """
import sys, threading
for name in ("numba", "joblib", "loky", "psutil", "_multiprocessing"):
    sys.modules[name] = None
threading.Thread.start = None
import courtyard_widget._support.scheduler as scheduler
scheduler.HAS_THREADS = False
import courtyard_widget as cw
print(cw.study("coyote", 6, n_jobs=2, checkpoint="a.study").wins)
print(cw.study("coyote", 6, player=cw.bots.greedy).wins)
result = cw.tournament("coyote", ".", 2, seconds_per_move=0.25)
print(len(result["ann"].faults), len(result["slow"].faults))
"""
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (run.stdout.split(), run.stderr) == (["1", "1", "0", "2"], "")
