"""`Game`, the one thing that changes, and its snapshots."""

from .access import count_help, holding, play_as, return_to, take_up, waiting
from .game import Game, as_position, load, ready_to_redo

__all__ = [
    "Game",
    "as_position",
    "count_help",
    "holding",
    "load",
    "play_as",
    "ready_to_redo",
    "return_to",
    "take_up",
    "waiting",
]
