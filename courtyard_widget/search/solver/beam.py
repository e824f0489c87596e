"""Beam search: finds wins in two-deck games, where depth-first search drowns. It proves no loss.

A *layer* is the positions with the same number of cards turned from the stock. The beam takes the
`width` best of a layer, best first, and so never spends itself on one early mistake.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ... import engine
from ...engine import HEIGHT, STOCK
from ...position import Position
from ...shortcuts import LATE_DRAWS, SAFE_WASTE, sound_shortcuts
from ..compiler import jitable, kernel
from ..pointers import Pointer, copy_bytes, pointer
from .depth_first import EXHAUSTED, PAUSED, WON, Ending
from .evaluation import evaluate, family, fitted_weights
from .steps import MAX_STEPS, NO_MOVE, ONE_TURN, SCRATCH, list_steps, take_step
from .visited import ENTRY, Table, key_and_slack, new_table, record

FIRST_WIDTH, WIDENING = 8, 3
ENDGAME = 8
"""The last layer has the whole waste still to play, so it is this many times wider."""
CANDIDATES = 16
"""Room in a layer's queue for each position that it may keep."""

# What a search keeps between calls.
WIDTH, LAST_LAYER, LAYER, ROOM, NEXT_SLOT, ENTRIES, KEPT, NODES, WAS_CUT = range(9)
# What is kept for each position, to retrace the line.
PARENT, STEP, LINK = range(3)

# A candidate is one integer that sorts by score, then by its parent's slot, then by its step.
ONE_SLOT = ONE_TURN
ONE_POINT = ONE_SLOT << 22
WINNING_SCORE = 1 << 22
MAX_WIDTH = ONE_POINT // ONE_SLOT // (ENDGAME + 3)


@jitable
def push(queue: Pointer, room: int, candidate: int) -> None:
    """A queue is a binary heap from item 1, with its length in item 0. A full one loses a leaf."""
    place = queue[0] = min(queue[0] + 1, room - 1)
    while place > 1 and queue[place >> 1] < candidate:
        queue[place] = queue[place >> 1]
        place >>= 1
    queue[place] = candidate


@jitable
def pop(queue: Pointer) -> int:
    best, last, length = queue[1], queue[queue[0]], queue[0] - 1
    place, child = 1, 2
    while child <= length:
        child += child < length and queue[child + 1] > queue[child]
        if queue[child] <= last:
            break
        queue[place] = queue[child]
        place, child = child, 2 * child
    queue[place], queue[0] = last, length
    return best


@jitable
def begin_layer(count: Pointer, old_queue: Pointer, table: Pointer) -> None:
    count[WAS_CUT] |= old_queue[0] > 0
    old_queue[0] = 0
    count[LAYER] += 1
    is_last = count[LAYER] == count[LAST_LAYER]
    count[ROOM] = count[WIDTH] * (ENDGAME if is_last else 1)
    # Layers take turns with two banks of slots, as each needs only the one before it.
    count[NEXT_SLOT] = count[WIDTH] * (2 if is_last else count[LAYER] & 1)
    count[ENTRIES] = 1
    while count[ENTRIES] < 2 * count[ROOM]:
        count[ENTRIES] *= 2
    for i in range(count[ENTRIES]):
        table[i * ENTRY] = 0


@kernel
def sweep(
    counters: NDArray[np.int64],
    states: NDArray[np.int8],
    origins: NDArray[np.int32],
    trail: NDArray[np.int32],
    queues: NDArray[np.int64],
    table: Table,
    scratch: NDArray[np.int32],
    weights: NDArray[np.int16],
    shortcuts: int,
    until: int,
) -> int:
    """Search on until `until` nodes have been tried in all.

    Only a position that is kept has a slot in `states`; the last slot is for trying steps.
    `origins` has its place in the trail.
    """
    count, size, room = pointer(counters), states.shape[1], queues.shape[1]
    trial, steps = pointer(states) + (len(states) - 1) * size, pointer(scratch) + SCRATCH
    while count[NODES] < until:
        this_layer = pointer(queues) + (count[LAYER] & 1) * room
        next_layer = pointer(queues) + (~count[LAYER] & 1) * room
        if not (this_layer[0] and count[ROOM]):
            if count[LAYER] == count[LAST_LAYER]:
                return EXHAUSTED
            begin_layer(count, this_layer, pointer(table))
            continue
        count[NODES] += 1
        candidate = pop(this_layer)
        parent, step = (candidate & ONE_POINT - 1) // ONE_SLOT, candidate & ONE_SLOT - 1
        slot = count[NEXT_SLOT]
        state = pointer(states) + slot * size
        copy_bytes(state, pointer(states) + parent * size, size)
        take_step(state, step, shortcuts, pointer(scratch))
        a, b = key_and_slack(state, shortcuts)
        if not record(pointer(table), count[ENTRIES], a, b):
            continue
        link = pointer(trail) + count[KEPT] * LINK
        link[PARENT], link[STEP] = pointer(origins)[parent], step
        pointer(origins)[slot] = count[KEPT]
        count[KEPT] += 1
        count[NEXT_SLOT] += 1
        count[ROOM] -= 1
        if not state[engine.CARDS_LEFT]:
            return WON
        for i in range(list_steps(state, size, shortcuts, trial, steps)):
            count[NODES] += 1
            copy_bytes(trial, state, size)
            take_step(trial, steps[i], shortcuts, pointer(scratch))
            score = evaluate(trial, pointer(weights)) if trial[engine.CARDS_LEFT] else WINNING_SCORE
            turned = trial[HEIGHT + STOCK] != state[HEIGHT + STOCK] and trial[engine.CARDS_LEFT] > 0
            candidate = score * ONE_POINT + slot * ONE_SLOT + steps[i]
            push(next_layer if turned else this_layer, room, candidate)
    return PAUSED


