"""The line to the page: requests come in, and states go out as fast as the server allows."""

import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, NamedTuple

from .._support.scheduler import Serial, Task, later
from ..cards import with_symbols
from ..errors import explained
from ..search import compiling
from .stage import STALE, Stage

FRAME_INTERVAL = 1 / 30
COMPILING_DELAY = 2
"""Seconds from a first click, which may itself need the processor, until the searches compile."""
MAX_VIEWS = 32  # each reload of the page is a new view


class Throttle:
    """Runs an action in its turn, at most once an `interval`, and always after the last request."""

    def __init__(self, action: Callable[[], None], interval: float, turns: Serial) -> None:
        self._action, self._interval, self._turns = action, interval, turns
        self._rested_at = 0.0
        self._timer: Task | None = None

    def request(self, *, at_once: bool = True) -> None:
        """Run the action now, unless it has only just run; then run it later."""

        def decide() -> None:
            if at_once and not self._timer and time.monotonic() >= self._rested_at:
                self.run()
            elif not self._timer:
                self._timer = later(self._interval, self.flush)

        if not self._timer:
            self._turns.run(decide)

    def flush(self) -> None:
        """If a run is due, make it now."""
        self._turns.run(lambda: self._timer and self.run())  # type: ignore[func-returns-value]

    def run(self) -> None:
        self.cancel()
        self._action()
        self._rested_at = time.monotonic() + self._interval

    def cancel(self) -> None:
        timer, self._timer = self._timer, None
        if timer:
            timer.cancel()


class Request(NamedTuple):
    """The `number`th request of a view, made while it showed `revision`."""

    view: str
    number: int
    revision: int
    command: str
    value: Any = None


class Transport:
    """Passes a page's requests to a stage, and the stage's states back."""

    def __init__(
        self, stage: Stage, show: Callable[[dict[str, Any]], None], send: Callable[[Any], None]
    ) -> None:
        self._stage, self._show, self._send = stage, show, send
        self.frames = Throttle(self._send_state, FRAME_INTERVAL, stage.turns)
        self._answered: dict[str, int] = {}
        # The view that made the latest changes, and the revisions before and after them all.
        self._own_changes = ("", 0, 0)

    def state(self) -> dict[str, Any]:
        self._stage.catch_up()
        stage = self._stage.stand_in or self._stage
        stage.catch_up()
        return stage.describe() | {"answered": self._answered}

    def receive(self, content: dict[str, Any]) -> None:
        self._stage.turns.run(lambda: self._answer(Request(**content)))

    def _answer(self, request: Request) -> None:
        try:
            reply = self._obey(request)
        except Exception as error:  # raised from a click, it would appear nowhere
            reply = {"notice": with_symbols(explained(error))}
        if not self._answered:  # someone is playing, and may soon want help
            later(COMPILING_DELAY, compiling.start)
        others = [item for item in self._answered.items() if item[0] != request.view]
        self._answered = dict([*others[-MAX_VIEWS:], (request.view, request.number)])
        self.frames.run()
        if reply:
            self._send({"view": request.view, "number": request.number, **reply})

    def _obey(self, request: Request) -> dict[str, Any]:
        if not self._stage.settings.interactive and request.command != "ping":
            return {"notice": "This table only displays its game."}
        stage = self._stage.stand_in or self._stage
        method = stage.method_for(request.command)
        with stage.acting(changes_game=method.changes_game):
            # A player's own quick clicks are not stale; one from before anyone else's change is.
            player, first, last = self._own_changes
            before = stage.revision
            first = first if (player, last) == (request.view, before) else before
            if method.changes_game and request.revision < first:
                return {"notice": STALE}
            dialog = method() if request.value is None else method(request.value)
            stage.catch_up()
            if method.changes_game and stage.revision != before:
                self._own_changes = request.view, first, stage.revision
        return {"dialog": asdict(dialog)} if dialog else {}

    def _send_state(self) -> None:
        try:
            self._show(self.state())
        except Exception as error:  # this may be a timer's thread
            self._send({"view": None, "notice": explained(error)})
