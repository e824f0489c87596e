"""The solver. It looks at every card, seen or not."""

from .solution import Solution
from .api import decide, solve, solving, warm_up

__all__ = ["Solution", "decide", "solve", "solving", "warm_up"]
