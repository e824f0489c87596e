"""`solve`, and compiling it."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..._support.scheduler import Work, run_now
from ...position import Position
from ...position.partial import PartialPosition, as_position
from .. import compiling
from ..common.kernels import INT64, zeros
from ..common.visited import ENTRY, copy_entries
from .budget import DEFAULT_MEMORY, Budget
from .lines import Win
from .solution import Solution
from .strategy import search

if TYPE_CHECKING:
    from ...game import Game


def solve(
    position: Position | Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory: int = DEFAULT_MEMORY,
    stop: Callable[[], bool] | None = None,
    n_jobs: int = -1,
) -> Solution:
    """Find a winning line, or prove that there is none. It looks at unseen cards.

    The search ends after `seconds` or `nodes`, whichever comes first; with neither, after 10
    seconds. A budget in nodes gives the same answer on every run, and uses one core. Without one, a
    hard deal gets `n_jobs` cores: by default, all of them. `memory` is in bytes. `stop` is asked
    every few milliseconds, and can end the search from another thread.
    """
    return run_now(
        solving(position, seconds=seconds, nodes=nodes, memory=memory, stop=stop, n_jobs=n_jobs)
    )


def solving(
    position: Position | Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory: int = DEFAULT_MEMORY,
    stop: Callable[[], bool] | None = None,
    n_jobs: int = 1,
    tidy: bool = False,
) -> Work[Solution]:
    """`solve`, a slice at a time. With `tidy`, the line is made ready in those slices too."""
    budget = Budget(seconds, nodes, memory, stop, n_jobs)
    position = getattr(position, "position", position)
    if isinstance(position, PartialPosition) and position.stuck:
        return _lost_anyway(position)
    start = as_position(position, "The solver takes")
    if not compiling.is_interpreted():
        compile_solver()
    return _answer(start, budget, tidy=tidy)


def solving_at_once(position: Position, nodes: int) -> Work[Solution]:
    """`solving` with a tidy line, as plain Python while another process compiles the solver."""
    if compiling.SOLVER.start():
        with compiling.interpreted():
            work = solving(position, nodes=nodes, tidy=True)
        while compiling.SOLVER.start():
            try:
                with compiling.interpreted():
                    next(work)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]
            yield None
        work.close()
    return (yield from solving(position, nodes=nodes, tidy=True))


def _lost_anyway(position: Position) -> Work[Solution]:
    yield None
    return Solution(position, "unwinnable", 0, 0.0)


def _answer(position: Position, budget: Budget, *, tidy: bool) -> Work[Solution]:
    budget.start()
    verdict, winner = yield from search(position, budget)
    win = Win(position, winner, budget) if winner else None
    solution = Solution(position, verdict, budget.spent, budget.elapsed, win)
    if win and tidy:
        del winner  # before a beam takes its memory
        yield from win.tidying()
    return solution


@functools.cache
def compile_solver() -> None:
    """Compile the solver, or load it from disk, so that no search's time goes on that."""
    if not compiling.is_interpreted():
        compiling.SOLVER.hand_over()
        for game in ("courtyard", "coyote"):
            budget = Budget(None, 10**6, DEFAULT_MEMORY, None)
            run_now(_answer(Position.deal(game, 1), budget, tidy=True))
        copy_entries(zeros(ENTRY, INT64), ENTRY, zeros(ENTRY, INT64), 1)
