"""The picture that stands in for a board without a kernel: a second output, kept current."""

from typing import Any
from uuid import uuid4

from IPython.display import display

from .stage import Stage
from .transport import Throttle

INTERVAL = 0.4
HOW_TO_WAKE = "This is a picture. To play, run the notebook: <b>Run ▸ Run All Cells</b>."
# In a reopened notebook the widget's own output, just above, holds only "model not found".
HIDE_DEAD_WIDGET = (
    ".jp-OutputArea-child:has(+*>*>.cw-still):has(>.jupyter-widgets):not(:has(>.jupyter-widgets>*))"
    ",.jp-OutputArea-child:has(>*>.cw-printed){display:none}"
)


class StillPicture:
    """Publishes a stage as HTML, and updates that output as the stage changes."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.css_class = f"cw-still-{uuid4().hex}"
        """By which the live board hides it."""
        self.updates = Throttle(self.update, INTERVAL, stage.turns)
        self.shown = ""

    def show(self, *, update: bool = False) -> None:
        self._publish(self._stage.still(self.css_class), update)

    def update(self) -> None:
        if self.shown and (html := self._stage.still(self.css_class)) != self.shown:
            self._publish(html, True)

    def _publish(self, html: str, update: bool) -> None:
        self.shown = html
        page = (
            f'<div class="{self.css_class} cw-still"><style>{HIDE_DEAD_WIDGET}</style>'
            f"<p>{HOW_TO_WAKE}</p>{html}</div>"
        )
        first, *more = self._stage.printed()
        bundle = {"text/html": page, "text/plain": str(self._stage.view())} | first
        publish(bundle, display_id=self.css_class, update=update)
        # These never change. A page prefers HTML, and so shows nothing of them.
        for data in () if update else more:
            publish({"text/html": f'<div class="{self.css_class} cw-printed"></div>'} | data)


def publish(bundle: dict[str, Any], **options: Any) -> None:
    display(bundle, raw=True, **options)  # type: ignore[no-untyped-call]
