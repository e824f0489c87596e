"""How many columns it takes to dig out the waste. `shortcuts.DEEP_WASTE` has the argument.

With two decks, a heap of cards is two sets: those in it `once` or more, and those in it `twice`.
"""

from ... import engine
from ...engine import COLUMN, HEIGHT, STOCK, WASTE
from ...tactics import is_built_on
from ..compiler import jitable
from ..pointers import Pointer, count_bits
from .dead_ends import ranks_up_to


@jitable
def and_higher(cards: int, pack: int) -> int:
    """A set of cards, with the higher cards of their suits."""
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & pack


@jitable
def runs_left(once: int, twice: int, pack: int) -> int:
    """The fewest runs that hold the cards outside a heap that can't go home before it is used."""
    one_waits, both_wait = and_higher(once, pack), and_higher(twice, pack)
    first, second = one_waits & ~once | both_wait & ~twice, both_wait & ~once
    return count_bits(first & ~(first >> 4)) + count_bits(second & ~(second >> 4))


@jitable
def room_for_runs(state: Pointer) -> int:
    """One for each column, and one for each card that was dealt where it could not be built."""
    room = state[engine.COLUMNS]
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        for index in range(1, state[HEIGHT + column]):
            room += not is_built_on(state, column, index)
    return room


@jitable
def with_card(card: int, once: int, twice: int) -> tuple[int, int]:
    return once | 1 << card, twice | once & 1 << card


@jitable
def without_card(card: int, once: int, twice: int) -> tuple[int, int]:
    return once & ~(1 << card & ~twice), twice & ~(1 << card)


@jitable
def is_too_deep(state: Pointer) -> bool:
    """Whether some card of the waste can't be reached, however much of the stock is turned."""
    # Each card of the waste breaks at most one run.
    if state[engine.REDEALS] or state[HEIGHT + WASTE] <= state[engine.COLUMNS]:
        return False
    once = twice = 0
    for pile in range(STOCK, WASTE + 1):
        cards = state + engine.bottom(state, pile)
        for i in range(state[HEIGHT + pile]):
            once, twice = with_card(cards[i], once, twice)
    stock, waste = state + engine.bottom(state, STOCK), state + engine.bottom(state, WASTE)
    unturned, room = state[HEIGHT + STOCK], room_for_runs(state)
    pack = ranks_up_to(state[engine.RANKS])
    for height in range(state[HEIGHT + WASTE] - 1, 0, -1):
        once, twice = without_card(waste[height], once, twice)
        while runs_left(once, twice, pack) > room:
            if not unturned:
                return True
            unturned -= 1
            once, twice = without_card(stock[unturned], once, twice)
    return False
