"""Games played to the end by the planner in a hurry, dealing each unseen card as it turns up."""

import math
from typing import Any

import numpy as np

from ... import engine
from ...engine import CARDS_LEFT, COLUMN, COLUMNS, HEIGHT, TOP, UNSEEN, WASTE
from ...position import View
from ...rules import Rules
from ..common.compiler import announcing, jitable, kernel
from ..common.pointers import Pointer, copy_bytes, pointer
from .evaluation import UNIT, evaluate
from .features import describe
from .planner import LOST, make_obvious_moves, plan
from .tree import ROOT, Memory, allocate, make_tree, state_at

BUDGET = 8
"""Nodes for each plan of a playout."""
_PLAYOUTS_A_CALL = 16
_CARD_PLACES = 128  # two for each card's code


@jitable
def turn_up(state: Pointer, cards: Pointer) -> int:
    """Name the cards that have just been turned up after these, and return how many it took."""
    count = 0
    for pile in range(WASTE, COLUMN + state[COLUMNS]):
        if state[TOP + pile] == UNSEEN:
            start, height = engine.bottom(state, pile), state[HEIGHT + pile]
            for slot in range(start if pile == WASTE else start + height - 1, start + height):
                if state[slot] == UNSEEN:
                    state[slot] = state[TOP + pile] = cards[count]
                    count += 1
    return count


@jitable
def chance_of(score: int) -> float:
    return 1 / (1 + math.exp(-score / UNIT))


@kernel
def _search(
    memory: Memory,
    start: Any,
    budget: int,
    detours: bool,
    shuffles: Any,
    turn_ups: int,
    results: Any,
) -> int:
    """`play_each`, or with no shuffles `plan_once`. A second kernel would compile it all twice."""
    tree = make_tree(memory)
    state, node = tree.states, ROOT
    for playout in range(max(len(shuffles), 1)):
        copy_bytes(state, pointer(start), tree.size)
        cards, left, result = pointer(shuffles) + playout * shuffles.shape[1], turn_ups, 1.0
        while state[CARDS_LEFT]:
            if make_obvious_moves(tree, state):
                if not left:
                    count = describe(state, tree.rows)
                    result = chance_of(evaluate(tree.weights, tree.rows, count, tree.lanes))
                    break
                cards, left = cards + turn_up(state, cards), left - 1
            elif state[CARDS_LEFT]:
                node = plan(tree, budget, detours)
                if not len(shuffles) or tree.scores[node] == LOST:
                    result = 0.0
                    break
                copy_bytes(state, state_at(tree, node), tree.size)
        results[playout] = result
    return node


def plan_once(rules: Rules, state: bytes, budget: int, detours: bool) -> tuple[Memory, int]:
    """Search from a state that has no obvious move. Returns the tree and the node to make for."""
    memory, start = allocate(rules, state, budget), np.frombuffer(state, np.int8)
    no_shuffles = np.empty((0, 0), np.int8)
    return memory, _search(memory, start, budget, detours, no_shuffles, 0, np.empty(1))


def play_each(rules: Rules, state: bytes, shuffles: Any, budget: int, turn_ups: int) -> list[float]:
    """Play on with each row of unseen cards, for 1 if it wins and 0 if it loses.

    A game that outlasts so many turn-ups gets the evaluation's chance of a win.
    """
    memory, start = allocate(rules, state, budget), np.frombuffer(state, np.int8)
    results = np.empty(len(shuffles))
    _search(memory, start, budget, True, np.ascontiguousarray(shuffles), turn_ups, results)
    return list(results.tolist())


def unseen_cards(rules: Rules, state: bytes) -> Any:
    return np.array([card.code for card in View(rules, state).unseen], np.int8)


def play_shuffled(
    rules: Rules, state: bytes, playouts: int, seed: int, turn_ups: int
) -> list[float]:
    """The results of playouts from the state of a view, or from that state after a move.

    A seed orders the whole pack, so the unseen cards come in the same order from view to view.
    """
    unseen = unseen_cards(rules, state)
    places = 2 * unseen.astype(int) + (np.diff(unseen, prepend=0) == 0)
    generator, results = np.random.default_rng(seed), []
    with announcing("the playouts"):
        for done in range(0, playouts, _PLAYOUTS_A_CALL):
            keys = generator.random((min(_PLAYOUTS_A_CALL, playouts - done), _CARD_PLACES))
            results += play_each(rules, state, unseen[keys[:, places].argsort()], BUDGET, turn_ups)
    return results
