"""How promising a position looks, for the beam. It only steers the search: no verdict rests on it.

A *guide* tells a beam how to judge: by a small network, in the games that one was fitted to; by
rules of thumb, in any game; or by a guess at the moves that are left, to find a short win.
"""

import functools
from pathlib import Path
from typing import NamedTuple

from ... import engine
from ...engine import HEIGHT, talon
from ...engine.tactics import cards_to_free, count_spaces
from ...position import Position
from ...rules import Rules
from ..common.kernels import INT16, INT32, LANES, Pointer, zeros
from ..common.network import read_weights, score_of
from .features import FOUND, ROWS, WORK, describe

WEIGHTS_FOLDER = Path(__file__).with_name("weights")
HARDEST = "forty_thieves"
BY_NETWORK, BY_THUMB, BY_LENGTH = range(3)


class Guide(NamedTuple):
    """How a beam judges positions, and how it sorts them into layers."""

    judge: int
    by_turns: bool
    """Whether a layer starts with each turn of the stock, and not with each card that is freed."""
    weights: Pointer


def for_a_short_win(_width: int) -> Guide:
    return Guide(BY_LENGTH, by_turns=False, weights=zeros(1, INT16))


def by_thumb(kind: str, costs: Pointer) -> Guide:
    """The guide for a `troubles.kind_of` game, with a cost for each trouble."""
    return Guide(BY_THUMB, by_turns=kind == "passes", weights=costs)


def by_network(game: str) -> Guide:
    return Guide(BY_NETWORK, by_turns=True, weights=fitted_weights(game))


def nearest_game(rules: Rules) -> str:
    """The game whose weights suit these rules best."""
    if max(rules.column_heights) > 2 or rules.staircase:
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
