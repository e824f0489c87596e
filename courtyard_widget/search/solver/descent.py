"""The kernel of depth-first search, and the order in which it tries steps."""

from typing import NamedTuple

from ... import engine
from ...engine import FACE_DOWN, FOUNDATION, HEIGHT, NO_PILE, RESERVE, WASTE, talon
from ...engine.shortcuts import DEAD_ENDS, DEEP_WASTE, LATE_PLAYS
from ...engine.tactics import cards_to_free
from ..common.kernels import Pointer, copy_bytes, kernel
from ..common.steps import NO_MOVE, THEN_HOME, move_of, turns_of
from ..common.visited import position_key, visit, with_word
from . import steps
from .dead_ends import is_dead_end, take_effort
from .deep_waste import is_too_deep
from .steps import EXHAUSTED, OUT_OF_MEMORY, PAUSED, WON

# What a descent counts. The pending steps below its FLOOR have been given to another.
DEPTH, PENDING, FLOOR, VISITED, NODES, TALLEST, WAS_CUT, COUNTERS = range(8)
# What is kept for each depth: the step taken from it, and where its untried steps begin.
TAKEN, FIRST_STEP, FRAME = range(3)
STEPS_A_DEPTH = 32
TABLE_FULL, STACK_FULL = OUT_OF_MEMORY + 1, OUT_OF_MEMORY + 2
GROUPS = 1 << 16

# How much each kind of step promises. This only orders the steps: no verdict rests on it.
TAKE_BACK, SHUFFLE, DRAW, END_PASS, FROM_WASTE, HOME, UNCOVER = 0, 10, 20, 350, 400, 450, 600
FROM_RESERVE, BONUS, EACH_FACE_DOWN = 700, 100, 5
NOISE = 256
THRIFT = 500
"""While there is a reserve, a scout is slow to send home the cards that could take its cards."""


class Descent(NamedTuple):
    size: int
    """Of one state."""
    shortcuts: int
    quota: int
    seed: int
    counters: Pointer
    tallies: Pointer
    """How many positions of each group a scout has met."""
    memo: Pointer
    scratch: Pointer
    entries: int
    """How many the table has."""
    table: Pointer
    depths: int
    """How many `states` and `frames` have room for."""
    states: Pointer
    frames: Pointer
    pending: Pointer
    """The untried steps of every depth."""


def promise(state: Pointer, step: int) -> int:
    """Higher for a step that is more likely to lead to a win."""
    move = move_of(step)
    source, target = engine.source_of(move), engine.target_of(move)
    home = target == FOUNDATION or step & THEN_HOME != 0
    into_space = engine.is_column(target) and state[HEIGHT + target] == 0
    if move == NO_MOVE:
        return END_PASS
    if engine.turns_stock(move):
        return DRAW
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


def sort_steps(state: Pointer, steps: Pointer, count: int, scores: Pointer, seed: int) -> None:
    """Put the most promising last, where it is taken first. A seed other than 0 adds noise."""
    for i in range(count):
        step, score, place = steps[i], promise(state, steps[i]), i
        if seed:
            score += with_word((seed << 32, 0), step)[0] % NOISE
            sends_home = engine.target_of(step) == FOUNDATION and engine.source_of(step) != RESERVE
            score -= THRIFT * (sends_home and state[HEIGHT + RESERVE] > 0)
        while place and scores[place - 1] >= score:
            steps[place], scores[place] = steps[place - 1], scores[place - 1]
            place -= 1
        steps[place], scores[place] = step, score


def is_over_quota(search: Descent, state: Pointer) -> bool:
    """Count a position into the group of those that have got about as far."""
    group = cards_to_free(state)
    group = (group << 8) | talon.size(state)
    group = (group << 8) | state[engine.CARDS_LEFT]
    leads = 0
    # Hard wins then come of joining just the right columns.
    if state[engine.WRAPS] and not state[engine.TAKE_BACK]:
        for column in engine.columns(state):
            leads |= 1 << state[engine.bottom(state, column)]
    tally = search.tallies[with_word(with_word((0, 0), leads), group)[0] % GROUPS :]
    tally[0] += 1
    search.counters[WAS_CUT] |= tally[0] > search.quota
    return tally[0] > search.quota


def is_dropped(search: Descent, state: Pointer, is_passing: bool) -> bool:
    """A position that is passing has only some of its steps tried, so it is not noted."""
    if not is_passing:
        if not visit(search.table, search.entries, position_key(state, search.shortcuts)):
            return True
        search.counters[VISITED] += 1
        if search.quota and is_over_quota(search, state):
            return True
    if search.shortcuts & DEAD_ENDS:
        return is_dead_end(state, search.memo)
    return search.shortcuts & DEEP_WASTE != 0 and is_too_deep(state)


@kernel
def descend(search: Descent, until: int) -> int:
    """Search on until `until` nodes have been tried in all.

    Each round counts a node or goes back up the stack, so it ends. Before a node is tried, there is
    room for its entry in the table, its state and frame, and MAX_STEPS more pending steps.
    """
    count, size, shortcuts = search.counters, search.size, search.shortcuts
    while count[NODES] < until:
        owed = take_effort(search.memo, until - count[NODES])
        if owed:
            count[NODES] += owed
            continue
        if count[PENDING] == count[FLOOR]:
            return EXHAUSTED
        depth = count[DEPTH]
        frame = search.frames[depth * FRAME :]
        if count[PENDING] <= frame[FIRST_STEP]:
            count[DEPTH] -= 1
            continue
        if 4 * count[VISITED] > 3 * search.entries:
            return TABLE_FULL
        if depth + 2 > search.depths or count[PENDING] > STEPS_A_DEPTH * search.depths:
            return STACK_FULL
        count[NODES] += 1
        count[PENDING] -= 1
        untried = search.pending[count[PENDING] :]
        step = frame[TAKEN] = untried[0]
        parent = search.states[depth * size :]
        state = parent[size:]
        copy_bytes(state, parent, size)
        made = steps.take_step(state, step, shortcuts, search.scratch)
        if not state[engine.CARDS_LEFT]:
            return WON
        sequel = NO_PILE, 0
        if shortcuts & LATE_PLAYS and engine.source_of(step) == WASTE and made == 1:
            sequel = steps.sequel_to(parent, step, state, shortcuts)
        if is_dropped(search, state, sequel[0] != NO_PILE):
            continue
        count[DEPTH] += 1
        for column in engine.columns(state):
            count[TALLEST] = max(count[TALLEST], state[HEIGHT + column])
        found = steps.list_steps(state, shortcuts, untried)
        if sequel[0] != NO_PILE:
            found = steps.keep_sequels(state, sequel, untried, found)
        elif made <= (move_of(step) != NO_MOVE):  # no safe move has followed
            found = steps.keep_in_order(parent, step, state, shortcuts, untried, found)
        sort_steps(state, untried, found, search.scratch, search.seed)
        frame[FRAME + FIRST_STEP] = count[PENDING]
        count[PENDING] += found
    return PAUSED
