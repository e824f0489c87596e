"""Play, script and study solitaire in a Jupyter notebook."""

import importlib
from typing import TYPE_CHECKING, Any

from ._support.installed import version as _version
from .cards import Card
from .errors import (
    AmbiguousMove,
    CourtyardError,
    FileError,
    IllegalMove,
    InvalidCard,
    InvalidDeal,
    InvalidMove,
    InvalidPosition,
    InvalidRecord,
    InvalidRules,
)
from .game import Game, daily_deal, load
from .journal import Journal
from .moves import Move
from .position import Position, View
from .record import Record
from .rules import (
    ACME,
    BUSY_ACES,
    CANFIELD,
    CATALOGUE,
    COURTYARD,
    COYOTE,
    FORTY_THIEVES,
    GAMES,
    KLONDIKE,
    KLONDIKE3,
    Rules,
)

if TYPE_CHECKING:
    from . import bots, odds
    from .coach.hints import Hint
    from .coach.review import Review
    from .coach.watching import Watcher
    from .lessons.gradebook import gradebook
    from .lessons.puzzles import puzzles
    from .search.solver import Solution, solve
    from .studies import (
        Comparison,
        Study,
        Tournament,
        compare,
        interrupted_study,
        study,
        tournament,
    )
    from .widget.lesson import Lesson, Practice
    from .widget.table import Table

# Loaded on first use, so that playing never waits for numba and scripts never for Jupyter.
_LAZY = {
    "bots": ".bots",
    "odds": ".odds",
    "Hint": ".coach",
    "Review": ".coach",
    "Watcher": ".coach",
    "gradebook": ".lessons.gradebook",
    "puzzles": ".lessons.puzzles",
    "Solution": ".search.solver",
    "solve": ".search.solver",
    "compare": ".studies",
    "Comparison": ".studies",
    "interrupted_study": ".studies",
    "study": ".studies",
    "tournament": ".studies",
    "Tournament": ".studies",
    "Study": ".studies",
    "Lesson": ".widget",
    "Practice": ".widget",
    "Table": ".widget",
}

__all__ = [
    "ACME",
    "BUSY_ACES",
    "CANFIELD",
    "CATALOGUE",
    "COURTYARD",
    "COYOTE",
    "FORTY_THIEVES",
    "GAMES",
    "KLONDIKE",
    "KLONDIKE3",
    "AmbiguousMove",
    "Card",
    "Comparison",
    "CourtyardError",
    "FileError",
    "Game",
    "Hint",
    "IllegalMove",
    "InvalidCard",
    "InvalidDeal",
    "InvalidMove",
    "InvalidPosition",
    "InvalidRecord",
    "InvalidRules",
    "Journal",
    "Lesson",
    "Move",
    "Position",
    "Practice",
    "Record",
    "Review",
    "Rules",
    "Solution",
    "Study",
    "Table",
    "Tournament",
    "View",
    "Watcher",
    "bots",
    "compare",
    "daily_deal",
    "gradebook",
    "interrupted_study",
    "load",
    "odds",
    "puzzles",
    "solve",
    "study",
    "tournament",
]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return _version()
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = importlib.import_module(_LAZY[name], __name__)
    globals()[name] = module if _LAZY[name] == f".{name}" else getattr(module, name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
