"""The solver. It looks at every card, seen or not."""

from .api import decide, solve, solving, warm_up
from .solution import Solution

__all__ = ["Solution", "decide", "solve", "solving", "warm_up"]
