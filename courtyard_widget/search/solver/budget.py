"""How much a search may spend."""

import copy
import math
import numbers
import time
from collections.abc import Callable

from ..._support.scheduler import Work
from ...errors import CourtyardError, quoted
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
    """Limits on a search's seconds, nodes and memory, and how many nodes it has spent."""

    def __init__(
        self, seconds: float | None, nodes: int | None, memory: int, stop: Callable[[], bool] | None
    ) -> None:
        if seconds is None and nodes is None:
            seconds = DEFAULT_SECONDS
        self._seconds = _checked("seconds", seconds, 0)
        self._nodes = _checked("nodes", nodes, 0)
        self.memory = int(min(_checked("memory, in bytes,", memory, MIN_MEMORY - 1), 2**48))
        if not (stop is None or callable(stop)):
            raise CourtyardError(f"stop must be a function, not {quoted(stop)}.")
        self._stop = stop
        self.spent = 0

    def start(self) -> None:
        self._started = time.perf_counter()

    def leftover(self) -> "Budget":
        """What is left now, to be spent at some later `start`."""
        rest = copy.copy(self)
        rest._seconds -= self.elapsed
        rest._stop = None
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
        ending, limit = PAUSED, min(self.spent + share, self._nodes)
        while ending == PAUSED and self.spent < limit and not self.is_spent:
            before = search.nodes
            most = PLAIN_SLICE if compiling.is_interpreted() else SLICE
            ending = search.run(math.ceil(min(most, limit - self.spent)))
            self.spent += search.nodes - before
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
