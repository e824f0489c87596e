"""The chance of drawing a card."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from .. import engine
from ..cards import Card
from ..engine import talon
from ..errors import CourtyardError, whole_number
from ..position import Position, View, as_view

if TYPE_CHECKING:
    from ..game import Game


def card_chance(seen: View | Position | Game, *cards: str, draws: int = 1) -> Fraction:
    """The exact chance that any of these cards comes to the top of the waste within some draws.

    That is if nothing else is played meanwhile. A redeal is made when needed, and is not a draw.
    """
    view, draws = as_view(seen), whole_number("draws", draws, least=0)
    if not cards:
        raise CourtyardError('Name a card, as in card_chance(game, "7H", draws=5).')
    wanted = {Card(card).code for card in cards}
    coming = talon.cards_to_come(view.state)[:draws]
    if wanted.intersection(coming):
        return Fraction(1)
    unseen, tries = view.unseen, coming.count(engine.UNSEEN)
    others = sum(card.code not in wanted for card in unseen)
    return 1 - Fraction(math.comb(others, tries), math.comb(len(unseen), tries))
