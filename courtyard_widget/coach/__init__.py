"""Help for a player: hints, verdicts, reviews, and a bot to watch."""

from .hints import Hint, hint
from .report import Report, report_on
from .review import Review, review_game
from .watching import Watcher, watch

__all__ = [
    "Hint",
    "Report",
    "Review",
    "Watcher",
    "hint",
    "report_on",
    "review_game",
    "watch",
]
