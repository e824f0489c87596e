"""`Board`: the widget, which joins a stage to its page and to its still picture."""

import json
import time
import zlib
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from ..drawing import art
from ..drawing.marks import Marks
from ..position import View
from . import cells
from .controls import Place, switch
from .internals import forget_closing, keep_showable
from .scene import ART
from .stage import Stage
from .still import StillPicture, publish
from .transport import Throttle, Transport

STATIC = Path(__file__).parent / "static"
RESEND_DELAY = 0.25
HEAD_START = 0.03
"""Seconds. A page deals with every message that is waiting before it draws a widget, so the cards
show sooner if the still picture and the end of the cell come a little after them."""


def _packed_bundle() -> str:
    """Pack the script, styles and art. Each board sends them, so they are compressed."""
    script, styles = ((STATIC / name).read_text("utf-8") for name in ("table.js", "table.css"))
    bundle = {"script": script, "styles": styles, "art": ART}
    return b64encode(zlib.compress(json.dumps(bundle).encode())).decode()


def _holds(layout: object, board: "Board") -> bool:
    """Say whether a board is anywhere inside a box of widgets."""
    children = layout.children if isinstance(layout, ipywidgets.Box) else ()
    return any(child is board or _holds(child, board) for child in children)


class Swatch(traitlets.CaselessStrEnum[str]):
    """A setting that is one of a few named colours, and at first the first."""

    def __init__(self, colours: dict[str, str]) -> None:
        super().__init__(list(colours), next(iter(colours)))
        self.tag(swatches=list(colours.items()), place=Place.LOOKS, sync=True)


