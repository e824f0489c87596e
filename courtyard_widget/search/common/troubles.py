"""Judging a position of any game by rules of thumb: each kind of trouble in it has a cost.

The costs are fitted across the catalogue, by `python -m training.troubles`. No verdict rests on
them. An unseen card counts as a high one.
"""

import functools
import json
import random
from array import array
from pathlib import Path

from ... import engine
from ...engine import CLUBS, HEIGHT, REDEALS, WASTE, has, talon
from ...engine.tactics import count_free_cells
from ...rules import Rules
from .kernels import INT16, Pointer

COSTS_FILE = Path(__file__).with_suffix(".json")

# Each is counted once for every
OUT = 0  # card that is not home,
FACE_DOWN = 1  # card that is face down in a column,
IN_RESERVE = 2  # card in the reserve,
IN_TALON = 3  # card in the stock or waste,
IN_CELL = 4  # card in a cell,
IN_USE = 5  # column that is not empty,
STRANGER = 6  # card that lies on one that does not take it,
BLOCKER = 7  # card above a lower one in its column,
SUIT_BLOCKER = 8  # card above a lower one of its suit,
COVER = 9  # card above one that could go home,
BURIED = 10  # card in the waste in the last pass,
BURIED_BLOCKER = 11  # one of those above a lower one of its suit,
UNEVEN = 12  # card by which the highest foundation leads the lowest,
MOVES = 13  # and eight moves made.
TROUBLES = 14


def kind_of(rules: Rules) -> str:
    """Which costs suit a game: those for limited `passes`, for `cells`, for `groups` or `other`."""
    if rules.stock_size and rules.passes:
        return "passes"
    return "groups" if rules.runs == "group" else "cells" if rules.cells else "other"


@functools.cache
def fitted_costs() -> dict[str, list[int]]:
    return dict(json.loads(COSTS_FILE.read_text("utf-8")))


@functools.lru_cache(maxsize=512)
def costs_for(kind: str, seed: str = "") -> Pointer:
    """The fitted costs. With a seed, each is changed by a factor of up to four either way."""
    costs = fitted_costs()[kind]
    if seed:
        uniform = random.Random(seed).random  # the one method whose numbers Python never changes
        costs = [round(cost * 4 ** (2 * uniform() - 1)) for cost in costs]
    return memoryview(array(INT16, costs))


def lower_ranks(card: int) -> int:
    return engine.ranks_up_to((card >> 2) - 1)


def column_cost(state: Pointer, column: int, costs: Pointer, wanted: int) -> int:
    cards, height = state[engine.bottom(state, column) :], state[HEIGHT + column]
    cost = costs[IN_USE] * (height > 0) + costs[FACE_DOWN] * state[engine.FACE_DOWN + column]
    beneath = takes = 0
    for i in range(height):
        card = engine.from_base(state, cards[i])
        lower = beneath & lower_ranks(card)
        cost += costs[STRANGER] * (i > 0 and not has(takes, cards[i]))
        cost += costs[BLOCKER] * (lower != 0)
        cost += costs[SUIT_BLOCKER] * (lower & (CLUBS << (card & 3)) != 0)
        cost += costs[COVER] * has(wanted, cards[i]) * (height - 1 - i)
        beneath |= 1 << card
        takes = engine.guests(state, 1 << cards[i])
    return cost


def last_waste_cost(state: Pointer, costs: Pointer) -> int:
    cards = state[engine.bottom(state, WASTE) :]
    cost = beneath = 0
    for i in range(state[HEIGHT + WASTE]):
        card = engine.from_base(state, cards[i])
        blocks = beneath & lower_ranks(card) & (CLUBS << (card & 3)) != 0
        cost += costs[BURIED] + costs[BURIED_BLOCKER] * blocks
        beneath |= 1 << card
    return cost


def unevenness(state: Pointer) -> int:
    highest, lowest = 0, state[engine.RANKS]
    for foundation in engine.foundations(state):
        highest = max(highest, state[HEIGHT + foundation])
        lowest = min(lowest, state[HEIGHT + foundation])
    return highest - lowest


def cost_of(state: Pointer, moves_made: int, costs: Pointer) -> int:
    """How far a position seems to be from a win."""
    cost = costs[OUT] * state[engine.CARDS_LEFT]
    cost += costs[IN_RESERVE] * state[HEIGHT + engine.RESERVE]
    cost += costs[IN_TALON] * talon.size(state)
    cost += costs[IN_CELL] * (state[engine.CELLS] - count_free_cells(state))
    cost += costs[UNEVEN] * unevenness(state)
    cost += costs[MOVES] * moves_made // 8
    wanted = engine.foundations_take(state)
    for column in engine.columns(state):
        cost += column_cost(state, column, costs, wanted)
    return cost if state[REDEALS] else cost + last_waste_cost(state, costs)