class Beam:
    """One sweep at one width, which can be resumed."""

    def __init__(
        self, start: NDArray[np.int8], shortcuts: int, weights: NDArray[np.int16], width: int
    ) -> None:
        self.start, self.shortcuts = start, shortcuts
        self._weights = weights
        slots = (2 + ENDGAME) * width + 2
        self._counters = np.zeros(WAS_CUT + 1, np.int64)
        self._counters[:ROOM] = width, last_layer(start), -1
        self._states = np.empty((slots, len(start)), np.int8)
        self._origins = np.empty(slots, np.int32)
        self._trail = np.empty(((last_layer(start) + ENDGAME) * width, LINK), np.int32)
        self._queues = np.empty((2, CANDIDATES * ENDGAME * width), np.int64)
        self._scratch = np.empty(SCRATCH + MAX_STEPS, np.int32)
        self._table = new_table(4 * ENDGAME * width)
        root = slots - 2
        self._states[root], self._origins[root] = start, -1
        self._queues[:, 0] = 1, 0
        self._queues[0, 1] = root * ONE_SLOT + NO_MOVE

    @staticmethod
    def bytes_per_width(start: NDArray[np.int8]) -> int:
        slots = (2 + ENDGAME) * (len(start) + 4)
        trail = (last_layer(start) + ENDGAME) * LINK * 4
        return slots + trail + ENDGAME * (2 * CANDIDATES + 4 * ENTRY) * 8

    @property
    def nodes(self) -> int:
        return int(self._counters[NODES])

    @property
    def was_cut(self) -> bool:
        """Whether a wider beam would have tried more."""
        return bool(self._counters[WAS_CUT] or not self._counters[ROOM])

    def best_steps(self) -> NDArray[np.int32]:
        """Once it has ended, the line that left the fewest cards: the win, if it found one."""
        steps, place = [], self._counters[KEPT] - 1
        endgame = slice(2 * self._counters[WIDTH], self._counters[NEXT_SLOT])
        if len(left := self._states[endgame, engine.CARDS_LEFT]):
            place = self._origins[endgame][left.argmin()]
        while place >= 0:
            place, step = self._trail[place].tolist()
            steps.append(step)
        return np.array(steps[::-1], np.int32)

    def run(self, nodes: int) -> Ending:
        arrays = self._states, self._origins, self._trail, self._queues, self._table, self._scratch
        until = self.nodes + nodes
        return Ending(sweep(self._counters, *arrays, self._weights, self.shortcuts, until))


def beam_shortcuts(position: Position) -> int:
    """A beam turns cards one layer at a time, and may take a risk, as it proves nothing."""
    return sound_shortcuts(position.rules, position.base) & ~LATE_DRAWS | SAFE_WASTE


def beams(position: Position, memory: int) -> Iterator[Beam]:
    """Ever wider beams, for as long as they fit in memory and a wider one would try more."""
    start = np.frombuffer(position.state, np.int8)
    weights = fitted_weights(family(position.rules))
    widest = min(memory // Beam.bytes_per_width(start), MAX_WIDTH)
    width, was_cut = FIRST_WIDTH, True
    while width <= widest and was_cut:
        beam = Beam(start, beam_shortcuts(position), weights, width)
        yield beam
        width, was_cut = width * WIDENING, beam.was_cut
        del beam  # before the next takes its memory


def last_layer(start: NDArray[np.int8]) -> int:
    """How often the stock can change in a line that takes at most three more passes."""
    stock, waste = int(start[HEIGHT + STOCK]), int(start[HEIGHT + engine.WASTE])
    return stock + min(int(start[engine.REDEALS]), 3) * (stock + waste + 1)
