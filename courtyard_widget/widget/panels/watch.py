"""The controls of a bot that is playing, and the offer to finish a game that is certain."""

from ... import bots
from ...coach.watching import Watcher
from ...errors import CourtyardError
from ...game.finish import finishing_moves
from ..controls import Banner, Control, Place
from ..stage import command
from .panel import Host, Panel, close_button

WATCHING_DELAY = 0.5


class WatchPanel(Panel):
    name = "watch"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._watcher: Watcher | None = None
        self._dismissed: Watcher | None = None

    def controls(self) -> list[Control]:
        note = "It plays on from here, until you take over."
        return [Control("watch", "Watch the expert", place=Place.COACH, note=note)]

    def strip(self) -> Banner | None:
        self._meet(self._game.watcher)
        watcher, close = self._watcher, close_button("stop_bot")
        if watcher and watcher.state == "playing":
            buttons = [Control("pause_bot", "Pause"), close]
            is_cold = watcher.bot == bots.expert and not bots.is_warm()
            text = "It takes a few seconds to warm up." if is_cold else "Pause to take over."
            return Banner(f"{watcher.name} is playing", text, buttons)
        if watcher and watcher.state == "paused":
            buttons = [Control("step_bot", "Step"), Control("resume_bot", "Hand back"), close]
            return Banner(f"{watcher.name} is paused", "The cards are yours.", buttons)
        if watcher and watcher.trouble and watcher.is_current and watcher is not self._dismissed:
            return Banner("Your turn", watcher.trouble, [close])
        return None

    def banner(self) -> Banner | None:
        is_busy = self._game.watcher and self._game.watcher.state == "playing"
        if is_busy or not finishing_moves(self._host.now.position.view()):
            return None
        return Banner("Nearly there", "The rest is certain.", [Control("finish", "Finish")])

    def close(self) -> None:
        self._meet(None)

    def _meet(self, watcher: Watcher | None) -> None:
        if self._watcher is not watcher:
            if self._watcher:
                self._watcher.unobserve(self._host.on_change, "state")
            if watcher:
                watcher.observe(self._host.on_change, "state")
            self._watcher = watcher

    @command("watch", changes_game=False)
    def _watch_expert(self) -> None:
        Watcher(self._game, bots.expert, WATCHING_DELAY, "The expert").resume()

    @command("finish")
    def _finish(self) -> None:
        if not (moves := finishing_moves(self._game.view())):
            raise CourtyardError("The rest of this game is not certain.")
        self._game.play_as("finish", *moves)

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
        self._dismissed = self._watcher
