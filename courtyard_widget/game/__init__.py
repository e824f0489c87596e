"""`Game`, the one thing that changes, and its snapshots."""

from .game import Game, as_position, holding, load, ready_to_redo

__all__ = ["Game", "as_position", "holding", "load", "ready_to_redo"]
