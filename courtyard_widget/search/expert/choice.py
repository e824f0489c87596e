"""Which plan the expert likes best in a view, and the step that begins it."""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from ... import engine
from ...engine import CARDS_LEFT, talon
from ...engine.state import legal_codes, unordered, unseen_count
from ...rules import Rules
from ..common.network import UNIT
from ..common.steps import legal_steps, move_of, play_step
from .playout import plan_once, play_each, unseen_cards
from .steps import obvious_move
from .tree import ROOT, Tree, shortcuts_for, state_at


class Effort(NamedTuple):
    budget: int
    endgame_budget: int
    """Nodes for each plan, while any card is unseen and when none is."""
    few_unseen: int
    """With no more unseen cards than this, the best plans are each tried against all of them."""


BRISK = Effort(500, 2000, 21)
THOROUGH = Effort(2000, 2000, 104)
"""For the Forty Thieves family, unless a hint is wanted before the compiler has finished."""
SURE = 5 * UNIT
"""Beyond this score either way, odds of 150 to 1, there is little left to gain."""
FINALISTS, CLOSE = 4, 3 * UNIT // 4
TRIAL_BUDGET, LEAST_SHARES = 600, 4
"""Nodes for the plans that follow one finalist, shared among the cards that may turn up."""
MOST_WORK = 7000
"""Nodes after which no further finalist is tried."""


class Choice(NamedTuple):
    step: int
    """0 if there is no plan."""
    work: dict[bytes, int]
    """The nodes that it takes to choose, by the state that they are searched from."""
    sees_a_win: bool = False
    """Whether every card is seen, and the plan is more likely to win than not."""


@functools.lru_cache(maxsize=256)
def choose(rules: Rules, seed: int, effort: Effort, state: bytes, detours: bool) -> Choice:
    if move := obvious_move(state, shortcuts_for(rules, state), {}):
        return Choice(move, {state: 0})
    unseen = unseen_count(state)
    budget = effort.budget if unseen else effort.endgame_budget
    # A game that is as good as won is played straight, as its scores no longer tell moves apart.
    tree, best = plan_once(rules, state, max(budget // 8, 1) if detours else budget, False)
    work = {state: tree.work[0]}
    if tree.scores[best] < SURE and detours:
        tree, best = plan_once(rules, state, budget, True)
        work[state] += tree.work[0]
    if detours and unseen <= effort.few_unseen and abs(tree.scores[best]) < SURE:
        finalists = _finalists(tree)
        if len({_first_step(tree, node) for node in finalists}) > 1:
            ends = {unordered(_state(tree, node)): node for node in finalists}
            chances = {}
            for end, node in ends.items():
                if sum(work.values()) < MOST_WORK:
                    chances[node], work[end] = _trial(rules, end, seed)
            best = max(chances, key=chances.__getitem__)
        elif finalists:
            best = finalists[0]
    return Choice(_first_step(tree, best), work, sees_a_win=not unseen and tree.scores[best] >= 0)


def after_step(state: bytes, step: int) -> bytes:
    buffer = bytearray(state)
    play_step(buffer, step)
    return bytes(buffer)


def _state(tree: Tree, node: int) -> bytes:
    return state_at(tree, node)[: tree.size].tobytes()


def _first_step(tree: Tree, node: int) -> int:
    """Halfway through moving a run, a plan may put it back and start again. That part is cut."""
    root, step = _state(tree, ROOT), 0
    while node != ROOT:
        step, node = tree.steps[node], tree.parents[node]
        is_run = node != ROOT and engine.count_of(move_of(step)) > 1
        if is_run and (move := _carrying_on(root, _state(tree, node), step)):
            return move
    return legal_steps(root, step)[0]


def _carrying_on(root: bytes, state: bytes, step: int) -> int:
    """If a step from a state passes through the root, the root's move that carries on, or 0."""
    if state[CARDS_LEFT] == root[CARDS_LEFT] and talon.size(state) == talon.size(root):
        way = itertools.accumulate(legal_steps(state, step), after_step, initial=state)
        shape = _shape(root)
        for before, after in itertools.pairwise(way):
            if _shape(before) == shape and unordered(before) == unordered(root):
                goal = unordered(after)
                return next(m for m in legal_codes(root) if unordered(after_step(root, m)) == goal)
    return 0


def _shape(state: bytes) -> list[int]:
    """Quicker to compare than `unordered` states, and equal if they are."""
    return sorted(state[engine.HEIGHT : engine.FACE_DOWN])


def _finalists(tree: Tree) -> list[int]:
    goals, scores = tree.goals.tolist(), tree.scores
    best = sorted(goals[: goals.index(ROOT)], key=scores.__getitem__, reverse=True)[:FINALISTS]
    return [node for node in best if scores[node] > scores[best[0]] - CLOSE]


class _Trial(NamedTuple):
    chance: float
    nodes: int


@functools.lru_cache(maxsize=256)
def _trial(rules: Rules, state: bytes, seed: int) -> _Trial:
    """How well play goes on from a state, over each card that it might have turned up."""
    ring = np.random.default_rng(seed).permutation(unseen_cards(rules, state))
    _, places, copies = np.unique(ring, return_index=True, return_counts=True)
    shuffles = ring[np.add.outer(places, np.arange(len(ring))) % len(ring)]
    budget = TRIAL_BUDGET // max(len(places), LEAST_SHARES)
    results, nodes = play_each(rules, state, shuffles, budget, 1)
    return _Trial(float(copies @ results) / len(ring), nodes)
