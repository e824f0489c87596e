"""A best-first search among the cards that have been seen, for the best way to turn up another."""

from ... import engine
from ...engine import (
    CARDS_LEFT,
    COLUMN,
    COLUMNS,
    FACE_DOWN,
    FOUNDATION,
    HEIGHT,
    REDEALS,
    RESERVE,
    STOCK,
    TOP,
    UNSEEN,
    WASTE,
)
from ..common.compiler import jitable
from ..common.pointers import Pointer, as_words, copy_bytes
from .evaluation import UNIT, evaluate
from .features import describe
from .steps import distance, is_in_cycle, list_steps, move_of, obvious_move, shows_card, take_step
from .tree import ROOT, SPARE_NODES, Tree, pop, push, state_at

WON, LOST = 500 * UNIT, -500 * UNIT
HOPELESS = UNIT
"""A node that scores this much less than the best plan so far is not worth a look."""
_MIXER = 0x2545F4914F6CDD1D


@jitable
def _mix(number: int) -> int:
    number = (number ^ number >> 29) * _MIXER
    return number ^ number >> 32


@jitable
def _key(state: Pointer) -> int:
    """Equal for states that differ only in the order of columns, or by turns that can be undone."""
    key = state[REDEALS] if is_in_cycle(state) else _mix(state[HEIGHT + STOCK] + 1) + state[REDEALS]
    key = key * 128 + state[HEIGHT + STOCK] + state[HEIGHT + WASTE]
    for foundation in range(FOUNDATION, COLUMN):
        key = key * 31 + state[HEIGHT + foundation]
    key = _mix(key)
    for column in range(COLUMN, COLUMN + state[COLUMNS]):
        words, cards = as_words(state + engine.bottom(state, column)), 0
        for word in range(state[HEIGHT + column] + 7 >> 3):
            cards = _mix(_mix(cards + words[word]))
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
def make_obvious_moves(tree: Tree, state: Pointer) -> bool:
    """Stop at the first that turns up a card, and return whether one is turned up."""
    while not shows_card(state):
        move = obvious_move(state, tree.shortcuts, tree.moves)
        if not move:
            return False
        engine.play(state, move)
    return True


@jitable
def _opener(before: Pointer, after: Pointer, step: int) -> int:
    """A bit for the kind of move that turned up a card in a column or the reserve, else 0."""
    source, target = engine.source_of(move_of(step)), engine.target_of(move_of(step))
    flips = source == RESERVE or before[FACE_DOWN + source] > 0
    if flips and after[TOP + source] == UNSEEN:
        return 1 << 2 * source + (target == FOUNDATION)
    return 0


@jitable
def plan(tree: Tree, budget: int, detours: bool) -> int:
    """Search from the state at ROOT, and return the node to make for; ROOT if none is further on.

    That node is a win, or turns up a card, or is as far as the search could see. Each step is
    followed by the obvious moves, of which ROOT must have none left.
    """
    slots = 2
    while slots < 2 * (budget + SPARE_NODES):
        slots *= 2
    for slot in range(slots):
        tree.visited[slot] = 0
    _visit(tree.visited, slots, tree.states)
    node, nodes, waiting, goals, best = ROOT, 1, 0, 0, ROOT
    tree.scores[ROOT], tree.goals[0] = LOST, ROOT
    while True:
        state = state_at(tree, node)
        tree.openers[node] = 0
        passed_up = 0 if node == ROOT else tree.openers[tree.parents[node]]
        copy_bytes(tree.scratch, state, tree.size)
        for i in range(list_steps(tree.scratch, tree.shortcuts, detours, tree.choices)):
            if nodes == budget + SPARE_NODES:
                break
            child, step = state_at(tree, nodes), tree.choices[i]
            copy_bytes(child, state, tree.size)
            take_step(child, step)
            opener = _opener(state, child, step)
            tree.openers[node] |= opener
            if opener & passed_up:  # better to see the card first, and then decide on the last step
                continue
            shown = make_obvious_moves(tree, child)
            if not _visit(tree.visited, slots, child):
                continue
            tree.parents[nodes], tree.steps[nodes] = node, step
            if not child[CARDS_LEFT]:
                tree.scores[nodes] = WON
                return nodes
            tree.scores[nodes] = evaluate(
                tree.weights, tree.rows, describe(child, tree.rows), tree.lanes
            )
            if shown:
                tree.goals[goals], tree.goals[goals + 1] = nodes, ROOT
                goals += 1
                best = nodes if tree.scores[nodes] > tree.scores[best] else best
            else:
                push(tree, waiting, nodes)
                waiting += 1
            nodes += 1
        if not waiting:
            return best if goals else _furthest(tree, nodes)
        if nodes >= budget or tree.scores[tree.heap[0]] < tree.scores[best] - HOPELESS:
            break
        node = pop(tree, waiting)
        waiting -= 1
    while waiting and tree.scores[tree.heap[0]] > tree.scores[best]:
        node = pop(tree, waiting)
        waiting -= 1
        is_further = distance(state_at(tree, node)) < distance(tree.states)
        if is_further and not tree.openers[tree.parents[node]]:
            return node
    return best if goals else _furthest(tree, nodes)


@jitable
def _furthest(tree: Tree, nodes: int) -> int:
    """The best that can be made of a game with no win or new card in sight."""
    best, least = ROOT, distance(tree.states)
    for node in range(1, nodes):
        left = distance(state_at(tree, node))
        if left < least:
            best, least = node, left
    tree.scores[best] = LOST
    return best
