"""A best-first search among the cards that have been seen, for the best way to turn up another."""

from typing import Any, NamedTuple

import numpy as np

from ... import engine
from ...engine import CARDS_LEFT, COLUMN, COLUMNS, FOUNDATION, HEIGHT, REDEALS, STOCK, WASTE
from ..compiler import jitable
from ..pointers import Pointer, as_words, copy_bytes, pointer
from .evaluation import LANES, UNIT, evaluate
from .features import MAX_FEATURES
from .steps import MAX_STEPS, distance, is_in_cycle, list_steps, shows_card, take_step

ROOT = 0
WON = 1000 * UNIT
_HOPELESS = UNIT
"""A node that scores this much less than the best plan so far is not worth a look."""
_SPARE_NODES = 64  # so that the last node to be opened seldom loses a child
_MIXER = 0x2545F4914F6CDD1D


class Tree(NamedTuple):
    """The memory of a search. Nodes are numbered in the order found."""

    size: int
    """Of one state."""
    states: Pointer
    parents: Pointer
    steps: Pointer
    scores: Pointer
    heap: Pointer
    visited: Pointer
    choices: Pointer
    rows: Pointer
    scratch: Pointer
    weights: Pointer
    lanes: Pointer


def tree_memory(state: bytes, budget: int, weights: Any) -> tuple[Any, ...]:
    """What `make_tree` needs, for searches of up to `budget` nodes."""
    nodes = budget + _SPARE_NODES
    return (
        np.empty((nodes + 1, len(state)), np.int8),
        np.empty(8 * nodes + MAX_STEPS + MAX_FEATURES, np.int64),
        weights,
        np.empty(LANES, np.int16),
    )


@jitable
def make_tree(memory: tuple[Any, ...]) -> Tree:
    states, numbers, weights, lanes = memory
    nodes, size, start = len(states) - 1, states.shape[1], pointer(numbers)
    return Tree(
        size=size,
        states=pointer(states),
        parents=start,
        steps=start + nodes,
        scores=start + 2 * nodes,
        heap=start + 3 * nodes,
        visited=start + 4 * nodes,
        choices=start + 8 * nodes,
        rows=start + (8 * nodes + MAX_STEPS),
        scratch=pointer(states) + nodes * size,
        weights=pointer(weights),
        lanes=pointer(lanes),
    )


@jitable
def state_at(tree: Tree, node: int) -> Pointer:
    return tree.states + node * tree.size


@jitable
def mix(number: int) -> int:
    number = (number ^ number >> 29) * _MIXER
    return number ^ number >> 32


@jitable
def _key(state: Pointer) -> int:
    """Equal for states that differ only in the order of columns, or by turns that can be undone."""
    key = state[REDEALS] if is_in_cycle(state) else mix(state[HEIGHT + STOCK] + 1) + state[REDEALS]
    key = key * 128 + state[HEIGHT + STOCK] + state[HEIGHT + WASTE]
    for foundation in range(FOUNDATION, COLUMN):
        key = key * 31 + state[HEIGHT + foundation]
    key = mix(key)
    for column in range(COLUMN, COLUMN + state[COLUMNS]):
        words, cards = as_words(state + engine.bottom(state, column)), 0
        for word in range(state[HEIGHT + column] + 7 >> 3):
            cards = mix(mix(cards + words[word]))
        key += cards
    return key | 1


@jitable
def _visit(visited: Pointer, slots: int, state: Pointer) -> bool:
    """Note a state, and return whether it is new."""
    key = _key(state)
    slot = key >> 8 & slots - 1
    while visited[slot] and visited[slot] != key:
        slot = slot + 1 & slots - 1
    is_new = not visited[slot]
    visited[slot] = key
    return is_new


@jitable
def _push(tree: Tree, waiting: int, node: int) -> None:
    heap, scores = tree.heap, tree.scores
    while waiting and scores[heap[waiting - 1 >> 1]] < scores[node]:
        heap[waiting] = heap[waiting - 1 >> 1]
        waiting = waiting - 1 >> 1
    heap[waiting] = node


@jitable
def _pop(tree: Tree, waiting: int) -> int:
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


@jitable
def plan(tree: Tree, budget: int, detours: bool) -> int:
    """Search from the state at ROOT, and return the node to make for; ROOT if none is further on.

    That node is a win, or turns up a card, or is as far as the search could see.
    """
    slots = 2
    while slots < 2 * (budget + _SPARE_NODES):
        slots *= 2
    for slot in range(slots):
        tree.visited[slot] = 0
    _visit(tree.visited, slots, tree.states)
    node, nodes, waiting = ROOT, 1, 0
    best, best_score = ROOT, -WON
    while True:
        state = state_at(tree, node)
        for i in range(list_steps(state, tree.size, tree.scratch, tree.choices, detours)):
            if nodes == budget + _SPARE_NODES:
                break
            child = state_at(tree, nodes)
            copy_bytes(child, state, tree.size)
            take_step(child, tree.choices[i])
            if not _visit(tree.visited, slots, child):
                continue
            tree.parents[nodes], tree.steps[nodes] = node, tree.choices[i]
            if not child[CARDS_LEFT]:
                tree.scores[nodes] = WON
                return nodes
            tree.scores[nodes] = evaluate(child, tree.weights, tree.rows, tree.lanes)
            if not shows_card(child):
                _push(tree, waiting, nodes)
                waiting += 1
            elif tree.scores[nodes] > best_score:
                best, best_score = nodes, tree.scores[nodes]
            nodes += 1
        if not waiting or nodes >= budget or tree.scores[tree.heap[0]] < best_score - _HOPELESS:
            break
        node = _pop(tree, waiting)
        waiting -= 1
    while waiting and tree.scores[tree.heap[0]] > best_score:
        node = _pop(tree, waiting)
        waiting -= 1
        if distance(state_at(tree, node)) < distance(tree.states):
            return node
    return best if best != ROOT else _furthest(tree, nodes)


@jitable
def _furthest(tree: Tree, nodes: int) -> int:
    best, least = ROOT, distance(tree.states)
    for node in range(1, nodes):
        left = distance(state_at(tree, node))
        if left < least:
            best, least = node, left
    return best


@jitable
def path_to(tree: Tree, node: int) -> int:
    """Write the nodes on the way to one into `tree.heap`, last first, and return how many."""
    length = 0
    while node != ROOT:
        tree.heap[length], node = node, tree.parents[node]
        length += 1
    return length