class Board(anywidget.AnyWidget):
    """The felt, with a toolbar. `Table` and `Lesson` each give it a stage."""

    # As traits: given paths or plain text, anywidget watches them, and never lets a widget go.
    _esm = traitlets.Unicode((STATIC / "loader.js").read_text("utf-8")).tag(sync=True)
    _bundle = traitlets.Unicode(_packed_bundle()).tag(sync=True)
    # Sent as one string: nested, a saved notebook would give each of its numbers a line, and marimo
    # would not take cards and moves for text.
    _state = traitlets.Dict().tag(
        sync=True,
        to_json=lambda state, _: json.dumps(state, separators=(",", ":")),
        from_json=lambda text, _: json.loads(text),
    )
    _still_class = traitlets.Unicode().tag(sync=True)

    _is_open = False  # `comm` cannot tell: marimo sets it before `open` is called
    _was_closed = False

    four_colours = switch("Four-colour suits", "Gives each suit its own colour.", Place.LOOKS)
    """Whether each suit has a colour of its own."""
    pile_names = switch("Pile names", "Labels the piles t1, t2, w and so on.", Place.SHOW)
    """Whether each pile shows the name that moves use for it."""
    tap_to_pick = switch("Tap to pick up", "Tap a card, and then where it goes.", Place.OPTIONS)
    """Whether a tap picks cards up for a second tap to place, instead of playing the best move."""
    sound = switch("Sound", "Marks each move with a soft sound.", Place.OPTIONS)
    """Whether moves, refusals and wins make quiet sounds."""
    felt = Swatch({name: top for name, (top, _) in art.FELTS.items()}).tag(label="Felt")
    """The colour of the felt: "green", "blue", "wine" or "slate"."""
    card_back = Swatch(art.BACK_COLOURS).tag(label="Card back")
    """The back of the cards: "navy", "crimson", "teal" or "black"."""
    toolbar = traitlets.Bool(True).tag(sync=True)
    """Whether the toolbar is shown. Without it, the cards and the keys still play."""
    interactive = traitlets.Bool(True).tag(sync=True)
    """Whether clicks and keys do anything. If not, it only displays what cells do."""

    def __init__(self, stage: Stage, **traits: Any) -> None:
        self._stage = stage
        self._transport = Transport(stage, self._show, lambda reply: self.send(reply))
        self._still = StillPicture(stage)
        self._resend = Throttle(self._send_again, RESEND_DELAY, stage.turns)
        self._changed_in_cell = False
        self._shell = get_ipython()
        self._owns_layout = isinstance(traits.get("layout", {}), dict)
        cells.note_made(self)
        stage.refresh = self._transport.frames.request
        # The first state goes out with the widget itself, which needs its settings before that.
        settings = [*self.trait_names(label=bool), "toolbar", "interactive"]
        for name in traits.keys() & settings:
            setattr(self, name, traits.pop(name))
        traits.setdefault("layout", {"width": "100%", "min_width": "0", "margin": "0"})

        def join_page() -> None:
            stage.open()
            state, still_class = self._transport.state(), self._still.css_class
            super(Board, self).__init__(_state=state, _still_class=still_class, **traits)

        stage.turns.run(join_page)
        self.observe(lambda _: stage.refresh(), settings)
        self.on_msg(self._transport.receive)

    @property
    def stage(self) -> Stage:
        # For the package's own use, so it has no docstring: a table can show a lesson's stage.
        return self._stage

    def point(
        self,
        highlights: str | Iterable[str] = (),
        arrows: str | Iterable[str] = (),
        caption: str = "",
    ) -> None:
        """Highlight piles or cards, draw legal moves as arrows, and show a caption.

        The marks belong to the current position and show only in it. `point()` clears them.
        """
        view = self._view()
        self._stage.point(view, Marks.read(view, highlights, arrows, caption))

    def open(self) -> None:
        # Making a board does this, and so does displaying one that was closed.
        if self._is_open:
            return
        self._is_open = True
        if self._was_closed:
            forget_closing(self)
            if self._owns_layout:
                forget_closing(self.layout)
                self.layout.open()
            self._stage.turns.run(self._stage.open, self._transport.frames.run)
        super().open()
        if self._shell:
            cells.watch_outputs()
            self._shell.events.register("pre_run_cell", self._before_cell)
            self._shell.events.register("post_run_cell", self._after_cell)

    def close(self) -> None:
        """Remove the widget from the page. Its still picture stays."""
        if not self._is_open:
            return
        self._is_open, self._was_closed = False, True
        self._stage.turns.run(self._stage.close)
        self._transport.frames.flush()
        self._still.updates.flush()
        self._resend.cancel()
        self._still.shown = ""
        if self._shell:
            self._shell.events.unregister("pre_run_cell", self._before_cell)
            self._shell.events.unregister("post_run_cell", self._after_cell)
        cells.forget(self)
        super().close()
        keep_showable(self)
        if self._owns_layout:
            self.layout.close()

    def __dir__(self) -> list[str]:
        """Offer only our own names for completion, as those of ipywidgets would bury them."""
        ours = [kind for kind in type(self).__mro__ if kind not in anywidget.AnyWidget.__mro__]
        names = {name for kind in ours for name in vars(kind) if not name.startswith("_")}
        return sorted(names - {"open", "stage"} | {"layout", "observe"})

    def _view(self) -> View:
        """Give the view as it is now, which the stage may not yet have caught up with."""
        raise NotImplementedError

    def _show(self, state: dict[str, Any]) -> None:
        self._changed_in_cell = True
        self._state = state
        if self._still.shown:
            self._still.updates.request(at_once=False)

    def _before_cell(self, _info: object) -> None:
        if self._still.shown and cells.is_being_wiped(self):
            self._stage.vanish()

    def _after_cell(self, result: Any) -> None:
        """Send all that is waiting, since a notebook may be saved as soon as a cell ends."""
        self._transport.frames.flush()
        if any(_holds(layout, self) for layout in cells.layouts_shown(result)):
            self._still.show()  # it stands in for the whole layout, which has no picture of its own
        self._still.updates.flush()
        if self._changed_in_cell:
            self._changed_in_cell = False
            self._resend.cancel()
            self._resend.request(at_once=False)

    def _send_again(self) -> None:
        """Send the state again, since the server drops messages while a cell prints heavily."""
        self.send_state("_state")
        if self._still.shown:
            self._still.show(update=True)

    def _ipython_display_(self) -> None:
        """Display two outputs: the widget, and a still picture that the live widget hides."""
        self.open()
        self._stage.appear()
        self._transport.frames.flush()
        if bundle := self._repr_mimebundle_():
            publish(bundle[0], metadata=bundle[1])
        if cells.is_first_of_its_cell():
            time.sleep(HEAD_START)
        self._still.show()
        cells.note_shown(self)
