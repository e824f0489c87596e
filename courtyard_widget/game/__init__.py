"""`Game`, the one thing that changes, and its snapshots."""

from .dealing import daily_deal
from .game import Game, load, ready_to_redo

__all__ = ["Game", "daily_deal", "load", "ready_to_redo"]
