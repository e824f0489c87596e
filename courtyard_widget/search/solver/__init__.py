"""The solver. It looks at every card, seen or not."""

from .api import compile_solver, solve, solving
from .solution import Solution

__all__ = ["Solution", "compile_solver", "solve", "solving"]
