"""Where each card of two decks lies, and when it comes free.

A *spot* is a time and a place in one number. Time runs in the order in which cards are usually
reached: the columns from the top down, then the stock, then the waste from the top down. A card's
two copies have their spots side by side, the earlier first. A copy that is home has 0.
"""

from ... import engine
from ...engine import HEIGHT, RESERVE, STOCK
from ..common.kernels import Pointer
from ..common.network import band, bands

SPOTS = 2 * 64
"""Room for both copies of each card, or for a number at each depth of a pile."""
# Each kind of place starts a few: in a column by what covers the card, and elsewhere by depth.
HOME, IN_COLUMN, IN_STOCK, IN_WASTE, KINDS = 0, 1, 5, 9, 12
DETAILS = 4
"""A place is so many times its kind, plus what the card lies on or a finer band of depth."""
ON_TABLE, ON_HOST, ON_STRANGER = range(3)
PLACES = KINDS * DETAILS
NOW, TURNING, DIGGING = 1, 8, 128
_TIME_SHIFT = 6
_PLACE_BITS = (1 << _TIME_SHIFT) - 1


_STOCK_BANDS = bands(1, 2, 3, 4, 6, 8, 11, 14, 18, 23, 28, 34, 42, 50, 60)
_WASTE_BANDS = bands(1, 2, 3, 4, 5, 7, 9, 12, 16, 22, 30)


def place_of(spot: int) -> int:
    return spot & _PLACE_BITS


def kind_of(spot: int) -> int:
    return (spot & _PLACE_BITS) // DETAILS


def time_of(spot: int) -> int:
    return spot >> _TIME_SHIFT


def lies_on(cards: Pointer, index: int) -> int:
    if not index:
        return ON_TABLE
    return ON_HOST if cards[index - 1] == cards[index] + 4 else ON_STRANGER


def _note(spots: Pointer, card: int, time: int, place: int) -> None:
    spot, other = (time << _TIME_SHIFT) + place, spots[2 * card + 1]
    spots[2 * card], spots[2 * card + 1] = (spot, other) if spot < other else (other, spot)


def write_spots(state: Pointer, spots: Pointer) -> None:
    """A reserve counts as a second waste."""
    for copy in range(SPOTS):
        spots[copy] = 0
    for column in engine.columns(state):
        cards, cover, runs = state[engine.bottom(state, column) :], 0, 0
        for index in range(state[HEIGHT + column] - 1, -1, -1):
            lies = lies_on(cards, index)
            _note(spots, cards[index], NOW + cover, (IN_COLUMN + cover) * DETAILS + lies)
            runs += lies != ON_HOST
            cover = min(1 + runs, IN_STOCK - IN_COLUMN - 1)
    for pile in range(STOCK, RESERVE + 1):
        cards, height = state[engine.bottom(state, pile) :], state[HEIGHT + pile]
        for depth in range(height):
            if pile == STOCK:
                time, place = TURNING + depth, IN_STOCK * DETAILS + band(depth, _STOCK_BANDS)
            else:
                time = DIGGING + depth if depth else NOW
                place = IN_WASTE * DETAILS + band(depth, _WASTE_BANDS)
            _note(spots, cards[height - 1 - depth], time, place)
