"""Beam search, which finds wins and proves no loss.

A *layer* is the positions with the same number of cards turned from the stock, or else with the
same number of steps that freed a card. The beam keeps the `width` best of a layer, best first, and
so never spends itself on one early mistake. `scoring.Guide` says which layers, and what is best.
"""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ... import engine
from ...engine import CARDS_LEFT, HEIGHT, STOCK, WASTE
from ...engine.shortcuts import DEAD_ENDS, DEEP_WASTE, LATE_DRAWS
from ...engine.tactics import cards_to_free
from ...position import Position
from ..common import heap
from ..common.kernels import (
    BYTE,
    INT32,
    INT64,
    Kind,
    Pointer,
    allocate,
    copy_bytes,
    kernel,
    zeros,
)
from ..common.steps import MAX_STEPS, NO_MOVE, STEP_LIMIT, turns_of
from ..common.troubles import cost_of
from ..common.visited import cleared, position_key, table_length, visit
from .beam_steps import beam_shortcuts, list_beam_steps
from .dead_ends import is_dead_end, new_memo, take_effort
from .deep_waste import is_too_deep
from .features import WORK
from .scoring import (
    BY_LENGTH,
    BY_NETWORK,
    Guide,
    evaluate,
    moves_left,
)
from .steps import EXHAUSTED, PAUSED, SCRATCH, WON, take_step

FIRST_WIDTH = 4
THOROUGH_WIDTH = 32
"""A deal that needs more than narrower beams may lie in a blind spot of theirs. So from
here on beams are thorough, and every other one is steered by the hardest game's network."""
WIDE = 500
"""A beam for a short win that is this wide follows some that failed, so cares less for length."""
ENDGAME, LEAST_ENDGAME = 4, 256
"""The last layer has the whole waste still to play, so it is this many times wider, and more."""
CANDIDATES = 16
"""Room in a heap, for each position of the last layer."""
FOR_A_DRAW, FOR_A_CARD = 150, 20
"""Taken from a network's score for the draw that starts a layer, and for each card in the waste or
not home. They lean the beam towards positions that have made use of the new card."""

# What a search counts.
LAYER, ROOM, NEXT_SLOT, ENTRIES, KEPT, NODES, WAS_CUT, COUNTERS = range(8)
# What is kept for each position, to retrace the line.
PARENT, STEP, MOVES_MADE, LINK = range(4)
NO_PARENT = -1

# A candidate is one integer that sorts by score, then by its parent's slot, then by its step.
ONE_SLOT = STEP_LIMIT
ONE_POINT = ONE_SLOT << 19
WINNING_SCORE = (1 << 63) // ONE_POINT - 1
MAX_WIDTH = ONE_POINT // ONE_SLOT // (ENDGAME + 3)
"""With a wider beam, the number of a slot might not fit in a candidate."""


class Sweep(NamedTuple):
    size: int
    """Of one state."""
    shortcuts: int
    is_thorough: bool
    width: int
    last_layer: int
    guide: Guide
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


def last_room(width: int) -> int:
    return ENDGAME * width + LEAST_ENDGAME


def candidates(search: Sweep, layer: int) -> Pointer:
    return search.heaps[(layer % 2) * CANDIDATES * last_room(search.width) :]


def begin_layer(search: Sweep) -> None:
    count, width = search.counters, search.width
    left_over = candidates(search, count[LAYER])
    count[WAS_CUT] |= left_over[heap.LENGTH] > 0
    left_over[heap.LENGTH] = 0
    count[LAYER] += 1
    is_last = count[LAYER] == search.last_layer
    count[ROOM] = last_room(width) if is_last else width
    count[NEXT_SLOT] = width * (2 if is_last else count[LAYER] % 2)
    count[ENTRIES] = cleared(search.table, count[ROOM])


def offer_steps(search: Sweep, slot: int, moves_made: int, has_drawn: bool) -> None:
    """Score each step from a kept position, and make it a candidate for its layer."""
    state, trial, count = search.states[slot * search.size :], search.trial, search.counters
    work, steps = search.scratch[SCRATCH:], search.scratch[SCRATCH + WORK :]
    is_last, room = count[LAYER] == search.last_layer, CANDIDATES * last_room(search.width)
    guide = search.guide
    found = list_beam_steps(state, search.shortcuts, guide, has_drawn, search.is_thorough, steps)
    for i in range(found):
        count[NODES] += 1
        copy_bytes(trial, state, search.size)
        made = turns_of(steps[i]) + take_step(trial, steps[i], search.shortcuts, search.scratch)
        if guide.by_turns:
            moves_on = trial[HEIGHT + STOCK] != state[HEIGHT + STOCK]
        else:
            moves_on = cards_to_free(trial) < max(cards_to_free(state), 1) and not is_last
        if not trial[CARDS_LEFT]:
            score, moves_on = WINNING_SCORE, False
        elif guide.judge == BY_NETWORK:
            score = evaluate(trial, guide.weights, work) - FOR_A_DRAW * moves_on
            score -= FOR_A_CARD * (trial[HEIGHT + WASTE] + trial[CARDS_LEFT])
        elif guide.judge == BY_LENGTH:
            score = -moves_left(trial) - (10 if search.width < WIDE else 1) * (moves_made + made)
        else:
            score = -cost_of(trial, moves_made + made, guide.weights)
        candidate = max(score, -WINNING_SCORE) * ONE_POINT + slot * ONE_SLOT + steps[i]
        heap.push(candidates(search, count[LAYER] + moves_on), room, candidate)


