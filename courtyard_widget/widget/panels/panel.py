"""`Panel`: one part of a table's help."""

from collections.abc import Callable
from typing import TypeVar

from ...assist.errands import Errand
from ...errors import explained
from ...game import Game
from ..controls import Banner, Control

Result = TypeVar("Result")
Stop = Callable[[], bool]

CROSS_ICON = "M6 6l12 12M18 6L6 18"
SETTLING_TIME = 0.02
"""Seconds before work begins, so that a burst of moves sets none of it going."""
FIRST_TIME = "The first time, compiling takes several seconds. You can play on."


def close_button(command: str) -> Control:
    return Control(command, "Dismiss", icon=CROSS_ICON)


class Panel:
    """Its `@command` methods are the table's. All but its errands runs under the game's lock."""

    def __init__(self, game: Game, refresh: Callable[[], None]) -> None:
        self._game = game
        self._refresh = refresh
        self._errand: Errand | None = None
        self._failure = ""

    def strip(self) -> Banner | None:
        """What to show under the table."""
        raise NotImplementedError

    def follow(self) -> None:
        """Called when the game has changed."""

    def close(self) -> None:
        """Give up any work, and forget how it failed."""
        if self._errand:
            self._errand.cancel()
        self._errand, self._failure = None, ""

    def _in_background(
        self, work: Callable[[Stop], Result], done: Callable[[Result], None]
    ) -> None:
        """Replace any work under way. `done` is not called if this is in turn given up."""

        def run(errand: Errand) -> None:
            if not errand.rest(SETTLING_TIME):
                return
            try:
                result = work(errand.is_cancelled)
                with self._game.lock:
                    if not errand.is_cancelled():
                        self._errand = None
                        done(result)
            except Exception as error:  # on this thread it would appear nowhere
                with self._game.lock:
                    if not errand.is_cancelled():
                        self._errand, self._failure = None, explained(error)
            if not errand.is_cancelled():
                self._refresh()

        Panel.close(self)
        self._errand = Errand(run)
        self._errand.start()
