"""Cores and clusters give the same results, and a stopped study keeps what it finished."""

import os

import joblib
import numpy as np
import psutil
import pytest
from matplotlib.figure import Figure

import courtyard_widget as cw
from courtyard_widget.studies import runner
from tests.studies.players import dice_thrower, eager, interrupt, once_at, outcomes

PLAYERS = {
    "solver": None,
    "random": cw.bots.random,
    "notebook bot": dice_thrower(),
    "sampler": lambda view: "draw" if view.stock and view.sample().stock[-1].rank > 2 else None,
}


def alone(player, deals=60):
    return outcomes(cw.study("coyote", deals, player=player, n_jobs=1))


def fatal_at(deal):
    fourth, play = cw.Position.deal("coyote", deal).after(*["draw"] * 3).view(), eager()
    return lambda view: os._exit(3) if view == fourth else "draw" if view.stock else play(view)


@pytest.mark.parametrize("name", PLAYERS)
def test_results_do_not_depend_on_the_number_of_workers(name):
    assert outcomes(cw.study("coyote", 60, player=PLAYERS[name], n_jobs=2)) == alone(PLAYERS[name])


@pytest.mark.parametrize("worth_sharing", [False, True])
def test_by_default_only_enough_work_is_shared_out(worth_sharing, tmp_path, monkeypatch):
    monkeypatch.setattr("joblib._parallel_backends.cpu_count", lambda: 2)
    monkeypatch.setattr(runner, "BATCH_SECONDS", 0.001)
    monkeypatch.setattr(runner, "WORKER_START_SECONDS", 0 if worth_sharing else 1e9)
    study = cw.study("coyote", 60, player=once_at(60, tmp_path / "pid", int))
    assert ((tmp_path / "pid").read_text() != str(os.getpid())) == worth_sharing
    assert outcomes(study) == alone(eager())


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_ctrl_c_stops_the_caller_and_keeps_what_was_finished(n_jobs, tmp_path):
    bot = once_at(50, tmp_path / "pid", interrupt)
    with pytest.raises(KeyboardInterrupt, match="interrupted_study"):
        cw.study("coyote", 60, player=bot, n_jobs=n_jobs)
    study = cw.interrupted_study()
    assert 50 in study.remaining
    assert n_jobs > 1 or study.remaining == tuple(range(50, 61))
    assert 0 < len(study) == study.wins + study.losses == 60 - len(study.remaining)
    legend = study.plot(Figure().subplots()).get_legend().texts[0].get_text()
    for shown in (study.summary, repr(study), study._repr_html_(), legend):
        assert f"unfinished: {len(study)} of 60" in shown
    assert study.to_dict()["remaining"] == study.to_pandas().attrs["remaining"] == 60 - len(study)
    assert outcomes(study.resume()) == alone(eager())


@pytest.mark.parametrize("deal", [1, 20])
def test_a_stopped_comparison_stays_paired(deal, tmp_path):
    players = None, once_at(deal, tmp_path / "pid", interrupt)
    with pytest.raises(KeyboardInterrupt):
        cw.compare("coyote", players=players, deals=60, n_jobs=1)
    comparison = cw.interrupted_study()
    assert len(comparison.first) == len(comparison.second) < deal
    assert "resume" in comparison._repr_html_()
    assert outcomes(comparison.resume().second) == alone(eager())


def assert_only_one_fault(study, deal):
    [fault] = study.faults
    assert (len(study), fault.deal, fault.moves) == (60, deal, ("draw",) * 3)
    assert fault.fault.startswith("At move 4 the bot ended its process")


def test_a_deal_that_kills_its_worker_is_a_fault_even_after_resuming(tmp_path):
    fatal, stop = fatal_at(55), once_at(3, tmp_path / "pid", interrupt)
    with pytest.raises(KeyboardInterrupt):
        cw.study("coyote", 60, player=lambda view: [stop(view), fatal(view)][1], n_jobs=2)
    with pytest.warns(UserWarning, match="Deal 55"):
        assert_only_one_fault(cw.interrupted_study().resume(), 55)


@pytest.mark.parametrize("backend", ["multiprocessing", "threading"])
def test_workers_may_be_asked_for_in_joblibs_ways_and_numpys(backend, tmp_path):
    with joblib.parallel_config(backend=backend, n_jobs=2):
        cw.study("coyote", 1, player=once_at(1, tmp_path / "pid", int))
    assert (tmp_path / "pid").read_text() != str(os.getpid())
    assert len(cw.study("coyote", np.int64(3), n_jobs=np.int64(1))) == 3


def test_a_dask_cluster_gives_the_same_results_and_survives_a_fatal_deal(tmp_path):
    from distributed import Client  # slow to import

    cluster = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    parents = tmp_path / "parent"
    players = [
        dice_thrower(),
        once_at(30, tmp_path / "pid", lambda: parents.write_text(str(os.getppid()))),
    ]
    with Client(n_workers=1, threads_per_worker=1, **cluster) as client:
        pids = client.run(os.getpid).values()
        with joblib.parallel_config(backend="dask"):
            studies = [cw.study("coyote", 60, player=player) for player in players]
            with pytest.warns(UserWarning, match="Deal 30"):
                assert_only_one_fault(cw.study("coyote", 60, player=fatal_at(30)), 30)
    assert int(parents.read_text()) in pids
    assert list(map(outcomes, studies)) == list(map(alone, players))


def test_a_warm_worker_that_has_died_costs_no_deal():
    cw.study("coyote", 20, player=cw.bots.random, n_jobs=2)
    idle = [child for child in psutil.Process().children() if "in_worker" in str(child.cmdline())]
    assert idle
    for worker in idle:
        worker.kill()
    study = cw.study("coyote", 1, player=cw.bots.random, n_jobs=2)
    assert outcomes(study) == alone(cw.bots.random, 1)
