"""The controls of a bot that is playing, and the offer to finish a game that is certain."""

from collections.abc import Callable

from ... import bots
from ...assist.autoplay import is_certain
from ...assist.watching import Watcher
from ...errors import CourtyardError
from ...game import Game
from ..controls import Banner, Control
from ..inbox import command
from .panel import Panel, close_button

WATCHING_DELAY = 0.5
FINISHING_DELAY = 0.05


class WatchPanel(Panel):
    def __init__(self, game: Game, refresh: Callable[[], None]) -> None:
        super().__init__(game, refresh)
        # A table's first state is described before it opens.
        self._watcher: Watcher | None = game.watcher
        self._ended_at: int | None = game.revision

    def strip(self) -> Banner | None:
        watcher, close = self._watcher, close_button("stop_bot")
        if watcher and watcher.state == "playing":
            buttons = [Control("pause_bot", "Pause"), close]
            is_cold = watcher.bot == bots.expert and not bots.is_warm()
            text = "It takes a few seconds to warm up." if is_cold else "Pause to take over."
            return Banner(f"{watcher.name} is playing", text, buttons)
        if watcher and watcher.state == "paused":
            buttons = [Control("step_bot", "Step"), Control("resume_bot", "Hand back"), close]
            return Banner(f"{watcher.name} is paused", "The cards are yours.", buttons)
        if watcher and watcher.trouble and self._ended_at == self._game.revision:
            return Banner("Your turn", watcher.trouble, [close])
        return None

    def offer(self) -> Banner | None:
        """For the felt."""
        is_busy = self._watcher and self._watcher.state == "playing"
        if is_busy or not is_certain(self._game.view()):
            return None
        return Banner("Nearly there", "The rest is certain.", [Control("finish", "Finish")])

    def open(self) -> None:
        self._meet_watcher()
        self._game.observe(self._on_new_watcher, "watcher")

    def close(self) -> None:
        self._game.unobserve(self._on_new_watcher, "watcher")
        self._leave_watcher()

    def _leave_watcher(self) -> None:
        if self._watcher:
            self._watcher.unobserve(self._on_state, "state")

    def _meet_watcher(self) -> None:
        self._watcher, self._ended_at = self._game.watcher, self._game.revision
        if self._watcher:
            self._watcher.observe(self._on_state, "state")

    def _on_new_watcher(self, _change: object) -> None:
        self._leave_watcher()
        self._meet_watcher()
        self._refresh()

    def _on_state(self, _change: object) -> None:
        self._ended_at = self._game.revision
        self._refresh()

    @command("watch", changes_game=False)
    def _watch_expert(self) -> None:
        Watcher(self._game, bots.expert, WATCHING_DELAY, "The expert").resume()

    @command("finish")
    def _finish(self) -> None:
        if not is_certain(self._game.view()):
            raise CourtyardError("The rest of this game is not certain.")
        Watcher(self._game, bots.greedy, FINISHING_DELAY, "Autoplay").resume()

    @command("pause_bot", changes_game=False)
    def pause(self) -> None:
        if self._watcher and self._watcher.state == "playing":
            self._watcher.pause()

    @command("step_bot", changes_game=False)
    def _step(self) -> None:
        if self._watcher:
            self._watcher.step()

    @command("resume_bot", changes_game=False)
    def _resume(self) -> None:
        if self._watcher:
            self._watcher.resume()

    @command("stop_bot", changes_game=False)
    def _stop(self) -> None:
        if self._watcher:
            self._watcher.stop()
        self._ended_at = None
