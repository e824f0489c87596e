"""What a board needs in a notebook: an anywidget, a still picture, and news of the cells."""

import json
import time
import zlib
from base64 import b64encode
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from .._support.scheduler import IN_BROWSER
from . import cells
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


def _holds(layout: object, board: "Widget") -> bool:
    """Say whether a board is anywhere inside a box of widgets."""
    children = layout.children if isinstance(layout, ipywidgets.Box) else ()
    return any(child is board or _holds(child, board) for child in children)


class Widget(anywidget.AnyWidget):
    """Shows a stage in a cell's output. `Board` adds the settings."""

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

    _was_closed = False

    def __init__(self, stage: Stage, transport: Transport, **traits: Any) -> None:
        self._stage, self._transport = stage, transport
        self._still = StillPicture(stage)
        self._resend = Throttle(self._send_again, RESEND_DELAY, stage.turns)
        self._changed_in_cell = False
        self._shell = get_ipython()
        self._owns_layout = isinstance(traits.get("layout", {}), dict)
        cells.note_made(self)
        traits.setdefault("layout", {"width": "100%", "min_width": "0", "margin": "0"})
        super().__init__(_state=transport.state(), _still_class=self._still.css_class, **traits)
        self.on_msg(self._receive)

    def open(self) -> None:
        if self._was_closed:
            forget_closing(self)
            if self._owns_layout:
                forget_closing(self.layout)
                self.layout.open()
        super().open()
        if self._shell:
            cells.watch_outputs()
            self._shell.events.register("pre_run_cell", self._before_cell)
            self._shell.events.register("post_run_cell", self._after_cell)

    def close(self) -> None:
        self._was_closed = True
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

    def _shown_here_before(self) -> list[cells.Closable]:
        return cells.shown_here_before()

    def _receive(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        if IN_BROWSER:  # where the page's null arrives as a value of Pyodide's own
            request = json.loads(json.dumps(request, default=lambda _: None))
        self._transport.receive(request)

    def _reply(self, reply: dict[str, Any]) -> None:
        self.send(_with_nulls(reply) if IN_BROWSER else reply)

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


def _with_nulls(reply: dict[str, Any]) -> Any:
    """Replace each `None`, which Pyodide would hand to the page as undefined, with null."""
    from pyodide.ffi import jsnull

    def mended(fields: dict[str, Any]) -> dict[str, Any]:
        return {name: jsnull if value is None else value for name, value in fields.items()}

    return json.loads(json.dumps(reply), object_hook=mended)
