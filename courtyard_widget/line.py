"""`Line`: the moves of one deal, for undo and redo, and their copy in the journal."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from . import game_record
from .checks import as_int
from .errors import CourtyardError, quoted
from .journal import Bookmark, Journal
from .moves import Move
from .position import Position
from .record import Record
from .rules import Rules


@dataclasses.dataclass(eq=False)
class Line:
    """Each change is journalled before it is made, so a failed write leaves the line as it was."""

    positions: list[Position]
    """The start, and the position after each of `moves`."""
    deal: int | None = None
    moves: list[Move] = dataclasses.field(default_factory=list)
    played: int = 0
    """How many of `moves` are made. The rest have been undone."""
    commentary: Record | None = None
    bookmark: Bookmark | None = None

    @classmethod
    def from_record(cls, record: Record) -> Line:
        """A record's main line."""
        played, commentary = game_record.played(record), game_record.commentary(record)
        return cls(_positions(record), record.deal, list(record.moves), played, commentary)

    @classmethod
    def resumed(cls, journal: Journal, rules: Rules, start: Position | int | None) -> Line | None:
        """The journal's latest game of this kind, if it is unfinished."""
        if not (found := journal.unfinished(rules, start)):
            return None
        record, played, bookmark = found
        return cls(_positions(record), record.deal, list(record.moves), played, None, bookmark)

    def to_record(self) -> Record:
        positions, moves = self.positions[: self.played + 1], self.moves[: self.played]
        return game_record.record_of(positions, moves, self.deal, self.commentary)

    def copy(self) -> Line:
        """The same moves, in no journal."""
        return Line(self.positions[:], self.deal, self.moves[:], self.played, self.commentary)

    def enter(self, journal: Journal | None) -> None:
        """Become the journal's latest game, which is the one to resume."""
        if self.bookmark:
            self._write(journal, self.played)
        elif journal:
            self.bookmark = journal.begin(self.positions[0], self.deal, self.moves, self.played)

    def play(self, journal: Journal | None, moves: Sequence[str]) -> None:
        """Make all of the moves, or none if one is refused."""
        made, positions = [], [self.positions[self.played]]
        for number, text in enumerate(moves, 1):
            try:
                made.append(positions[-1].parse_move(text))
            except CourtyardError as error:
                if len(moves) > 1:
                    error.add_note(f"That was move {number} of {len(moves)}; none was played.")
                raise
            positions.append(positions[-1].after(made[-1]))
        played = self.played + len(made)
        self._write(journal, played, made, won=positions[-1].won)
        self.moves[self.played :] = made
        self.positions[self.played :] = positions
        self.played = played

    def go_to(self, journal: Journal | None, move_count: int) -> None:
        number, last = as_int(move_count), len(self.moves)
        if number is None or not 0 <= number <= last:
            raise CourtyardError(f"Can't go to move {quoted(move_count)}: choose 0 to {last}.")
        if number != self.played:
            self._write(journal, number)
        self.played = number

    def _write(
        self, journal: Journal | None, played: int, made: Sequence[Move] = (), *, won: bool = False
    ) -> None:
        if journal and self.bookmark:
            self.bookmark = journal.change(
                self.bookmark, lambda: (self.moves, self.played), played, made, won=won
            )


def _positions(record: Record) -> list[Position]:
    return [node.position for node in record]
