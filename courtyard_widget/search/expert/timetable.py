"""For games built in suit: when each card comes free, and when it could go home.

Time runs in the order in which cards are usually reached: the columns from the top down, then the
cards still to come, then the waste from the top down. Of a card's two copies, the earlier is in
its suit's first *chain* and the later in the second. With one deck, the first chain is all home.
"""

from ... import engine
from ...engine import DECKS, HEIGHT, RANKS, UNSEEN, WASTE, Readable, from_base
from ..common.kernels import Pointer

# Kinds of place. A place is DETAILS times its kind, plus what the card lies on, or a band of depth.
HOME, ON_TOP, UNDER_RUN, UNDER_ONE, BURIED, TO_COME, NEAR_WASTE, FAR_WASTE, KINDS = range(9)
ON_TABLE, ON_HOST, ON_STRANGER, DETAILS = 0, 1, 2, 4
PLACES = KINDS * DETAILS
# Times. Each run that covers a card in a column adds one, as does each card above it in the waste.
NOW, DEALT, DIGGING = 1, 7, 8
_AWAITED = DEALT * PLACES + TO_COME * DETAILS

# A timetable is six lists. Four are by copy, which is twice the card plus its chain:
_LIST = 128  # more than the last copy of a king's host, and than DIGGING plus 104 cards
SPOT = 0  # PLACES times the time at which it comes free, plus its place;
LEAVES = _LIST  # the time at which it could go home;
MISSING = 2 * _LIST  # how many cards of its chain, up to itself, are still to come;
GAP = 3 * _LIST  # and how many are not home.
# Two are by time, from DEALT on. They have the columns that the waiting cards need
LOOSE = 4 * _LIST  # if any run can be moved,
STIFF = 5 * _LIST  # and how many more if only single cards can.
TIMETABLE = 6 * _LIST
NEXT_RANK = 8
"""From a copy to the next of its chain."""


def free_at(table: Pointer, copy: int) -> int:
    return table[SPOT + copy] // PLACES


def place_of(table: Pointer, copy: int) -> int:
    return table[SPOT + copy] % PLACES


def kinds_of(table: Pointer, card: int) -> int:
    """The kinds of place of both copies, as one number."""
    return place_of(table, 2 * card) // DETAILS * KINDS + place_of(table, 2 * card + 1) // DETAILS


def _note(table: Pointer, card: int, time: int, place: int) -> None:
    """A copy that was taken as still to come is here."""
    spots, spot = table[SPOT + 2 * card :], time * PLACES + place
    other = spots[0] if spots[1] == _AWAITED else spots[1]
    spots[0], spots[1] = min(spot, other), max(spot, other)


def _note_column(state: Readable, column: int, table: Pointer) -> None:
    start, face_down = engine.bottom(state, column), state[engine.FACE_DOWN + column]
    kind, runs_above = ON_TOP, 0
    for index in range(state[HEIGHT + column] - 1, face_down - 1, -1):
        if state[start + index] == UNSEEN:
            break
        card, lies = from_base(state, state[start + index]), ON_STRANGER if index else ON_TABLE
        if index > face_down and state[start + index - 1] == state[start + index] + 4:
            lies = ON_HOST
        _note(table, card, min(NOW + runs_above, DEALT - 1), kind * DETAILS + lies)
        runs_above += lies != ON_HOST
        kind = min(UNDER_RUN + runs_above, BURIED)


def _note_places(state: Readable, table: Pointer) -> None:
    for suit in range(4):
        first = HEIGHT + engine.FOUNDATION + suit * state[DECKS]
        one, other = state[first], state[first + 1] if state[DECKS] == 2 else state[RANKS]
        for rank in range(1, state[RANKS] + 1):
            spots = table[SPOT + 2 * (4 * rank + suit) :]
            spots[0] = _AWAITED if rank > max(one, other) else HOME
            spots[1] = _AWAITED if rank > min(one, other) else HOME
    for column in engine.columns(state):
        _note_column(state, column, table)
    top = engine.bottom(state, WASTE) + state[HEIGHT + WASTE] - 1
    for depth in range(state[HEIGHT + WASTE]):
        if state[top - depth] != UNSEEN:
            band = min(depth, DETAILS) + (depth > 7) + (depth > 13) + (depth > 23)
            card = from_base(state, state[top - depth])
            _note(table, card, DIGGING + depth, NEAR_WASTE * DETAILS + band)


def _note_wait(table: Pointer, copy: int) -> None:
    """A card that can't go home yet needs a column, until its host is there to take it."""
    arrives, leaves = max(free_at(table, copy), DEALT), table[LEAVES + copy]
    if leaves <= arrives:
        return
    host, guest, place = copy + NEXT_RANK, copy - NEXT_RANK, place_of(table, copy)
    hosted = min(max(free_at(table, host), arrives), leaves) if table[SPOT + host] else leaves
    table[LOOSE + arrives] += 1
    table[LOOSE + hosted] -= 1
    if place < TO_COME * DETAILS:
        is_stuck = place % DETAILS != ON_HOST and (place >= UNDER_RUN * DETAILS or hosted > arrives)
    else:
        is_stuck = hosted > arrives
    if is_stuck and free_at(table, guest) <= hosted:  # its guest is on it by then
        table[STIFF + hosted] += 1
        table[STIFF + leaves] -= 1


def write_timetable(state: Readable, table: Pointer) -> None:
    """The table must have been all zeros at first, as ranks beyond the pack count as home."""
    _note_places(state, table)
    end = DIGGING + state[HEIGHT + WASTE]
    for time in range(DEALT, end):
        table[LOOSE + time] = table[STIFF + time] = 0
    for copy in range(NEXT_RANK, NEXT_RANK * (state[RANKS] + 1)):
        time, before = free_at(table, copy), copy - NEXT_RANK
        table[LEAVES + copy] = max(time, table[LEAVES + before])
        table[MISSING + copy] = table[MISSING + before] + (time == DEALT)
        table[GAP + copy] = table[GAP + before] + (time > 0)
        _note_wait(table, copy)
    for time in range(DIGGING, end):
        table[LOOSE + time] += table[LOOSE + time - 1]
        table[STIFF + time] += table[STIFF + time - 1]
