"""A game's opening, made up from the cards that show in it."""

from collections.abc import Mapping

from ..cards import SUITS, Card
from ..engine import CELL, COLUMN, FOUNDATION, RESERVE, UNSEEN
from ..engine.state import Place, pack, with_cards
from ..rules import Rules
from .position import View

BASE_CARD: Place = FOUNDATION, 0
"""Stands for the card that is dealt to a foundation, whichever that turns out to be."""


def places_that_show(rules: Rules) -> list[Place]:
    """In reading order, a column at a time."""
    places = [BASE_CARD] if rules.foundation_start == "card" else []
    places += [(cell, 0) for cell in range(CELL, CELL + rules.dealt_to_cells)]
    in_reserve = [(RESERVE, depth) for depth in range(rules.reserve)]
    places += in_reserve if rules.open_reserve else in_reserve[-1:]
    heights = zip(rules.face_down_counts, rules.column_heights, strict=True)
    for column, (face_down, height) in enumerate(heights, COLUMN):
        places += [(column, depth) for depth in range(face_down, height)]
    return places


def opening_with(rules: Rules, cards: Mapping[Place, Card]) -> View:
    """Each card that is not given is unseen."""
    foundations = [int(rules.foundation_start == "aces")] * 4 * rules.decks
    if base := cards.get(BASE_CARD):
        foundations[SUITS.index(base.suit) * rules.decks] = 1
    state = pack(
        rules,
        tableau=[[UNSEEN] * height for height in rules.column_heights],
        face_down=rules.face_down_counts,
        foundations=foundations,
        reserve=[UNSEEN] * rules.reserve,
        cells=[[UNSEEN]] * rules.dealt_to_cells,
        stock=[UNSEEN] * rules.stock_size,
        base=base.rank if base else rules.base_rank,
    )
    codes = {place: card.code for place, card in cards.items() if place != BASE_CARD}
    return View(rules, with_cards(state, codes))
