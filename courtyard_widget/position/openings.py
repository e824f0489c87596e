"""A game's opening, made up from the cards that show in it."""

from collections.abc import Mapping

from ..cards import SUITS, Card
from ..engine import COLUMN, FOUNDATION, RESERVE, UNSEEN
from ..engine.state import Place, pack, with_cards
from ..rules import Rules
from .position import View

BASE_CARD: Place = FOUNDATION, 0
"""Stands for the card that is dealt to a foundation, whichever that turns out to be."""


def places_that_show(rules: Rules) -> list[Place]:
    """In reading order, a column at a time."""
    places = [BASE_CARD] if rules.foundation_start == "card" else []
    places += [(RESERVE, rules.reserve - 1)] if rules.reserve else []
    for column, height in enumerate(rules.column_heights, COLUMN):
        places += [(column, depth) for depth in range(height)][-1 if rules.face_down else 0 :]
    return places


def opening_with(rules: Rules, cards: Mapping[Place, Card]) -> View:
    """Each card that is not given is unseen."""
    foundations = [int(rules.foundation_start == "aces")] * 4 * rules.decks
    if base := cards.get(BASE_CARD):
        foundations[SUITS.index(base.suit) * rules.decks] = 1
    state = pack(
        rules,
        tableau=[[UNSEEN] * height for height in rules.column_heights],
        face_down=[(height - 1) * rules.face_down for height in rules.column_heights],
        foundations=foundations,
        reserve=[UNSEEN] * rules.reserve,
        stock=[UNSEEN] * rules.stock_size,
        base=base.rank if base else 1,
    )
    codes = {place: card.code for place, card in cards.items() if place != BASE_CARD}
    return View(rules, with_cards(state, codes))
