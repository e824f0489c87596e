"""A waste that is too deep to dig out. `shortcuts.DEEP_WASTE` has the argument."""

from ... import engine
from ...engine import HEIGHT, STOCK, WASTE
from ...engine.tactics import is_built_on
from ..common.digging import runs_left, with_card, without_card
from ..common.kernels import Pointer


def room_for_runs(state: Pointer) -> int:
    """One for each column, and one for each card that was dealt where it could not be built."""
    room = state[engine.COLUMNS]
    for column in engine.columns(state):
        for index in range(1, state[HEIGHT + column]):
            room += not is_built_on(state, column, index)
    return room


def is_too_deep(state: Pointer) -> bool:
    """Whether some card of the waste can't be reached, however much of the stock is turned."""
    # Each card of the waste breaks at most one run.
    if state[engine.REDEALS] or state[HEIGHT + WASTE] <= state[engine.COLUMNS]:
        return False
    once = twice = 0
    for pile in range(STOCK, WASTE + 1):
        cards = state[engine.bottom(state, pile) :]
        for i in range(state[HEIGHT + pile]):
            once, twice = with_card(cards[i], once, twice)
    stock, waste = state[engine.bottom(state, STOCK) :], state[engine.bottom(state, WASTE) :]
    unturned, room = state[HEIGHT + STOCK], room_for_runs(state)
    for height in range(state[HEIGHT + WASTE] - 1, 0, -1):
        once, twice = without_card(waste[height], once, twice)
        while runs_left(state, once, twice) > room:
            if not unturned:
                return True
            unturned -= 1
            once, twice = without_card(stock[unturned], once, twice)
    return False
