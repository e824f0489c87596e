"""Heaps of cards from two decks, and how many runs the other cards make while a heap is unused.

A heap is two sets: the cards that are in it `once` or more, and those that are in it `twice`.
"""

from typing import TYPE_CHECKING

from numba import types
from numba.extending import lower_builtin, type_callable

from ...engine import ALL_CARDS, COLUMNS, RANKS, Readable
from .compiler import jitable

CROWDINGS, FULL = 20, 12
"""How many values `crowding` has, and the one for as many runs as there are columns."""


def count_cards(cards: int) -> int:
    return cards.bit_count()


if not TYPE_CHECKING:  # numba lacks `bit_count`, which is one instruction
    type_callable(count_cards)(lambda _: lambda cards: types.int64)
    lower_builtin(count_cards, types.int64)(lambda _, builder, __, args: builder.ctpop(args[0]))


@jitable
def ranks_up_to(rank: int) -> int:
    """The set of cards of this rank or lower."""
    return ALL_CARDS & (1 << 4 * (rank + 1)) - 1


@jitable
def with_card(card: int, once: int, twice: int) -> tuple[int, int]:
    return once | 1 << card, twice | once & 1 << card


@jitable
def without_card(card: int, once: int, twice: int) -> tuple[int, int]:
    return once & ~(1 << card & ~twice), twice & ~(1 << card)


@jitable
def and_higher(cards: int, pack: int) -> int:
    """A set of cards, with the higher cards of their suits."""
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & pack


@jitable
def runs_left(state: Readable, once: int, twice: int) -> int:
    """The fewest runs in suit that hold the cards outside a heap that can't go home without it."""
    pack = ranks_up_to(state[RANKS])
    one_waits, both_wait = and_higher(once, pack), and_higher(twice, pack)
    first, second = one_waits & ~once | both_wait & ~twice, both_wait & ~once
    return count_cards(first & ~(first >> 4)) + count_cards(second & ~(second >> 4))


@jitable
def crowding(state: Readable, once: int, twice: int) -> int:
    """`runs_left` against the number of columns, as a place in a table of weights."""
    return max(min(FULL + runs_left(state, once, twice) - state[COLUMNS], CROWDINGS - 1), 0)
