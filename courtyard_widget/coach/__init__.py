"""Help for a player: hints, verdicts, reviews, winnable deals, and a bot to watch."""

from .autoplay import finish
from .dealing import daily_deal, require_winnable, winnable_deal
from .hints import Hint, hint
from .report import Report, report_on
from .review import Review, review_game
from .watching import Watcher, watch

__all__ = [
    "Hint",
    "Report",
    "Review",
    "Watcher",
    "daily_deal",
    "finish",
    "hint",
    "report_on",
    "require_winnable",
    "review_game",
    "watch",
    "winnable_deal",
]
