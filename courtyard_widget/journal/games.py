"""A game as the journal knows it: an `Entry`, with a `Version` for each line of play that is kept.

Moves are text here, and none is played.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import InvalidRecord
from ..position import Position
from ..rules import Rules
from .grammar import Author
from .states import State

Start = Position | int
"""A position, or a deal number."""


class Line(NamedTuple):
    """A game's moves, including those that were undone, and who made each."""

    moves: Sequence[str] = ()
    authors: Sequence[Author] = ()
    played: int = 0
    """How many of the moves are on the table."""

    @classmethod
    def whole(cls, moves: Sequence[str], authors: Sequence[Author]) -> Line:
        return cls(moves, authors, len(moves))

    @property
    def own_moves(self) -> int:
        """How many of the moves the player made."""
        return len(self.moves) - self.authors.count("bot") - self.authors.count("other")


class Tally(NamedTuple):
    """The help that a player has had in a game."""

    hints: int = 0
    verdicts: int = 0
    undos: int = 0

    def plus(self, what: str) -> Tally:
        return self._replace(**{what: getattr(self, what) + 1})


@dataclasses.dataclass(slots=True, eq=False)
class Entry:
    """One game. It has one state and one score, however many versions of it there are."""

    number: int
    """The number of its first version."""
    rules: Rules
    date: str
    state: State = State.DEALT
    versions: list[Version] = dataclasses.field(default_factory=list)
    seats: set[int] = dataclasses.field(default_factory=set)
    """The seats at which it is in progress. It is given up only when the last is left."""
    has_bot_win: bool = False
    tally: Tally = Tally()  # noqa: RUF009  It is immutable.
    seconds: int | None = None
    """The time on its clock, which stops at a win."""
    is_timed: bool = True
    """False if any of it was played in a journal of format 1."""

    @property
    def version(self) -> Version:
        """The version that stands for the game: the player's own, then a win, then the latest."""
        return max(
            self.versions, key=lambda each: (not each.is_borrowed, bool(each.win), each.changed)
        )

    @property
    def place(self) -> int:
        """Its index in the `Journal`."""
        return self.version.place

    @property
    def deal(self) -> int | None:
        start = self.version.start
        return start if isinstance(start, int) else None

    @property
    def length(self) -> int:
        """How many moves won it, or else how many are on the table."""
        version = self.version
        return (version.win or version).played

    def own_line(self) -> Line:
        """Find the line to judge the player by: their own win, or else where they played longest.

        Trying a better move, or watching a bot win, leaves a game on some other line.
        """
        version = self.version
        if version.win and version.win.own_moves == version.win.played:
            return version.win
        return max(version.lines(), key=lambda line: line.own_moves)


@dataclasses.dataclass(slots=True, eq=False)
class Version:
    """One line of play of a game, with the lines that it replaced after an undo."""

    number: int
    place: int
    """Its index in the `Journal`."""
    entry: Entry
    seat: int
    """Which notebook plays it. A fork has a new seat, and any other version has its parent's."""
    start: Start
    moves: list[str] = dataclasses.field(default_factory=list)
    authors: list[Author] = dataclasses.field(default_factory=list)
    played: int = 0
    win: Line | None = None
    """The last line that won, which is kept whatever is played afterwards."""
    changed: int = 0
    """When it last changed, as a count of all the journal's changes."""
    _first_move_by: dict[Author, int] = dataclasses.field(default_factory=dict)
    _replaced: list[tuple[int, list[str], list[Author]]] = dataclasses.field(default_factory=list)

    @property
    def line(self) -> Line:
        return Line(self.moves.copy(), self.authors.copy(), self.played)

    @property
    def is_borrowed(self) -> bool:
        """Whether any of its moves came with someone else's record."""
        return "other" in self._first_move_by

    def has_move_by(self, author: Author) -> bool:
        """Tell whether this author made any of the moves that are on the table."""
        return self._first_move_by.get(author, self.played) < self.played

    def lines(self) -> Iterator[Line]:
        """Give each line that it has had, the latest first."""
        moves, authors = self.moves.copy(), self.authors.copy()
        yield Line.whole(moves, authors)
        for kept, old_moves, old_authors in reversed(self._replaced):
            moves, authors = moves[:kept] + old_moves, authors[:kept] + old_authors
            yield Line.whole(moves, authors)

    def go_to(self, played: int | None) -> None:
        if played is None or not 0 <= played <= len(self.moves):
            raise InvalidRecord(f"Game {self.number} has no move {played} to go to.")
        self.played = played

    def add(self, moves: Sequence[str], author: Author, played: int | None) -> None:
        """Add moves that end at move number `played`, in place of any that were there."""
        if played is None or not 0 <= (kept := played - len(moves)) <= len(self.moves):
            raise InvalidRecord(f"Moves of game {self.number} before move {played} are missing.")
        if kept < len(self.moves):
            self._replaced.append((kept, self.moves[kept:], self.authors[kept:]))
            self._first_move_by = {by: at for by, at in self._first_move_by.items() if at < kept}
        self.moves[kept:] = moves
        self.authors[kept:] = [author] * len(moves)
        self.played = played
        if moves:
            self._first_move_by.setdefault(author, kept)

    def begin_again(self, start: Start) -> None:
        """Forget every line, as they were played with a card that had the wrong name."""
        self.start, self.played, self.win = start, 0, None
        self.moves, self.authors, self._first_move_by, self._replaced = [], [], {}, []
