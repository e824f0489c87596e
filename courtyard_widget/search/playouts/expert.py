"""The expert's choice of move: the first step of its best plan, checked against circles."""

import functools
from typing import Any

import numpy as np

from ... import engine, tactics
from ...engine import HEIGHT, WASTE
from ...position import View
from ...rules import Rules
from ..compiler import kernel
from ..pointers import copy_bytes, pointer
from .evaluation import weights_for
from .planner import ROOT, make_tree, path_to, plan, tree_memory
from .steps import distance, is_in_cycle, move_of, shows_card, take_step, turns_of

BUDGET = 2000
"""Nodes for each plan."""
_LONGEST_DETOUR = 8


@kernel
def _first_step(memory: Any, state: Any, budget: int, detours: bool) -> int:
    tree = make_tree(memory)
    copy_bytes(tree.states, pointer(state), tree.size)
    node = plan(tree, budget, detours)
    return 0 if node == ROOT else tree.steps[tree.heap[path_to(tree, node) - 1]]


@functools.lru_cache(maxsize=256)
def _planned_step(rules: Rules, state: bytes, seed: int, detours: bool) -> int:
    memory = tree_memory(state, BUDGET, weights_for(rules))
    return _first_step(memory, np.frombuffer(state, np.int8), BUDGET, detours)


def _rewound(state: bytes) -> bytes:
    """One state for all in a cycle of the stock, so that turning it never changes the plan."""
    buffer = bytearray(state)
    while is_in_cycle(buffer) and buffer[HEIGHT + WASTE]:
        engine.turn_stock(buffer)
    return bytes(buffer)


def _after(state: bytes, step: int) -> bytes:
    buffer = bytearray(state)
    take_step(buffer, step)
    return bytes(buffer)


def _gets_further(rules: Rules, state: bytes, seed: int) -> bool:
    """Whether planning afresh after every step soon leads to less `distance` than now.

    Only then is a detour taken. So there is no circle: its state of least distance would have to
    start a detour, and each state along that passes this test too, until the distance is less.
    """
    start = distance(state)
    for _ in range(_LONGEST_DETOUR):
        if not (step := _planned_step(rules, state, seed, True)):
            break
        state = _after(state, step)
        if shows_card(state) or distance(state) < start:
            return True
        state = _rewound(state)
    return False


def expert_move(view: View, seed: int) -> int:
    """The engine's number for the expert's move, or 0 if it sees no way on."""
    state = _rewound(view.state)
    step = _planned_step(view.rules, state, seed, _gets_further(view.rules, state, seed))
    if not step:
        return 0
    if engine.source_of(move_of(step)) != WASTE or engine.target_of(move_of(step)) <= WASTE:
        return move_of(step)
    if state == view.state:
        return engine.stock_move(state) if turns_of(step) else move_of(step)
    wanted = min(turns_of(step) * state[engine.TURN], tactics.talon_size(state))
    return move_of(step) if view.state[HEIGHT + WASTE] == wanted else engine.stock_move(view.state)
