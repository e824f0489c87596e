"""Cores and clusters give the same results, and a stopped study keeps what it finished."""

import os
import threading

import joblib
import pytest
from distributed import Client

import courtyard_widget as cw
from courtyard_widget.studies import workers
from tests.study.players import dice_thrower, eager, outcomes

PLAYERS = {"solver": None, "greedy": cw.bots.greedy, "notebook bot": dice_thrower()}


def alone(player, deals=60):
    return outcomes(cw.study("coyote", deals, player=player, n_jobs=1))


def once_at(deal, marker, action):
    """A bot that does something the first time that any process shows it a deal."""
    opening, play = cw.Position.deal("coyote", deal).view(), eager()

    def bot(view):
        if view == opening and not marker.exists():
            marker.write_text(str(os.getpid()))
            action()
        return play(view)

    return bot


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("name", PLAYERS)
def test_results_do_not_depend_on_the_number_of_workers(name):
    assert outcomes(cw.study("coyote", 60, player=PLAYERS[name], n_jobs=2)) == alone(PLAYERS[name])


@pytest.mark.parametrize("worth_sharing", [False, True])
def test_by_default_only_enough_work_is_shared_out(worth_sharing, tmp_path, monkeypatch):
    monkeypatch.setattr("joblib._parallel_backends.cpu_count", lambda: 2)
    monkeypatch.setattr(workers, "BATCH_SECONDS", 0)
    monkeypatch.setattr(workers, "WORKER_START_SECONDS", 0 if worth_sharing else 1e9)
    study = cw.study("coyote", 60, player=once_at(60, tmp_path / "pid", int))
    assert ((tmp_path / "pid").read_text() != str(os.getpid())) == worth_sharing
    assert outcomes(study) == alone(eager())


def test_a_bot_that_cannot_be_pickled_plays_here(monkeypatch):
    monkeypatch.setattr(workers, "BATCH_SECONDS", 0)
    monkeypatch.setattr(workers, "WORKER_START_SECONDS", 0)
    lock, play = threading.Lock(), eager()

    def bot(view):
        with lock:
            return play(view)

    assert outcomes(cw.study("coyote", 60, player=bot)) == alone(play)
    with pytest.raises(cw.CourtyardError, match="n_jobs=1"):
        cw.study("coyote", 60, player=bot, n_jobs=2)


@pytest.mark.parametrize(
    ("action", "n_jobs", "cause"),
    [
        (interrupt, 1, "Interrupted"),
        (interrupt, 2, "Interrupted"),
        (lambda: os._exit(1), 2, "A worker died"),
    ],
)
def test_a_stopped_study_keeps_what_it_finished_and_resumes(action, n_jobs, cause, tmp_path):
    with pytest.warns(UserWarning, match=cause):
        study = cw.study("coyote", 60, player=once_at(50, tmp_path / "pid", action), n_jobs=n_jobs)
    assert 50 in study.remaining
    assert 0 < len(study) == study.wins + study.losses == 60 - len(study.remaining)
    assert "resume" in repr(study)
    assert outcomes(study.resume(n_jobs=n_jobs)) == alone(eager())


@pytest.mark.parametrize("deal", [1, 20])
def test_a_stopped_comparison_stays_paired(deal, tmp_path):
    players = None, once_at(deal, tmp_path / "pid", interrupt)
    with pytest.warns(UserWarning, match="Interrupted"):
        comparison = cw.compare("coyote", players=players, deals=60, n_jobs=1)
    assert len(comparison.first) == len(comparison.second) == deal - 1
    assert "resume" in comparison._repr_html_()
    assert outcomes(comparison.resume(n_jobs=1).second) == alone(eager())


def test_a_dask_cluster_gives_the_same_results_even_if_a_worker_dies(tmp_path):
    cluster = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    players = [None, cw.bots.random, once_at(30, tmp_path / "pid", lambda: os._exit(1))]
    with Client(n_workers=2, threads_per_worker=2, **cluster) as client:
        pids = client.run(os.getpid).values()
        with joblib.parallel_config(backend="dask"):
            studies = [cw.study("coyote", 60, player=player) for player in players]
    assert int((tmp_path / "pid").read_text()) in pids
    assert list(map(outcomes, studies)) == list(map(alone, players))
