"""Exhaustive depth-first search: the only source of "unwinnable"."""

from typing import NamedTuple

from ... import engine
from ...engine import COLUMN, FACE_DOWN, FOUNDATION, HEIGHT, RESERVE, WASTE
from ..common.kernels import BYTE, INT32, INT64, Pointer, allocate, copy_bytes, kernel, zeros
from ..common.steps import MAX_STEPS, NO_MOVE, THEN_HOME, move_of, turns_of
from ..common.visited import ENTRY, copy_entries, position_key, visit
from .losses import is_lost
from .steps import EXHAUSTED, OUT_OF_MEMORY, PAUSED, SCRATCH, WON, list_steps, take_step

# What a search counts.
DEPTH, PENDING, VISITED, NODES, TALLEST, COUNTERS = range(6)
# What is kept for each depth: the step taken from it, and where its untried steps begin.
TAKEN, FIRST_STEP, FRAME = range(3)
STEPS_A_DEPTH = 32
TABLE_FULL, STACK_FULL = OUT_OF_MEMORY + 1, OUT_OF_MEMORY + 2
# How much each kind of step promises. Only the order matters.
TAKE_BACK, SHUFFLE, DRAW, END_PASS, FROM_WASTE, HOME, UNCOVER = 0, 10, 20, 350, 400, 450, 600
FROM_RESERVE, BONUS, EACH_FACE_DOWN = 700, 100, 5

_COPY_SLICE = 1 << 18  # words copied to a larger table between chances for Ctrl-C


class Descent(NamedTuple):
    size: int
    """Of one state."""
    shortcuts: int
    counters: Pointer
    scratch: Pointer
    entries: int
    table: Pointer
    depths: int
    states: Pointer
    frames: Pointer
    pending: Pointer
    """The untried steps of every depth."""


def promise(state: Pointer, step: int) -> int:
    """Higher for a step that is more likely to lead to a win."""
    move = move_of(step)
    source, target = engine.source_of(move), engine.target_of(move)
    home = target == FOUNDATION or step & THEN_HOME != 0
    into_space = target >= COLUMN and state[HEIGHT + target] == 0
    if target < FOUNDATION:
        return DRAW if move else END_PASS
    if engine.is_foundation(source):
        return TAKE_BACK
    if source == WASTE:
        return FROM_WASTE + BONUS * home - BONUS * into_space - turns_of(step)
    if source == RESERVE:
        return FROM_RESERVE + BONUS * home
    left = state[HEIGHT + source] - engine.count_of(move)
    if left == state[FACE_DOWN + source]:
        return UNCOVER + BONUS * home + EACH_FACE_DOWN * left
    return HOME if home else SHUFFLE


def sort_steps(state: Pointer, steps: Pointer, count: int, scores: Pointer) -> None:
    """Put the most promising last, where it is taken first."""
    for i in range(count):
        step, score, place = steps[i], promise(state, steps[i]), i
        while place and scores[place - 1] >= score:
            steps[place], scores[place] = steps[place - 1], scores[place - 1]
            place -= 1
        steps[place], scores[place] = step, score


@kernel
def descend(search: Descent, until: int) -> int:
    """Search on until `until` nodes have been tried in all."""
    count, size, shortcuts = search.counters, search.size, search.shortcuts
    while count[NODES] < until:
        depth = count[DEPTH]
        frame = search.frames[depth * FRAME :]
        if count[PENDING] == frame[FIRST_STEP]:
            if not depth:
                return EXHAUSTED
            count[DEPTH] -= 1
            continue
        if 4 * count[VISITED] > 3 * search.entries:
            return TABLE_FULL
        if depth + 2 > search.depths or count[PENDING] > STEPS_A_DEPTH * search.depths:
            return STACK_FULL
        count[NODES] += 1
        count[PENDING] -= 1
        steps, state = search.pending[count[PENDING] :], search.states[(depth + 1) * size :]
        frame[TAKEN] = steps[0]
        copy_bytes(state, search.states[depth * size :], size)
        take_step(state, steps[0], shortcuts, search.scratch)
        if not state[engine.CARDS_LEFT]:
            return WON
        if visit(search.table, search.entries, position_key(state, shortcuts)):
            count[VISITED] += 1
            if is_lost(state, shortcuts):
                continue
            count[DEPTH] += 1
            for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
                count[TALLEST] = max(count[TALLEST], state[HEIGHT + column])
            found = list_steps(state, shortcuts, steps)
            sort_steps(state, steps, found, search.scratch)
            frame[FRAME + FIRST_STEP] = count[PENDING]
            count[PENDING] += found
    return PAUSED


class DepthFirst:
    """A search that can be resumed. It starts small, as most are, and grows within `memory`."""

    def __init__(self, start: bytes, shortcuts: int, memory: int) -> None:
        self.shortcuts, self._memory = shortcuts, memory
        self.counters = count = zeros(COUNTERS, INT64)
        scratch, entries = allocate(max(SCRATCH, MAX_STEPS), INT32), 1 << 9
        table, stack = zeros(entries * ENTRY, INT64), _stack(64, len(start))
        self._search = Descent(len(start), shortcuts, count, scratch, entries, table, *stack)
        self._search.states[: len(start)] = start
        self._search.pending[0], count[PENDING] = NO_MOVE, 1  # which makes the safe moves

    @property
    def nodes(self) -> int:
        return self.counters[NODES]

    def best_steps(self) -> list[int]:
        """Once it has won, the winning line."""
        return self._search.frames[TAKEN : (self.counters[DEPTH] + 1) * FRAME : FRAME].tolist()

    def run(self, nodes: int) -> int:
        until = self.nodes + nodes
        while (ending := descend(self._search, until)) in (TABLE_FULL, STACK_FULL):
            used = sum(part.nbytes for part in self._search if isinstance(part, memoryview))
            grow = self._grow_table if ending == TABLE_FULL else self._grow_stack
            if not grow(self._search, self._memory - used):
                return OUT_OF_MEMORY
        return ending

    def _grow_table(self, old: Descent, spare: int) -> bool:
        if 2 * old.table.nbytes > spare:
            return False
        entries = old.entries * (4 if 4 * old.table.nbytes <= spare else 2)
        self._search = old._replace(entries=entries, table=zeros(entries * ENTRY, INT64))
        for start in range(0, len(old.table), _COPY_SLICE):
            part = old.table[start : start + _COPY_SLICE]
            copy_entries(part, len(part), self._search.table, entries)
        return True

    def _grow_stack(self, old: Descent, spare: int) -> bool:
        parts = old.states, old.frames, old.pending
        if 2 * sum(part.nbytes for part in parts) > spare:
            return False
        stack = _stack(2 * old.depths, old.size)
        for part, larger in zip(parts, stack[1:], strict=True):
            larger[: len(part)] = part
        self._search = Descent._make(old[: -len(stack)] + stack)
        return True


def _stack(depths: int, size: int) -> tuple[int, Pointer, Pointer, Pointer]:
    pending = allocate(STEPS_A_DEPTH * depths + MAX_STEPS, INT32)
    return depths, allocate(depths * size, BYTE), zeros(depths * FRAME, INT32), pending
