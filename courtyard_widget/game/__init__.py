"""`Game`, the one thing that changes, and its snapshots."""

from .dealing import daily_deal
from .game import Game, load, ready_to_redo

count_help, holding, play_as, return_to = Game.count_help, Game.batch, Game.play_as, Game.return_to

__all__ = [
    "Game",
    "count_help",
    "daily_deal",
    "holding",
    "load",
    "play_as",
    "ready_to_redo",
    "return_to",
]
