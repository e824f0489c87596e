"""`Panel`: one part of a table's help."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from ..._support.scheduler import Result, Task, Work
from ...cards import with_symbols
from ...coach.verdicts import Verdicts
from ...drawing.marks import Marks
from ...errors import explained
from ...game import Game
from ...game.snapshot import Snapshot
from ...moves import Move
from ...position import View
from ...search import COMPILED
from ..controls import Banner, Control
from ..stage import Stage

CROSS_ICON = "M6 6l12 12M18 6L6 18"
SETTLING_TIME = 0.02
"""Seconds before work begins, so that a burst of moves sets none of it going."""
FIRST_TIME = "The first time, compiling takes several seconds. " * COMPILED + "You can play on."


def close_button(command: str) -> Control:
    return Control(command, "Dismiss", icon=CROSS_ICON)


class Host(Protocol):
    """What a panel may ask of its `GameStage`."""

    game: Game
    now: Snapshot
    settings: Any
    stand_in: Stage | None
    verdicts: Verdicts

    def catch_up(self) -> None: ...
    def in_turn(self, action: Callable[[], object]) -> None: ...
    def method_for(self, name: str) -> Callable[..., object]: ...
    def pause_bot(self) -> None: ...
    def remember(self, name: str, value: str | bool) -> None: ...
    def on_change(self, _change: object) -> None: ...
    def point(self, view: View, marks: Marks) -> None: ...


class Panel:
    """Its `@command` methods are the table's. All but its background work runs in its turn."""

    def __init__(self, host: Host) -> None:
        self._host, self._game = host, host.game
        self._task: Task | None = None
        self._failure = ""

    def strip(self) -> Banner | None:
        """What to show under the table."""
        return None

    def follow(self, *, new_deal: bool) -> None:
        """Called when the game has changed."""

    def after_move(self) -> None:
        """Called when the player has made a move on this table."""

    def close(self) -> None:
        """Called when the table is closed."""
        self._call_off()

    def _call_off(self) -> None:
        """Give up any work, and forget how it failed."""
        if self._task:
            self._task.cancel()
        self._task, self._failure = None, ""

    def _in_background(self, work: Work[Result], done: Callable[[Result], None]) -> None:
        """Replace any work under way. `done` is not called if this is in turn given up."""

        def run() -> Work[None]:
            yield SETTLING_TIME
            try:
                result = yield from work
            except Exception as error:  # in the background it would appear nowhere
                failure = error
                self._host.in_turn(lambda: end(lambda: fail(failure)))
            else:
                self._host.in_turn(lambda: end(lambda: done(result)))

        def end(report: Callable[[], None]) -> None:
            if self._task is task:
                self._task = None
                try:
                    report()
                except Exception as error:
                    fail(error)

        def fail(error: Exception) -> None:
            self._failure = explained(error)

        self._call_off()
        task = self._task = Task(run())

    def _point_at_plan(self, view: View, plan: Sequence[Move], caption: str) -> None:
        """An arrow for each of its moves that could be made now, up to a turn of the stock."""
        arrows, later = [], view
        for move in itertools.takewhile(lambda move: not move.turns_stock, plan):
            if move in view.legal_moves and view.card(move) == later.card(move):
                arrows.append(move)
            later = later.after(move)
        highlights = "s" if plan[0].turns_stock else ()
        self._host.point(view, Marks.read(view, highlights, arrows, with_symbols(caption)))
