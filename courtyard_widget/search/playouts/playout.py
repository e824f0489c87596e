"""Games played to the end by the planner in a hurry, dealing each unseen card as it turns up."""

import math
from typing import Any

import numpy as np

from ... import engine
from ...engine import CARDS_LEFT, COLUMN, COLUMNS, HEIGHT, TOP, UNSEEN, WASTE
from ...position import View
from ...rules import Rules
from ..compiler import announcing, jitable, kernel
from ..pointers import Pointer, copy_bytes, pointer
from .evaluation import UNIT, evaluate
from .planner import LOST, make_obvious_moves, plan
from .tree import Memory, Tree, allocate, make_tree, state_at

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


@jitable
def play_on(tree: Tree, cards: Pointer, budget: int, turn_ups: int) -> float:
    """Play from the view at ROOT, and return 1 for a win and 0 for a loss.

    If the game outlasts so many turn-ups of `cards`, return the evaluation's chance of a win.
    """
    state = tree.states
    while state[CARDS_LEFT]:
        if make_obvious_moves(tree, state):
            if not turn_ups:
                return chance_of(evaluate(state, tree.weights, tree.rows, tree.lanes))
            cards, turn_ups = cards + turn_up(state, cards), turn_ups - 1
        elif state[CARDS_LEFT]:
            node = plan(tree, budget, True)
            if tree.scores[node] == LOST:
                return 0.0
            copy_bytes(state, state_at(tree, node), tree.size)
    return 1.0


@kernel
def _play_each(
    memory: Memory, state: Any, shuffles: Any, budget: int, turn_ups: int, results: Any
) -> None:
    tree = make_tree(memory)
    for playout in range(len(shuffles)):
        copy_bytes(tree.states, pointer(state), tree.size)
        cards = pointer(shuffles) + playout * shuffles.shape[1]
        results[playout] = play_on(tree, cards, budget, turn_ups)


def play_each(rules: Rules, state: bytes, shuffles: Any, budget: int, turn_ups: int) -> list[float]:
    """`play_on` for each row of unseen cards."""
    memory, results = allocate(rules, state, budget), np.empty(len(shuffles))
    _play_each(
        memory,
        np.frombuffer(state, np.int8),
        np.ascontiguousarray(shuffles),
        budget,
        turn_ups,
        results,
    )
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
