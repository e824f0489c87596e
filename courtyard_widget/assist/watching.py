"""`Watcher`: a bot at the table, which the person can pause, step and take over from."""

from __future__ import annotations

import asyncio
import numbers
import time
from collections import Counter
from collections.abc import Callable

import traitlets

from ..bots import Bot
from ..bots.playing import check_bot
from ..errors import CourtyardError, explained, quoted
from ..game import Game
from ..position import Position
from .errands import Errand

MAX_DELAY = 3600
MAX_RETURNS = 25
"""A bot that comes to the same position this often is going in circles."""


class Watcher(traitlets.HasTraits):
    """A bot playing a game, made by `game.watch`. Evaluate it in a notebook to get the table.

    Any change to the game that the bot did not make pauses it, so to take over, just play.
    A new deal ends it.
    """

    state = traitlets.Enum(["playing", "paused", "ended"], "paused", read_only=True)
    """`"playing"`, `"paused"` or `"ended"`."""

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
        self._start: Position = game.start
        self._errand: Errand | None = None
        self._moving: bool = False
        self._visits: Counter[bytes] = Counter()
        with game.lock:
            if game.watcher:
                game.watcher.stop()
            game.observe(self._give_way, "revision")
            game.set_trait("watcher", self)

    def resume(self) -> None:
        """Hand the game back to the bot."""
        self._set_going("playing", self._play_on)

    def pause(self) -> None:
        """Take over. A move that the bot is thinking about is not played."""
        self._set_going("paused", None)

    def step(self) -> None:
        """Pause, and let the bot make one move. It thinks in the background: see `wait`."""
        self._set_going("paused", lambda errand: self._move(errand.is_cancelled))

    def stop(self) -> None:
        """Send the bot away for good."""
        with self.game.lock:
            if self.state != "ended":
                self.game.unobserve(self._give_way, "revision")
                self._set_going("ended", None)

    def wait(self, timeout: float | None = None) -> None:
        """Block until the bot has paused or ended, or has made its `step`."""
        if self._errand:
            self._errand.join(timeout)

    def _set_going(self, state: str, work: Callable[[Errand], object] | None) -> None:
        with self.game.lock:
            if self.state == "ended":
                return
            if self._errand:
                self._errand.cancel()
            if work:
                self._errand = Errand(work)
                self._errand.start()
            self.set_trait("state", state)

    def _give_way(self, _change: object) -> None:
        if self.game.start != self._start:
            self.stop()
        elif not self._moving:
            self._visits.clear()
            self.pause()

    def _play_on(self, errand: Errand) -> None:
        while errand.rest(self.delay):
            self._move(errand.is_cancelled)

    def _move(self, is_cancelled: Callable[[], bool]) -> None:
        """The bot thinks without the game's lock, so that a slow one holds up no click."""
        game = self.game
        try:
            choice = self.bot(game.view()) if game.status == "playing" else None
            with game.lock:
                if not is_cancelled():
                    self._play(choice)
        except (Exception, SystemExit) as error:  # on this thread it would appear nowhere
            with game.lock:
                if not is_cancelled():
                    self.error = error
                    self._give_up(f"failed after move {game.move_count}. {explained(error)}")

    def _play(self, choice: str | None) -> None:
        game = self.game
        if choice is not None:
            self._moving = True
            try:
                game.play(choice)
            finally:
                self._moving = False
            self._visits[game.position.state] += 1
        if game.status != "playing":
            self.stop()
        elif choice is None:
            self._give_up("has no move to offer.")
        elif self._visits[game.position.state] >= MAX_RETURNS:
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
            time.sleep(watcher.delay)
            before = game.move_count
            watcher._move(bool)
            if game.move_count > before:
                print(f"\n{game.move_count}. {game.moves[-1]}\n{game.view()}", flush=True)
    finally:
        watcher.stop()
    print(watcher.trouble or f"The game is {game.status}.")
