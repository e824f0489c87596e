"""The Hint button."""

from typing import ClassVar

import traitlets

from ...coach.hints import Hint
from ...drawing.marks import Marks
from ..controls import Control
from ..stage import command
from .panel import Panel


class HintPanel(Panel):
    """Draws the coach's move on the cards, and tells whoever observes the table's `hint`."""

    name = "hint"
    traits: ClassVar = {"hint": traitlets.Instance(Hint, allow_none=True, read_only=True)}

    def controls(self) -> list[Control]:
        return [Control("hint", "Hint", key="h")]

    def follow(self, *, new_deal: bool) -> None:
        self._host.settings.set_trait("hint", None)

    @command("hint", changes_game=False)
    def _show_hint(self) -> None:
        self._host.require_named()
        self._host.pause_bot()
        hint = self._game.hint()
        self._host.point(hint.view, Marks.read(hint.view, *hint.marks))
        self._host.settings.set_trait("hint", hint)
