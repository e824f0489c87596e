"""How promising a position looks, for the beam. It only steers the search: no verdict rests on it.

The Forty Thieves family is scored by a small network, and others by a guess at the moves left.
"""

import functools
from pathlib import Path

from ... import engine
from ...engine import HEIGHT, talon
from ...engine.tactics import cards_to_free, count_spaces
from ...position import Position
from ...rules import Rules
from ..common.kernels import INT32, LANES, Pointer, zeros
from ..common.network import read_weights, score_of
from .features import FOUND, ROWS, WORK, describe

WEIGHTS_FOLDER = Path(__file__).with_name("weights")
HARDEST = "forty_thieves"


def nearest_game(rules: Rules) -> str:
    """The game whose weights suit these rules best."""
    if rules.cards_per_column > 2 or rules.staircase:
        return HARDEST
    return "courtyard" if rules.fill == "waste" else "busy_aces"


@functools.cache
def fitted_weights(game: str) -> Pointer:
    return read_weights(WEIGHTS_FOLDER / f"{game}.npz", ROWS * LANES, fingerprint(game))


def fingerprint(game: str) -> int:
    """A number that changes with the features: the sum of their rows, in one position."""
    state = memoryview(Position.deal(game, 1).after("draw", "draw", "draw").state)
    work = zeros(WORK, INT32)
    return sum(work[FOUND : FOUND + describe(state, work)])


def evaluate(state: Pointer, weights: Pointer, work: Pointer) -> int:
    return score_of(weights, work[FOUND:], describe(state, work))


def blockers(state: Pointer) -> int:
    """How many cards in the columns lie above one of a rank that goes home sooner."""
    count = 0
    for column in engine.columns(state):
        cards, lowest = state[engine.bottom(state, column) :], state[engine.RANKS]
        for i in range(state[HEIGHT + column]):
            rank = engine.from_base(state, cards[i]) >> 2
            count += rank > lowest
            lowest = min(lowest, rank)
    return count


def moves_left(state: Pointer) -> int:
    """A guess, in tenths of a move, that leans towards positions that can be won."""
    hidden, in_talon = cards_to_free(state) - talon.size(state), talon.size(state)
    cards = 16 * state[engine.CARDS_LEFT] + 29 * hidden + 10 * in_talon - 2 * count_spaces(state)
    crowded = (hidden * hidden + in_talon * in_talon // state[engine.TURN]) // 5
    return cards + crowded + 5 * (blockers(state) + talon.draws_left(state))
