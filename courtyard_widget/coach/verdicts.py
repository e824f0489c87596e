"""What the solver knows about the positions of one game. All of it looks at unseen cards.

A game that is lost stays lost, so along a game the verdicts change once, and can be bisected.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from .._support.scheduler import Work
from ..moves import Move
from ..position import Position
from ..position.partial import PartialPosition, arrangements

QUICK_NODES = 120_000
"""For each position of a bisection."""
THOROUGH = 4
"""Times as many go to the position after the last that the bisection won."""
MAX_THOROUGH_TRIES = 2
NARROW_GAP = 20
"""Moves between a game's last win and first loss. A wider gap is not worth a thorough search."""
MOST_UNKNOWN = 4
"""Cards that nobody knows, for each of their orders to be solved."""
MAX_REMEMBERED = 20_000
MAX_REMEMBERED_OF_A_LINE = 500


class Assessment(NamedTuple):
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
        self._assessments: dict[Position, Assessment] = {}

    def known(self, position: Position) -> Assessment | None:
        """The verdict, if it is settled already. This never waits."""
        if position.won or position.stuck:
            self._assessments[position] = Assessment("winnable" if position.won else "unwinnable")
        assessment = self._assessments.get(position)
        return assessment if assessment and assessment.verdict != "unknown" else None

    def solve(self, position: Position, nodes: int) -> Work[Assessment]:
        assessment = self.known(position) or self._assessments.get(position)
        if assessment and (assessment.verdict != "unknown" or assessment.nodes >= nodes):
            return assessment
        if isinstance(position, PartialPosition):
            return (yield from self._however_they_lie(position, nodes))
        from ..search.solver.api import solving_at_once

        solution = yield from solving_at_once(position, nodes)
        yield None
        assessment = Assessment(solution.verdict, solution.moves, nodes)
        if len(self._assessments) > MAX_REMEMBERED:
            self._assessments = dict(list(self._assessments.items())[-MAX_REMEMBERED // 2 :])
        self._assessments[position] = assessment
        for made, move in enumerate(solution.moves[:MAX_REMEMBERED_OF_A_LINE], 1):
            position = position.after(move)
            self._assessments[position] = assessment._replace(made=made)
        return assessment

    def _however_they_lie(self, position: Position, nodes: int) -> Work[Assessment]:
        """A verdict, with no line, only if every order of the unknown cards gives it."""
        orders, found = arrangements(position, MOST_UNKNOWN), set()
        for order in orders:
            found.add((yield from self.solve(order, max(1, nodes // len(orders)))).verdict)
            if len(found) > 1 or "unknown" in found:
                break
        return Assessment(found.pop() if len(found) == 1 else "unknown")

    def last_winnable(
        self, positions: Sequence[Position], nodes: int = QUICK_NODES
    ) -> Work[int | None]:
        """The index of the last of a game's positions that is known to be winnable."""
        won = max(self._with("winnable", positions), default=-1)
        for tries in range(MAX_THOROUGH_TRIES + 1):
            edge = yield from self._first(positions, won + 1, nodes, "winnable".__ne__)
            if edge == len(positions) or tries == MAX_THOROUGH_TRIES:
                break
            if (yield from self.solve(positions[edge], THOROUGH * nodes)).verdict != "winnable":
                break
            won = edge
        return max(self._with("winnable", positions), default=None)

    def first_lost(self, positions: Sequence[Position], nodes: int) -> Work[int | None]:
        """The index of the first of a game's positions that is proved lost."""
        end = min(self._with("unwinnable", positions), default=len(positions))
        yield from self._first(positions[:end], 0, nodes, "unwinnable".__eq__)
        return min(self._with("unwinnable", positions), default=None)

    def turning_point(
        self, positions: Sequence[Position], nodes: int = QUICK_NODES
    ) -> Work[tuple[int | None, int | None]]:
        """The indexes of a game's last position known to be winnable, and first proved lost."""
        if positions[-1].won:
            return len(positions) - 1, None
        known = max(self._with("winnable", positions), default=-1)
        edge = yield from self._first(positions, known + 1, nodes, "winnable".__ne__)
        gap = yield from self.first_lost(positions[edge:], nodes)
        if not edge or (gap is not None and 0 < gap <= NARROW_GAP):
            won = yield from self.last_winnable(positions, nodes)
            yield from self.first_lost(positions[(won or 0) :], nodes)
        # With a budget the answers need not be in order, so each search may have passed one by.
        wins, losses = self._with("winnable", positions), self._with("unwinnable", positions)
        return max(wins, default=None), min(losses, default=None)

    def _first(
        self, positions: Sequence[Position], low: int, nodes: int, wanted: Callable[[str], bool]
    ) -> Work[int]:
        """Bisect for the first position, from `low` on, with a verdict that is wanted."""
        high = len(positions)
        while low < high:
            assessment = yield from self.solve(positions[middle := (low + high) // 2], nodes)
            low, high = (low, middle) if wanted(assessment.verdict) else (middle + 1, high)
        return low

    def _with(self, verdict: str, positions: Sequence[Position]) -> list[int]:
        """The indexes of the positions that have been given a verdict."""
        found = enumerate(map(self._assessments.get, positions))
        return [
            index for index, assessment in found if assessment and assessment.verdict == verdict
        ]
