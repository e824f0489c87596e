"""How promising a one-deck position looks, for the beam: the less work is left, the better."""

from ... import engine
from ...engine import CARDS_LEFT, COLUMN, FACE_DOWN, HEIGHT, RANKS, RESERVE
from ...engine.tactics import talon_size
from ..common.compiler import jitable
from ..common.pointers import Pointer


@jitable
def work_left(state: Pointer) -> int:
    """Roughly, in moves. A blocker lies above a card that goes home sooner."""
    face_down = blockers = spaces = 0
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        face_down += state[FACE_DOWN + column]
        spaces += not state[HEIGHT + column]
        cards, lowest = state + engine.bottom(state, column), state[RANKS]
        for i in range(state[HEIGHT + column]):
            rank = (cards[i] >> 2) - state[engine.BASE]
            rank += state[RANKS] * (rank < 0)
            blockers += rank > lowest
            lowest = min(lowest, rank)
    to_free = 12 * (state[HEIGHT + RESERVE] + face_down) + talon_size(state)
    return 8 * state[CARDS_LEFT] + to_free + 4 * (blockers - spaces)
