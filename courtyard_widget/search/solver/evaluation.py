"""How promising a two-deck position looks, for the beam.

The score is a sum of weights, one for each feature that the position shows. The weights are fitted
by `benchmarks/fit_beam.py`. They only steer the search, so no verdict rests on them.
"""

import functools
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ... import engine
from ...engine import CLUBS, COLUMN, FOUNDATION, HEIGHT, RESERVE, STOCK, TOP, WASTE, Readable
from ...rules import Rules
from ..compiler import jitable
from ..pointers import Pointer

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

RANK = 14
"""Weights in a table by rank, by height of foundation, or by ranks still to go home."""
SOON = 10
"""Cards near the top of the stock or waste."""
COVER_BANDS = 6

# Where each table starts, among the weights for one kind of pile
BLOCKING = 0  # 3 ways of lying on the card beneath, 3 of blocking lower cards, by rank
BURIED = BLOCKING + 3 * 3 * RANK  # 3 places for its twin, by cover, by ranks to go
ABOVE_LOW = BURIED + 3 * COVER_BANDS * RANK  # by how far it outranks the lowest card beneath
PILE_WEIGHTS = ABOVE_LOW + RANK
# and among all the weights for one phase of the game.
IN_WASTE, IN_COLUMN = 0, PILE_WEIGHTS
HOME = 2 * PILE_WEIGHTS  # a suit's higher and lower foundation, by height
SPACES = HOME + 2 * RANK  # by number
LEAD = SPACES + RANK  # a column's bottom card: 3 shapes of column, 4 ways out, by rank
END = LEAD + 3 * 4 * RANK  # its top card: 6 places for its guest, repeated or not, by rank
READY = END + 6 * 2 * RANK  # a card near the top of the stock or waste: 4 ways out, by depth
PHASE_WEIGHTS = READY + 2 * 4 * SOON
PHASES = 4
CLOCK = PHASES * PHASE_WEIGHTS  # by cards in the stock
WEIGHTS = CLOCK + 105


def family(rules: Rules) -> str:
    """The game whose weights suit these rules best."""
    if rules.cards_per_column > 2 or rules.staircase:
        return "forty_thieves"
    return "courtyard" if rules.fill == "waste" else "busy_aces"


@functools.cache
def fitted_weights(game: str) -> NDArray[np.int16]:
    return np.array(json.loads(WEIGHTS_FILE.read_text("utf-8"))[game], np.int16)


@jitable
def cover_band(cover: int) -> int:
    return (cover > 0) + (cover > 1) + (cover > 3) + (cover > 7) + (cover > 15)


@jitable
def pile_score(state: Pointer, pile: int, home: int, free: int, weights: Readable, at: int) -> int:
    """`home` is the set of cards with a copy home, and `free` of those with a copy in play."""
    cards, height = state + engine.bottom(state, pile), state[HEIGHT + pile]
    score = beneath = both_beneath = previous = 0
    lowest = RANK - 1
    for i in range(height):
        card = cards[i]
        bit, rank, suit = 1 << card, card >> 2, card & 3
        lower = CLUBS << suit & bit - 1
        twin_home = home >> card & 1
        lies = (card == previous - 4) + 2 * (card == previous + 4)
        blocks = (beneath & lower != 0) + ((beneath if twin_home else both_beneath) & lower != 0)
        one, other = (
            state[HEIGHT + FOUNDATION + 2 * suit],
            state[HEIGHT + FOUNDATION + 2 * suit + 1],
        )
        to_go = max(rank - 1 - (min(one, other) if twin_home else max(one, other)), 0)
        twin = 2 if twin_home else free >> card & 1
        score += weights[at + BLOCKING + (lies * 3 + blocks) * RANK + rank]
        score += weights[
            at + BURIED + (twin * COVER_BANDS + cover_band(height - 1 - i)) * RANK + to_go
        ]
        score += weights[at + ABOVE_LOW + max(rank - lowest, 0)]
        both_beneath |= beneath & bit
        beneath |= bit
        lowest, previous = min(lowest, rank), card
    return score


@jitable
def top_cards(state: Pointer, pile: int, count: int) -> int:
    cards, height = state + engine.bottom(state, pile), state[HEIGHT + pile]
    found = 0
    for i in range(max(height - count, 0), height):
        found |= 1 << cards[i]
    return found


@jitable
def evaluate(state: Pointer, weights: Readable) -> int:
    at = min((state[HEIGHT + STOCK] + 15) // 24, PHASES - 1) * PHASE_WEIGHTS
    score, home, all_home = weights[CLOCK + state[HEIGHT + STOCK]], 0, 0
    for suit in range(4):
        one, other = (
            state[HEIGHT + FOUNDATION + 2 * suit],
            state[HEIGHT + FOUNDATION + 2 * suit + 1],
        )
        high, low = max(one, other), min(one, other)
        home |= CLUBS << suit & (16 << 4 * high) - 1
        all_home |= CLUBS << suit & (16 << 4 * low) - 1
        score += weights[at + HOME + high] + weights[at + HOME + RANK + low]

    in_columns = twice_in_columns = spaces = 0
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        cards = top_cards(state, column, state[HEIGHT + column])
        twice_in_columns |= in_columns & cards
        in_columns |= cards
        spaces += cards == 0
    score += weights[at + SPACES + min(spaces, RANK - 1)]
    score += pile_score(state, WASTE, home, in_columns, weights, at + IN_WASTE)
    score += pile_score(state, RESERVE, home, in_columns, weights, at + IN_WASTE)

    goes_home = engine.foundations_take(state)
    has_host = engine.guests(state, engine.column_tops(state))
    coming, in_waste = top_cards(state, STOCK, SOON), top_cards(state, WASTE, 104)
    near_top = top_cards(state, WASTE, 3)
    ends = 0
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        height = state[HEIGHT + column]
        if height:
            score += pile_score(state, column, home, twice_in_columns, weights, at + IN_COLUMN)
            lead, end = state[engine.bottom(state, column)], state[TOP + column]
            shape = (height > 1) + (height > 2)
            ways_out = (goes_home >> lead & 1) * 2 + (has_host >> lead & 1)
            score += weights[at + LEAD + (shape * 4 + ways_out) * RANK + (lead >> 2)]
            guest = 1 << end - 4
            place = (
                0 if guest & all_home
                else 1 if guest & near_top
                else 2 if guest & coming
                else 3 if guest & in_waste
                else 4 if guest & (twice_in_columns | in_columns & home)
                else 5
            )  # fmt: skip
            score += weights[at + END + (place * 2 + (ends >> end & 1)) * RANK + (end >> 2)]
            ends |= 1 << end

    for pile in range(WASTE + 1):
        top = state + engine.bottom(state, pile) + (state[HEIGHT + pile] - 1)
        for depth in range(min(state[HEIGHT + pile], SOON)):
            card = top[-depth]
            ways_out = (goes_home >> card & 1) * 2 + (has_host >> card & 1)
            score += weights[at + READY + (pile * 4 + ways_out) * SOON + depth]
    return score
