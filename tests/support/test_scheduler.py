"""Timers and background work behave alike with threads and with only an event loop."""

import asyncio
import threading

import pytest

import courtyard_widget as cw
from courtyard_widget._support import scheduler
from tests.coach.games import nearly_won
from tests.widget.page import Page


@pytest.fixture(params=[True, False], ids=["threads", "event loop"])
def run(request, monkeypatch):
    """Run a function as a cell would, and then let time pass until what it returns holds."""
    monkeypatch.setattr(scheduler, "HAS_THREADS", request.param)
    if not request.param:
        monkeypatch.setattr(threading.Thread, "start", None)

    async def cell(action):
        holds = action()
        async with asyncio.timeout(240):
            while not holds():
                await asyncio.sleep(0.005)

    return lambda action: asyncio.run(cell(action))


def test_a_timer_fires_unless_it_is_cancelled(run):
    fired = []

    def cell():
        scheduler.later(0.2, lambda: fired.append("cancelled")).cancel()
        scheduler.later(0.3, lambda: fired.append("kept"))
        return lambda: fired

    run(cell)
    assert fired == ["kept"]


def test_endless_work_gives_way_and_is_closed_when_cancelled(run):
    slices, closed = [], []

    def endless():
        try:
            while True:
                slices[:] = [True]
                yield
        finally:
            closed.append(True)

    def cell():
        task = scheduler.Task(endless())
        return lambda: slices and (task.cancel() or closed)

    run(cell)
    assert closed == [True]


def test_a_table_gives_a_verdict_and_shows_a_bot(run):
    game = cw.Game(nearly_won())
    table = cw.Table(game)

    def ask():
        Page(table).press("verdict")
        return lambda: table._state["strips"]["verdict"]["title"] == "It can be won"

    def watch():
        game.watch(cw.bots.greedy, delay=0)
        return lambda: table._state["scene"]["won"] and game.watcher.state == "ended"

    def both():
        has_verdict, is_won = ask(), []
        return lambda: is_won[0]() if is_won else has_verdict() and is_won.append(watch())

    run(both)
    table.close()
    assert game.status == "won"


def test_a_serial_runs_everything_in_order_even_past_an_error():
    serial, ran = scheduler.Serial(), []

    def first():
        serial.run(lambda: ran.append("nested"))
        ran.append("first")
        raise KeyError

    with pytest.raises(KeyError):
        serial.run(first, lambda: ran.append("second"))
    assert ran == ["first", "second", "nested"]
