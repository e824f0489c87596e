"""Bots, which play from the cards that have been seen.

A bot is any callable that takes a `View` and returns a move, a move's text, or `None` to give up.
"""

from .built_in import (
    Bot,
    BuiltInBot,
    expert,
    greedy,
    is_warm,
    random,
    warm_up,
    warm_up_in_background,
)
from .outcome import Outcome
from .playing import BotError, play_out

__all__ = [
    "Bot",
    "BotError",
    "BuiltInBot",
    "Outcome",
    "expert",
    "greedy",
    "is_warm",
    "play_out",
    "random",
    "warm_up",
    "warm_up_in_background",
]
