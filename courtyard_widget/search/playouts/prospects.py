"""What could be played before another card is turned up, if no play got in the way of another."""

from typing import NamedTuple

from ... import engine, tactics
from ...engine import (
    COLUMN,
    COLUMNS,
    FACE_DOWN,
    HEIGHT,
    RANKS,
    RESERVE,
    TOP,
    TURN,
    UNSEEN,
    WASTE,
    Readable,
)
from ..compiler import jitable


class Prospects(NamedTuple):
    """Four sets of cards, and two counts."""

    reached: int
    played: int
    to_column: int
    to_home: int
    openings: int
    """Columns whose next face-down card could be turned up."""
    blocked: int
    """Face-down cards in the other columns."""


@jitable
def from_base(state: Readable, card: int) -> int:
    """The card as it would be if the foundations started from aces."""
    card -= 4 * (state[engine.BASE] - 1)
    return card if card >= 4 else card + 4 * state[RANKS]


@jitable
def prospects(state: Readable, holders: int, to_home: int) -> Prospects:
    """Grow two sets until they settle: the cards that top columns, and those that can go home."""
    reached = played = 0
    while True:
        before, openings, blocked = (reached, played, holders), 0, 0
        to_column = engine.guests(state, holders)
        for column in range(COLUMN, COLUMN + state[COLUMNS]):
            start, face_down = engine.bottom(state, column), state[FACE_DOWN + column]
            takes = engine.columns_take(state, holders, WASTE) if face_down else to_column
            is_free, bit = True, 0
            for slot in range(start + state[HEIGHT + column] - 1, start + face_down - 1, -1):
                if state[slot] == UNSEEN:
                    break
                bit = 1 << from_base(state, state[slot])
                # A run moves aside to a twin host, to let the card under it go home.
                is_free |= holders >> (from_base(state, state[slot]) ^ 3) & 1 == 1
                reached |= bit if is_free else 0
                is_free &= to_home & bit != 0
                if is_free:
                    to_home |= bit << 4
                    played |= bit
            is_cleared = is_free or takes & bit != 0
            played |= bit & takes
            holders |= engine.A_SPACE if is_cleared and not face_down else 0
            openings += is_cleared and face_down > 0
            blocked += 0 if is_cleared else face_down
        to_column = engine.columns_take(state, holders, WASTE)
        size, taken, under = tactics.talon_size(state), 0, 0
        for index in range(size + 1):
            card = tactics.talon_card(state, index) if index < size else state[TOP + RESERVE]
            if card <= UNSEEN:
                continue
            bit = 1 << from_base(state, card)
            # Each card taken from before this one brings it one place forward in the next pass.
            if (
                (index + 1) % state[TURN] <= taken
                or index == size
                or tactics.comes_up(state, index)
            ):
                reached |= bit
            if reached & bit & (to_column | to_home):
                played |= bit
                taken += 1
                reached |= under if index < size else 0
                to_home |= (bit & to_home) << 4
                holders |= bit & to_column
                to_column |= engine.guests(state, bit & to_column)
            under = bit
        if before == (reached, played, holders):
            return Prospects(reached, played, to_column, to_home, openings, blocked)
