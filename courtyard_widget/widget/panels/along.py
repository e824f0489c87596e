"""Playing along with cards that lie elsewhere: setting them up, and naming each as it turns up."""

from typing import Any

from ...drawing.marks import Marks
from ...engine import RESERVE, WASTE
from ...moves import PILE_NAMES
from ...position import View
from ...position.partial import from_view, possible_cards, unnamed
from ..controls import Control, Picker, Place
from ..setup_stage import SetupStage
from ..stage import Stage, command
from .dealer import DealerPanel
from .panel import Panel


class AlongPanel(Panel):
    name = "along"

    def controls(self) -> list[Control]:
        return [Control("set_up", "Play along with real cards", place=Place.PLAY)]

    def state(self) -> dict[str, Any]:
        return {"played_along": self._host.now.is_played_along}

    def picker(self) -> Picker | None:
        position = self._host.now.position
        if not (waiting := unnamed(position)):
            return None
        pile = waiting[0][0]
        if pile == RESERVE:
            title = "Which card now tops the reserve?"
        elif pile != WASTE:
            title = f"Which card turned up in column {PILE_NAMES[pile][1:]}?"
        elif (named := len(self._host.now.ply.named)) + len(waiting) == 1:
            title = "Which card did you draw?"
        else:
            title = f"Which is card {named + 1} of {named + len(waiting)}, top card last?"
        return Picker(title, possible_cards(position), [Control("undo", "Take back")])

    def marks(self) -> Marks | None:
        """A ring round the card that is asked for."""
        position = self._host.now.position
        for pile, depth in unnamed(position):
            return Marks(((PILE_NAMES[pile], len(position.pile(PILE_NAMES[pile])) - depth),))
        return None

    def follow(self, *, new_deal: bool) -> None:
        if new_deal:
            self.close()

    def close(self) -> None:
        if isinstance(self._host.stand_in, SetupStage):
            self._host.stand_in = None

    @command("name_card")
    def _reveal(self, card: str) -> None:
        with self._host.player_moves():
            self._game.reveal(card)
            if self._host.settings.autoplay and self._game.snapshot.ply.author == "player":
                self._host.autoplay.play()

    @command("set_up")
    def _set_up(self) -> None:
        assert isinstance(self._host, Stage)
        chooser = self._host.panel(DealerPanel).chooser()
        self._host.stand_in = SetupStage(self._host, chooser, self._end_set_up)

    def _end_set_up(self, view: View | None) -> None:
        if view:
            self._game.set_up(from_view(view))
        self.close()
