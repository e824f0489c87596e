"""`Rules`, the eight games, and rules as text."""

from .rules import (
    ACME,
    BUSY_ACES,
    CANFIELD,
    COURTYARD,
    COYOTE,
    FORTY_THIEVES,
    GAMES,
    KLONDIKE,
    KLONDIKE3,
    MAX_COLUMNS,
    Build,
    Fill,
    Rules,
    Runs,
    Space,
    find_rules,
)

__all__ = [
    "ACME",
    "BUSY_ACES",
    "CANFIELD",
    "COURTYARD",
    "COYOTE",
    "FORTY_THIEVES",
    "GAMES",
    "KLONDIKE",
    "KLONDIKE3",
    "MAX_COLUMNS",
    "Build",
    "Fill",
    "Rules",
    "Runs",
    "Space",
    "find_rules",
]
