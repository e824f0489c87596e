"""`Panel`: one part of a table's help."""

import contextlib
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Protocol, TypeVar

import traitlets

from ..._support.scheduler import IN_BROWSER, Result, Task, Work
from ...cards import with_symbols
from ...coach.autoplay import Autoplay
from ...coach.verdicts import Verdicts
from ...drawing.marks import Marks
from ...errors import explained
from ...game import Game
from ...game.snapshot import Snapshot
from ...moves import Move
from ...position import View
from ...search import HAS_NUMBA
from ..controls import Banner, Control, Picker
from ..stage import Stage

CROSS_ICON = "M6 6l12 12M18 6L6 18"
SETTLING_TIME = 0.02
"""Seconds before work begins, so that a burst of moves sets none of it going."""
if HAS_NUMBA:
    FIRST_TIME = "The first time, compiling takes several seconds. You can play on."
elif IN_BROWSER:
    FIRST_TIME = "You can play on."
else:
    FIRST_TIME = "This can take minutes, as no tested numba is installed. You can play on."

SomePanel = TypeVar("SomePanel", bound="Panel")


def close_button(command: str) -> Control:
    return Control(command, "Dismiss", icon=CROSS_ICON)


class Host(Protocol):
    """What a panel may ask of its `GameStage`."""

    game: Game
    now: Snapshot
    settings: Any
    stand_in: Stage | None
    verdicts: Verdicts
    autoplay: Autoplay

    def panel(self, kind: type[SomePanel]) -> SomePanel: ...
    def player_moves(self) -> contextlib.AbstractContextManager[object]: ...
    def require_named(self) -> None: ...
    def catch_up(self) -> None: ...
    def in_turn(self, action: Callable[[], object]) -> None: ...
    def method_for(self, name: str) -> Callable[..., object]: ...
    def pause_bot(self) -> None: ...
    def remember(self, name: str, value: str | bool) -> None: ...
    def on_change(self, _change: object) -> None: ...
    def point(self, view: View, marks: Marks) -> None: ...


class Panel:
    """One part of a table. A new one is a subclass in its own file, and a line in `PANELS`.

    It overrides only what it needs. Its `@command` methods answer its controls. All of its
    methods but its background work run in the table's turn, so it needs no lock.
    """

    name: ClassVar[str]
    """What the page calls its strip."""
    traits: ClassVar[Mapping[str, traitlets.TraitType[Any, Any]]] = {}
    """Traits that every `Table` gains, by name. Those made by `switch` appear in a menu."""

    def __init__(self, host: Host) -> None:
        self._host, self._game = host, host.game
        self._task: Task | None = None
        self._failure = ""

    # What it shows. These are asked for each state that is sent, so they must be quick.

    def controls(self) -> Sequence[Control]:
        """List its entries for the toolbar and the menus. Each names its own `place`."""
        return ()

    def strip(self) -> Banner | None:
        """Give its news, which is shown beside or under the cards."""
        return None

    def banner(self) -> Banner | None:
        """Give news to put on the felt. The end of the game comes before it."""
        return None

    def picker(self) -> Picker | None:
        """Ask for a card to be named."""
        return None

    def marks(self) -> Marks | None:
        """Give rings and arrows that come before any made by `point`."""
        return None

    def facts(self) -> dict[str, str]:
        """Give figures for the status line, by label."""
        return {}

    def state(self) -> dict[str, Any]:
        """Give more fields of the `State` that `js/src/wire.ts` declares."""
        return {}

    def still(self) -> str:
        """Give HTML to go under the picture that a saved notebook keeps."""
        return ""

    def printed(self) -> list[dict[str, object]]:
        """Give more outputs for an export to PDF, each as data by MIME type."""
        return []

    # What it hears.

    def follow(self, *, new_deal: bool) -> None:
        """Hear that the game has changed, in any way."""

    def follow_switches(self) -> None:
        """Hear that the table has opened, or that one of this panel's switches has changed."""

    def around_move(self) -> contextlib.AbstractContextManager[object]:
        """Surround a move, or the naming of a card, made on this table. Raising refuses it."""
        return contextlib.nullcontext()

    def after_move(self) -> None:
        """Hear that the player has made a move on this table."""

    def close(self) -> None:
        """Hear that the table has closed."""
        self._call_off()

    # What it can use.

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

    def _point_at_plan(
        self, view: View, plan: Sequence[Move], caption: str, played: Move | None = None
    ) -> None:
        """Draw each move of a plan that could be made now, and in grey the one that was made."""
        arrows, later = [], view
        for move in itertools.takewhile(lambda move: not move.turns_stock, plan):
            if move in view.legal_moves and view.card(move) == later.card(move):
                arrows.append(move)
            later = later.after(move)
        highlights = "s" if plan[0].turns_stock else ()
        marks = Marks.read(view, highlights, arrows, with_symbols(caption))
        if played and played != "redeal":  # which has no card to follow
            marks = replace(marks, played=(played,))
        self._host.point(view, marks)
