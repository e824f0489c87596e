"""`solve`, and compiling it."""

import functools
from collections.abc import Callable
from typing import Any

from ..._support.scheduler import Work, finish
from ...game import Game, as_position
from ...moves import Move, move_from_code
from ...position import Position
from ...position.partial import PartialPosition
from .. import compiling
from ..common.kernels import INT64, zeros
from ..common.visited import ENTRY, copy_entries
from .budget import DEFAULT_MEMORY, Budget
from .lines import spelled_out, tidied
from .solution import Solution
from .strategy import search, shortened


def solve(
    position: Position | Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory: int = DEFAULT_MEMORY,
    stop: Callable[[], bool] | None = None,
) -> Solution:
    """Find a winning line, or prove that there is none. It looks at unseen cards.

    The search ends after `seconds` or `nodes`, whichever comes first; with neither, after 10
    seconds. A budget in nodes gives the same answer on every run. `memory` is in bytes. `stop` is
    asked every few milliseconds, and can end the search from another thread.
    """
    return finish(solving(position, seconds=seconds, nodes=nodes, memory=memory, stop=stop))


def decide(position: Position | Game, **budget: Any) -> Solution:
    """`solve`, for when the verdict is what matters: the line keeps its detours."""
    return finish(solving(position, **budget, tidy=False))


def solving(
    position: Position | Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory: int = DEFAULT_MEMORY,
    stop: Callable[[], bool] | None = None,
    tidy: bool = True,
) -> Work[Solution]:
    """`solve`, a slice at a time."""
    budget = Budget(seconds, nodes, memory, stop)
    position = position.position if isinstance(position, Game) else position
    if isinstance(position, PartialPosition) and position.stuck:
        return _lost_anyway(position)
    start = as_position(position, "The solver takes")
    if not compiling.is_plain():
        compile_solver()
    return _answer(start, budget, tidy=tidy)


def solving_at_once(position: Position, nodes: int) -> Work[Solution]:
    """`solving`, but as plain Python for as long as another process is compiling the solver."""
    if compiling.SOLVER.start():
        with compiling.plainly():
            work = solving(position, nodes=nodes)
        while compiling.SOLVER.start():
            try:
                with compiling.plainly():
                    next(work)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]
            yield None
        work.close()
    return (yield from solving(position, nodes=nodes))


def _lost_anyway(position: Position) -> Work[Solution]:
    yield None
    return Solution(position, "unwinnable", (), 0, 0.0)


def _answer(position: Position, budget: Budget, *, tidy: bool) -> Work[Solution]:
    budget.start()
    verdict, winner = yield from search(position, budget)
    nodes = budget.spent
    moves: tuple[Move, ...] = ()
    if winner:
        line = spelled_out(winner.start, winner.best_steps(), winner.shortcuts)
        if tidy:
            line = tidied(position.state, (yield from shortened(position, line, budget)))
        moves = tuple(map(move_from_code, line))
    return Solution(position, verdict, moves, nodes, budget.elapsed)


@functools.cache
def compile_solver() -> None:
    """Compile the solver, or load it from disk, so that no search's time goes on that."""
    if not compiling.is_plain():
        compiling.SOLVER.hand_over()
        for game in ("courtyard", "coyote"):
            budget = Budget(None, 10**6, DEFAULT_MEMORY, None)
            finish(_answer(Position.deal(game, 1), budget, tidy=True))
        copy_entries(zeros(ENTRY, INT64), ENTRY, zeros(ENTRY, INT64), 1)
