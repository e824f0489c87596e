"""A long study carries on from its file, and never mixes two studies."""

import functools
import json
import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget.studies import store, trials
from tests.studies.players import outcomes

SOURCE = """
import functools, random, re
DEPTH, calls, generator, PATTERN = 3, [], random.Random(), re.compile("d")
class Judge:
    @staticmethod
    def wants(view): return len(view.waste) < depth()
@functools.cache
def depth(): return DEPTH
def bot(view):
    calls.append(generator.random())
    return "draw" if Judge.wants(view) and "a" in {"a", "b", "c"} and PATTERN else None
"""


def bot_from(source):
    exec(source, names := {"__name__": "a_cell"})
    return names["bot"]


@pytest.fixture
def study(tmp_path):
    return functools.partial(cw.study, checkpoint=tmp_path / "a.study", n_jobs=1)


@pytest.fixture
def solved(monkeypatch):
    """The deals that the solver is given."""
    deals, run = [], trials.SolverTrial.run
    monkeypatch.setattr(
        trials.SolverTrial, "run", lambda t, deal: deals.append(deal) or run(t, deal)
    )
    return deals


def test_only_the_deals_that_the_file_lacks_are_played(study, solved):
    first = study("coyote", 40)
    again, other = study("coyote", 40), study("coyote", [50, 7, 41])
    assert solved == [*range(1, 41), 50, 41]
    assert again.to_dict() == first.to_dict()
    assert outcomes(other) == outcomes(cw.study("coyote", [50, 7, 41]))


def test_a_file_cut_anywhere_gives_the_same_study(study, tmp_path):
    expected = outcomes(study("coyote", 30, player=cw.bots.greedy))
    whole = (tmp_path / "a.study").read_bytes()
    for size in [0, *range(whole.index(b"\n"), len(whole), 151)]:
        (tmp_path / "a.study").write_bytes(whole[:size])
        assert outcomes(study("coyote", 30, player=cw.bots.greedy)) == expected
        mended = (tmp_path / "a.study").read_bytes()
        study("coyote", 30, player=cw.bots.greedy)
        assert (tmp_path / "a.study").read_bytes() == mended


@pytest.mark.parametrize(
    ("game", "player", "reason"),
    [
        ("acme", bot_from(SOURCE), "for the game coyote"),
        (cw.COYOTE.replace(passes=3), bot_from(SOURCE), "other rules"),
        ("coyote", None, "another player, bot"),
        ("coyote", bot_from(SOURCE.replace("< depth()", "<= depth()")), "code has changed"),
        ("coyote", bot_from(SOURCE.replace("return DEPTH", "return +DEPTH")), "code has changed"),
        ("coyote", bot_from(SOURCE.replace("= 3,", "= 4,")), "plays its deals differently"),
    ],
)
def test_another_studys_file_is_refused_untouched(study, tmp_path, game, player, reason):
    study("coyote", 5, player=bot_from(SOURCE))
    before = (tmp_path / "a.study").read_bytes()
    with pytest.raises(cw.FileError, match=reason):
        study(game, 10, player=player)
    assert (tmp_path / "a.study").read_bytes() == before


@pytest.mark.parametrize(
    "choice",
    [
        'int(open("choice.txt").read())',
        "int(open(NAME).read())",
        "int(PATH.read_text())",
        "late()",
    ],
)
def test_a_bot_whose_files_have_changed_is_another_player(study, tmp_path, monkeypatch, choice):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "outer_helper.py").write_text("from inner_helper import CHOICE")
    source = f"""
import pathlib
NAME, PATH = "choice.txt", pathlib.Path("choice.txt").resolve()
def late():
    import outer_helper
    return outer_helper.CHOICE
def bot(view):
    return view.useful_moves[{choice}] if view.useful_moves else None
"""

    def study_with(number):
        (tmp_path / "choice.txt").write_text(number)
        (tmp_path / "inner_helper.py").write_text(f"CHOICE = {number}")
        try:
            return study("coyote", 3, player=bot_from(source))
        finally:
            for name in ("outer_helper", "inner_helper"):
                sys.modules.pop(name, None)

    assert study_with("0").to_dict() == study_with("00").to_dict()
    with pytest.raises(cw.FileError, match="plays its deals differently"):
        study_with("-1")


def test_comments_caches_and_locks_make_no_other_player(study):
    bot = bot_from(SOURCE)
    study("coyote", 5, player=bot)
    bot.__globals__["calls"].append(threading.Lock())
    assert len(study("coyote", 6, player=bot)) == 6
    fresh = bot_from("# A comment.\n" + SOURCE)
    assert study("coyote", 6, player=fresh).losses == 6
    assert fresh.__globals__["calls"] == []


