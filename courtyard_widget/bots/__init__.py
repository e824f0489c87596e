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
    textbook,
    warm_up,
    warm_up_in_background,
)
from .playing import BotError, Outcome, play_out
from .rules_of_thumb import (
    RULES_OF_THUMB,
    TICKET,
    RuleOfThumb,
    broken_rule,
    deciding_rule,
    has_rules_of_thumb,
)

__all__ = [
    "RULES_OF_THUMB",
    "TICKET",
    "Bot",
    "BotError",
    "BuiltInBot",
    "Outcome",
    "RuleOfThumb",
    "broken_rule",
    "deciding_rule",
    "expert",
    "greedy",
    "has_rules_of_thumb",
    "is_warm",
    "play_out",
    "random",
    "textbook",
    "warm_up",
    "warm_up_in_background",
]
