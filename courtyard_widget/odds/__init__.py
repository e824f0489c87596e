"""Odds from the cards that have been seen. Each function takes a view, a position or a game."""

from .chances import MoveChances, move_chances, win_chance
from .draws import card_chance
from .estimate import Estimate

__all__ = ["Estimate", "MoveChances", "card_chance", "move_chances", "win_chance"]


def __dir__() -> list[str]:
    return __all__
