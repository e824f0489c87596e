"""A search on several cores: the same verdicts, and no thread left behind."""

import threading

import pytest

import courtyard_widget as cw
from courtyard_widget.engine.shortcuts import sound_shortcuts
from courtyard_widget.moves import move_from_code
from courtyard_widget.search.solver import budget, depth_first, strategy
from courtyard_widget.search.solver.depth_first import DepthFirst
from courtyard_widget.search.solver.descent import FLOOR
from courtyard_widget.search.solver.lines import spelled_out
from courtyard_widget.search.solver.steps import EXHAUSTED, PAUSED, WON

HARD = cw.Position.deal("forty_thieves", 500_003)


@pytest.fixture
def threads(monkeypatch):
    """The threads that have run a slice. Helpers join at once, and slices are short."""
    seen, run = set(), budget.Budget.run

    def noted(*arguments):
        seen.add(threading.current_thread())
        return run(*arguments)

    cw.solve(HARD, nodes=1)  # compiles
    monkeypatch.setattr(budget.Budget, "run", noted)
    monkeypatch.setattr(budget, "SLICE", 50)
    monkeypatch.setattr(strategy, "SECONDS_ALONE", 0)
    return seen


def test_a_search_that_is_shared_out_misses_no_win(monkeypatch):
    """Another thread is imitated, by running a second slice in the middle of each."""
    descend, floors, within = depth_first.descend, set(), []

    def overlapped(descent, nodes):
        floors.add(descent.counters[FLOOR])
        if not within:
            within.append(True)
            together.run(20)
            within.clear()
        return descend(descent, nodes)

    rules, endings = cw.KLONDIKE3.replace(ranks=8, columns=5), set()
    for deal in range(1, 200):
        position = cw.Position.deal(rules, deal)
        winnable = cw.solve(position, nodes=10**7).verdict == "winnable"
        together = DepthFirst(position.state, sound_shortcuts(rules, 1), 2**26)
        with monkeypatch.context() as patch:
            patch.setattr(depth_first, "descend", overlapped)
            while together.run(20)[0] == PAUSED:
                pass
        assert together.ending == (WON if winnable else EXHAUSTED), deal
        line = spelled_out(position.state, together.best_steps(), together.shortcuts)
        assert position.after(*map(move_from_code, line)).won == winnable
        endings.add(together.ending)
    assert endings == {WON, EXHAUSTED} and len(floors) > 3


@pytest.mark.parametrize("game", ["courtyard", "klondike3", "canfield", "freecell"])
def test_more_cores_change_no_verdict(game, threads):
    for deal in range(1, 16):
        position = cw.Position.deal(game, deal)
        if (verdict := cw.solve(position, nodes=30_000).verdict) != "unknown":
            solution = cw.solve(position, seconds=600, n_jobs=3)
            assert solution.verdict == verdict
            assert position.after(*solution.rough_moves).won == (verdict == "winnable")
    assert len(threads) > 1


def test_a_budget_of_nodes_takes_one_core(threads):
    assert cw.solve(HARD, nodes=20_000, seconds=600, n_jobs=3).verdict == "unknown"
    assert threads == {threading.current_thread()}


def test_an_interrupt_ends_every_thread(threads):
    def stop():
        assert threading.current_thread() is caller
        if len(threads) == 3:
            raise KeyboardInterrupt

    caller = threading.current_thread()
    with pytest.raises(KeyboardInterrupt):
        cw.solve(HARD, seconds=600, n_jobs=3, stop=stop)
    for thread in threads - {caller}:
        thread.join(60)
        assert not thread.is_alive()


def test_an_error_in_another_thread_reaches_the_caller(threads, monkeypatch):
    caller, run = threading.current_thread(), DepthFirst.run

    def failing(search, nodes):
        if threading.current_thread() is not caller:
            raise MemoryError
        return run(search, nodes)

    monkeypatch.setattr(DepthFirst, "run", failing)
    with pytest.raises(MemoryError):
        cw.solve(HARD, seconds=600, n_jobs=3)


@pytest.mark.parametrize("n_jobs", [0, 1.5, "all", None, True])
def test_a_bad_number_of_cores_is_refused(n_jobs):
    with pytest.raises(cw.CourtyardError, match="n_jobs must be a number of cores"):
        cw.solve(HARD, n_jobs=n_jobs)
