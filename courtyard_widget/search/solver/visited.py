"""The table of positions already visited.

A position's key is two independent hashes, 111 bits in all. Two given positions share a key with
chance 2**-111, so a search of a billion positions meets a collision with chance below 10**-15.
"""

import numpy as np
from numpy.typing import NDArray

from ... import engine
from ...engine import COLUMN, FACE_DOWN, FOUNDATION, HEIGHT, REDEALS, RESERVE, STOCK, TURN, WASTE
from ...engine.shortcuts import LATE_DRAWS, TWIN_HOSTS
from ...engine.state import WORD
from ..common.compiler import jitable, kernel
from ..common.pointers import Pointer, as_words, pointer

ENTRY = 2
"""Words in an entry: the first hash, then the second with its low bits given to the slack."""
SLACK = (1 << 16) - 1

Table = NDArray[np.int64]


def new_table(entries: int) -> Table:
    return np.zeros(entries * ENTRY, np.int64)


@jitable
def stir(value: int, first: int, second: int) -> int:
    """Spread every bit of a word over all of them, one to one. Products wrap, once compiled."""
    value = (value ^ value >> 32 & 0xFFFFFFFF) * first
    value = (value ^ value >> 32 & 0xFFFFFFFF) * second
    return value ^ value >> 32 & 0xFFFFFFFF


@jitable
def stir_both(a: int, b: int, word: int) -> tuple[int, int]:
    return (
        stir(a + word, 0x3C79AC492BA7B653, 0x1C69B3F74AC4AE35),
        stir(b + word, 0x62A9D9ED799705F5, 0x4BE98134A5976FD3),
    )


@jitable
def hash_cards(cards: Pointer, count: int, a: int, b: int) -> tuple[int, int]:
    words = as_words(cards)
    for i in range(count >> 3):
        a, b = stir_both(a, b, words[i])
    # Every platform that numba supports keeps a word's first bytes in its low bits.
    rest = count & WORD - 1
    return stir_both(a, b, words[count >> 3] & (1 << 8 * rest) - 1 if rest else 0)


@jitable
def hash_columns(state: Pointer, shortcuts: int) -> tuple[int, int]:
    """A sum, so that the order of columns is left out."""
    ignore_twins = shortcuts & TWIN_HOSTS != 0 and state[engine.DECKS] == 1
    sum_a = sum_b = built = 0
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        cards, count = state + engine.bottom(state, column), state[HEIGHT + column]
        if ignore_twins:
            for _ in range(engine.run_length(state, column) - 1):
                count -= 1
                built |= 1 << cards[count]
        seed = stir(state[FACE_DOWN + column] + 1, 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D)
        a, b = hash_cards(cards, count, seed, -seed)
        sum_a += a
        sum_b += b
    return stir_both(sum_a, sum_b, built)


@jitable
def key_and_slack(state: Pointer, shortcuts: int) -> tuple[int, int]:
    """Of two positions with one key, the one with more slack can do all that the other can."""
    a, b = hash_columns(state, shortcuts)
    turned, slack = state[HEIGHT + WASTE], state[REDEALS]
    if state[engine.DECKS] == 1:
        # The other piles tell which cards are in the stock and waste, whose order never changes.
        home = 0
        for foundation in range(FOUNDATION, FOUNDATION + 4):
            home = home << 8 | state[HEIGHT + foundation]
        a, b = stir_both(a, b, home)
        if shortcuts & LATE_DRAWS:
            if state[REDEALS] == engine.UNLIMITED:
                # Turning on keeps the count's remainder, and a redeal brings it to 0.
                turned = turned % state[TURN] if state[HEIGHT + STOCK] else 0
                slack = state[HEIGHT + STOCK] if turned else 0
            elif state[TURN] == 1:
                turned, slack = 0, slack << 8 | state[HEIGHT + STOCK]
    else:
        a, b = hash_cards(state + engine.bottom(state, WASTE), turned, a, b)
        a, b = hash_cards(state + engine.bottom(state, STOCK), state[HEIGHT + STOCK], a, b)
    a, b = stir_both(a, b, turned << 8 | state[HEIGHT + RESERVE])
    return a | 1, b & ~SLACK | slack  # a key is never 0, which marks an empty entry


@jitable
def record(table: Pointer, entries: int, a: int, b: int) -> bool:
    """Note a position. False if one at least as good was there.

    `entries` is a power of two, and not all are in use.
    """
    index = a >> 1
    while True:
        entry = table + (index & entries - 1) * ENTRY
        if not entry[0]:
            break
        if entry[0] == a and (entry[1] ^ b) & ~SLACK == 0:
            if entry[1] & SLACK >= b & SLACK:
                return False
            break
        index += 1
    entry[0], entry[1] = a, b
    return True


@kernel
def copy_entries(old: Table, new: Table) -> None:
    for i in range(0, len(old), ENTRY):
        if old[i]:
            record(pointer(new), len(new) // ENTRY, old[i], old[i + 1])
