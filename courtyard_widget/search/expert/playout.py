"""Games played to the end by the planner in a hurry, dealing each unseen card as it turns up."""

from typing import Any, NamedTuple

import numpy as np

from ... import engine
from ...engine import CARDS_LEFT, COLUMN, COLUMNS, HEIGHT, TOP, UNSEEN, WASTE, talon
from ...engine.state import unseen_in
from ...rules import Rules
from ..common.kernels import BYTE, Pointer, allocate, copy_bytes, kernel
from ..common.network import chance_of
from .evaluation import evaluate, network_for
from .planner import LOST, make_obvious_moves, plan
from .tree import ROOT, Tree, new_tree, state_at

BUDGET = 8
"""Nodes for each plan of a playout."""
ENDGAME_BUDGET = 200
"""Once every card is seen. With too few, games that the expert wins would count as lost."""
QUICK_BUDGET = 60
"""For one plan that guesses at what the full expert would do."""


def turn_up(state: Pointer, cards: Pointer) -> int:
    """Name the cards that have just been turned up after these, and return how many it took.

    There are enough, as the caller has one for each unseen card of the state.
    """
    count = 0
    for pile in range(WASTE, COLUMN + state[COLUMNS]):
        if state[TOP + pile] == UNSEEN:
            start, height = engine.bottom(state, pile), state[HEIGHT + pile]
            for slot in range(start if pile == WASTE else start + height - 1, start + height):
                if state[slot] == UNSEEN:
                    state[slot] = state[TOP + pile] = cards[count]
                    count += 1
    return count


@kernel
def play_on(
    tree: Tree, cards: Pointer, unseen: int, budget: int, turn_ups: int, detours: bool
) -> tuple[int, float]:
    """Play from the state at ROOT. Returns the last node planned for, and the chance of a win.

    Plans have `budget` nodes until all the `unseen` cards are dealt, and then the whole tree.
    With `turn_ups` below 0 it stops at the first plan, as a second kernel would compile all twice.

    It ends because each round deals an unseen card, or reaches a state of less `distance`.
    """
    state, node, dealt = tree.states, ROOT, 0
    while state[CARDS_LEFT]:
        if make_obvious_moves(tree, state):
            if turn_ups <= 0:
                return node, chance_of(evaluate(tree, state))
            dealt, turn_ups = dealt + turn_up(state, cards[dealt:]), turn_ups - 1
        elif state[CARDS_LEFT]:
            node = plan(tree, budget if dealt < unseen else tree.budget, detours)
            if turn_ups < 0 or tree.scores[node] == LOST:
                return node, 0.0
            copy_bytes(state, state_at(tree, node), tree.size)
    return node, 1.0


def plan_once(rules: Rules, state: bytes, budget: int, detours: bool) -> tuple[Tree, int]:
    """Search from a state that has no obvious move. Returns the tree and the node to make for."""
    tree = new_tree(rules, state, budget, network_for(rules))
    tree.states[: tree.size] = state
    return tree, play_on(tree, allocate(1, BYTE), 0, budget, -1, detours)[0]


class Played(NamedTuple):
    """What came of some playouts."""

    results: list[float]
    nodes: int
    """How many positions were judged in all."""


def play_each(
    rules: Rules, state: bytes, shuffles: Any, budget: int, turn_ups: int, endgame_budget: int = 0
) -> Played:
    """Play on with each row of unseen cards, for 1 if it wins and 0 if it loses.

    A game that outlasts so many turn-ups gets the evaluation's chance of a win.
    """
    tree = new_tree(rules, state, max(budget, endgame_budget), network_for(rules))
    results = []
    for cards in np.ascontiguousarray(shuffles, BYTE):
        tree.states[: tree.size] = state
        results.append(play_on(tree, cards.data, len(cards), budget, turn_ups, True)[1])
    return Played(results, tree.work[0])


def unseen_cards(rules: Rules, state: bytes) -> Any:
    return np.array(unseen_in(state), np.int8)


def takes_from_waste(rules: Rules, state: bytes) -> bool:
    """Tell whether a quick plan gets the waste's top card out before it turns up another."""
    tree, node = plan_once(rules, state, QUICK_BUDGET, True)
    return talon.size(state_at(tree, node)) < talon.size(state)
