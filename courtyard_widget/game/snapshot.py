"""`Snapshot`: all of a game at one moment. Each change makes a new one, which shares the rest."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import NamedTuple

from ..cards import Card
from ..engine.state import Place
from ..errors import CourtyardError, InvalidCard, as_int, quoted
from ..journal import Author, Line, Tally, Version
from ..moves import Move
from ..position import Position, partial
from ..position.piles import Status
from ..record import Record, main_line

LONGEST_THOUGHT = 120
"""Seconds without a move after which the clock takes the player to be away."""

_serials = itertools.count(1)


@dataclasses.dataclass(slots=True, eq=False, repr=False)
class Ply:
    """A move, the position after it, and the ply before it. It is never changed."""

    before: Ply
    move: Move
    position: Position
    number: int
    author: Author = "player"
    named: tuple[Card, ...] = ()
    """The names given to the cards that it turned up. The plies before it don't know them."""

    @property
    def text(self) -> str:
        """The move with those names, such as `draw=7H`."""
        return partial.written(self.move, self.named)

    @property
    def unnamed(self) -> list[Place]:
        """Where the cards lie that it turned up, and that still wait for a name."""
        if not partial.unnamed(self.position):
            return []
        return partial.to_name(self.before.position, self.move, self.position)

    @property
    def continues_step(self) -> bool:
        """Whether one undo takes back both this move and the one before it."""
        return self.author == "run" or self.author == "finish" == self.before.author

    def then(self, text: str, author: Author) -> Ply:
        """Make the next ply."""
        move = self.position.parse_move(text)
        return Ply(self, move, self.position.after(move), self.number + 1, author)

    def then_naming(self, text: str, author: Author, *names: str) -> Ply:
        """Make the next ply of a game that is played along, in which a move can name cards."""
        move, named, position = partial.take_turn(self.position, text, *names)
        return Ply(self, move, position, self.number + 1, author, named)


Ahead = tuple[Ply, "Ahead"] | None


class Deal(NamedTuple):
    """What stays the same from a deal's first move to its last."""

    serial: int
    """It is new for each deal, even of the same cards."""
    start: Position
    """The start as it was known before the first move."""
    number: int | None
    commentary: Record | None
    first_serial: int
    """It stays the same when the game is left and taken up again."""


class Bookmark(NamedTuple):
    """Which of the journal's versions a game is, and when that had last changed."""

    version: Version
    changed: int
    is_another_line: bool
    """Whether the game has other moves, as an older copy of it has when it is pasted."""


