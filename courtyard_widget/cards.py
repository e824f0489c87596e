"""Cards, and the small integers that stand for them in the engine."""

from __future__ import annotations

import re
from typing import NoReturn, Self

from .errors import InvalidCard, quoted

SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)

CARD_PATTERN = r"(?:10|[2-9ATJQK])\s*[CDHS]"
CARD_IN_PROSE = re.compile(r"\b(10|[2-9AJQK])([CDHS])\b")

# Phones add a variation selector after a suit, and Windows a byte-order mark before a file.
_PLAIN = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f\ufeff")


def plain(text: str) -> str:
    """Typed text in upper case, with letters for suits and no space around it."""
    return text.translate(_PLAIN).strip().upper()


def with_symbols(text: str) -> str:
    """Prose with each card's suit as its symbol: `7♥` for `7H`."""
    return CARD_IN_PROSE.sub(lambda card: card[1] + SUIT_SYMBOLS[SUITS.index(card[2])], text)


class FrozenText(str):
    """A value that is its own text, so that it compares, prints and saves as that text."""

    __slots__ = ()

    @classmethod
    def _make(cls, text: str, **fields: object) -> Self:
        value = str.__new__(cls, text)
        for name, field in fields.items():
            object.__setattr__(value, name, field)
        return value

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class Card(FrozenText):
    """A playing card. `Card("10h")`, `Card("TH")` and `Card("10♥")` all equal `"10H"`.

    Cards sort by rank, then suit.
    """

    __slots__ = ("code", "rank", "suit")

    rank: int
    """From 1 for an ace to 13 for a king."""
    suit: str
    """`"C"`, `"D"`, `"H"` or `"S"`."""
    code: int
    """The engine's number for it: four times the rank, plus the suit's place in `SUITS`."""

    def __new__(cls, text: str) -> Card:
        if isinstance(text, str):
            if card := _BY_TEXT.get(text):
                return card
            if re.fullmatch(CARD_PATTERN, typed := plain(text)):
                return _BY_TEXT[typed[:-1].strip().replace("T", "10") + typed[-1]]
        raise InvalidCard(f"{quoted(text)} is not a card. Cards look like AS, 10H or QD.")

    @property
    def red(self) -> bool:
        """Whether it is a diamond or a heart."""
        return self.suit in "DH"

    @property
    def name(self) -> str:
        """As spoken: `"seven of hearts"`."""
        return f"{RANK_NAMES[self.rank - 1]} of {SUIT_NAMES[SUITS.index(self.suit)]}"

    def __lt__(self, other: str) -> bool:
        return self.code < Card(other).code

    def __le__(self, other: str) -> bool:
        return self.code <= Card(other).code

    def __gt__(self, other: str) -> bool:
        return self.code > Card(other).code

    def __ge__(self, other: str) -> bool:
        return self.code >= Card(other).code


_BY_TEXT = {
    letter + suit: Card._make(letter + suit, rank=rank, suit=suit, code=4 * rank + place)
    for rank, letter in enumerate(RANKS, 1)
    for place, suit in enumerate(SUITS)
}
CARDS = {card.code: card for card in _BY_TEXT.values()}
"""Every card by its code, in order."""
