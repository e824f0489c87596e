"""Beam search: finds wins with two decks, and short wins with one. It proves no loss.

A *layer* is the positions with the same number of cards turned from the stock; with one deck, of
steps that freed a card. The beam keeps the `width` best of a layer, best first, and so never spends
itself on one early mistake.

A hard deal is often lost to what lies at the bottom of the waste, long before the score shows it.
So positions that agree there are a *group*, and no group may fill more than a quota of a layer.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from ... import engine
from ...engine import CARDS_LEFT, DECKS, HEIGHT, STOCK, TOP, WASTE
from ...engine.shortcuts import DEAD_ENDS, DEEP_WASTE, LATE_DRAWS, SAFE_WASTE, sound_shortcuts
from ...engine.tactics import cards_to_free
from ...position import Position
from ..common import heap
from ..common.kernels import BYTE, INT32, INT64, Pointer, allocate, copy_bytes, kernel, zeros
from ..common.steps import MAX_STEPS, NO_MOVE, STEP_LIMIT, turns_of
from ..common.visited import ENTRY, cleared, position_key, visit, with_cards
from .dead_ends import MEMO, is_dead_end
from .deep_waste import is_too_deep
from .scoring import FORECAST, fitted_weights, moves_left, nearest_game, score_of, write_forecast
from .steps import EXHAUSTED, PAUSED, SCRATCH, WON, list_steps, take_step

FIRST_WIDTH = 8
WIDE = 500
"""A one-deck beam this wide follows some that failed, so cares more to win than to be quick."""
ENDGAME = 8
"""The last layer has the whole waste still to play, so it is this many times wider."""
CANDIDATES = 16 * ENDGAME
"""Room in a heap, for each unit of width."""
TABLE_WORDS = 4 * (ENTRY + 1) * ENDGAME
GROUP_DEPTHS = (10, 14, 6)
"""How many cards at the bottom of the waste make a group. Sweeps vary it, to fail anew."""
LEAST_QUOTA, GROUPS = 12, 16

# What a search counts.
LAYER, ROOM, QUOTA, NEXT_SLOT, ENTRIES, KEPT, NODES, WAS_CUT, COUNTERS = range(9)
# What is kept for each position, to retrace the line.
PARENT, STEP, MOVES_MADE, LINK = range(4)
NO_PARENT = -1

# A candidate is one integer that sorts by score, then by its parent's slot, then by its step.
ONE_SLOT = STEP_LIMIT
ONE_POINT = ONE_SLOT << 20
WINNING_SCORE = (1 << 63) // ONE_POINT - 1
MAX_WIDTH = ONE_POINT // ONE_SLOT // (ENDGAME + 3)


class Sweep(NamedTuple):
    size: int
    """Of one state."""
    shortcuts: int
    width: int
    group_depth: int
    last_layer: int
    weights: Pointer
    memo: Pointer
    counters: Pointer
    states: Pointer
    """A slot for each position that is kept. Layers take turns with two banks of them."""
    origins: Pointer
    """Each slot's place in the trail."""
    trail: Pointer
    heaps: Pointer
    table: Pointer
    trial: Pointer
    scratch: Pointer


def candidates(search: Sweep, layer: int) -> Pointer:
    return search.heaps[(layer % 2) * CANDIDATES * search.width :]


