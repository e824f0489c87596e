"""Exhaustive depth-first search: the only source of "unwinnable"."""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import engine
from ...engine import COLUMN, FACE_DOWN, FOUNDATION, HEIGHT, RESERVE, WASTE
from ...engine.shortcuts import DEAD_ENDS, DEEP_WASTE
from ..common.compiler import jitable, kernel
from ..common.pointers import Pointer, copy_bytes, pointer
from .dead_ends import is_dead_end
from .digging import is_too_deep
from .steps import MAX_STEPS, NO_MOVE, ONE_TURN, SCRATCH, THEN_HOME, list_steps, take_step
from .visited import ENTRY, Table, copy_entries, key_and_slack, new_table, record

# What a search keeps between calls.
DEPTH, PENDING, ENTRIES, NODES, TALLEST = range(5)
# What a call ends with.
PAUSED, WON, EXHAUSTED, TABLE_FULL, STACK_FULL = range(5)
# What is kept for each depth: the step taken from it, and where its untried steps begin.
TAKEN, FIRST_STEP, FRAME = range(3)

_COPY_SLICE = 1 << 18  # words copied to a larger table between chances for Ctrl-C


@jitable
def promise(state: Pointer, step: int) -> int:
    """Higher for a step that is more likely to lead to a win. Only the order matters."""
    move = step & THEN_HOME - 1
    source, target = engine.source_of(move), engine.target_of(move)
    home = target == FOUNDATION or step & THEN_HOME != 0
    into_space = target >= COLUMN and state[HEIGHT + target] == 0
    if target < FOUNDATION:
        return 20 if move else 350  # a draw, or the rest of this pass
    if engine.is_foundation(source):
        return 0
    if source == WASTE:
        return 400 + 100 * home - 100 * into_space - step // ONE_TURN
    if source == RESERVE:
        return 700 + 100 * home
    left = state[HEIGHT + source] - engine.count_of(move)
    if left == state[FACE_DOWN + source]:
        return 600 + 100 * home + 5 * left
    return 450 if home else 10  # nothing new is uncovered


@jitable
def sort_steps(state: Pointer, steps: Pointer, count: int, scores: Pointer) -> None:
    """Put the most promising last, where it is taken first."""
    for i in range(count):
        step, score, place = steps[i], promise(state, steps[i]), i
        while place and scores[place - 1] >= score:
            steps[place], scores[place] = steps[place - 1], scores[place - 1]
            place -= 1
        steps[place], scores[place] = step, score


@kernel
def descend(
    counters: NDArray[np.int64],
    states: NDArray[np.int8],
    frames: NDArray[np.int32],
    pending: NDArray[np.int32],
    table: Table,
    scratch: NDArray[np.int32],
    shortcuts: int,
    until: int,
) -> int:
    """Search on until `until` nodes have been tried in all."""
    count, size, entries = pointer(counters), states.shape[1], len(table) // ENTRY
    while count[NODES] < until:
        depth, frame = count[DEPTH], pointer(frames) + count[DEPTH] * FRAME
        if count[PENDING] == frame[FIRST_STEP]:
            if not depth:
                return EXHAUSTED
            count[DEPTH] -= 1
            continue
        if 4 * count[ENTRIES] > 3 * entries:
            return TABLE_FULL
        if depth + 3 > len(states) or count[PENDING] + MAX_STEPS > len(pending):
            return STACK_FULL
        count[NODES] += 1
        count[PENDING] -= 1
        steps = pointer(pending) + count[PENDING]
        frame[TAKEN] = steps[0]
        state = pointer(states) + (depth + 1) * size
        copy_bytes(state, state + -size, size)
        take_step(state, steps[0], shortcuts, pointer(scratch))
        if not state[engine.CARDS_LEFT]:
            return WON
        a, b = key_and_slack(state, shortcuts)
        if record(pointer(table), entries, a, b):
            count[ENTRIES] += 1
            if shortcuts & DEAD_ENDS and is_dead_end(state):
                continue
            if shortcuts & DEEP_WASTE and is_too_deep(state):
                continue
            count[DEPTH] += 1
            for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
                count[TALLEST] = max(count[TALLEST], state[HEIGHT + column])
            found = list_steps(state, size, shortcuts, state + size, steps)
            sort_steps(state, steps, found, pointer(scratch))
            frame[FRAME + FIRST_STEP] = count[PENDING]
            count[PENDING] += found
    return PAUSED


class Ending(IntEnum):
    PAUSED = 0
    WON = 1
    EXHAUSTED = 2
    OUT_OF_MEMORY = 3


class DepthFirst:
    """A search that can be resumed. It starts small, as most are, and grows within `memory`."""

    def __init__(self, start: NDArray[np.int8], shortcuts: int, memory: int) -> None:
        self.start, self.shortcuts = start, shortcuts
        self._memory = memory
        self._counters = np.zeros(TALLEST + 1, np.int64)
        self._states = np.empty((64, len(start)), np.int8)
        self._frames = np.zeros((64, FRAME), np.int32)
        self._pending = np.empty(2 * MAX_STEPS, np.int32)
        self._table = new_table(1 << 9)
        self._scratch = np.empty(max(SCRATCH, MAX_STEPS), np.int32)
        self._states[0] = start
        self._pending[0] = NO_MOVE
        self._counters[PENDING] = 1

    @property
    def nodes(self) -> int:
        return int(self._counters[NODES])

    @property
    def tallest_column(self) -> int:
        return int(self._counters[TALLEST])

    def best_steps(self) -> NDArray[np.int32]:
        """Once it has won, the winning line."""
        return self._frames[: self._counters[DEPTH] + 1, TAKEN].copy()

    def run(self, nodes: int) -> Ending:
        until = self.nodes + nodes
        while True:
            arrays = self._states, self._frames, self._pending, self._table, self._scratch
            ending = descend(self._counters, *arrays, self.shortcuts, until)
            if ending < TABLE_FULL:
                return Ending(ending)
            spare = self._memory - sum(array.nbytes for array in arrays)
            if not (self._grow_table if ending == TABLE_FULL else self._grow_stack)(spare):
                return Ending.OUT_OF_MEMORY

    def _grow_table(self, spare: int) -> bool:
        old = self._table
        factor = next((factor for factor in (4, 2) if factor * old.nbytes <= spare), 0)
        if factor:
            self._table = new_table(factor * len(old) // ENTRY)
            for start in range(0, len(old), _COPY_SLICE):
                copy_entries(old[start : start + _COPY_SLICE], self._table)
        return bool(factor)

    def _grow_stack(self, spare: int) -> bool:
        if 2 * (self._states.nbytes + self._frames.nbytes + self._pending.nbytes) > spare:
            return False
        if self._counters[DEPTH] + 3 > len(self._states):
            self._states, self._frames = _doubled(self._states), _doubled(self._frames)
        else:
            self._pending = _doubled(self._pending)
        return True


def _doubled(array: NDArray[Any]) -> NDArray[Any]:
    larger = np.empty((2 * len(array), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
