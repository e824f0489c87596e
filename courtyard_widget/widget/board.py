"""`Board`: a widget that shows a view and reports moves. It knows nothing of `Game`."""

import json
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict
from pathlib import Path
from typing import Any, ClassVar
from uuid import uuid4

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from ..cards import RANKS
from ..errors import CourtyardError, explained
from ..moves import Move
from ..position import View
from . import cells
from .controls import MENU_RULE, Banner, Control, Dialog
from .inbox import Inbox, Request, command, commands_of
from .internals import forget_closing
from .marks import NO_MARKS, Marks
from .pacer import Pacer
from .picture import still_html
from .scene import ART, Step, scene

STATIC = Path(__file__).parent / "static"
FRAME_INTERVAL = 1 / 30
STILL_INTERVAL = 0.4
RESEND_DELAY = 0.25

STALE = "The game changed before that arrived, so it was not played."


class Board(anywidget.AnyWidget):
    """The felt, with a toolbar. A subclass says what is on them, and what a move does.

    It provides `view`, `revision` and `play`, overrides what it likes of the other hooks, marks its
    own commands with `@command`, and calls `refresh` whenever any of that changes.
    """

    # As traits: given paths or plain text, anywidget watches them, and never lets a widget go.
    _esm = traitlets.Unicode((STATIC / "table.js").read_text("utf-8")).tag(sync=True)
    _styles = traitlets.Unicode((STATIC / "table.css").read_text("utf-8")).tag(sync=True)
    _art = traitlets.Dict(ART).tag(sync=True)
    # Sent as one string: nested, a saved notebook would give each of its numbers a line, and marimo
    # would not take cards and moves for text.
    _state = traitlets.Dict().tag(
        sync=True,
        to_json=lambda state, _: json.dumps(state, separators=(",", ":")),
        from_json=lambda text, _: json.loads(text),
    )
    _still_class = traitlets.Unicode().tag(sync=True)

    _is_open = False  # `comm` cannot tell: marimo sets it before `open` is called

    SETTINGS: ClassVar[dict[str, str]] = {
        "pile_names": "Pile names",
        "four_colours": "Four-colour suits",
        "tap_to_pick": "Tap a card, then its target",
    }
    """The traits that the menu switches, with their labels."""

    four_colours = traitlets.Bool(False)
    """Whether each suit has a colour of its own."""
    pile_names = traitlets.Bool(False)
    """Whether each pile shows the name that moves use for it."""
    tap_to_pick = traitlets.Bool(False)
    """Whether a tap picks cards up for a second tap to place, instead of playing the best move."""

    def __init__(self, lock: AbstractContextManager[object], **traits: Any) -> None:
        self._lock = lock
        self._inbox = Inbox()
        self._marks: tuple[View | None, Marks] = (None, NO_MARKS)
        self._still_shown = ""
        self._frames = Pacer(self._send_state, FRAME_INTERVAL, lock)
        self._stills = Pacer(self._update_still, STILL_INTERVAL, lock)
        self._resend = Pacer(self._send_again, RESEND_DELAY, lock)
        self._changed_in_cell = False
        self._shell = get_ipython()
        self._owns_layout = isinstance(traits.get("layout", {}), dict)
        self._model_id: str | None = None
        self.home = cells.this_run()
        # The first state goes out with the widget itself, which needs its settings before that.
        for name in traits.keys() & self.SETTINGS:
            setattr(self, name, traits.pop(name))
        with lock:
            traits.setdefault("layout", {"width": "100%", "min_width": "0", "margin": "0"})
            traits["_still_class"] = f"cw-still-{uuid4().hex}"
            super().__init__(_state=self._describe(), **traits)
        self.observe(self.refresh, list(self.SETTINGS))
        self.on_msg(self._receive)

    def view(self) -> View:
        """The position to show, as the player knows it."""
        raise NotImplementedError

    @property
    def revision(self) -> int:
        """A number that rises whenever the position may have changed."""
        raise NotImplementedError

    def play(self, move: Move) -> None:
        """Act on a legal move that the player made."""
        raise NotImplementedError

    def toolbar(self) -> Sequence[Control]:
        """The controls, in order. These are the menu's last entries."""
        return [
            MENU_RULE,
            *(
                Control(name, label, "toggle", getattr(self, name), in_menu=True)
                for name, label in self.SETTINGS.items()
            ),
            MENU_RULE,
            Control("keys", "Keyboard help", key="?", in_menu=True),
        ]

    def facts(self) -> dict[str, str]:
        """The figures in the status line, by label. These are the position's own."""
        view = self.view()
        passes = view.rules.passes
        base = {"Base": RANKS[view.base - 1]} if view.rules.foundation_start == "card" else {}
        return base | {"Pass": f"{view.pass_number}" + (f" of {passes}" if passes else "")}

    def banner(self) -> Banner | None:
        """News to put on the felt."""
        return None

    def last_step(self) -> Step | None:
        """The move that has just been made, if that is how this position came about."""
        return None

    def announcement(self) -> str:
        """What a screen reader says when the revision changes."""
        return ""

    def record_text(self) -> str:
        """Text to keep with the still picture."""
        return ""

    def footer_html(self) -> str:
        """Markup to put under the still picture."""
        return ""

    @property
    def marks(self) -> Marks:
        """What is being pointed at."""
        view, marks = self._marks
        return marks if view == self.view() else NO_MARKS

    def point(
        self,
        highlights: str | Iterable[str] = (),
        arrows: str | Iterable[str] = (),
        caption: str = "",
    ) -> None:
        """Highlight piles or cards, draw legal moves as arrows, and show a caption.

        The marks belong to the current position and show only in it. `point()` clears them.
        """
        with self._lock:
            view = self.view()
            self._marks = view, Marks.read(view, highlights, arrows, caption)
            self.refresh()

    def refresh(self, _change: object = None) -> None:
        """Bring the page up to date, now or within a frame. Cheap enough to call in a loop."""
        self._changed_in_cell = True
        self._frames.request()

    def open(self) -> None:
        """Join the page. Making a board does this, and so does displaying one that was closed."""
        with self._lock:
            if self._is_open:
                return
            self._is_open = True
            if self.comm is None and self._model_id:  # ipywidgets leaves these behind on closing
                forget_closing(self)
                forget_closing(self.layout)
                self.layout.open()
                self._state = self._describe()
            super().open()
            if self._shell:
                self._shell.events.register("post_run_cell", self._after_cell)

    def close(self) -> None:
        """Remove the widget from the page. Its still picture stays."""
        if not self._is_open:
            return
        with self._lock:
            self._is_open = False
            self._frames.flush()
            self._stills.flush()
            self._resend.cancel()
            self._still_shown = ""
            if self._shell:
                self._shell.events.unregister("post_run_cell", self._after_cell)
            cells.forget(self)
            super().close()
            if self._owns_layout:
                self.layout.close()

    @command("ping", changes_game=False)
    def _ping(self) -> None:
        """Being answered is all that it asks."""

    @command("rules", changes_game=False)
    def _show_rules(self) -> Dialog:
        rules = self.view().rules
        return Dialog(f"How to play {rules.title}", rules.describe())

    @command("move")
    def _move(self, attempt: dict[str, Any]) -> None:
        view = self.view()
        source, count, target = attempt["source"], attempt["count"], attempt["target"]
        if source == "s" and not target:
            self.play(view.parse_move("draw" if view.stock or not view.waste else "redeal"))
            return
        # A quick second click can aim at a card that the first one's fill has since moved.
        if attempt["card"] and view.pile(source)[-count:][:1] != (attempt["card"],):
            raise CourtyardError(STALE)
        self.play(view.parse_move(f"{source}-{target}x{count}" if target else f"{source}x{count}"))

    def _receive(self, _widget: object, content: dict[str, Any], _buffers: object) -> None:
        request = Request(**content)
        with self._lock:
            before = self.revision
            # Whatever the command sends already counts as its answer.
            self._inbox.note(request, before, before)
            reply = self._obey(request)
            self._inbox.note(request, before, self.revision)
            self._frames.run()
            if reply:
                self.send({"view": request.view, **reply})

    def _commands(self) -> dict[str, Any]:
        return commands_of(self)

    def _obey(self, request: Request) -> dict[str, Any]:
        try:
            if request.command in self.SETTINGS:
                setattr(self, request.command, request.value)
                return {}
            method = self._commands()[request.command]
            if method.changes_game and self._inbox.is_stale(request, self.revision):
                return {"notice": STALE}
            dialog = method() if request.value is None else method(request.value)
        except Exception as error:  # raised from a click, it would appear nowhere
            return {"notice": explained(error)}
        return {"dialog": asdict(dialog)} if dialog else {}

    def _describe(self) -> dict[str, Any]:
        banner = self.banner()
        return {
            "revision": self.revision,
            "scene": scene(self.view(), self.marks, self.last_step(), self.four_colours),
            "toolbar": [vars(control) for control in self.toolbar()],
            "banner": banner and asdict(banner),
            "facts": self.facts(),
            "announcement": self.announcement(),
            "pile_names": self.pile_names,
            "tap_to_pick": self.tap_to_pick,
            "answered": self._inbox.answered,
        }

    def _send_state(self) -> None:
        try:
            self._state = self._describe()
        except Exception as error:  # this may be a timer's thread
            self.send({"view": None, "notice": explained(error)})
        if self._still_shown:
            self._stills.run_later()

    def _after_cell(self, _result: object) -> None:
        """A notebook may be saved as soon as a cell ends, so nothing is left to a timer."""
        self._frames.flush()
        self._stills.flush()
        if self._changed_in_cell:
            self._changed_in_cell = False
            self._resend.cancel()
            self._resend.run_later()

    def _send_again(self) -> None:
        """The server drops messages while a cell prints heavily, and for a moment after."""
        self.send_state("_state")
        if self._still_shown:
            self._publish_still(self._still(), update=True)

    def _still(self) -> str:
        return still_html(
            self.view(),
            self.marks,
            four_colours=self.four_colours,
            record=self.record_text(),
            footer=self.footer_html(),
            css_class=self._still_class,
        )

    def _update_still(self) -> None:
        if (still := self._still()) != self._still_shown:
            self._publish_still(still, update=True)

    def _publish_still(self, still: str, *, update: bool) -> None:
        self._still_shown = still
        bundle = {"text/html": still, "text/plain": str(self.view())}
        _publish(bundle, display_id=self._still_class, update=update)

    def _ipython_display_(self) -> None:
        """Two outputs: the widget, and a still picture that the live widget hides."""
        with self._lock:
            self.open()
            self._frames.flush()
            if bundle := self._repr_mimebundle_():
                _publish(bundle[0], metadata=bundle[1])
            self._publish_still(self._still(), update=False)
        cells.note_shown(self)


def _publish(bundle: dict[str, Any], **options: Any) -> None:
    display(bundle, raw=True, **options)  # type: ignore[no-untyped-call]
