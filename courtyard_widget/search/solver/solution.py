"""What the solver returns."""

from __future__ import annotations

import dataclasses
import html
from typing import Literal

from ..._support.wording import counted
from ...game import Game, ready_to_redo
from ...moves import Move
from ...position import Position
from ...record import Record

Verdict = Literal["winnable", "unwinnable", "unknown"]


@dataclasses.dataclass(frozen=True, repr=False)
class Solution:
    """The solver's answer for a position, reached by looking at every card."""

    position: Position
    verdict: Verdict
    """`"winnable"`, `"unwinnable"` (only by proof) or `"unknown"`."""
    moves: tuple[Move, ...]
    """A full winning line; empty unless the verdict is `"winnable"`."""
    nodes: int
    """How many positions were tried to reach the verdict."""
    seconds: float = dataclasses.field(compare=False)
    """How long that took, compiling aside."""

    def game(self) -> Game:
        """A game at this position, in which each Redo makes the next move of the winning line."""
        return ready_to_redo(Record(self.position), self.moves)

    def __str__(self) -> str:
        finding = {
            "winnable": f"Winnable in {counted(len(self.moves), 'move')}",
            "unwinnable": "Unwinnable: every line loses",
            "unknown": "Unknown: no win and no proof within the budget",
        }[self.verdict]
        took = f"{1000 * self.seconds:.2f} ms" if self.seconds < 0.1 else f"{self.seconds:.2f} s"
        return f"{finding} ({counted(self.nodes, 'position')}, {took})"

    def __repr__(self) -> str:
        return f"<Solution: {self}>"

    def _repr_html_(self) -> str:
        page = f"<p><b>{html.escape(str(self))}.</b> The solver looks at unseen cards.</p>"
        if self.moves:
            line = f"<code style='white-space:normal'>{' '.join(self.moves)}</code>"
            page += f"<details><summary>The winning line</summary>{line}</details>"
        return page
