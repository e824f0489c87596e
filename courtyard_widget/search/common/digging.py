"""Digging out the waste: how many runs the other cards make while some cards lie buried.

With two decks, cards are counted in two sets: those there `once` or more, and those there `twice`.
"""

from ...engine import COLUMNS, RANKS, Readable, ranks_up_to
from .kernels import count_cards

CROWDINGS, FULL = 20, 12
"""How many values `crowding` has, and the one for as many runs as there are columns."""


def with_card(card: int, once: int, twice: int) -> tuple[int, int]:
    bit = 1 << card
    return once | bit, twice | (once & bit)


def without_card(card: int, once: int, twice: int) -> tuple[int, int]:
    bit = 1 << card
    return once & ~(bit & ~twice), twice & ~bit


def and_higher(cards: int, pack: int) -> int:
    """A set of cards, with the higher cards of their suits."""
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & pack


def runs_left(state: Readable, once: int, twice: int) -> int:
    """The fewest runs in suit that hold the cards that can't go home until these are dug out."""
    pack = ranks_up_to(state[RANKS])
    one_waits, both_wait = and_higher(once, pack), and_higher(twice, pack)
    first, second = (one_waits & ~once) | (both_wait & ~twice), both_wait & ~once
    return count_cards(first & ~(first >> 4)) + count_cards(second & ~(second >> 4))


def crowding(state: Readable, once: int, twice: int) -> int:
    """`runs_left` against the number of columns, as a place in a table of weights."""
    return max(min(FULL + runs_left(state, once, twice) - state[COLUMNS], CROWDINGS - 1), 0)