@kernel
def sweep(search: Sweep, until: int) -> int:
    """Search on until `until` nodes have been tried in all.

    Each round counts a node or begins a layer, so it ends. A position takes a slot, a link of the
    trail and an entry of the table only while its layer has ROOM, and `_lists` allows for that.
    """
    count, size = search.counters, search.size
    while count[NODES] < until:
        owed = take_effort(search.memo, until - count[NODES])
        if owed:
            count[NODES] += owed
            continue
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
        if search.shortcuts & DEEP_WASTE and is_too_deep(state):
            continue
        if search.shortcuts & DEAD_ENDS and is_dead_end(state, search.memo):
            continue
        # This test comes last, so that each entry in the table uses up some of the layer's room.
        key = position_key(state, search.shortcuts & ~LATE_DRAWS)
        if not visit(search.table, count[ENTRIES], key):
            continue
        has_drawn = step == engine.DRAW and made == 1
        made += 0 if origin == NO_PARENT else search.trail[origin * LINK + MOVES_MADE]
        link = search.trail[count[KEPT] * LINK :]
        link[PARENT], link[STEP], link[MOVES_MADE] = origin, step, made
        search.origins[slot] = count[KEPT]
        count[KEPT] += 1
        count[NEXT_SLOT] += 1
        count[ROOM] -= 1
        if not state[CARDS_LEFT]:
            return WON
        offer_steps(search, slot, made, has_drawn)
    return PAUSED


class Beam:
    """One sweep at one width, which can be resumed."""

    def __init__(self, position: Position, guide: Guide, width: int) -> None:
        start, root = position.state, 2 * width + last_room(width)
        is_thorough = width >= THOROUGH_WIDTH and guide.judge != BY_LENGTH
        shortcuts = beam_shortcuts(position, guide, is_thorough)
        self.start, self.shortcuts, self.counters = start, shortcuts, zeros(COUNTERS, INT64)
        self._search = search = Sweep(
            size=len(start),
            shortcuts=shortcuts,
            is_thorough=is_thorough,
            width=width,
            last_layer=last_layer(position, guide),
            guide=guide,
            memo=new_memo(shortcuts, _bytes_for(position, guide, width)),
            counters=self.counters,
            trial=allocate(len(start), BYTE),
            scratch=zeros(SCRATCH + WORK + MAX_STEPS, INT32),
            **{name: allocate(*room) for name, room in _lists(position, guide, width).items()},
        )
        search.states[root * len(start) :], search.origins[root] = start, NO_PARENT
        self.counters[LAYER], self._ending = -1, PAUSED
        candidates(search, 0)[heap.LENGTH] = candidates(search, 1)[heap.LENGTH] = 0
        heap.push(candidates(search, 0), CANDIDATES, root * ONE_SLOT + NO_MOVE)

    @property
    def nodes(self) -> int:
        return self.counters[NODES]

    @property
    def tried_all(self) -> bool:
        """Whether it has ended without leaving out anything that a wider beam would try."""
        return self._ending == EXHAUSTED and self.counters[ROOM] > 0 and not self.counters[WAS_CUT]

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

    def run(self, nodes: int) -> tuple[int, int]:
        """Try about so many more nodes. Returns how the search stands, and how many it tried."""
        before = self.nodes
        self._ending = sweep(self._search, before + nodes)
        return self._ending, self.nodes - before


def beams(
    position: Position, guide_for: Callable[[int], Guide], memory: int, width: int = FIRST_WIDTH
) -> Iterator[Beam]:
    """Ever wider beams, for as long as they fit in memory and a wider one would try more.

    `guide_for` gives the guide for each width.
    """
    while width <= MAX_WIDTH:
        guide = guide_for(width)
        if _bytes_for(position, guide, width) > memory:
            return
        beam = Beam(position, guide, width)
        yield beam
        if beam.tried_all:
            return
        width *= 2
        del beam  # before the next takes its memory


def _lists(position: Position, guide: Guide, width: int) -> dict[str, tuple[int, Kind]]:
    """The parts of a `Sweep` that grow with its width."""
    last = last_room(width)
    slots = 2 * width + last + 1
    return {
        "states": (slots * len(position.state), BYTE),
        "origins": (slots, INT32),
        "trail": ((last_layer(position, guide) * width + last) * LINK, INT32),
        "heaps": (2 * CANDIDATES * last, INT64),
        "table": (table_length(last), INT64),
    }


def _bytes_for(position: Position, guide: Guide, width: int) -> int:
    lists = _lists(position, guide, width).values()
    return sum(count * struct.calcsize(kind) for count, kind in lists)


def last_layer(position: Position, guide: Guide) -> int:
    """The number of the last layer, counting from 0."""
    if not guide.by_turns:
        return cards_to_free(position.state)
    # This is how often the stock can change in at most three more passes.
    stock, waste = position.state[HEIGHT + STOCK], position.state[HEIGHT + WASTE]
    return stock + min(position.state[engine.REDEALS], 3) * (stock + waste + 1)
