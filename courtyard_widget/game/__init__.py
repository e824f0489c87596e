"""`Game`, the one thing that changes, and its snapshots."""

from .conversions import as_position, load, ready_to_redo
from .game import Game

count_help, holding, play_as, return_to = Game.count_help, Game.batch, Game.play_as, Game.return_to

__all__ = [
    "Game",
    "as_position",
    "count_help",
    "holding",
    "load",
    "play_as",
    "ready_to_redo",
    "return_to",
]
