"""Beam search: finds wins where depth-first search drowns or wanders. It proves no loss.

A *layer* is the positions with the same number of cards turned from the stock; with one deck, of
steps that freed a card. The beam keeps the `width` best of a layer, best first, and so never spends
itself on one early mistake.

A hard deal is often lost to what lies at the bottom of the waste, long before the score shows it.
So positions that agree there are *kin*, and no kin may fill more than a quota of a layer.
"""

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ... import engine
from ...engine import CARDS_LEFT, DECKS, HEIGHT, STOCK, TOP, WASTE
from ...engine.shortcuts import DEEP_WASTE, LATE_DRAWS, SAFE_WASTE, sound_shortcuts
from ...engine.tactics import cards_to_free
from ...position import Position
from ..common.compiler import jitable, kernel
from ..common.pointers import Pointer, copy_bytes, pointer
from .depth_first import EXHAUSTED, PAUSED, WON, Ending
from .digging import is_too_deep
from .evaluation import FORECAST, evaluate, family, fitted_weights, write_forecast
from .queue import pop, push
from .steps import MAX_STEPS, NO_MOVE, ONE_TURN, SCRATCH, list_steps, take_step
from .visited import ENTRY, Table, hash_cards, key_and_slack, new_table, record
from .work import work_left

FIRST_WIDTH = 8
ENDGAME = 8
"""The last layer has the whole waste still to play, so it is this many times wider."""
CANDIDATES = 16
"""Room in a queue for each position that the last layer may keep."""
KIN_DEPTHS = (10, 14, 6)
"""How many cards at the bottom of the waste make kin. Each sweep tries another, to fail anew."""
LEAST_QUOTA, KINS = 12, 16

# What a search is set, and what it keeps between calls.
WIDTH, QUOTA, KIN_DEPTH, LAST_LAYER, LAYER, ROOM, NEXT_SLOT, ENTRIES, KEPT, NODES, WAS_CUT = range(
    11
)
# What is kept for each position, to retrace the line.
PARENT, STEP, LENGTH, LINK = range(4)

# A candidate is one integer that sorts by score, then by its parent's slot, then by its step.
ONE_SLOT = ONE_TURN << 8
ONE_POINT = ONE_SLOT << 20
WINNING_SCORE = (1 << 63) // ONE_POINT - 1
MAX_WIDTH = ONE_POINT // ONE_SLOT // (ENDGAME + 3)


@jitable
def begin_layer(count: Pointer, old_queue: Pointer, table: Pointer) -> None:
    count[WAS_CUT] |= old_queue[0] > 0
    old_queue[0] = 0
    count[LAYER] += 1
    is_last = count[LAYER] == count[LAST_LAYER]
    count[ROOM] = count[WIDTH] * (ENDGAME if is_last else 1)
    count[QUOTA] *= ENDGAME if is_last else 1
    # Layers take turns with two banks of slots, as each needs only the one before it.
    count[NEXT_SLOT] = count[WIDTH] * (2 if is_last else count[LAYER] & 1)
    count[ENTRIES] = 1
    while count[ENTRIES] < 2 * count[ROOM]:
        count[ENTRIES] *= 2
    for i in range(count[ENTRIES] * (ENTRY + 1)):
        table[i] = 0


@jitable
def admit(state: Pointer, shortcuts: int, count: Pointer, table: Pointer) -> bool:
    """Count a position into its layer, unless it is there already or its kin have their quota."""
    buried = min(count[KIN_DEPTH], state[HEIGHT + WASTE])
    kin, _ = hash_cards(state + engine.bottom(state, WASTE), buried, 1, 1)
    tally = table + count[ENTRIES] * ENTRY + (kin & count[ENTRIES] - 1)  # they follow the entries
    if buried and tally[0] >= count[QUOTA]:
        count[WAS_CUT] = True
        return False
    a, b = key_and_slack(state, shortcuts)
    is_new = record(table, count[ENTRIES], a, b)
    tally[0] += is_new
    return is_new