class Snapshot(NamedTuple):
    """A game at one moment. Its methods change nothing, and return another snapshot."""

    deal: Deal
    ply: Ply
    ahead: Ahead = None
    """The plies that were undone, the next first."""
    revision: int = 0
    seconds: float = 0
    """The time on the clock at the last change."""
    ticking: float | None = None
    """When that was, if the clock has run on from it."""
    tally: Tally = Tally()
    bookmark: Bookmark | None = None
    last_undone: int = 0
    """The number of the last ply that is `ahead`."""
    stands_at: int | None = None
    """The move count at which play stopped, while the game is only being looked through."""
    is_visit: bool = False
    """Whether it was put on the table only to be looked at, so that leaving it changes nothing."""

    @classmethod
    def dealt(
        cls, start: Position, number: int | None = None, commentary: Record | None = None
    ) -> Snapshot:
        opening = Ply(None, None, start, 0)  # type: ignore[arg-type]  # neither is ever read
        serial = next(_serials)
        return cls(Deal(serial, start, number, commentary, serial), opening)

    @classmethod
    def opened(
        cls, record: Record, authors: Sequence[Author] = (), start: Position | None = None
    ) -> Snapshot:
        """Open a record's main line, perhaps from a `start` that knows fewer of its cards."""
        game = cls.dealt(start or first_known(record), record.deal, main_line.commentary(record))
        authors, played = authors or ["other"] * record.end.number, main_line.played(record)
        if game.is_played_along:
            moves = list(partial.named_from(record.start, game.position, record.moves))
            return game.following(Line(moves, authors, played))
        ply = game.ply
        for author, move, node in zip(authors, record.moves, record.mainline(), strict=True):
            ply = Ply(ply, move, node.position, node.number, author)
        return game._replace(ply=ply)._standing_at(played)

    def following(self, line: Line) -> Snapshot:
        """Make a whole line of moves from the start. That takes no time and counts no undo."""
        ply, then = self.ply, Ply.then_naming if self.is_played_along else Ply.then
        for text, author in zip(line.moves, line.authors, strict=True):
            ply = then(ply, text, author)
        return self._replace(ply=ply)._standing_at(line.played)

    @property
    def identity(self) -> tuple[str, int]:
        """What is equal for two snapshots of one game, even of different versions of it."""
        if self.bookmark:
            return "entry", self.bookmark.version.entry.number
        return "serial", self.deal.first_serial

    @property
    def is_played_along(self) -> bool:
        """Whether it began with cards that nobody knew."""
        return isinstance(self.deal.start, partial.PartialPosition)

    @property
    def has_named_cards(self) -> bool:
        """Whether it is played along, or was set up with every card showing, as FreeCell is."""
        return self.is_played_along or not (self.deal.number or self.deal.start.view().unseen)

    @property
    def start(self) -> Position:
        """The start, with every card that has been named on the way here."""
        if not self.is_played_along:
            return self.deal.start
        return partial.with_hindsight(self.deal.start, [ply.text for ply in self.made()])[0]

    @property
    def position(self) -> Position:
        return self.ply.position

    @property
    def move_count(self) -> int:
        return self.ply.number

    @property
    def length(self) -> int:
        """How many moves it has, including those that were undone."""
        return self.last_undone if self.ahead else self.ply.number

    @property
    def status(self) -> Status:
        return self.position.status

    @property
    def can_undo(self) -> bool:
        return self.ply.number > 0

    @property
    def can_redo(self) -> bool:
        return self.ahead is not None

    @property
    def line(self) -> Line:
        """All of its moves, with their authors and with the names of the cards turned up."""
        plies = [*self.made(), *self.to_redo()]
        return Line([ply.text for ply in plies], [ply.author for ply in plies], self.move_count)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple([ply.move for ply in self.made()])

    @property
    def undone(self) -> tuple[Move, ...]:
        return tuple([ply.move for ply in self.to_redo()])

    @property
    def positions(self) -> tuple[Position, ...]:
        if self.is_played_along:
            return tuple(itertools.accumulate(self.moves, Position.after, initial=self.start))
        return self.deal.start, *[ply.position for ply in self.made()]

    @property
    def record(self) -> Record:
        deal = self.deal
        return main_line.record_of(self.positions, self.moves, deal.number, deal.commentary)

    @property
    def whole_record(self) -> Record:
        """Its record, with the moves that were undone as moves to redo."""
        record = self._standing_at(self.length).record
        return main_line.standing_at(record, record[self.move_count])

    @property
    def title(self) -> str:
        """The game and its deal, such as `Coyote, deal 1`."""
        number = self.deal.number
        return self.position.rules.title + (f", deal {number}" if number else "")

    @property
    def clock(self) -> tuple[float, float]:
        """The time spent on the deal, and how far it will run on without a move."""
        if self.ticking is None or self.position.status != "playing":
            return self.seconds, self.seconds
        until = self.seconds + LONGEST_THOUGHT
        return min(self.seconds + monotonic() - self.ticking, until), until

    def has_move_by(self, author: Author) -> bool:
        """Tell whether this author made any of the moves that led here."""
        return any(ply.author == author for ply in self.made())

    def made(self, since: int = 0) -> list[Ply]:
        """List the plies that led here from a move count."""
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

    def after(self, moves: Sequence[str], author: Author = "player") -> Snapshot:
        ply, then = self.ply, Ply.then_naming if self.is_played_along else Ply.then
        try:
            for text in moves:
                ply = then(ply, text, author)
        except CourtyardError as error:
            if len(moves) > 1:
                number = ply.number - self.move_count + 1
                error.add_note(f"That was move {number} of {len(moves)}; none was played.")
            raise
        return self._changed(ply, None, self.is_browsing_back)

    def after_step(self, moves: Sequence[str]) -> Snapshot:
        """Make moves of the player's that one undo takes back."""
        self.after(moves)  # It says which of the moves is refused, if one is.
        game = self.after(moves[:1])
        return game.after(moves[1:], "run") if moves[1:] else game

    def naming(self, cards: Sequence[str]) -> Snapshot:
        """Give names to cards that the last move turned up."""
        ply = self.ply
        if not ply.number:
            raise InvalidCard("No card is waiting for a name: no move has been made.")
        named = ply.before.then_naming(ply.text, ply.author, *cards)
        return (
            self if named.named == ply.named else self._changed(named, None, self.is_browsing_back)
        )

    def corrected(self, place: Place, card: Card) -> Snapshot:
        """Give another name to a card, and keep the moves as far as they are still legal."""
        moves, authors, played = self.line
        start, moves = partial.corrected(self.deal.start, moves, played, place, card)
        line = Line(moves, authors[: len(moves)], min(self.as_played().move_count, len(moves)))
        game = Snapshot.dealt(start, None, self.deal.commentary).following(line)
        return game._replace(
            deal=game.deal._replace(first_serial=self.deal.first_serial),
            revision=self.revision + 1,
            seconds=self.clock[0],
            tally=self.tally,
            bookmark=self.bookmark,
        )

    def at(self, move_count: int) -> Snapshot:
        """Undo or redo to a move count."""
        number = as_int(move_count)
        if number is None or not 0 <= number <= self.length:
            choices = f"choose 0 to {self.length}"
            raise CourtyardError(f"Can't go to move {quoted(move_count)}: {choices}.")
        if self.is_browsing:
            return self._standing_at(number)._replace(revision=self.revision + 1)
        return self._changed(*self._walk_to(number), number < self.ply.number)

    @property
    def is_browsing(self) -> bool:
        return self.stands_at is not None

    @property
    def is_browsing_back(self) -> bool:
        """Whether a move made here would take back others."""
        return self.stands_at is not None and self.ply.number < self.stands_at

    def browsing(self) -> Snapshot:
        """Stop the clock. Until the next move, going back or forward is no part of play."""
        if self.is_browsing:
            return self
        return self._replace(stands_at=self.move_count, seconds=self.clock[0], ticking=None)

    def visiting(self) -> Snapshot:
        """Look at a game that the player has not taken up. A move takes it up."""
        return self.browsing()._replace(is_visit=True)

    def as_played(self) -> Snapshot:
        """Stop looking through the game, and go back to where play stopped."""
        if self.stands_at is None:
            return self
        return self._standing_at(self.stands_at)._replace(stands_at=None, is_visit=False)

    def dealt_again(self) -> Snapshot:
        """Give the same game a new serial number, and stop its clock."""
        deal = self.deal._replace(serial=next(_serials))
        return self._replace(deal=deal, seconds=self.clock[0], ticking=None)

    def back(self) -> Snapshot:
        """Undo one step."""
        ply = self.ply
        while ply.continues_step:
            ply = ply.before
        return self.at(ply.number - 1) if ply.number else self

    def forward(self) -> Snapshot:
        """Redo one step."""
        later = itertools.islice(self.to_redo(), 1, None)
        rest = list(itertools.takewhile(lambda ply: ply.continues_step, later))
        return self.at(self.move_count + 1 + len(rest)) if self.ahead else self

    def _walk_to(self, number: int) -> tuple[Ply, Ahead]:
        ply, ahead = self.ply, self.ahead
        while number < ply.number:
            ply, ahead = ply.before, (ply, ahead)
        while ahead and ply.number < number:
            ply, ahead = ahead
        return ply, ahead

    def _standing_at(self, number: int) -> Snapshot:
        ply, ahead = self._walk_to(number)
        return self._replace(ply=ply, ahead=ahead, last_undone=self.length)

    def _changed(self, ply: Ply, ahead: Ahead, is_undo: bool) -> Snapshot:
        tally = self.tally.plus("undos") if is_undo else self.tally
        now = monotonic()
        thought = 0 if self.ticking is None else now - self.ticking
        # Whether the clock had stopped is too dear to ask between a script's moves.
        seconds = self.clock[0] if thought > 0.5 else self.seconds + thought
        revision, last = self.revision + 1, self.length if ahead else 0
        return Snapshot(self.deal, ply, ahead, revision, seconds, now, tally, self.bookmark, last)

    def __repr__(self) -> str:
        return f"<Snapshot: {self.title}, move {self.move_count}>"


def first_known(record: Record) -> Position:
    """Give a record's start as it was first known, before its moves turned up any cards."""
    if isinstance(record.start, partial.PartialPosition):
        return partial.without_hindsight(record.start, record.moves)
    return record.start
