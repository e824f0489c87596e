"""`Game`, the one thing that changes."""

from __future__ import annotations

import contextlib
import functools
import itertools
import operator
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, Self, SupportsIndex

import traitlets

from .. import upward
from .._support import files, scheduler
from .._support.traits import Derived, announce
from ..cards import Card
from ..drawing.animation import Animation
from ..engine.state import Place
from ..errors import CourtyardError, InvalidCard, InvalidDeal, InvalidPosition, as_int, quoted
from ..journal import Author, Journal, Line
from ..moves import PILE_NUMBERS, Move, shared_length
from ..position import Position, View, partial
from ..position.deals import deal_number, random_deal
from ..position.piles import Status
from ..record import Record
from ..record.main_line import standing_at
from ..rules import COURTYARD, Rules, find_rules
from .dealing import DIFFICULTIES, deal_of_difficulty, require_winnable, winnable_deal
from .journal_sync import JournalSync
from .reading import read_record, saved_record
from .script import as_python
from .snapshot import Snapshot

if TYPE_CHECKING:
    from ..bots import Bot
    from ..coach.hints import Hint
    from ..coach.review import Review
    from ..coach.watching import Watcher

_SNAPSHOT_TRAITS = "position", "status", "move_count", "can_undo", "can_redo", "revision"
"""The traits that are read from the snapshot, in the order in which observers hear of them."""
_NO_GAME = Snapshot.dealt(Position.deal(COURTYARD, 1)).visiting()
"""What a `Game` holds until it is first dealt. Leaving a visit changes nothing."""
MAX_LEFT = 10
"""How many games under one set of rules a `Game` remembers after it has left them."""


