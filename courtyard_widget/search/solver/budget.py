"""How much a search may spend."""

import copy
import math
import numbers
import time
from collections.abc import Callable

from ..._support.scheduler import HAS_THREADS, Work
from ...errors import CourtyardError, as_int, quoted
from .. import compiling, scaled
from .beam import Beam
from .depth_first import DepthFirst
from .steps import PAUSED

DEFAULT_SECONDS = 10.0
DEFAULT_MEMORY = 512 * 2**20
MIN_MEMORY = 2**20

SLICE = scaled(5000)
"""Nodes between looks at the clock, and chances for Ctrl-C: a few milliseconds."""
PLAIN_SLICE = min(SLICE, 20)


class Budget:
    """Limits on a search's seconds, nodes, memory and cores, and how many nodes it has spent."""

    def __init__(
        self,
        seconds: float | None,
        nodes: int | None,
        memory: int,
        stop: Callable[[], bool] | None,
        n_jobs: int = 1,
    ) -> None:
        if seconds is None and nodes is None:
            seconds = DEFAULT_SECONDS
        self._seconds = _checked("seconds", seconds, 0)
        self._nodes = _checked("nodes", nodes, 0)
        self.memory = int(min(_checked("memory, in bytes,", memory, MIN_MEMORY - 1), 2**48))
        if not (stop is None or callable(stop)):
            raise CourtyardError(f"stop must be a function, not {quoted(stop)}.")
        self._stop = stop
        if not as_int(n_jobs):
            raise CourtyardError(
                f"n_jobs must be a number of cores, or -1 for every core, not {quoted(n_jobs)}."
            )
        # Threads race, and a budget of nodes must give the same answer on every run.
        may_share = nodes is None and HAS_THREADS and not compiling.is_interpreted()
        self.n_jobs = n_jobs if may_share else 1
        self.spent = 0

    def start(self) -> None:
        self._started = time.perf_counter()

    def leftover(self) -> "Budget":
        """What is left now, to be spent at some later `start`."""
        rest = copy.copy(self)
        rest._seconds -= self.elapsed
        rest._nodes -= self.spent
        rest._stop, rest.spent = None, 0
        return rest

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    @property
    def is_spent(self) -> bool:
        if self.spent >= self._nodes or self.elapsed >= self._seconds:
            return True
        return self._stop is not None and self._stop()

    def run(self, search: Beam | DepthFirst, share: float = math.inf) -> Work[int]:
        """Run a search in slices until it ends, or has had its share or the rest of the budget."""
        ending = PAUSED
        while ending == PAUSED and share > 0 and not self.is_spent:
            most = PLAIN_SLICE if compiling.is_interpreted() else SLICE
            ending, tried = search.run(math.ceil(min(most, share, self._nodes - self.spent)))
            self.spent += tried
            share -= tried
            if ending == PAUSED:
                yield None
        return ending


def _checked(name: str, value: float | None, above: int) -> float:
    if value is None:
        return math.inf
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float | numbers.Real)
        or not value > above
    ):
        raise CourtyardError(f"{name} must be a number above {above:,}, not {quoted(value)}.")
    return value
