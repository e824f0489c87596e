"""What the solver knows about the positions of one game. All of it looks at unseen cards.

A game that is lost stays lost, so along a game the verdicts change once, and can be bisected.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from .._support.scheduler import Work
from ..moves import Move
from ..position import Position

GLANCE = 250_000
"""Nodes for each position of a bisection."""
STARE = 1_000_000
"""Nodes for the position after the last that a glance could win."""
MAX_STARES = 2
MAX_REMEMBERED = 10_000
MAX_REMEMBERED_OF_A_LINE = 1000


class Finding(NamedTuple):
    verdict: Literal["winnable", "unwinnable", "unknown"]
    whole_line: tuple[Move, ...] = ()
    """A winning line through this position. The positions along it share the one tuple."""
    nodes: int = 0
    """The budget that was not enough, if the verdict is unknown."""
    made: int = 0
    """How many of its moves lead here."""

    @property
    def line(self) -> tuple[Move, ...]:
        """The moves that win from here."""
        return self.whole_line[self.made :]


class Verdicts:
    """Solves positions, and remembers the answers."""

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

    def solve(self, position: Position, nodes: int) -> Work[Finding]:
        finding = self.known(position) or self._findings.get(position)
        if finding and (finding.verdict != "unknown" or finding.nodes >= nodes):
            return finding
        from ..search.solver import solving

        solution = yield from solving(position, nodes=nodes)
        finding = Finding(solution.verdict, solution.moves, nodes)
        if len(self._findings) > MAX_REMEMBERED:
            self._findings = dict(list(self._findings.items())[-MAX_REMEMBERED // 2 :])
        self._findings[position] = finding
        for made, move in enumerate(solution.moves[:MAX_REMEMBERED_OF_A_LINE], 1):
            position = position.after(move)
            self._findings[position] = finding._replace(made=made)
        return finding

    def last_winnable(self, positions: Sequence[Position]) -> Work[int | None]:
        """The index of the last of a game's positions that is known to be winnable."""
        won = max(self._with("winnable", positions), default=-1)
        edge = yield from self._first(positions, won + 1, "winnable".__ne__)
        for _ in range(MAX_STARES):
            if edge == len(positions):
                break
            if (yield from self.solve(positions[edge], STARE)).verdict != "winnable":
                break
            edge = yield from self._first(positions, edge + 1, "winnable".__ne__)
        return max([edge - 1] * bool(edge) + self._with("winnable", positions), default=None)

    def turning_point(self, positions: Sequence[Position]) -> Work[tuple[int | None, int | None]]:
        """The indexes of a game's last position known to be winnable, and first proved lost."""
        won = yield from self.last_winnable(positions)
        edge = 0 if won is None else won + 1
        if edge < (yield from self._first(positions[: edge + 1], edge, "unwinnable".__eq__)):
            edge = yield from self._first(positions, edge, "unwinnable".__eq__)
        # With a budget the answers need not be in order, so each search may have passed one by.
        wins = self._with("winnable", positions) + ([] if won is None else [won])
        losses = self._with("unwinnable", positions) + ([edge] if edge < len(positions) else [])
        return max(wins, default=None), min(losses, default=None)

    def _first(
        self, positions: Sequence[Position], low: int, wanted: Callable[[str], bool]
    ) -> Work[int]:
        """Bisect for the first position, from `low` on, with a verdict that is wanted."""
        high = len(positions)
        while low < high:
            finding = yield from self.solve(positions[middle := (low + high) // 2], GLANCE)
            low, high = (low, middle) if wanted(finding.verdict) else (middle + 1, high)
        return low

    def _with(self, verdict: str, positions: Sequence[Position]) -> list[int]:
        """The indexes of the positions that have been given a verdict."""
        findings = (Finding("winnable") if p.won else self._findings.get(p) for p in positions)
        return [index for index, found in enumerate(findings) if found and found.verdict == verdict]
