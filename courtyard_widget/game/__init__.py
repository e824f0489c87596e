"""`Game`, the one thing that changes, and its snapshots."""

from .access import begun, count_help, deal_by_hand, play_as, return_to, take_up, waiting
from .conversions import as_position, load, ready_to_redo
from .core import holding
from .game import Game

__all__ = [
    "Game",
    "as_position",
    "begun",
    "count_help",
    "deal_by_hand",
    "holding",
    "load",
    "play_as",
    "ready_to_redo",
    "return_to",
    "take_up",
    "waiting",
]
