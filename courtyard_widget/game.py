"""`Game`, the one thing that changes."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

import traitlets

from . import files, game_record
from .checks import as_int
from .deals import deal_number, random_deal
from .errors import CourtyardError, InvalidDeal, quoted
from .journal import Bookmark, Journal
from .moves import Move
from .piles import Status
from .position import Position, View
from .record import Record
from .record.record import game_index, is_journal
from .rules import Rules, find_rules

if TYPE_CHECKING:
    from .assist.hints import Hint
    from .assist.review import Review
    from .assist.watching import Watcher
    from .bots import Bot

_Line = tuple[int | None, list[Move], list[Position], Record | None]


class Game(traitlets.HasTraits):
    """A game in progress, with unlimited undo. Evaluate it in a notebook to get the live table.

    `game` is a name, a `Rules` or a `Position` to start from. Without a `deal` number, one is
    chosen at random. Clicks and code change a game through the same methods, from any thread.

    With a `journal` file, each change is on disk before it shows, and the journal's latest game
    under these rules (and with this deal or position, if one is given) is resumed if unfinished.

    With `winnable`, only deals that the solver has won are dealt, and any other is refused.
    """

    position = traitlets.Instance(Position, read_only=True)
    """The current position. `game.observe(callback, "position")` fires when it changes."""
    revision = traitlets.Int(0, read_only=True)
    """Rises with every change, even one that leaves the same position."""
    winnable = traitlets.Bool(False)
    """Whether `new_deal` deals only games that the solver has won."""
    watcher: traitlets.Any = traitlets.Any(None, read_only=True)
    """The `Watcher` of the bot that last played here, if one has."""

    def __init__(
        self,
        game: Position | Rules | str = "courtyard",
        deal: SupportsIndex | str | None = None,
        *,
        journal: Journal | files.FilePath | None = None,
        winnable: bool = False,
    ) -> None:
        super().__init__()
        if winnable:
            self.winnable = True
        self.lock = threading.RLock()
        """Held during each change and its observers. Hold it to make several steps as one."""
        if isinstance(game, Position) and deal is not None:
            raise InvalidDeal("Give a position or a deal number, not both.")
        self._journal = journal if isinstance(journal, Journal | None) else Journal(journal)
        self._bookmark: Bookmark | None = None
        self._deal: int | None = None
        self._moves: list[Move] = []
        self._positions: list[Position] = []
        self._commentary: Record | None = None
        self._played = 0
        if self._resume(game, deal):
            return
        if isinstance(game, Position):
            self._begin([self._vetted(game)], None)
        else:
            self.new_deal(deal, game)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.position.rules

    @property
    def deal(self) -> int | None:
        """The deal number, or `None` for a game started from a position."""
        return self._deal

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._positions[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that led here."""
        with self.lock:
            return tuple(self._moves[: self._played])

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that `redo` would replay, in order."""
        with self.lock:
            return tuple(self._moves[self._played :])

    @property
    def move_count(self) -> int:
        """`len(game.moves)`, at no cost in a long game."""
        return self._played

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each of `moves`."""
        with self.lock:
            return tuple(self._positions[: self._played + 1])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Each move that the rules allow now."""
        return self.position.legal_moves

    @property
    def status(self) -> Status:
        """`"playing"`, `"won"` or `"stuck"`."""
        return self.position.status

    @property
    def can_undo(self) -> bool:
        """Whether a move has been made."""
        return self._played > 0

    @property
    def can_redo(self) -> bool:
        """Whether a move has been undone."""
        return self._played < len(self._moves)

    @property
    def journal(self) -> Journal | None:
        """The journal that this game is written to, if any."""
        return self._journal

    @property
    def record(self) -> Record:
        """The game so far as a new `Record`, with any commentary that it was opened with."""
        with self.lock:
            return game_record.record_of(self.positions, self.moves, self._deal, self._commentary)

    def save(self, path: files.FilePath) -> None:
        """Write `record` to a file, which `load` reads."""
        self.record.save(path)

    def open(self, record: Record | str) -> None:
        """Replace this game with a record's main line. If it is refused, nothing changes."""
        record = record if isinstance(record, Record) else Record.parse(record)
        positions = [node.position for node in record]
        played, commentary = game_record.played(record), game_record.commentary(record)
        with self.lock:
            self._begin(positions, record.deal, record.moves, played, commentary)

    def copy(self) -> Self:
        """A game that goes its own way from here, without observers or a journal."""
        with self.lock:
            twin = type(self)(self.start)
            twin._begin(self._positions, self._deal, self._moves, self._played, self._commentary)
            twin.winnable = self.winnable
        return twin

    def view(self) -> View:
        """What the player has seen of the current position."""
        return self.position.view()

    def play(self, *moves: str) -> None:
        """Make moves, given as `Move` objects or text: all of them, or none if one is refused."""
        with self.lock:
            made, positions = [], [self.position]
            for number, text in enumerate(moves, 1):
                try:
                    made.append(positions[-1].parse_move(text))
                except CourtyardError as error:
                    if len(moves) > 1:
                        error.add_note(f"That was move {number} of {len(moves)}; none was played.")
                    raise
                positions.append(positions[-1].after(made[-1]))
            if made:
                self._write(self._played + len(made), made, won=positions[-1].won)
                self._moves[self._played :] = made
                self._positions[self._played :] = positions
                self._show(len(self._moves))

    def undo(self) -> None:
        """Take back the last move, if there is one."""
        with self.lock:
            if self.can_undo:
                self.go_to(self._played - 1)

    def redo(self) -> None:
        """Replay the last move that was undone, if there is one."""
        with self.lock:
            if self.can_redo:
                self.go_to(self._played + 1)

    def go_to(self, move_count: int) -> None:
        """Undo or redo until this many moves have been played."""
        with self.lock:
            number, last = as_int(move_count), len(self._moves)
            if number is None or not 0 <= number <= last:
                raise CourtyardError(f"Can't go to move {quoted(move_count)}: choose 0 to {last}.")
            if number != self._played:
                self._write(number)
            self._show(number)

    def restart(self) -> None:
        """Go back to the start. The moves can still be redone."""
        self.go_to(0)

    def new_deal(
        self, deal: SupportsIndex | str | None = None, rules: Rules | str | None = None
    ) -> None:
        """Start again with another deal, random unless numbered, and perhaps another game."""
        rules = self.rules if rules is None else find_rules(rules)
        if deal is None and self.winnable:
            from .assist.dealing import winnable_deal

            deal = winnable_deal(rules)
        number = random_deal() if deal is None else deal_number(deal)
        start = self._vetted(Position.deal(rules, number), number)
        with self.lock:
            self._begin([start], number)

    def hint(self, *, wait: bool = False) -> Hint:
        """The expert's move and its reason, from seen cards only; false if there is none.

        Until the expert has compiled, in the background, a quick hint comes unless you `wait`.
        """
        from .assist.hints import hint

        return hint(self, wait=wait)

    def review(self) -> Review:
        """Judge the moves so far: the chance of winning after each, and which one lost the game."""
        from .assist.reviewing import review

        return review(self)

    def watch(self, bot: Bot, delay: float = 0.5) -> Watcher:
        """Let a bot play, a move every `delay` seconds, while the notebook stays free.

        Outside a notebook it prints each position, and returns when the bot has finished.
        """
        from .assist.watching import watch

        return watch(self, bot, delay)

    def as_python(self) -> str:
        """A cell that replays the game."""
        from .assist.script import as_python

        return as_python(self)

    def _vetted(self, start: Position, deal: int | None = None) -> Position:
        if self.winnable:
            from .assist.dealing import require_winnable

            require_winnable(start, deal)
        return start

    def _begin(
        self,
        positions: Sequence[Position],
        deal: int | None,
        moves: Sequence[Move] = (),
        played: int = 0,
        commentary: Record | None = None,
        bookmark: Bookmark | None = None,
    ) -> None:
        if self._journal:
            self._bookmark = bookmark or self._journal.begin(positions[0], deal, moves, played)
        self._show(played, (deal, list(moves), list(positions), commentary))

    def _way_back(self) -> Callable[[], None]:
        """A function that returns to this game as it is now, and to its place in the journal."""
        line = self._deal, list(self._moves), list(self._positions), self._commentary
        played, bookmark = self._played, self._bookmark

        def go_back() -> None:
            if self._journal and bookmark:  # so that it is again the one to resume
                self._bookmark = self._journal.change(bookmark, lambda: (line[1], played), played)
            self._show(played, line)

        return go_back

    def _resume(self, game: Position | Rules | str, deal: SupportsIndex | str | None) -> bool:
        if not self._journal:
            return False
        if isinstance(game, Position):
            found = self._journal.unfinished(game.rules, game)
        else:
            number = None if deal is None else deal_number(deal)
            found = self._journal.unfinished(find_rules(game), number)
        if found:
            record, played, bookmark = found
            positions = [node.position for node in record]
            self._begin(positions, record.deal, record.moves, played, bookmark=bookmark)
        return found is not None

    def _write(self, played: int, made: Sequence[Move] = (), *, won: bool = False) -> None:
        """Journal a change before making it, so that a failed write leaves the game as it was."""
        if self._journal and self._bookmark:
            self._bookmark = self._journal.change(
                self._bookmark, lambda: (self._moves, self._played), played, made, won=won
            )

    def _show(self, played: int, line: _Line | None = None) -> None:
        try:
            if line:
                self._deal, self._moves, self._positions, self._commentary = line
            self._played = played
            self._announce()
        except KeyboardInterrupt:  # `position` must not be left behind the moves
            self._announce()
            raise

    def _announce(self) -> None:
        try:
            self.set_trait("position", self._positions[self._played])
        finally:  # tables must follow the game even if a user's observer raises
            self.set_trait("revision", self.revision + 1)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        with self.lock:
            state = self._deal, tuple(self._moves), self._played, self._commentary
            return type(self), (self.start,), {"game": state, "winnable": self.winnable}

    def __setstate__(self, state: dict[str, Any]) -> None:
        deal, moves, played, commentary = state["game"]
        self.play(*moves)
        self._begin(self._positions, deal, moves, played, commentary)
        self.winnable = state["winnable"]

    def __repr__(self) -> str:
        deal = f", deal {self._deal}" if self._deal else ""
        return f"<Game: {self.rules.title}{deal}, move {self._played}, {self.status}>"

    def _display_(self) -> object:
        """What marimo shows."""
        from .widget.table import Table

        return Table(self)

    def _ipython_display_(self) -> None:
        from .widget.showing import show

        show(self)


def load(path: files.FilePath, index: int | None = None) -> Game:
    """A saved game. If the file holds several, `index` says which; of a journal, the newest."""
    if is_journal(files.full_path(path)):
        journal = Journal(path)
        record = journal[game_index(-1 if index is None else index, len(journal))]
    else:
        record = Record.load(path, index)
    game = Game(record.start)
    game.open(record)
    return game
