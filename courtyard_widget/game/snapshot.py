"""`Snapshot`: all of a game at one moment. Each change makes a new one, which shares the rest."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._support.checks import as_int
from ..errors import CourtyardError, quoted
from ..moves import Move
from ..position import Position
from ..record import Record, main_line

_serials = itertools.count(1)


@dataclasses.dataclass(slots=True, eq=False, repr=False)
class Ply:
    """A move, the position after it, and the ply before it. It is never changed."""

    before: Ply
    move: Move
    position: Position
    number: int


Ahead = tuple[Ply, "Ahead"] | None


class Deal(NamedTuple):
    """What stays the same from a deal's first move to its last."""

    serial: int
    """New for each deal, even of the same cards."""
    start: Position
    number: int | None
    commentary: Record | None


class Snapshot(NamedTuple):
    deal: Deal
    ply: Ply
    ahead: Ahead = None
    """The plies that were undone, the next first."""
    revision: int = 0

    @classmethod
    def dealt(
        cls, start: Position, number: int | None = None, commentary: Record | None = None
    ) -> Snapshot:
        opening = Ply(None, None, start, 0)  # type: ignore[arg-type]  # neither is ever read
        return cls(Deal(next(_serials), start, number, commentary), opening)

    @classmethod
    def opened(cls, record: Record) -> Snapshot:
        """A record's main line."""
        deal, ply, *_ = cls.dealt(record.start, record.deal, main_line.commentary(record))
        for move, node in zip(record.moves, record.mainline(), strict=True):
            ply = Ply(ply, move, node.position, node.number)
        return cls(deal, ply).at(main_line.played(record))

    @property
    def position(self) -> Position:
        return self.ply.position

    @property
    def move_count(self) -> int:
        return self.ply.number

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple([ply.move for ply in self.made()])

    @property
    def undone(self) -> tuple[Move, ...]:
        return tuple([ply.move for ply in self.to_redo()])

    @property
    def positions(self) -> tuple[Position, ...]:
        return self.deal.start, *[ply.position for ply in self.made()]

    @property
    def record(self) -> Record:
        deal = self.deal
        return main_line.record_of(self.positions, self.moves, deal.number, deal.commentary)

    @property
    def title(self) -> str:
        """Such as `Coyote, deal 1`."""
        number = self.deal.number
        return self.position.rules.title + (f", deal {number}" if number else "")

    def made(self, since: int = 0) -> list[Ply]:
        """The plies that led here from a move count."""
        plies, ply = [], self.ply
        while ply.number > since:
            plies.append(ply)
            ply = ply.before
        return plies[::-1]

    def to_redo(self) -> Iterator[Ply]:
        ahead = self.ahead
        while ahead:
            ply, ahead = ahead
            yield ply

    def after(self, moves: Sequence[str]) -> Snapshot:
        ply = self.ply
        for number, text in enumerate(moves, 1):
            try:
                move = ply.position.parse_move(text)
            except CourtyardError as error:
                if len(moves) > 1:
                    error.add_note(f"That was move {number} of {len(moves)}; none was played.")
                raise
            ply = Ply(ply, move, ply.position.after(move), ply.number + 1)
        return Snapshot(self.deal, ply, None, self.revision + 1)

    def at(self, move_count: int) -> Snapshot:
        """After undoing or redoing to a move count."""
        number, ply, ahead = as_int(move_count), self.ply, self.ahead
        while number is not None and 0 <= number < ply.number:
            ply, ahead = ply.before, (ply, ahead)
        while number is not None and ahead and ply.number < number:
            ply, ahead = ahead
        if ply.number != number:
            last = self.move_count + len(self.undone)
            raise CourtyardError(f"Can't go to move {quoted(move_count)}: choose 0 to {last}.")
        return Snapshot(self.deal, ply, ahead, self.revision + 1)

    def __repr__(self) -> str:
        return f"<Snapshot: {self.title}, move {self.move_count}>"