class Game(traitlets.HasTraits):
    """A game in progress, with unlimited undo. Evaluate it in a notebook to get the live table.

    `game` is a name, a `Rules`, a `Position` to start from or a `Record` to open. Without a `deal`
    number, one is chosen at random. From a `View` nobody knows the unseen cards, so `reveal` each
    as it turns up. Clicks and code change a game through the same methods, from any thread.

    With a `journal` file, each change is on disk before it shows, and the journal's latest game
    under these rules (and with this deal or position, if one is given) is resumed if unfinished.
    With no `game` named, it is the one that was last played there, or else Courtyard.

    With `winnable`, only deals that the solver has won are dealt, and any other is refused. With a
    `difficulty`, each random deal is `"easy"`, `"medium"` or `"hard"`, and can be won. A game that
    is resumed is not checked. Left out, both are as the journal's table was last set.
    """

    position = Derived[Position](lambda game: game.snapshot.ply.position)
    """The current position. Like each trait, it can be observed and linked."""
    status = Derived[Status](lambda game: game.snapshot.status)
    """A trait: `"playing"`, `"won"` or `"stuck"`."""
    move_count = Derived[int](lambda game: game.snapshot.move_count)
    """A trait: `len(game.moves)`, at no cost in a long game."""
    can_undo = Derived[bool](lambda game: game.snapshot.can_undo)
    """A trait: whether a move has been made."""
    can_redo = Derived[bool](lambda game: game.snapshot.can_redo)
    """A trait: whether a move has been undone."""
    revision = Derived[int](lambda game: game.snapshot.revision)
    """A trait that rises with every change, even one that leaves the same position."""
    winnable = traitlets.Bool(False)
    """Whether `new_deal` deals only games that the solver has won."""
    difficulty = traitlets.Unicode("any")
    """Which random deals `new_deal` deals: `"any"`, `"easy"`, `"medium"` or `"hard"`."""
    watcher = Derived["Watcher | None"](lambda game: game._watcher)
    """The `Watcher` of the bot that last played here, if one has."""

    snapshot = _NO_GAME  # It is replaced whole, under the lock, so reading it needs no lock.
    _observed: tuple[str, ...] = ()

    def __init__(
        self,
        game: Position | View | Record | Rules | str | None = None,
        deal: SupportsIndex | str | None = None,
        *,
        journal: Journal | files.FilePath | None = None,
        winnable: bool | None = None,
        difficulty: str | None = None,
    ) -> None:
        if isinstance(game, Position | View | Record) and deal is not None:
            given = "record" if isinstance(game, Record) else "position"
            raise InvalidDeal(f"Give a {given} or a deal number, not both.")
        if isinstance(game, View):
            game = partial.from_view(game)
        elif isinstance(game, Position):
            partial.require_named(game, InvalidPosition)
        self._journal = journal if isinstance(journal, Journal | None) else Journal(journal)
        super().__init__()
        self.lock = threading.RLock()
        """Hold it to make several steps with no other change in between. Reading needs no lock."""
        self.sync = JournalSync(self._journal) if self._journal else None
        self._left: dict[object, Snapshot] = {}  # by their identity, the last left last
        self._news = scheduler.Serial()
        self._is_in_batch = False
        self._watcher: Watcher | None = None
        settings = self._journal.settings() if self._journal else {}
        stays_winnable = winnable is None and settings.get("winnable") is True
        cards_are_chosen = deal is not None or isinstance(game, Position)
        if difficulty is not None:
            self.difficulty = _known_difficulty(difficulty)
            if cards_are_chosen and self.difficulty != "any":
                raise InvalidDeal("Give a difficulty, or a deal or position, but not both.")
        elif settings.get("difficulty") in DIFFICULTIES:
            self.difficulty = str(settings["difficulty"])
        self.winnable = bool(winnable) or (stays_winnable and not cards_are_chosen)
        if game is None and deal is None:
            played = self.sync.rules_played() if self.sync else []
            self._sit_down(played[0] if played else COURTYARD, None, even_if_stuck=True)
        else:
            self._sit_down(COURTYARD if game is None else game, deal, even_if_stuck=False)
        self.winnable |= stays_winnable

    @traitlets.validate("difficulty")
    def _check_difficulty(self, proposal: Any) -> str:
        return _known_difficulty(proposal.value)

    def _sit_down(
        self, game: Position | Record | Rules | str, deal: Any, *, even_if_stuck: bool
    ) -> None:
        if isinstance(game, Record):
            return self.open(game)
        if sync := self.sync:
            games = sync.waiting(*_sought(game, deal))
            if found := next((g for g in games if even_if_stuck or not g.position.stuck), None):
                return self._replace(lambda: sync.on_first_sight(found))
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
        return len(self.snapshot.ply.unnamed)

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
        self._replace(lambda: self.sync.on_open(found) if self.sync else Snapshot.opened(found))

    def copy(self) -> Self:
        """Make a game that goes its own way from here, without observers or a journal."""
        twin = type(self)(self.snapshot.deal.start)
        twin.snapshot = self.snapshot._replace(bookmark=None)
        twin.winnable, twin.difficulty = self.winnable, self.difficulty
        return twin

    def view(self) -> View:
        """Give what the player has seen of the current position."""
        return self.position.view()

    def play(self, *moves: str) -> None:
        """Make moves, given as `Move` objects or text: all of them, or none if one is refused."""
        self._change(lambda now: now.after(moves) if moves else now)

    def play_as_one(self, *moves: str) -> None:
        """Make moves that one `undo` takes back, such as those that carry a run through spaces."""
        self._change(lambda now: now.after_step(moves) if moves else now)

    def play_as(self, author: Author, *moves: str) -> None:
        """Make moves for someone. A win that needed moves by a `"bot"` is not the player's."""
        self._change(lambda now: now.after(moves, author) if moves else now)

    def reveal(self, *cards: str) -> None:
        """Name what the last move turned up, in a game from a `View`. Of a draw, the top one last.

        A move can carry its cards instead, as in `play("draw=7H")`. `correct` mends a slip.
        """
        if not cards:
            raise InvalidCard('Say which card turned up, as in game.reveal("7H").')
        self._change(lambda now: now.naming(cards))

    def correct(self, pile: str, index: int, card: str) -> None:
        """Give another name to the card at `position.pile(pile)[index]`, in a game from a `View`.

        The moves stay, as far as they are still legal. If another card has that name, they swap.
        """

        def correct(now: Snapshot) -> Snapshot:
            new = now.corrected(_place_of_named_card(now, pile, index), Card(card))
            return self.sync.on_correct(now, new) if self.sync else new

        self._change(correct)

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
        number = scheduler.run_now(self.choose_deal(rules)) if deal is None else deal_number(deal)
        self._deal(Position.deal(rules, number), number)

    def switch(self, rules: Rules | str) -> None:
        """Go to another game, where it was left or else newly dealt. This one waits."""
        with self.batch():
            if game := self.waiting(find_rules(rules)):
                return self.take_up(game)
        self.new_deal(rules=rules)

    def hint(self, *, wait: bool = False) -> Hint:
        """Give the coach's move and its reason, from seen cards only. With no move, it is false.

        Until the expert has compiled, a hard position gets a quick hint, unless you `wait`.
        """
        hint = upward.coach.hint(self.snapshot, wait=wait)
        self.count_help("hint")
        return hint

    def review(self) -> Review:
        """Judge the moves so far: what each cost, and what was only luck."""
        return scheduler.run_now(upward.coach.review_game(self))

    def watch(self, bot: Bot, delay: float = 0.5) -> Watcher:
        """Let a bot play, a move every `delay` seconds, while the notebook stays free.

        Outside a notebook it prints each position, and returns when the bot has finished.
        """
        return upward.coach.watch(self, bot, delay)

    def animation(
        self, delay: float = 0.5, *, width: int | None = None, four_colours: bool = False
    ) -> Animation:
        """Make a GIF of the moves so far, one every `delay` seconds, `width` pixels across."""
        now = self.snapshot
        views = [position.view() for position in now.positions]
        return Animation(views, now.moves, delay, width, four_colours)

    def as_python(self) -> str:
        """Write a cell that replays the game."""
        return as_python(self.snapshot)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Call `handler(change)` whenever a trait, such as `"position"`, changes.

        Changes are told in order, so one that an observer makes waits until all have heard.
        """
        wanted = traitlets.parse_notifier_name(names)
        for name in wanted:
            if isinstance(name, str) and not self.has_trait(name):
                choices = ", ".join(self.trait_names())
                raise CourtyardError(f"{quoted(name)} can't be observed. These can: {choices}.")
        observed = _SNAPSHOT_TRAITS if traitlets.All in wanted else {*self._observed, *wanted}
        self._observed = tuple(name for name in _SNAPSHOT_TRAITS if name in observed)
        super().observe(handler, names, type)

    # The table and the coach use the methods from here to `take_up`. Scripts seldom need them.

    @contextlib.contextmanager
    def batch(self) -> Iterator[Callable[[Callable[[], object]], None]]:
        """Hold the lock, and tell observers only afterwards. It yields a way to tell them more."""
        was_in_batch = True
        try:
            with self.lock:
                was_in_batch, self._is_in_batch = self._is_in_batch, True
                try:
                    yield self._news.waiting.append
                finally:
                    self._is_in_batch = was_in_batch
        finally:
            if not was_in_batch:
                self._news.run()

    def seat_watcher(self, watcher: Watcher) -> None:
        """Make this the game's `watcher`, and stop the one before it."""
        with self.batch() as tell:
            before, self._watcher = self._watcher, watcher
            if before:
                before.stop()
            tell(functools.partial(announce, self, "watcher", before, watcher))

    def count_help(self, what: Literal["hint", "verdict"]) -> None:
        """Count a hint or a verdict that the player was given."""

        def count(now: Snapshot) -> Snapshot:
            if self.sync:
                self.sync.on_help(now, what)
            return now._replace(tally=now.tally.plus(f"{what}s"))

        if not self.position.won:
            self._change(count)

    def return_to(self, earlier: Snapshot) -> None:
        """Look at a place in some line of this deal. Its moves stay those of whoever made them."""
        with self.batch():
            now, line = self.snapshot.line, earlier.line
            pairs = [[*zip(each.moves, each.authors, strict=True)] for each in (now, line)]
            shared = shared_length(*pairs)
            if shared < len(line.moves):
                self._change(lambda now: now.at(shared))
                for author, run in itertools.groupby(pairs[1][shared:], operator.itemgetter(1)):
                    self.play_as(author, *[move for move, _ in run])
            self._change(lambda now: now.browsing().at(line.played))

    def choose_deal(self, rules: Rules) -> scheduler.Work[int]:
        """Choose a random deal that suits `difficulty` and `winnable`."""
        if self.difficulty != "any":
            return (yield from deal_of_difficulty(rules, self.difficulty))
        return (yield from winnable_deal(rules)) if self.winnable else random_deal()

    def recent_rules(self) -> list[Rules]:
        """List the games and house rules played here, and then in the journal, latest first."""
        here = [game.position.rules for game in (self.snapshot, *self._own_games())]
        return list(dict.fromkeys(here + (self.sync.rules_played() if self.sync else [])))

    def set_up(self, start: Position) -> None:
        """Begin a new deal of the player's own cards, which is never checked to be winnable."""
        self._begin(Snapshot.dealt(start))

    def waiting(self, rules: Rules, deal: int | None = None) -> Snapshot | None:
        """Find the unfinished game under some rules, perhaps of one deal.

        The games that were played here come before any that another notebook has played since.
        """
        for game in self._own_games():
            if game.position.rules == rules and deal in (None, game.deal.number):
                if not game.position.won or (game is self.snapshot and deal is None):
                    return game
                break
        games = map(self.own_version, self.sync.waiting(rules, deal) if self.sync else ())
        return next((game for game in games if not game.position.won), None)

    def last_game(self) -> Snapshot | None:
        """Find the game that was last left here, passing over any in which nothing was played."""
        games = (game for game in self._own_games() if game.length and game is not self.snapshot)
        return next(games, None)

    def own_version(self, game: Snapshot) -> Snapshot:
        """Give a game as it was last played here, if it was, as it may have forked since."""
        return next((own for own in self._own_games() if own.identity == game.identity), game)

    def take_up(self, game: Snapshot) -> None:
        """Put an earlier game on the table, unless it is there."""
        if game is not self.snapshot:
            game = game.dealt_again()
            self._replace(lambda: self.sync.on_return(game) if self.sync else game)

    def _own_games(self) -> Iterator[Snapshot]:
        """Give each game once: the one that is being played, and then those left, latest first."""
        now = self.snapshot
        if not now.is_visit:
            yield now
        for identity, game in reversed(list(self._left.items())):
            if now.is_visit or identity != now.identity:
                yield game

    def _deal(self, start: Position, number: int | None = None) -> None:
        if self.winnable:
            scheduler.run_now(require_winnable(start, number))
        self._begin(Snapshot.dealt(start, number))

    def _begin(self, new: Snapshot) -> None:
        """Begin a new deal. It gives up the game that it replaces, but a visit replaces none."""

        def deal() -> Snapshot:
            if not self.sync:
                return new
            now, rules = self.snapshot, new.position.rules
            if now is _NO_GAME or rules != now.position.rules:
                waiting = self.waiting(rules)
                return self.sync.on_deal(new, waiting and self.sync.on_leave(waiting))
            return self.sync.on_deal(new, None if now.is_visit else self._left[now.identity])

        self._replace(deal)

    def _replace(self, make: Callable[[], Snapshot]) -> None:
        """Leave the game on the table for the one that `make` gives."""

        def leave(old: Snapshot) -> Snapshot:
            if not old.is_visit:
                self._put_away(old.as_played().dealt_again())
            return make()._replace(revision=old.revision + 1)

        self._change(leave)

    def _put_away(self, game: Snapshot) -> None:
        self._left.pop(game.identity, None)
        self._left[game.identity] = self.sync.on_leave(game) if self.sync else game
        rules = game.position.rules
        alike = [key for key, left in self._left.items() if left.position.rules == rules]
        for key in alike[:-MAX_LEFT]:
            del self._left[key]

    def _change(self, change: Callable[[Snapshot], Snapshot]) -> None:
        """Make a change. It is journalled first, so a failed write leaves the game as it was."""
        with self.lock:  # as `batch` does, but quicker, and an interrupt can't leave it held
            if (new := change(old := self.snapshot)) is old:
                return
            if self.sync and new.deal is old.deal and new.ply is not old.ply:
                new = self.sync.on_move(old, new)
            self.snapshot = new
            for name in self._observed:  # Telling nobody would take a third of a script's time.
                self._news.waiting.append(functools.partial(self._announce, name, old, new))
            if self._is_in_batch or not self._news.waiting:
                return
        self._news.run()

    def _announce(self, name: str, old: Snapshot, new: Snapshot) -> None:
        announce(self, name, getattr(old, name), getattr(new, name))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        now = self.snapshot
        moves, authors, played = now.line
        game = now.deal.number, tuple(moves), played, now.deal.commentary
        state = {
            "game": game,
            "authors": authors,
            "winnable": self.winnable,
            "difficulty": self.difficulty,
        }
        return type(self), (now.deal.start,), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        deal, moves, played, commentary = state["game"]
        line = Line(moves, state.get("authors", ["player"] * len(moves)), played)
        self.snapshot = Snapshot.dealt(self.start, deal, commentary).following(line)
        self.winnable, self.difficulty = state["winnable"], state.get("difficulty", "any")

    def __repr__(self) -> str:
        return f"<Game: {self.snapshot.title}, move {self.move_count}, {self.status}>"

    def _display_(self) -> object:
        """Give the table to marimo."""
        return upward.widget.Table(self)

    def _ipython_display_(self) -> None:
        upward.widget.show(self)


