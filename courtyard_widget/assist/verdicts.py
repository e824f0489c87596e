"""What the solver knows about the positions of one game. All of it looks at unseen cards.

A game that is lost stays lost, so along a game the verdicts change once, and can be bisected.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ..moves import Move
from ..position import Position

GLANCE = 250_000
"""Nodes for each position of a bisection."""
STARE = 1_000_000
"""Nodes for the position after the last that a glance could win."""
MAX_STARES = 2
MAX_REMEMBERED = 10_000


class Finding(NamedTuple):
    verdict: Literal["winnable", "unwinnable", "unknown"]
    line: tuple[Move, ...] = ()
    nodes: int = 0
    """The budget that was not enough, if the verdict is unknown."""


class Verdicts:
    """Solves positions, and remembers the answers. A `stop` that returns true cuts work short."""

    def __init__(self) -> None:
        self._findings: dict[Position, Finding] = {}

    def known(self, position: Position) -> Finding | None:
        """The verdict, if it is settled already. This never waits."""
        if position.won:
            return Finding("winnable")
        if position.stuck:
            return Finding("unwinnable")
        finding = self._findings.get(position)
        return finding if finding and finding.verdict != "unknown" else None

    def solve(self, position: Position, nodes: int, stop: Callable[[], bool] = bool) -> Finding:
        finding = self.known(position) or self._findings.get(position)
        if finding and (finding.verdict != "unknown" or finding.nodes >= nodes):
            return finding
        from ..search.solver import solve

        solution = solve(position, nodes=nodes, stop=stop)
        finding = Finding(solution.verdict, solution.moves, 0 if stop() else nodes)
        if len(self._findings) > MAX_REMEMBERED:
            self._findings = dict(list(self._findings.items())[MAX_REMEMBERED // 2 :])
        self._findings[position] = finding
        for made, move in enumerate(solution.moves, 1):
            position = position.after(move)
            self._findings[position] = Finding("winnable", solution.moves[made:])
        return finding

    def last_winnable(
        self, positions: Sequence[Position], stop: Callable[[], bool] = bool
    ) -> int | None:
        """The index of the last of a game's positions that is known to be winnable."""

        def is_not_won(position: Position, nodes: int = GLANCE) -> bool:
            return self.solve(position, nodes, stop).verdict != "winnable"

        def first_not_won(start: int) -> int:
            return bisect_left(positions, True, lo=start, key=is_not_won)

        won = [i for i, position in enumerate(positions) if self._is_won_already(position)]
        edge = first_not_won(max(won, default=-1) + 1)
        for _ in range(MAX_STARES):
            if edge == len(positions) or is_not_won(positions[edge], STARE):
                break
            edge = first_not_won(edge + 1)
        return edge - 1 if edge else None

    def first_lost(
        self, positions: Sequence[Position], start: int, stop: Callable[[], bool] = bool
    ) -> int | None:
        """The index of the first of a game's positions, from `start`, that is proved lost."""

        def is_lost(position: Position) -> bool:
            return self.solve(position, GLANCE, stop).verdict == "unwinnable"

        if start < len(positions) and is_lost(positions[start]):
            return start
        edge = bisect_left(positions, True, lo=start, key=is_lost)
        return edge if edge < len(positions) else None

    def _is_won_already(self, position: Position) -> bool:
        finding = self._findings.get(position)
        return position.won or bool(finding and finding.line)