@pytest.mark.parametrize("content", [b"my notes\n", b"[1]\n", b"\xff\xfe\0", b"[" * 50_000])
def test_any_other_file_is_refused_untouched(study, tmp_path, content):
    (tmp_path / "a.study").write_bytes(content)
    with pytest.raises(cw.FileError, match="not a study's checkpoint"):
        study("coyote", 2)
    assert (tmp_path / "a.study").read_bytes() == content


def test_unknowns_are_retried_alone_and_each_budget_gives_its_own_results(study, solved):
    def results(study):
        return [row.result for row in study]

    hasty = study("coyote", 60, nodes=20)
    unknown = [row.deal for row in hasty if row.result == "unknown"]
    solved.clear()
    sure = hasty.retry(nodes=10**6)
    assert solved == unknown != []
    assert results(study("coyote", 60, nodes=20)) == results(hasty)
    assert outcomes(study("coyote", 60, nodes=10**6)) == outcomes(sure)
    assert solved == unknown
    assert outcomes(sure) == outcomes(cw.study("coyote", 60))
    assert results(study("coyote", 60, nodes=3)) == results(cw.study("coyote", 60, nodes=3))
    assert sure.to_dict()["budget"]["nodes"] == sure.to_pandas().attrs["budget"]["nodes"] == 10**6
    with pytest.raises(cw.CourtyardError, match="larger budget"):
        hasty.retry(nodes=20)


def test_rows_that_went_to_disk_are_read_back(monkeypatch):
    expected = outcomes(cw.study("coyote", 300, player=cw.bots.greedy, n_jobs=1))
    monkeypatch.setattr(store, "_BYTES_IN_MEMORY", 100)
    assert outcomes(cw.study("coyote", 300, player=cw.bots.greedy, n_jobs=1)) == expected


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_killed_command_carries_on_and_leaves_no_worker(tmp_path):
    # Named as it plays, or its tally would pass for a changed input, and saved deals be replayed.
    (tmp_path / "slow.py").write_text(
        "import os, time\n"
        "def bot(view):\n"
        "    tally, sign = 'GAMES'.lower(), 'GO ON'.lower()\n"
        "    with open(tally, 'ab', buffering=0) as games:\n"
        "        games.write(b'.')\n"
        "        number = games.tell()\n"  # the size may count the other worker's game too
        "    time.sleep(100 * (number > 40 and not os.path.exists(sign)))\n"
    )
    games = tmp_path / "games"
    games.touch()
    arguments = "study coyote --deals 100 --player slow:bot --jobs 2 --checkpoint a.study --json"
    command = [sys.executable, "-m", "courtyard_widget", *arguments.split()]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as first:
        while games.stat().st_size < 42 and first.poll() is None:
            time.sleep(0.05)
        time.sleep(3)  # a kill may lose the last few seconds, and those games took far less
        children = psutil.Process(first.pid).children()
        first.send_signal(signal.SIGKILL)
    workers = [child for child in children if "LokyProcess" in " ".join(child.cmdline())]
    _, alive = psutil.wait_procs(workers, timeout=20)
    assert len(workers) == 2
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
    (tmp_path / "go on").touch()
    games.write_text("")
    report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert [row["deal"] for row in report["rows"]] == list(range(1, 101))
    assert 60 <= games.stat().st_size < 100


@given(st.lists(st.sets(st.integers(0, 20), min_size=1)))
def test_a_store_gives_the_latest_row_for_each_deal(batches):
    rows, expected = store.Store(range(1, 22)), {}
    for number, places in enumerate(batches):
        before, twin = dict(expected), rows.copy()
        batch = {place + 1: trials.RowData("won", "won", 0, number) for place in places}
        block = store.Block.of(batch)
        rows.add({deal - 1: kind for deal, kind in block.kinds.items()}, block.data)
        expected |= batch
        assert (dict(rows.rows()), dict(twin.rows())) == (expected, before)


def test_deals_in_another_order_are_unpacked_once(study, monkeypatch):
    first = {row.deal: row.nodes for row in study("coyote", 200)}
    deals = sorted(first, key=lambda deal: deal * 37 % 200)
    again, unpacked, decode = study("coyote", deals), [], store.decode
    monkeypatch.setattr(store, "decode", lambda block: unpacked.append(block) or decode(block))
    assert [(row.deal, row.nodes) for row in again] == [(deal, first[deal]) for deal in deals]
    assert len(unpacked) == len(set(unpacked))
