"""Games played to the end by the planner, which learns each card only as it is turned up."""

from typing import Any

import numpy as np

from ... import engine
from ...engine import CARDS_LEFT, COLUMN, COLUMNS, HEIGHT, SLOTS, STOCK, TOP, UNSEEN, WASTE
from ...position import View
from ..compiler import jitable, kernel
from ..pointers import Pointer, copy_bytes, pointer
from .evaluation import weights_for
from .planner import ROOT, Tree, make_tree, mix, path_to, plan, tree_memory
from .steps import take_step

BUDGET = 4
"""Nodes for each plan of a playout."""
_PLAYOUTS_A_CALL = 16


@jitable
def deal_unseen(world: Pointer, size: int, unseen: Pointer, count: int, seed: int) -> None:
    """Put the unseen cards in place of each UNSEEN of a view's state, shuffled. Spoils `unseen`."""
    for slot in range(SLOTS, size):
        if world[slot] == UNSEEN:
            seed = mix(mix(seed + 1))
            pick = (seed >> 8 & 0xFFFFFFFF) % count
            count -= 1
            world[slot], unseen[pick] = unseen[pick], unseen[count]
    if world[TOP + STOCK] == UNSEEN:
        world[TOP + STOCK] = world[engine.bottom(world, STOCK) + world[HEIGHT + STOCK] - 1]


@jitable
def _turn_up(view: Pointer, world: Pointer) -> None:
    """Let a view learn the cards that have just been turned up."""
    for pile in range(WASTE, COLUMN + view[COLUMNS]):
        if view[TOP + pile] == UNSEEN:
            view[TOP + pile] = world[TOP + pile]
            start, height = engine.bottom(view, pile), view[HEIGHT + pile]
            for slot in range(start if pile == WASTE else start + height - 1, start + height):
                view[slot] = world[slot]


@jitable
def advance(tree: Tree, world: Pointer, step: int) -> None:
    """Take a step both in the world and in the view of it at ROOT."""
    take_step(world, step)
    take_step(tree.states, step)
    _turn_up(tree.states, world)


@jitable
def play_on(tree: Tree, world: Pointer, budget: int) -> bool:
    """Play from the view at ROOT until it gets no further, and return whether that is a win."""
    while world[CARDS_LEFT]:
        node = plan(tree, budget, budget > BUDGET)
        if node == ROOT:
            return False
        for i in range(path_to(tree, node) - 1, -1, -1):
            advance(tree, world, tree.steps[tree.heap[i]])
    return True


@kernel
def _count_wins(
    memory: Any, view: Any, unseen: Any, spare: Any, move: int, first_seed: int, playouts: int
) -> int:
    tree, wins = make_tree(memory), 0
    world = pointer(spare)
    cards = world + tree.size
    for seed in range(first_seed, first_seed + playouts):
        copy_bytes(tree.states, pointer(view), tree.size)
        copy_bytes(world, pointer(view), tree.size)
        copy_bytes(cards, pointer(unseen), len(unseen))
        deal_unseen(world, tree.size, cards, len(unseen), seed)
        if move:
            advance(tree, world, move)
        wins += play_on(tree, world, BUDGET)
    return wins


def count_wins(view: View, move: int, playouts: int, seed: int) -> int:
    """How many playouts are won after a move (0 for none). A seed deals alike for every move."""
    memory = tree_memory(view.state, BUDGET, weights_for(view.rules))
    state = np.frombuffer(view.state, np.int8)
    unseen = np.array([card.code for card in view.unseen], np.int8)
    spare = np.empty(len(state) + len(unseen), np.int8)
    return sum(
        _count_wins(
            *(memory, state, unseen, spare, move),
            *((seed << 32) + done, min(_PLAYOUTS_A_CALL, playouts - done)),
        )
        for done in range(0, playouts, _PLAYOUTS_A_CALL)
    )
