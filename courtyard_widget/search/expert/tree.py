"""The memory of a search: arrays that Python owns, and pointers into them for compiled code."""

from typing import Any, NamedTuple

import numpy as np

from ... import engine
from ...engine.shortcuts import SAFE_WASTE, sound_shortcuts
from ...rules import Rules
from ..common.compiler import jitable
from ..common.pointers import Pointer, pointer
from .evaluation import LANES, weights_for
from .rows import MAX_FEATURES
from .steps import MAX_STEPS

ROOT = 0
SPARE_NODES = 64
"""Beyond the budget, so that the last node to be opened seldom loses a child."""
PARENTS, STEPS, SCORES, OPENERS, GOALS, HEAP, VISITED = range(7)
_VISITED_ROWS = 4  # enough for a table of a power of two that stays half empty


class Memory(NamedTuple):
    states: Any
    nodes: Any
    """A column for each node, and the rows named above."""
    lists: Any
    lanes: Any
    weights: Any
    shortcuts: int


class Tree(NamedTuple):
    """Nodes are numbered in the order found."""

    size: int
    """Of one state."""
    shortcuts: int
    weights: Pointer
    states: Pointer
    parents: Pointer
    steps: Pointer
    scores: Pointer
    openers: Pointer
    """For each node, a bit for each way in which one move from there turns up a card."""
    goals: Pointer
    """The nodes that turn up a card, and then ROOT."""
    heap: Pointer
    visited: Pointer
    # Room to work in.
    scratch: Pointer
    choices: Pointer
    moves: Pointer
    rows: Pointer
    lanes: Pointer


def shortcuts_for(rules: Rules, state: bytes) -> int:
    # Where the waste fills spaces, its safe cards are not proved safe, but no such loss is known.
    return sound_shortcuts(rules, state[engine.BASE]) | SAFE_WASTE * (rules.turn == 1)


def allocate(rules: Rules, state: bytes, budget: int) -> Memory:
    """Room for searches of up to `budget` nodes."""
    nodes = budget + SPARE_NODES
    return Memory(
        states=np.empty((nodes + 1, len(state)), np.int8),
        nodes=np.empty((VISITED + _VISITED_ROWS, nodes), np.int64),
        lists=np.empty(MAX_STEPS + engine.MAX_MOVES + MAX_FEATURES, np.int64),
        lanes=np.empty(LANES, np.int16),
        weights=weights_for(rules),
        shortcuts=shortcuts_for(rules, state),
    )


@jitable
def make_tree(memory: Memory) -> Tree:
    size, count = memory.states.shape[1], memory.nodes.shape[1]
    nodes, lists = pointer(memory.nodes), pointer(memory.lists)
    return Tree(
        size=size,
        shortcuts=memory.shortcuts,
        weights=pointer(memory.weights),
        states=pointer(memory.states),
        parents=nodes + PARENTS * count,
        steps=nodes + STEPS * count,
        scores=nodes + SCORES * count,
        openers=nodes + OPENERS * count,
        goals=nodes + GOALS * count,
        heap=nodes + HEAP * count,
        visited=nodes + VISITED * count,
        scratch=pointer(memory.states) + count * size,
        choices=lists,
        moves=lists + MAX_STEPS,
        rows=lists + (MAX_STEPS + engine.MAX_MOVES),
        lanes=pointer(memory.lanes),
    )


@jitable
def state_at(tree: Tree, node: int) -> Pointer:
    return tree.states + node * tree.size


@jitable
def push(tree: Tree, waiting: int, node: int) -> None:
    """Add a node to the heap of those waiting, which has the best score first."""
    heap, scores = tree.heap, tree.scores
    while waiting and scores[heap[waiting - 1 >> 1]] < scores[node]:
        heap[waiting] = heap[waiting - 1 >> 1]
        waiting = waiting - 1 >> 1
    heap[waiting] = node


@jitable
def pop(tree: Tree, waiting: int) -> int:
    heap, scores = tree.heap, tree.scores
    best, last, place = heap[0], heap[waiting - 1], 0
    while 2 * place + 2 < waiting:
        child = 2 * place + 1
        child += scores[heap[child + 1]] > scores[heap[child]]
        if scores[heap[child]] <= scores[last]:
            break
        heap[place], place = heap[child], child
    heap[place] = last
    return best
