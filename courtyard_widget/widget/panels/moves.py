"""Going back and forth through the game's moves."""

from typing import Any, ClassVar

from ..controls import GAP, UNDO_ICON, Control, Place, switch
from ..history import history
from ..stage import command
from .panel import Panel

REDO_ICON = "M15 14l5-5-5-5M20 9H9.5a5.5 5.5 0 0 0 0 11H13"
RESTART_ICON = "M6 5v14M19 5.5v13L9.5 12z"


class MovesPanel(Panel):
    """Offers undo, redo and restart, and shows the slider, the move list and the clock."""

    name = "moves"
    traits: ClassVar = {
        "move_list": switch("Move list", "Lists your moves, to go back to.", Place.SHOW),
        "timer": switch("Timer", "Shows the time spent on this deal.", Place.SHOW, default=True),
    }

    def controls(self) -> list[Control]:
        now = self._host.now
        return [
            GAP,
            Control("undo", "Undo", icon=UNDO_ICON, key="z", enabled=now.move_count > 0),
            Control("redo", "Redo", icon=REDO_ICON, key="y", enabled=bool(now.ahead)),
            Control("restart", "Restart", icon=RESTART_ICON, enabled=now.move_count > 0),
        ]

    def facts(self) -> dict[str, str]:
        return {"Moves": str(self._host.now.move_count)}

    def state(self) -> dict[str, Any]:
        now, settings = self._host.now, self._host.settings
        seconds, until = now.clock
        return {
            "history": history(now, listed=settings.move_list),
            "clock": {"seconds": seconds, "until": until} if settings.timer else None,
        }

    @command("go_to")
    def _go_to(self, move_count: int) -> None:
        self._game.go_to(move_count)

    @command("undo")
    def _undo(self) -> None:
        self._game.undo()

    @command("redo")
    def _redo(self) -> None:
        self._game.redo()

    @command("restart")
    def _restart(self) -> None:
        self._game.restart()
