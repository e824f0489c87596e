"""`Game`, the one thing that changes."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

import traitlets

from .. import upward
from .._support import files, scheduler
from .._support.traits import Derived
from ..drawing.animation import Animation
from ..errors import InvalidCard, InvalidDeal, InvalidPosition
from ..journal import Journal, Tally, store_of
from ..moves import Move
from ..position import Position, View, partial
from ..position.deals import deal_number, random_deal
from ..position.piles import Status
from ..record import Record
from ..rules import COURTYARD, Rules, find_rules
from . import keeping
from .access import count_help, play_as, take_up, waiting
from .core import GameCore
from .reading import read_record
from .script import as_python
from .snapshot import Snapshot

if TYPE_CHECKING:
    from ..bots import Bot
    from ..coach.hints import Hint
    from ..coach.review import Review
    from ..coach.watching import Watcher


class Game(GameCore):
    """A game in progress, with unlimited undo. Evaluate it in a notebook to get the live table.

    `game` is a name, a `Rules`, a `Position` to start from or a `Record` to open. Without a `deal`
    number, one is chosen at random. From a `View` nobody knows the unseen cards, so `reveal` each
    as it turns up. Clicks and code change a game through the same methods, from any thread.

    With a `journal` file, each change is on disk before it shows, and the journal's latest game
    under these rules (and with this deal or position, if one is given) is resumed if unfinished.
    With no `game` named, it is the one that was last played there, or else Courtyard.

    With `winnable`, only deals that the solver has won are dealt, and any other is refused. A
    game that is resumed is not checked. Left out, it is as the journal's table was last set.
    """

    winnable = traitlets.Bool(False)
    """Whether `new_deal` deals only games that the solver has won."""
    watcher = Derived["Watcher | None"](lambda game: game._watcher)
    """The `Watcher` of the bot that last played here, if one has."""

    def __init__(
        self,
        game: Position | View | Record | Rules | str | None = None,
        deal: SupportsIndex | str | None = None,
        *,
        journal: Journal | files.FilePath | None = None,
        winnable: bool | None = None,
    ) -> None:
        if isinstance(game, Position | View | Record) and deal is not None:
            given = "record" if isinstance(game, Record) else "position"
            raise InvalidDeal(f"Give a {given} or a deal number, not both.")
        if isinstance(game, View):
            game = partial.from_view(game)
        elif isinstance(game, Position):
            partial.require_named(game, InvalidPosition)
        self._journal = journal if isinstance(journal, Journal | None) else Journal(journal)
        super().__init__(store_of(self._journal) if self._journal else None)
        self._watcher: Watcher | None = None
        last_rules, was_winnable = keeping.as_last_left(self._store)
        stays_winnable = winnable is None and was_winnable
        cards_are_chosen = deal is not None or isinstance(game, Position)
        self.winnable = bool(winnable) or (stays_winnable and not cards_are_chosen)
        if game is None and deal is None:
            self._sit_down(last_rules or COURTYARD, None, even_if_stuck=True)
        else:
            self._sit_down(COURTYARD if game is None else game, deal, even_if_stuck=False)
        self.winnable |= stays_winnable

    def _sit_down(
        self, game: Position | Record | Rules | str, deal: Any, *, even_if_stuck: bool
    ) -> None:
        if isinstance(game, Record):
            return self.open(game)
        if store := self._store:
            games = keeping.waiting(store, *_sought(game, deal))
            if found := next((g for g in games if even_if_stuck or not g.position.stuck), None):
                return self._replace(lambda _: keeping.come_back(store, found))
        return self._deal(game) if isinstance(game, Position) else self.new_deal(deal, game)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.position.rules

    @property
    def deal(self) -> int | None:
        """The deal number, or `None` for a game started from a position."""
        return self.snapshot.deal.number

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self.snapshot.start

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that led here."""
        return self.snapshot.moves

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that `redo` would replay, in order."""
        return self.snapshot.undone

    @property
    def move_count(self) -> int:
        """`len(game.moves)`, at no cost in a long game."""
        return self.snapshot.move_count

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each of `moves`."""
        return self.snapshot.positions

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Each move that the rules allow now."""
        return self.snapshot.ply.position.legal_moves

    @property
    def unnamed(self) -> int:
        """How many cards have turned up that `reveal` must name before the next move."""
        return len(partial.unnamed(self.position))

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
        return self.snapshot.ahead is not None

    @property
    def journal(self) -> Journal | None:
        """The journal that this game is written to, if any."""
        return self._journal

    @property
    def record(self) -> Record:
        """The game so far as a new `Record`, with any commentary that it was opened with.

        Editing it leaves the game as it is: save the record itself, or `open` it.
        """
        return self.snapshot.record

    def save(self, path: files.FilePath, *, overwrite: bool = False) -> None:
        """Write `record` to a file, which `load` reads. See `Record.save`."""
        self.record.save(path, overwrite=overwrite)

    def open(self, record: Record | str | os.PathLike[str]) -> None:
        """Replace this game with a record, its text or its file. If refused, nothing changes.

        A position's or a view's text will do too. If it names no game, it is of this one.
        """
        found = record if isinstance(record, Record) else read_record(record, self.rules)
        store = self._store
        self._replace(lambda _: keeping.opened(store, found) if store else Snapshot.opened(found))

    def copy(self) -> Self:
        """A game that goes its own way from here, without observers or a journal."""
        twin = type(self)(self.snapshot.deal.start)
        twin.snapshot, twin.winnable = self.snapshot, self.winnable
        return twin

    def view(self) -> View:
        """What the player has seen of the current position."""
        return self.position.view()

    def play(self, *moves: str) -> None:
        """Make moves, given as `Move` objects or text: all of them, or none if one is refused."""
        play_as(self, "player", *moves)

    def reveal(self, *cards: str) -> None:
        """Name what the last move turned up, in a game from a `View`. Of a draw, the top one last.

        A move can carry its cards instead, as in `play("draw=7H")`. To correct a slip, `undo`.
        """
        if not cards:
            raise InvalidCard('Say which card turned up, as in game.reveal("7H").')
        self._change(lambda now: now.naming(cards))

    def undo(self) -> None:
        """Take back the last move, if there is one."""
        self._change(Snapshot.back)

    def redo(self) -> None:
        """Replay the last move that was undone, if there is one."""
        self._change(Snapshot.forward)

    def go_to(self, move_count: int) -> None:
        """Undo or redo until this many moves have been played."""
        self._change(lambda now: now.at(move_count))

    def restart(self) -> None:
        """Go back to the start. The moves can still be redone."""
        self.go_to(0)

    def new_deal(
        self, deal: SupportsIndex | str | None = None, rules: Rules | str | None = None
    ) -> None:
        """Start again with another deal, random unless numbered, and perhaps another game."""
        rules = self.rules if rules is None else find_rules(rules)
        if deal is None and self.winnable:
            deal = scheduler.finish(upward.coach.winnable_deal(rules))
        number = random_deal() if deal is None else deal_number(deal)
        self._deal(Position.deal(rules, number), number)

    def switch(self, rules: Rules | str) -> None:
        """Go to another game, where it was left or else newly dealt. This one waits."""
        if game := waiting(self, find_rules(rules)):
            take_up(self, game)
        else:
            self.new_deal(rules=rules)

    def hint(self, *, wait: bool = False) -> Hint:
        """The expert's move and its reason, from seen cards only; false if there is none.

        Until the expert has compiled, a hard position gets a quick hint, unless you `wait`.
        """
        hint = upward.coach.hint(self.snapshot, wait=wait)
        count_help(self, "hint")
        return hint

    def review(self) -> Review:
        """Judge the moves so far: what each cost, and what was only luck."""
        return scheduler.finish(upward.coach.review_game(self))

    def watch(self, bot: Bot, delay: float = 0.5) -> Watcher:
        """Let a bot play, a move every `delay` seconds, while the notebook stays free.

        Outside a notebook it prints each position, and returns when the bot has finished.
        """
        return upward.coach.watch(self, bot, delay)

    def animation(
        self, delay: float = 0.5, *, width: int | None = None, four_colours: bool = False
    ) -> Animation:
        """The moves so far as a GIF, with one every `delay` seconds, `width` pixels across."""
        now = self.snapshot
        views = [position.view() for position in now.positions]
        return Animation(views, now.moves, delay, width, four_colours)

    def as_python(self) -> str:
        """A cell that replays the game."""
        return as_python(self.snapshot)

    def _deal(self, start: Position, number: int | None = None) -> None:
        if self.winnable:
            scheduler.finish(upward.coach.require_winnable(start, number))
        self._begin(Snapshot.dealt(start, number))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        now = self.snapshot
        moves, authors, played = keeping.line_of(now)
        game = now.deal.number, tuple(moves), played, now.deal.commentary
        state = {"game": game, "authors": authors, "winnable": self.winnable}
        return type(self), (now.deal.start,), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        deal, moves, played, commentary = state["game"]
        game = Snapshot.dealt(self.start, deal, commentary)
        for move, author in zip(moves, state.get("authors", ["player"] * len(moves)), strict=True):
            game = game.after([move], author)
        self.snapshot, self.winnable = game.at(played)._replace(tally=Tally()), state["winnable"]

    def __repr__(self) -> str:
        return f"<Game: {self.snapshot.title}, move {self.move_count}, {self.status}>"

    def _display_(self) -> object:
        """What marimo shows."""
        return upward.widget.Table(self)

    def _ipython_display_(self) -> None:
        upward.widget.show(self)


def _sought(
    game: Position | Rules | str, deal: SupportsIndex | str | None
) -> tuple[Rules, Position | int | None]:
    if isinstance(game, Position):
        return game.rules, game
    return find_rules(game), None if deal is None else deal_number(deal)
