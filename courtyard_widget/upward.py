"""The doors through which a record, a journal or a game offers what higher layers make of it.

Each opens on first use, as in `upward.coach.review(game)`.
"""

from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import coach as coach
    from . import game as game
    from . import widget as widget
else:

    def __getattr__(name: str) -> ModuleType:
        if name == "coach":
            from . import coach as layer
        elif name == "game":
            from . import game as layer
        elif name == "widget":
            from . import widget as layer
        else:
            raise AttributeError(name)
        return layer
