"""Zones: the kinds of place where a card can lie."""

from ...engine import HEIGHT, REDEALS, UNLIMITED, WASTE, Readable, talon

# In a column it is what the card lies on, plus what covers it.
ON_TABLE, ON_FACE_DOWN, ON_STRANGER, ON_HOST = range(4)
UNCOVERED, UNDER_RUN, BURIED = 0, 4, 8
WASTE_TOP, LAST_WASTE, EARLY_WASTE, KNOWN_STOCK, COMES_UP, ONE_UNDER, FURTHER_UNDER = range(12, 19)
RESERVE_TOP, HIDDEN, ZONES = range(19, 22)


def in_talon(state: Readable, index: int) -> int:
    if state[REDEALS] == UNLIMITED:
        if talon.comes_up(state, index):
            return COMES_UP
        return ONE_UNDER if talon.comes_up(state, index + 1) else FURTHER_UNDER
    if index >= state[HEIGHT + WASTE] - 1:
        return KNOWN_STOCK if index >= state[HEIGHT + WASTE] else WASTE_TOP
    return EARLY_WASTE if state[REDEALS] else LAST_WASTE
