"""Klondike-Solver's deck: three digits a card, dealt row by row from the left, then the stock."""

import re
from typing import Any

from ..cards import RANKS, SUITS, Card
from ..errors import InvalidPosition
from ..rules import KLONDIKE, Rules
from .piles import Piles

_COLUMNS = KLONDIKE.columns
_PLACES = [(column, row) for row in range(_COLUMNS) for column in range(row, _COLUMNS)]
_FACE_DOWN = tuple(range(_COLUMNS))
DIGITS = 3 * KLONDIKE.pack_size


def read(digits: str, rules: Rules) -> dict[str, Any]:
    """Turn a deck into our dict form."""
    if len(digits) != DIGITS:
        raise InvalidPosition(
            f"This has {len(digits)} digits. A deal number has at most 20, and Klondike-Solver's "
            f"deck has {DIGITS}."
        )
    if not _deals_as_klondike(rules):
        raise InvalidPosition(f"This is a deal of Klondike, so it can't be {rules.title}.")
    cards = [_card(number, code) for number, code in enumerate(re.findall("...", digits), 1)]
    tableau: list[list[Card]] = [[] for _ in range(_COLUMNS)]
    for (column, _), card in zip(_PLACES, cards, strict=False):
        tableau[column].append(card)
    face_down = [count * bool(rules.face_down) for count in _FACE_DOWN]
    stock = cards[len(_PLACES) :][::-1]
    return {"game": rules, "tableau": tableau, "face_down": face_down, "stock": stock, "pass": 1}


def write(position: Piles[Card]) -> str:
    rules, tableau = position.rules, position.tableau
    if (
        not _deals_as_klondike(rules)
        or list(map(len, tableau)) != rules.column_heights
        or position.face_down != _FACE_DOWN
        or len(position.stock) != rules.stock_size
    ):
        raise InvalidPosition("Klondike-Solver takes only the opening of a deal of Klondike.")
    cards = [*(tableau[column][row] for column, row in _PLACES), *position.stock[::-1]]
    return "".join(f"{card.rank:02}{SUITS.index(card.suit) + 1}" for card in cards) + "\n"


def _deals_as_klondike(rules: Rules) -> bool:
    return all(
        getattr(rules, size) == getattr(KLONDIKE, size)
        for size in ("pack_size", "column_heights", "stock_size")
    )


def _card(number: int, code: str) -> Card:
    rank, suit = divmod(int(code), 10)
    if not (1 <= rank <= len(RANKS) and 1 <= suit <= len(SUITS)):
        raise InvalidPosition(
            f"Card {number} is {code}. A card is its rank, 01 to 13, then its suit, 1 to 4."
        )
    return Card(RANKS[rank - 1] + SUITS[suit - 1])