@jitable
def is_idle_take_back(state: Pointer, step: int) -> bool:
    """Whether a step takes back a card that nothing at hand could soon be built on."""
    source = engine.source_of(step)
    if not engine.is_foundation(source):
        return False
    at_hand = engine.column_tops(state) | 1 << state[TOP + WASTE] | 1 << state[TOP + STOCK]
    guests = engine.guests(state, 1 << state[TOP + source])
    return (guests | engine.guests(state, guests)) & at_hand == 0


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
    `origins` has each slot's place in the trail.
    """
    count, size, room = pointer(counters), states.shape[1], queues.shape[1]
    trial, steps = pointer(states) + (len(states) - 1) * size, pointer(scratch) + SCRATCH
    forecast = steps + MAX_STEPS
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
        made = take_step(state, step, shortcuts, pointer(scratch))
        if shortcuts & DEEP_WASTE and is_too_deep(state):
            continue
        if not admit(state, shortcuts, count, pointer(table)):
            continue
        if state[DECKS] == 2 and count[ROOM] % count[WIDTH] == 0:  # the first of its layer
            write_forecast(state, forecast)
        link = pointer(trail) + count[KEPT] * LINK
        link[PARENT], link[STEP] = pointer(origins)[parent], step
        link[LENGTH] = made + (pointer(trail)[link[PARENT] * LINK + LENGTH] if count[KEPT] else 0)
        pointer(origins)[slot] = count[KEPT]
        count[KEPT] += 1
        count[NEXT_SLOT] += 1
        count[ROOM] -= 1
        if not state[CARDS_LEFT]:
            return WON
        for i in range(list_steps(state, size, shortcuts, trial, steps)):
            if is_idle_take_back(state, steps[i]):
                continue
            count[NODES] += 1
            copy_bytes(trial, state, size)
            made = take_step(trial, steps[i], shortcuts, pointer(scratch))
            if not trial[CARDS_LEFT]:
                score, turned = WINNING_SCORE, False
            elif state[DECKS] == 2:
                score = evaluate(trial, forecast, pointer(weights))
                turned = trial[HEIGHT + STOCK] != state[HEIGHT + STOCK]
            else:
                score = -work_left(trial) - link[LENGTH] - made
                to_free = cards_to_free(state)
                turned = not to_free or cards_to_free(trial) < to_free
                turned &= count[LAYER] < count[LAST_LAYER]
            candidate = score * ONE_POINT + slot * ONE_SLOT + steps[i]
            push(next_layer if turned else this_layer, room, candidate)
    return PAUSED


class Beam:
    """One sweep at one width, which can be resumed."""

    def __init__(
        self, position: Position, weights: NDArray[np.int16], width: int, kin_depth: int = 0
    ) -> None:
        self.start = start = np.frombuffer(position.state, np.int8)
        # A beam turns cards a layer at a time, and may take a risk, as it proves nothing.
        self.shortcuts = sound_shortcuts(position.rules, position.base)
        if position.rules.decks == 2:
            self.shortcuts = self.shortcuts & ~LATE_DRAWS | SAFE_WASTE
        self._weights = weights
        layers, slots = last_layer(position), (2 + ENDGAME) * width + 2
        self._counters = np.zeros(WAS_CUT + 1, np.int64)
        self._counters[:ROOM] = width, max(width // KINS, LEAST_QUOTA), kin_depth, layers, -1
        self._states = np.empty((slots, len(start)), np.int8)
        self._origins = np.empty(slots, np.int32)
        self._trail = np.empty(((layers + ENDGAME) * width, LINK), np.int32)
        self._queues = np.empty((2, CANDIDATES * ENDGAME * width), np.int64)
        self._scratch = np.empty(SCRATCH + MAX_STEPS + FORECAST, np.int32)
        self._table = new_table(6 * ENDGAME * width)
        root = slots - 2
        self._states[root], self._origins[root] = start, -1
        self._queues[:, 0] = 1, 0
        self._queues[0, 1] = root * ONE_SLOT + NO_MOVE

    @staticmethod
    def bytes_per_width(position: Position) -> int:
        slots = (2 + ENDGAME) * (len(position.state) + 4)
        trail = (last_layer(position) + ENDGAME) * LINK * 4
        return slots + trail + ENDGAME * (2 * CANDIDATES + 6 * ENTRY) * 8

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
        if len(left := self._states[endgame, CARDS_LEFT]):
            place = self._origins[endgame][left.argmin()]
        while place >= 0:
            place, step, _ = self._trail[place].tolist()
            steps.append(step)
        return np.array(steps[::-1], np.int32)

    def run(self, nodes: int) -> Ending:
        arrays = self._states, self._origins, self._trail, self._queues, self._table, self._scratch
        until = self.nodes + nodes
        return Ending(sweep(self._counters, *arrays, self._weights, self.shortcuts, until))


def beams(position: Position, memory: int) -> Iterator[Beam]:
    """Ever wider beams, for as long as they fit in memory and a wider one would try more."""
    weights = fitted_weights(family(position.rules))
    widest = min(memory // Beam.bytes_per_width(position), MAX_WIDTH)
    width, was_cut, kin_depths = FIRST_WIDTH, True, itertools.cycle(KIN_DEPTHS)
    while width <= widest and was_cut:
        beam = Beam(position, weights, width, next(kin_depths))
        yield beam
        width, was_cut = width * 2, beam.was_cut
        del beam  # before the next takes its memory


def last_layer(position: Position) -> int:
    """How often the stock can change in a line that takes at most three more passes."""
    if position.rules.decks == 1:
        return cards_to_free(position.state)
    stock, waste = position.state[HEIGHT + STOCK], position.state[HEIGHT + WASTE]
    return stock + min(position.state[engine.REDEALS], 3) * (stock + waste + 1)