def begin_layer(search: Sweep) -> None:
    count, width = search.counters, search.width
    left_over = candidates(search, count[LAYER])
    count[WAS_CUT] |= left_over[heap.LENGTH] > 0
    left_over[heap.LENGTH] = 0
    count[LAYER] += 1
    is_last = count[LAYER] == search.last_layer
    count[ROOM] = width * (ENDGAME if is_last else 1)
    count[QUOTA] = max(width // GROUPS, LEAST_QUOTA) * (ENDGAME if is_last else 1)
    count[NEXT_SLOT] = width * (2 if is_last else count[LAYER] % 2)
    entries = count[ENTRIES] = cleared(search.table, count[ROOM])
    for tally in range(entries * ENTRY, entries * (ENTRY + 1)):  # one for each group, or a few
        search.table[tally] = 0


def admit(search: Sweep, state: Pointer) -> bool:
    """Count a position into its layer, unless it is there already or its group has its quota."""
    count, buried = search.counters, min(search.group_depth, state[HEIGHT + WASTE])
    group = with_cards((1, 1), state[engine.bottom(state, WASTE) :], buried)[0]
    tally = count[ENTRIES] * ENTRY + (group & (count[ENTRIES] - 1))
    if buried and search.table[tally] >= count[QUOTA]:
        count[WAS_CUT] = True
        return False
    is_new = visit(
        search.table, count[ENTRIES], position_key(state, search.shortcuts & ~LATE_DRAWS)
    )
    search.table[tally] += is_new
    return is_new


def is_idle_take_back(state: Pointer, step: int) -> bool:
    """Whether a step takes back a card that nothing at hand could soon be built on."""
    source = engine.source_of(step)
    if not engine.is_foundation(source):
        return False
    at_hand = engine.column_tops(state) | (1 << state[TOP + WASTE]) | (1 << state[TOP + STOCK])
    guests = engine.guests(state, 1 << state[TOP + source])
    return (guests | engine.guests(state, guests)) & at_hand == 0


def offer_steps(search: Sweep, slot: int, moves_made: int) -> None:
    """Score each step from a kept position, and make it a candidate for its layer."""
    state, trial, count = search.states[slot * search.size :], search.trial, search.counters
    forecast, steps = search.scratch[SCRATCH:], search.scratch[SCRATCH + FORECAST :]
    if state[DECKS] == 2 and (count[ROOM] + 1) % search.width == 0:  # the first of its layer
        write_forecast(state, forecast)
    for i in range(list_steps(state, search.shortcuts, steps)):
        if is_idle_take_back(state, steps[i]):
            continue
        count[NODES] += 1
        copy_bytes(trial, state, search.size)
        made = turns_of(steps[i]) + take_step(trial, steps[i], search.shortcuts, search.scratch)
        if not trial[CARDS_LEFT]:
            score, moves_on = WINNING_SCORE, False
        elif state[DECKS] == 2:
            score = score_of(trial, forecast, search.weights)
            moves_on = trial[HEIGHT + STOCK] != state[HEIGHT + STOCK]
        else:
            score = -moves_left(trial) - (10 if search.width < WIDE else 1) * (moves_made + made)
            frees = cards_to_free(trial) < max(cards_to_free(state), 1)
            moves_on = frees and count[LAYER] < search.last_layer
        candidate = score * ONE_POINT + slot * ONE_SLOT + steps[i]
        heap.push(candidates(search, count[LAYER] + moves_on), CANDIDATES * search.width, candidate)


@kernel
def sweep(search: Sweep, until: int) -> int:
    """Search on until `until` nodes have been tried in all."""
    count, size = search.counters, search.size
    while count[NODES] < until:
        waiting = candidates(search, count[LAYER])
        if not (waiting[heap.LENGTH] and count[ROOM]):
            if count[LAYER] == search.last_layer:
                return EXHAUSTED
            begin_layer(search)
            continue
        count[NODES] += 1
        parent, step = divmod(heap.pop(waiting) % ONE_POINT, ONE_SLOT)
        slot, origin = count[NEXT_SLOT], search.origins[parent]
        state = search.states[slot * size :]
        copy_bytes(state, search.states[parent * size :], size)
        made = turns_of(step) + take_step(state, step, search.shortcuts, search.scratch)
        if (search.shortcuts & DEEP_WASTE and is_too_deep(state)) or not admit(search, state):
            continue
        if search.shortcuts & DEAD_ENDS and is_dead_end(state, search.memo):
            continue
        made += 0 if origin == NO_PARENT else search.trail[origin * LINK + MOVES_MADE]
        link = search.trail[count[KEPT] * LINK :]
        link[PARENT], link[STEP], link[MOVES_MADE] = origin, step, made
        search.origins[slot] = count[KEPT]
        count[KEPT] += 1
        count[NEXT_SLOT] += 1
        count[ROOM] -= 1
        if not state[CARDS_LEFT]:
            return WON
        offer_steps(search, slot, made)
    return PAUSED


class Beam:
    """One sweep at one width, which can be resumed."""

    def __init__(
        self, position: Position, weights: Pointer, width: int, shortcuts: int, group_depth: int = 0
    ) -> None:
        start, layers, root = position.state, last_layer(position), (2 + ENDGAME) * width
        self.start, self.shortcuts, self.counters = start, shortcuts, zeros(COUNTERS, INT64)
        self._search = search = Sweep(
            *(len(start), shortcuts, width, group_depth, layers, weights),
            memo=zeros(MEMO if shortcuts & DEAD_ENDS else 1, INT64),
            counters=self.counters,
            states=allocate((root + 1) * len(start), BYTE),
            origins=allocate(root + 1, INT32),
            trail=allocate((layers + ENDGAME) * width * LINK, INT32),
            heaps=allocate(2 * CANDIDATES * width, INT64),
            table=allocate(TABLE_WORDS * width, INT64),
            trial=allocate(len(start), BYTE),
            scratch=allocate(SCRATCH + FORECAST + MAX_STEPS, INT32),
        )
        search.states[root * len(start) :], search.origins[root] = start, NO_PARENT
        self.counters[LAYER] = -1
        candidates(search, 0)[heap.LENGTH] = candidates(search, 1)[heap.LENGTH] = 0
        heap.push(candidates(search, 0), CANDIDATES, root * ONE_SLOT + NO_MOVE)

    @property
    def nodes(self) -> int:
        return self.counters[NODES]

    def best_steps(self) -> list[int]:
        """Once it has ended, the line that left the fewest cards: the win, if it found one."""
        search, steps, place = self._search, [], self.counters[KEPT] - 1
        if endgame := range(2 * search.width, self.counters[NEXT_SLOT]):
            left = search.states[CARDS_LEFT :: search.size]
            place = search.origins[min(endgame, key=left.__getitem__)]
        while place != NO_PARENT:
            steps.append(search.trail[place * LINK + STEP])
            place = search.trail[place * LINK + PARENT]
        return steps[::-1]

    def run(self, nodes: int) -> int:
        return sweep(self._search, self.nodes + nodes)


def beam_shortcuts(position: Position) -> int:
    """With two decks a beam turns a card each layer, and takes risks, as it proves nothing."""
    sound = sound_shortcuts(position.rules, position.base)
    if position.rules.decks == 1:
        return sound & ~SAFE_WASTE  # which would go round the stock for one card
    return (sound & ~LATE_DRAWS) | SAFE_WASTE


def beams(position: Position, memory: int, width: int = FIRST_WIDTH) -> Iterator[Beam]:
    """Ever wider beams, for as long as they fit in memory and a wider one would try more."""
    weights = fitted_weights(nearest_game(position.rules))
    slots = (2 + ENDGAME) * (len(position.state) + 4)
    trail = (last_layer(position) + ENDGAME) * LINK * 4
    widest = min(memory // (slots + trail + (2 * CANDIDATES + TABLE_WORDS) * 8), MAX_WIDTH)
    was_cut, group_depths = (
        True,
        itertools.cycle(GROUP_DEPTHS if position.rules.decks == 2 else [0]),
    )
    while width <= widest and was_cut:
        beam = Beam(position, weights, width, beam_shortcuts(position), next(group_depths))
        yield beam
        width, was_cut = width * 2, bool(beam.counters[WAS_CUT] or not beam.counters[ROOM])
        del beam  # before the next takes its memory


def last_layer(position: Position) -> int:
    """With two decks, how often the stock can change in at most three more passes."""
    if position.rules.decks == 1:
        return cards_to_free(position.state)
    stock, waste = position.state[HEIGHT + STOCK], position.state[HEIGHT + WASTE]
    return stock + min(position.state[engine.REDEALS], 3) * (stock + waste + 1)
