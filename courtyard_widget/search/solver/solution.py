"""What the solver returns."""

from __future__ import annotations

import dataclasses
import functools
import html
from typing import TYPE_CHECKING, Any

from ... import upward
from ..._support.scheduler import run_now
from ..._support.wording import counted
from ...moves import Move, move_from_code
from ...position import Position
from ...record import Record
from .lines import Win
from .strategy import Verdict

if TYPE_CHECKING:
    from ...game import Game


@dataclasses.dataclass(frozen=True, repr=False)
class Solution:
    """The solver's answer for a position, reached by looking at every card."""

    position: Position
    verdict: Verdict
    """`"winnable"`, `"unwinnable"` (only by proof) or `"unknown"`."""
    nodes: int
    """How many positions were tried to reach the verdict."""
    seconds: float = dataclasses.field(compare=False)
    """How long that took, compiling aside."""
    _win: Win | None = dataclasses.field(default=None, compare=False)

    @functools.cached_property
    def moves(self) -> tuple[Move, ...]:
        """A full winning line; empty unless the verdict is `"winnable"`.

        It is tidied when it is first asked for, within what the search left of its budget.
        """
        return run_now(self._win.tidying()) if self._win else ()

    @property
    def rough_moves(self) -> tuple[Move, ...]:
        """A winning line that may have detours. It is far quicker to get than `moves`."""
        return tuple(map(move_from_code, self._win.rough())) if self._win else self.moves

    def game(self) -> Game:
        """A game at this position, in which each Redo makes the next move of the winning line."""
        return upward.game.ready_to_redo(Record(self.position), self.moves)

    def __getstate__(self) -> dict[str, Any]:
        # The moves, and not the search's steps, because a pickle must outlive the engine's layout.
        return vars(self) | {"moves": self.moves, "_win": None}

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
