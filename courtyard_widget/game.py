"""`Game`, the one thing that changes."""

from __future__ import annotations

import functools
import os
import re
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

import traitlets

from . import files
from .deals import deal_number, random_deal
from .errors import CourtyardError, InvalidDeal, InvalidPosition, quoted
from .game_record import standing_at
from .journal import Journal
from .line import Line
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


class Game(traitlets.HasTraits):
    """A game in progress, with unlimited undo. Evaluate it in a notebook to get the live table.

    `game` is a name, a `Rules`, a `Position` to start from or a `Record` to open. Without a `deal`
    number, one is chosen at random. Clicks and code change a game through the same methods, from
    any thread.

    With a `journal` file, each change is on disk before it shows, and the journal's latest game
    under these rules (and with this deal or position, if one is given) is resumed if unfinished.

    With `winnable`, only deals that the solver has won are dealt, and any other is refused. A
    game that is resumed is not checked.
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
        game: Position | Record | Rules | str = "courtyard",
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
        if isinstance(game, View):
            raise InvalidPosition("A View lacks the unseen cards. Start from view.sample().")
        if isinstance(game, Position | Record) and deal is not None:
            raise InvalidDeal(f"Give a {type(game).__name__.lower()} or a deal number, not both.")
        self._journal = journal if isinstance(journal, Journal | None) else Journal(journal)
        if isinstance(game, Record):
            self.open(game)
        elif resumed := self._unfinished(game, deal):
            self._change(self._take_up, resumed)
        elif isinstance(game, Position):
            self._begin(Line([self._vetted(game)]))
        else:
            self.new_deal(deal, game)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.position.rules

    @property
    def deal(self) -> int | None:
        """The deal number, or `None` for a game started from a position."""
        return self._line.deal

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._line.positions[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that led here."""
        with self.lock:
            return tuple(self._line.moves[: self.move_count])

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that `redo` would replay, in order."""
        with self.lock:
            return tuple(self._line.moves[self.move_count :])

    @property
    def move_count(self) -> int:
        """`len(game.moves)`, at no cost in a long game."""
        return self._line.played

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each of `moves`."""
        with self.lock:
            return tuple(self._line.positions[: self.move_count + 1])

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
        return self.move_count > 0

    @property
    def can_redo(self) -> bool:
        """Whether a move has been undone."""
        return self.move_count < len(self._line.moves)

    @property
    def journal(self) -> Journal | None:
        """The journal that this game is written to, if any."""
        return self._journal

    @property
    def record(self) -> Record:
        """The game so far as a new `Record`, with any commentary that it was opened with.

        Editing it leaves the game as it is: save the record itself, or `open` it.
        """
        with self.lock:
            return self._line.to_record()

    def save(self, path: files.FilePath) -> None:
        """Write `record` to a file, which `load` reads."""
        self.record.save(path)

    def open(self, record: Record | str | os.PathLike[str]) -> None:
        """Replace this game with a record, its text or its file. If refused, nothing changes."""
        if isinstance(record, os.PathLike) or (isinstance(record, str) and _names_file(record)):
            record = _saved(record, None)
        elif not isinstance(record, Record):
            record = Record.parse(record)
        self._begin(Line.from_record(record))

    def copy(self) -> Self:
        """A game that goes its own way from here, without observers or a journal."""
        with self.lock:
            twin = type(self)(self.start)
            twin._begin(self._line.copy())
            twin.winnable = self.winnable
        return twin

    def view(self) -> View:
        """What the player has seen of the current position."""
        return self.position.view()

    def play(self, *moves: str) -> None:
        """Make moves, given as `Move` objects or text: all of them, or none if one is refused."""
        if moves:
            with self.lock:
                self._change(self._line.play, self._journal, moves)

    def undo(self) -> None:
        """Take back the last move, if there is one."""
        with self.lock:
            if self.can_undo:
                self.go_to(self.move_count - 1)

    def redo(self) -> None:
        """Replay the last move that was undone, if there is one."""
        with self.lock:
            if self.can_redo:
                self.go_to(self.move_count + 1)

    def go_to(self, move_count: int) -> None:
        """Undo or redo until this many moves have been played."""
        with self.lock:
            self._change(self._line.go_to, self._journal, move_count)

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
        self._begin(Line([self._vetted(Position.deal(rules, number), number)], number))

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

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Call `handler(change)` whenever a trait, such as `"position"`, changes."""
        for name in traitlets.parse_notifier_name(names):
            if isinstance(name, str) and not self.has_trait(name):
                raise CourtyardError(f'{quoted(name)} can\'t be observed. Observe "position".')
        super().observe(handler, names, type)

    def _vetted(self, start: Position, deal: int | None = None) -> Position:
        if self.winnable:
            from .assist.dealing import require_winnable

            require_winnable(start, deal)
        return start

    def _unfinished(
        self, game: Position | Rules | str, deal: SupportsIndex | str | None
    ) -> Line | None:
        if not self._journal:
            return None
        if isinstance(game, Position):
            return Line.resumed(self._journal, game.rules, game)
        number = None if deal is None else deal_number(deal)
        return Line.resumed(self._journal, find_rules(game), number)

    def _begin(self, line: Line) -> None:
        with self.lock:
            line.enter(self._journal)
            self._change(self._take_up, line)

    def _take_up(self, line: Line) -> None:
        self._line = line

    def _way_back(self) -> Callable[[], None]:
        """A function that returns to this deal and its moves, once another has replaced them."""
        return functools.partial(self._begin, self._line)

    def _change(self, action: Callable[..., None], *arguments: object) -> None:
        try:
            action(*arguments)
            self._announce()
        except KeyboardInterrupt:  # `position` must not be left behind the moves
            self._announce()
            raise

    def _announce(self) -> None:
        try:
            self.set_trait("position", self._line.positions[self._line.played])
        finally:  # tables must follow the game even if a user's observer raises
            self.set_trait("revision", self.revision + 1)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        with self.lock:
            line = self._line
            state = line.deal, tuple(line.moves), line.played, line.commentary
            return type(self), (self.start,), {"game": state, "winnable": self.winnable}

    def __setstate__(self, state: dict[str, Any]) -> None:
        deal, moves, played, commentary = state["game"]
        self.play(*moves)
        self._begin(Line(self._line.positions, deal, self._line.moves, played, commentary))
        self.winnable = state["winnable"]

    def __repr__(self) -> str:
        deal = f", deal {self.deal}" if self.deal else ""
        return f"<Game: {self.rules.title}{deal}, move {self.move_count}, {self.status}>"

    def _display_(self) -> object:
        """What marimo shows."""
        from .widget.table import Table

        return Table(self)

    def _ipython_display_(self) -> None:
        from .widget.showing import show

        show(self)


def load(path: files.FilePath, index: int | None = None) -> Game:
    """A saved game. If the file holds several, `index` says which; of a journal, the newest."""
    return Game(_saved(path, index))


def _names_file(text: str) -> bool:
    return bool(re.fullmatch(r"[^\n\[{]*\.\w{1,8}", text)) or os.path.isfile(text)  # noqa: PTH113


def _saved(path: files.FilePath, index: int | None) -> Record:
    if not is_journal(files.full_path(path)):
        return Record.load(path, index)
    journal = Journal(path)
    return journal[game_index(-1 if index is None else index, len(journal))]


def as_position(given: object, needs: str) -> Position:
    """A position, given as one or as the `Game` that stands at it. `needs` opens the refusal."""
    position = given.position if isinstance(given, Game) else given
    if not isinstance(position, Position):
        raise CourtyardError(f"{needs} a Position or a Game, not {quoted(given)}.")
    return position


def ready_to_redo(start: Record, moves: Sequence[Move]) -> Game:
    """A game at its start, with a line of moves that Redo plays and that saving keeps."""
    start.add(*moves)
    return Game(standing_at(start, start))
