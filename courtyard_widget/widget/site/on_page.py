"""What a board needs on the play page, in place of `in_notebook`: a way to post to the page."""

from collections.abc import Callable
from typing import Any

import traitlets

from ..stage import Stage
from ..transport import Transport

Post = Callable[[dict[str, Any]], None]


class Widget(traitlets.HasTraits):
    """Shows a stage on the play page. `Board` adds the settings."""

    _was_closed = False

    def __init__(self, stage: Stage, transport: Transport, **traits: Any) -> None:
        self._stage, self._transport = stage, transport
        self._post: Post = lambda _: None
        super().__init__(**traits)
        self.open()

    def connect(self, post: Post) -> Post:
        """Post each `state` and `reply` from now on. Returns what takes the page's requests."""
        self._post = post
        self._stage.turns.run(self._transport.frames.run)
        return self._transport.receive

    def open(self) -> None:
        pass

    def close(self) -> None:
        self._was_closed = True

    def _shown_here_before(self) -> list[object]:
        return []

    def _reply(self, reply: dict[str, Any]) -> None:
        self._post({"reply": reply})

    def _show(self, state: dict[str, Any]) -> None:
        self._post({"state": state})
