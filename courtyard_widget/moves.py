"""`Move`, and the names of piles."""

from __future__ import annotations

import functools
import operator
import re
from collections.abc import Iterable

from . import engine
from .cards import FrozenText, plain
from .errors import InvalidMove, quoted
from .rules import MAX_CELLS, MAX_COLUMNS

PILE_NAMES = (
    *("s", "w", "r"),
    *(f"f{number}" for number in range(1, engine.COLUMN - engine.FOUNDATION + 1)),
    *(f"t{number}" for number in range(1, MAX_COLUMNS + 1)),
    *(f"c{number}" for number in range(1, MAX_CELLS + 1)),
)
"""By the engine's number for the pile."""
PILE_NUMBERS = {name: number for number, name in enumerate(PILE_NAMES)}

STOCK_MOVES = {"DRAW": engine.DRAW, "REDEAL": engine.REDEAL}
_ANY_PILE = {"f": engine.FOUNDATION, "c": engine.CELL}
"""As a target, these stand for the leftmost pile of their kind that takes the card."""


class Move(FrozenText):
    """A move, equal to its text: `draw`, `redeal`, `t3-t7`, `w-f`, `t3-c`, `c1-t5` or `t1-t4x3`.

    `Move(text)` reads these forms. Text that names cards needs a position: see `parse_move`.
    """

    __slots__ = ("code", "count", "source", "target")

    source: str
    """The pile that cards leave: `"t3"`, `"f2"`, `"c1"`, `"w"`, `"r"`, or `"s"` for a draw."""
    target: str
    """Where they go: `"t3"`, `"f"` for home, `"c"` for a cell, `"w"` for a draw, or `"s"`."""
    count: int  # type: ignore[assignment]  # more use on a move than str.count
    """The length of the run; otherwise 1."""
    code: int
    """The engine's number for it."""

    def __new__(cls, text: str) -> Move:
        typed = plain(text) if isinstance(text, str) else ""
        if typed in STOCK_MOVES:
            return move_from_code(STOCK_MOVES[typed])
        form = re.fullmatch(r"(w|r|[tfc]\d+)-(f|c|t\d+)(?:x([1-9]\d?|10[0-4]))?", typed.lower())
        if form:
            source = PILE_NUMBERS.get(form[1])
            target = _ANY_PILE.get(form[2]) or PILE_NUMBERS.get(form[2])
            if source and target:
                return move_from_code(engine.make_move(source, target, int(form[3] or 1)))
        raise InvalidMove(f"{quoted(text)} is not a move such as draw, t3-t7, w-f or t1-t4x3.")

    @property
    def to_foundation(self) -> bool:
        """Whether it sends a card home."""
        return self.target == "f"

    @property
    def turns_stock(self) -> bool:
        """Whether it is a draw or a redeal."""
        return self.target in ("w", "s")


@functools.cache
def move_from_code(code: int) -> Move:
    source, count = PILE_NAMES[engine.source_of(code)], engine.count_of(code)
    pile = engine.target_of(code)
    target = PILE_NAMES[pile][0] if pile in _ANY_PILE.values() else PILE_NAMES[pile]
    text = {engine.DRAW: "draw", engine.REDEAL: "redeal"}.get(code)
    text = text or f"{source}-{target}" + (f"x{count}" if count > 1 else "")
    return Move._make(text, source=source, target=target, count=count, code=code)


def shared_length(line: Iterable[object], other: Iterable[object]) -> int:
    """For how many moves two lines of play agree."""
    return [*map(operator.eq, line, other), False].index(False)