def load(path: files.FilePath, index: int | None = None) -> Game:
    """Open a saved game. Of several, `index` says which; of a journal, it is the newest."""
    return Game(saved_record(path, index))


def ready_to_redo(start: Record, moves: Sequence[Move]) -> Game:
    """Make a game at its start, with a line of moves that Redo plays and that saving keeps."""
    start.add(*moves)
    return Game(standing_at(start, start))


def _known_difficulty(typed: object) -> str:
    if (difficulty := str(typed).strip().lower()) not in DIFFICULTIES:
        raise InvalidDeal(f"difficulty is one of {', '.join(DIFFICULTIES)}, not {quoted(typed)}.")
    return difficulty


def _place_of_named_card(game: Snapshot, pile: str, index: int) -> Place:
    if not game.has_named_cards:
        raise InvalidCard("Only a game that is played along has cards that were named.")
    cards, depth = game.position.pile(pile), as_int(index)
    if depth is None or not -len(cards) <= depth < len(cards) or not cards[depth]:
        raise InvalidCard(f"There is no named card at index {quoted(index)} of {pile}.")
    name = pile.strip().lower()
    return PILE_NUMBERS[name[0] if name.isalpha() else name], depth % len(cards)


def _sought(
    game: Position | Rules | str, deal: SupportsIndex | str | None
) -> tuple[Rules, Position | int | None]:
    if isinstance(game, Position):
        return game.rules, game
    return find_rules(game), None if deal is None else deal_number(deal)
