"""A best-first search among the cards that have been seen, for the best way to turn up another."""

from ... import engine
from ...engine import FOUNDATION, HEIGHT, REDEALS, RESERVE, STOCK, TOP, UNSEEN, talon
from ..common import heap
from ..common.kernels import Pointer, copy_bytes
from ..common.network import UNIT
from ..common.steps import play_step
from ..common.visited import Key, cleared, columns_key, visit, with_slack, with_word
from .evaluation import evaluate
from .steps import distance, is_in_cycle, list_steps, obvious_move, shows_card
from .tree import ROOT, SPARE_NODES, Tree, state_at

WON, LOST = 500 * UNIT, -500 * UNIT
HOPELESS = UNIT
"""A node that scores this much less than the best plan so far is not worth a look."""
_ONE_POINT = 1 << 32  # a waiting node sorts by its score, and then the first found first


def _key(state: Pointer) -> Key:
    """Equal for states that differ only in the order of columns, or by turns that can be undone."""
    to_turn = 0 if is_in_cycle(state) else state[HEIGHT + STOCK] + 1
    word = (((state[REDEALS] << 8) | to_turn) << 8) | talon.size(state)
    for foundation in engine.foundations(state):
        word = (word << 4) | state[HEIGHT + foundation]
    return with_slack(with_word(columns_key(state, False), word), 0)


def _best_waiting(tree: Tree) -> int:
    return -tree.waiting[heap.BEST] % _ONE_POINT


def make_obvious_moves(tree: Tree, state: Pointer) -> bool:
    """Stop at the first that turns up a card, and return whether one is turned up.

    It ends because safe moves are few (see `safety.MAX_SAFE_MOVES`), and a draw turns up a card.
    """
    while not shows_card(state):
        move = obvious_move(state, tree.shortcuts, tree.moves)
        if not move:
            return False
        engine.play(state, move)
    return True


def _opener(before: Pointer, after: Pointer, step: int) -> int:
    """A bit for the kind of move that turned up a card in a column or the reserve, else 0."""
    source, target = engine.source_of(step), engine.target_of(step)
    flips = source == RESERVE or before[engine.FACE_DOWN + source] > 0
    if flips and after[TOP + source] == UNSEEN:
        return 1 << (2 * source + (target == FOUNDATION))
    return 0


def plan(tree: Tree, budget: int, detours: bool) -> int:
    """Search from the state at ROOT, and return the node to make for; ROOT if none is further on.

    That node is a win, or turns up a card, or is as far as the search could see. Each step is
    followed by the obvious moves, of which ROOT must have none left.

    It ends because each round opens a waiting node, and no more than `room` nodes are ever made.
    Each takes one place in each list of the tree, and one entry in its table.
    """
    room, waiting = budget + SPARE_NODES, tree.waiting
    entries = cleared(tree.visited, room)
    visit(tree.visited, entries, _key(tree.states))
    node, nodes, goals, best, waiting[heap.LENGTH] = ROOT, 1, 0, ROOT, 0
    tree.scores[ROOT], tree.goals[0] = LOST, ROOT
    while True:
        state = state_at(tree, node)
        tree.openers[node] = 0
        passed_up = 0 if node == ROOT else tree.openers[tree.parents[node]]
        for i in range(list_steps(state, tree.shortcuts, detours, tree.choices)):
            if nodes == room:
                break
            child, step = state_at(tree, nodes), tree.choices[i]
            copy_bytes(child, state, tree.size)
            play_step(child, step)
            opener = _opener(state, child, step)
            tree.openers[node] |= opener
            if opener & passed_up:  # better to see the card first, and then decide on the last step
                continue
            shown = make_obvious_moves(tree, child)
            if not visit(tree.visited, entries, _key(child)):
                continue
            tree.parents[nodes], tree.steps[nodes] = node, step
            if not child[engine.CARDS_LEFT]:
                tree.scores[nodes] = WON
                return nodes
            tree.scores[nodes] = evaluate(tree, child)
            tree.work[0] += 1
            if shown:
                tree.goals[goals], tree.goals[goals + 1] = nodes, ROOT
                goals += 1
                best = nodes if tree.scores[nodes] > tree.scores[best] else best
            else:
                heap.push(waiting, room + 1, tree.scores[nodes] * _ONE_POINT - nodes)
            nodes += 1
        if not waiting[heap.LENGTH] or nodes >= budget:
            break
        node = _best_waiting(tree)
        if tree.scores[node] < tree.scores[best] - HOPELESS:
            break
        heap.pop(waiting)
    while waiting[heap.LENGTH] and tree.scores[_best_waiting(tree)] > tree.scores[best]:
        node = -heap.pop(waiting) % _ONE_POINT
        is_further = distance(state_at(tree, node)) < distance(tree.states)
        if is_further and not tree.openers[tree.parents[node]]:
            return node
    return best if goals else _furthest(tree, nodes)


def _furthest(tree: Tree, nodes: int) -> int:
    """The best that can be made of a game with no win or new card in sight."""
    best, least = ROOT, distance(tree.states)
    for node in range(1, nodes):
        left = distance(state_at(tree, node))
        if left < least:
            best, least = node, left
    tree.scores[best] = LOST
    return best
