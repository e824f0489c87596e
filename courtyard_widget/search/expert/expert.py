"""The expert's choice of move: the first step of its best plan, checked against circles."""

import functools
from collections.abc import Iterator

import numpy as np

from ... import engine
from ...engine import HEIGHT, WASTE, talon
from ...engine.progress import outlook
from ...position import Position, View
from ...rules import Rules
from .. import COMPILED, scaled
from ..common.steps import ONE_TURN, move_of, play_step, turns_of
from .planner import HOPELESS, WON
from .playout import plan_once, play_each, unseen_cards
from .steps import distance, is_in_cycle, obvious_move, shows_card, stock_is_known
from .tree import ROOT, Tree, shortcuts_for, state_at

BUDGET, ENDGAME_BUDGET = scaled(500, least=12), scaled(2000, least=60)
"""Nodes for each plan, while any card is unseen and when none is."""
FEW_UNSEEN = 21 if COMPILED else 0
"""With no more unseen cards than this, the best plans are each tried against every one of them."""
FINALISTS, TRIAL_BUDGET = 6, 50
_LONGEST_DETOUR = 8  # steps


@functools.lru_cache(maxsize=256)
def _planned_step(rules: Rules, state: bytes, seed: int, detours: bool) -> int:
    if move := obvious_move(state, shortcuts_for(rules, state), {}):
        return move
    unseen = state.count(engine.UNSEEN, engine.SLOTS)
    tree, best = plan_once(rules, state, BUDGET if unseen else ENDGAME_BUDGET, detours)
    if unseen <= FEW_UNSEEN and tree.scores[best] != WON:
        finalists = _finalists(tree)
        if len({_first_step(tree, node) for node in finalists}) > 1:
            states = [state_at(tree, node)[: tree.size].tobytes() for node in finalists]
            trials = [_trial(rules, state, seed) for state in states]
            best = finalists[trials.index(max(trials))]
        elif finalists:
            best = finalists[0]
    return _first_step(tree, best)


def _first_step(tree: Tree, node: int) -> int:
    step = 0
    while node != ROOT:
        step, node = tree.steps[node], tree.parents[node]
    return step


def _finalists(tree: Tree) -> list[int]:
    goals, scores = tree.goals.tolist(), tree.scores
    best = sorted(goals[: goals.index(ROOT)], key=scores.__getitem__, reverse=True)[:FINALISTS]
    return [node for node in best if scores[node] > scores[best[0]] - HOPELESS]


@functools.lru_cache(maxsize=256)
def _trial(rules: Rules, state: bytes, seed: int) -> float:
    """How well play goes on from a state, summed over each card that it might have turned up."""
    ring = np.random.default_rng(seed).permutation(unseen_cards(rules, state))
    places = np.arange(len(ring))
    shuffles = ring[np.add.outer(places, places) % len(ring)]
    return sum(play_each(rules, state, shuffles, TRIAL_BUDGET, turn_ups=1))


def _rewound(state: bytes) -> bytes:
    """One state for all in a cycle of the stock, so that turning it never changes the plan."""
    is_turned = is_in_cycle(state) and state[HEIGHT + WASTE]
    return _after(state, (talon.draws_left(state) + 1) * ONE_TURN) if is_turned else state


def _after(state: bytes, step: int) -> bytes:
    buffer = bytearray(state)
    play_step(buffer, step)
    return bytes(buffer)


def _gets_further(rules: Rules, state: bytes, seed: int, step: int) -> bool:
    """Whether a step, and then planning afresh after each, soon leads to less `distance` than now.

    Only such a step is taken. So there is no circle: the step from its state of least distance
    would lead to less still, and the planned steps on the way there pass this test too.
    """
    start = distance(state)
    for _ in range(_LONGEST_DETOUR):
        if not step:
            break
        state = _after(state, step)
        if shows_card(state) or distance(state) < start:
            return True
        state = _rewound(state)
        step = _planned_step(rules, state, seed, True)
    return False


def _steps_to_try(rules: Rules, state: bytes, seed: int) -> Iterator[int]:
    yield _planned_step(rules, state, seed, True)
    yield _planned_step(rules, state, seed, False)
    # Plans leave out moves that cannot help to win, though they may take a lost game further.
    yield from outlook(state, stock_seen=stock_is_known(state)).way_on[:1]


def expert_move(view: View, seed: int) -> int:
    """The engine's number for the expert's move, or 0 if it sees no way on."""
    if view.won:
        return 0
    if move := obvious_move(view.state, shortcuts_for(view.rules, view.state), {}):
        return move
    state = _rewound(view.state)
    steps = _steps_to_try(view.rules, state, seed)
    step = next((step for step in steps if _gets_further(view.rules, state, seed, step)), 0)
    if engine.source_of(move_of(step)) != WASTE or engine.target_of(move_of(step)) <= WASTE:
        return move_of(step)
    # The step plays a waste card: turn the stock until that card is on top.
    if state == view.state:
        return engine.stock_move(state) if turns_of(step) else move_of(step)
    wanted = talon.waste_after(state, turns_of(step))
    return move_of(step) if view.state[HEIGHT + WASTE] == wanted else engine.stock_move(view.state)


def compile_search() -> None:
    """Compile the search, or load it from disk."""
    view = Position.deal("courtyard", 1).view()
    plan_once(view.rules, view.state, 1, True)
