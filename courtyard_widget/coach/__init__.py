"""Help for a player: hints, verdicts, reviews, winnable deals, and a bot to watch."""

from .autoplay import is_certain
from .dealing import daily_deal, require_winnable, winnable_deal
from .hints import Hint, hint
from .review import Review
from .reviewing import review_game
from .watching import Watcher, watch

__all__ = [
    "Hint",
    "Review",
    "Watcher",
    "daily_deal",
    "hint",
    "is_certain",
    "require_winnable",
    "review_game",
    "watch",
    "winnable_deal",
]
