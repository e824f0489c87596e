"""`Watcher`: a bot at the table, which the person can pause, step and take over from."""

from __future__ import annotations

import asyncio
import functools
import numbers
import time
from collections import Counter
from typing import Literal

import traitlets

from .._support.scheduler import Task, Work, run_now
from .._support.traits import Derived, announce
from ..bots import Bot
from ..bots.playing import check_bot
from ..errors import CourtyardError, explained, quoted
from ..game import Game
from ..game.snapshot import Snapshot
from ..position import Position
from ..position.partial import unnamed

State = Literal["playing", "paused", "ended"]

MAX_DELAY = 3600
NAMING_DELAY = 0.05
"""Seconds between looks at a card that waits for its name."""
MAX_RETURNS = 25
"""A bot that comes to the same position this often is going in circles."""


class Watcher(traitlets.HasTraits):
    """A bot playing a game, made by `game.watch`. Evaluate it in a notebook to get the table.

    Any change to the game that the bot did not make pauses it, so to take over, just play.
    A new deal ends it. In a game that is played along, it waits for each card's name.
    """

    state = Derived[State](lambda watcher: watcher._state)
    """`"playing"`, `"paused"` or `"ended"`."""

    _EXCUSE = "has no move to offer."

    def __init__(self, game: Game, bot: Bot, delay: float, name: str = "") -> None:
        check_bot(bot)
        if not isinstance(delay, numbers.Real) or not 0 <= float(delay) <= MAX_DELAY:
            raise CourtyardError(f"delay must be 0 to {MAX_DELAY} seconds, not {quoted(delay)}.")
        super().__init__()
        self.game: Game = game
        self.bot: Bot = bot
        self.name: str = name or str(getattr(bot, "__name__", "bot")).replace("<lambda>", "bot")
        self.delay: float = float(delay)
        """The seconds between moves, which can be changed as it plays."""
        self.trouble: str = ""
        """Why it ended, if neither at the end of the game nor on request."""
        self.error: BaseException | None = None
        """What the bot raised, or why its move was refused."""
        self._state: State = "paused"
        self._task: Task | None = None
        self._orders: int = 0  # so far. A move thought of under an earlier one is dropped
        self._visits: Counter[bytes] = Counter()
        with game.batch():
            self._left: Snapshot = game.snapshot  # as the bot was given it, or has left it
            game.seat_watcher(self)
            game.observe(self._give_way, "revision")

    def resume(self) -> None:
        """Hand the game back to the bot."""
        self._order("playing", moves=True)

    def pause(self) -> None:
        """Take over. A move that the bot is thinking about is not played."""
        self._order("paused")

    def step(self) -> None:
        """Pause, and let the bot make one move. It thinks in the background: see `wait`."""
        self._order("paused", moves=True)

    def stop(self) -> None:
        """Send the bot away for good."""
        self._order("ended")

    def wait(self, timeout: float | None = None) -> None:
        """Block until the bot has paused or ended, or has made its `step`."""
        if self._task:
            self._task.wait(timeout)

    @property
    def is_current(self) -> bool:
        return self._left.revision == self.game.revision

    def _order(self, state: State, *, moves: bool = False) -> None:
        with self.game.batch() as tell:
            if self._state == "ended":
                return
            if self.game.snapshot.deal.serial != self._left.deal.serial:
                state, moves = "ended", False
            if state == "ended":
                self.game.unobserve(self._give_way, "revision")
            if self._task:
                self._task.cancel()
            tell(functools.partial(announce, self, "state", self._state, state))
            self._state, self._left, self._orders = state, self.game.snapshot, self._orders + 1
            if moves:
                self._task = Task(self._play_on(self._orders))

    def _give_way(self, _change: object = None) -> None:
        with self.game.batch():
            left, now = self._left, self.game.snapshot
            if unnamed(left.position) and now.ply.before is left.ply.before:  # a card was named
                self._left = now
            if not self.is_current:
                self._visits.clear()
                self.pause()

    def _play_on(self, orders: int) -> Work[None]:
        if self.state == "paused":
            yield from self._move(orders)
        while self.state == "playing" and orders == self._orders:
            while unnamed(self._left.position):
                yield NAMING_DELAY
            yield self.delay
            yield from self._move(orders)

    def _move(self, orders: int) -> Work[None]:
        """The bot thinks without the game's lock, so that a slow one holds up no click."""
        if unnamed(position := self._left.position):
            return
        try:
            choice = (yield from self._choice(position)) if position.status == "playing" else None
            is_over = (position if choice is None else position.after(choice)).status != "playing"
            with self.game.batch():
                self._give_way()
                if orders == self._orders:
                    self._play(choice, is_over)
        except (Exception, SystemExit) as error:  # in the background it would appear nowhere
            with self.game.batch():
                if orders == self._orders:
                    self.error = error
                    self._give_up(f"failed after move {self.game.move_count}. {explained(error)}")

    def _choice(self, position: Position) -> Work[str | None]:
        yield None
        return self.bot(position.view())

    def _play(self, choice: str | None, is_over: bool) -> None:
        if choice is not None:
            self.game.play_as("bot", choice)
            self._left = self.game.snapshot
            self._visits[self._left.position.state] += 1
        if is_over:
            self.stop()
        elif choice is None:
            self._give_up(self._EXCUSE)
        elif self._visits[self._left.position.state] >= MAX_RETURNS:
            self._give_up("was going in circles.")

    def _give_up(self, why: str) -> None:
        self.trouble = f"{self.name} {why}"
        self.stop()

    def __repr__(self) -> str:
        return f"<Watcher: {self.trouble or f'{self.name}, {self.state}'}>"

    def _display_(self) -> Game:
        """What marimo shows."""
        return self.game

    def _ipython_display_(self) -> None:
        self.game._ipython_display_()


def watch(game: Game, bot: Bot, delay: float) -> Watcher:
    watcher = Watcher(game, bot, delay)
    if _is_in_notebook():
        watcher.resume()
    else:
        _print_game(watcher)
    return watcher


def _is_in_notebook() -> bool:
    """Notebook kernels run cells within an event loop; scripts and terminals do not."""
    try:
        return asyncio.get_running_loop().is_running()
    except RuntimeError:
        return False


def _print_game(watcher: Watcher) -> None:
    game = watcher.game
    print(game.view())
    try:
        while watcher.state != "ended":
            if game.unnamed:  # nobody could name it meanwhile
                watcher._give_up("needs the card that has turned up: reveal it, and watch again.")
                break
            time.sleep(watcher.delay)
            before = game.move_count
            run_now(watcher._move(watcher._orders))
            if game.move_count > before:
                print(f"\n{game.move_count}. {game.moves[-1]}\n{game.view()}", flush=True)
    finally:
        watcher.stop()
    print(watcher.trouble or f"The game is {game.status}.")
