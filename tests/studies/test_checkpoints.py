"""A long study carries on from its file, and never mixes two studies."""

import functools
import json
import os
import subprocess
import sys

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget.studies import trials
from courtyard_widget.studies.store import Store
from tests.studies.players import eager, interrupt, once_at, outcomes, wait_until


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.study"


@pytest.fixture
def study(path):
    return functools.partial(cw.study, checkpoint=path, n_jobs=1)


@pytest.fixture
def solved(monkeypatch):
    """The deals that the solver is given."""
    deals, run = [], trials.SolverTrial.run
    monkeypatch.setattr(
        trials.SolverTrial, "run", lambda trial, deal, _: deals.append(deal) or run(trial, deal)
    )
    return deals


def test_only_the_deals_that_the_file_lacks_are_played(study, solved):
    first = study("coyote", 40)
    again, other = study("coyote", 40), study("coyote", [50, 7, 41])
    assert solved == [*range(1, 41), 50, 41]
    assert again.to_dict() == first.to_dict()
    assert outcomes(other) == outcomes(cw.study("coyote", [50, 7, 41]))


def test_a_file_cut_anywhere_gives_the_same_study(study, path):
    expected = outcomes(study("coyote", 12, player=cw.bots.greedy))
    whole = path.read_bytes()
    for size in [0, *range(whole.index(b"\n"), len(whole), 997)]:
        path.write_bytes(whole[:size])
        assert outcomes(study("coyote", 12, player=cw.bots.greedy)) == expected
        mended = path.read_bytes()
        study("coyote", 12, player=cw.bots.greedy)
        assert path.read_bytes() == mended


def test_a_file_that_an_editor_has_saved_is_read(study, path, solved):
    study("coyote", 5)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b" \r\n") + b"\r\n")
    assert len(study("coyote", 5)) == len(solved) == 5


def greedy(view):
    return cw.bots.greedy(view)


@pytest.mark.parametrize(
    ("game", "player", "reason"),
    [
        ("acme", cw.bots.greedy, "for the game coyote"),
        (cw.COYOTE.replace(passes=3), cw.bots.greedy, "other rules"),
        ("coyote", None, "another player, greedy"),
        ("coyote", greedy, "another player"),
    ],
)
def test_another_studys_file_is_refused_untouched(study, path, game, player, reason):
    study("coyote", 5, player=cw.bots.greedy)
    before = path.read_bytes()
    with pytest.raises(cw.FileError, match=reason):
        study(game, 10, player=player)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "content", [b"my notes\n", b"[1]\n", b"\xff\xfe\0", b"[" * 50_000], ids=range(4)
)
def test_any_other_file_is_refused_untouched(study, path, content):
    path.write_bytes(content)
    with pytest.raises(cw.FileError, match="not a study's checkpoint"):
        study("coyote", 2)
    assert path.read_bytes() == content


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


def test_one_file_holds_both_sides_of_a_comparison(study, path, solved):
    compare = functools.partial(cw.compare, "coyote", checkpoint=path, n_jobs=1)
    compare("acme", 10)
    more = compare("acme", 11)
    assert sorted(solved) == sorted([*range(1, 12)] * 2)
    assert outcomes(more.first) == outcomes(cw.study("coyote", 11))
    assert outcomes(more.second) == outcomes(cw.study("acme", 11))
    for other in (lambda: compare("canfield", 10), lambda: study("coyote", 10)):
        with pytest.raises(cw.FileError, match="for another comparison"):
            other()
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_comparison_of_bots_carries_on(path, tmp_path):
    players = cw.bots.greedy, once_at(7, tmp_path / "once", interrupt)
    compare = functools.partial(cw.compare, "coyote", deals=10, players=players, n_jobs=1)
    with pytest.raises(KeyboardInterrupt):
        compare(checkpoint=path)
    expected = outcomes(cw.study("coyote", 10, player=eager()))
    assert outcomes(cw.interrupted_study().resume().second) == expected
    assert outcomes(compare(checkpoint=path).second) == expected


def test_a_killed_command_carries_on_and_leaves_no_worker(tmp_path, path):
    (tmp_path / "hanging.py").write_text(
        "import os, threading, courtyard_widget as cw\n"
        "LATE = [cw.Position.deal('coyote', deal).view() for deal in range(41, 101)]\n"
        "def bot(view):\n"
        "    if view in LATE and not os.path.exists('go on'):\n"
        "        open(f'{os.getpid()}.pid', 'w').close()\n"
        "        threading.Event().wait()\n"
    )
    arguments = "study coyote --deals 100 --player hanging:bot --jobs 2 --checkpoint a.study --json"
    command = [sys.executable, "-m", "courtyard_widget", *arguments.split()]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as first:
        wait_until(lambda: len([*tmp_path.glob("*.pid")]) == 2 or first.poll() is not None)
        workers = [psutil.Process(int(file.stem)) for file in tmp_path.glob("*.pid")]
        first.kill()

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len(workers) == 2
    wait_until(lambda: all(map(has_ended, workers)))
    saved = path.read_bytes()
    (tmp_path / "go on").touch()
    report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert [row["deal"] for row in report["rows"]] == list(range(1, 101))
    assert path.read_bytes().startswith(saved)
    assert saved.count(b"\n") > 2


def test_a_file_that_another_program_holds_for_a_moment_is_used(study, path, monkeypatch):
    study("coyote", 3)
    refusals, real_open = [], type(path).open

    def held_at_first(file, mode="r", **options):
        if file == path and mode not in refusals:
            refusals.append(mode)
            raise PermissionError(13, "The process cannot access the file", os.fspath(file))
        return real_open(file, mode, **options)

    monkeypatch.setattr(type(path), "open", held_at_first)
    assert len(study("coyote", 5)) == 5
    assert refusals == ["rb", "ab"]


@given(st.permutations([*range(1, 9), 10**20 - 1]), st.lists(st.sets(st.integers(1, 12))))
def test_a_store_keeps_the_first_row_of_each_of_its_deals_in_their_order(deals, batches):
    store, expected = Store(deals), {}
    for number, batch in enumerate(batches):
        rows = dict.fromkeys(batch, trials.RowData("won", "won", 0, number))
        store.add(rows.items())
        expected = rows | expected
    assert list(store.rows()) == [(deal, expected[deal]) for deal in deals if deal in expected]
    assert list(store.missing()) == [deal for deal in deals if deal not in expected]
