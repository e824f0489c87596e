"""The solver. It looks at every card, seen or not."""

from .solution import Solution
from .solving import decide, solve, warm_up

__all__ = ["Solution", "decide", "solve", "warm_up"]
