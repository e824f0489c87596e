"""Depth-first search. Left to be exhaustive, it is the only source of "unwinnable".

It can spend itself below one early mistake. With a *quota* it is a scout instead, and visits only
so many of the positions that have got about as far.

Several threads may run one search. Each takes a *descent*, which has some of the untried steps, and
all share the table of visited positions without a lock. A clash there can lose an entry, so that a
position is searched twice, but cannot make up the key of another.
"""

import threading
import time
from typing import Any

from ..common.kernels import BYTE, INT32, INT64, allocate, zeros
from ..common.steps import MAX_STEPS, NO_MOVE
from ..common.visited import ENTRY, copy_entries
from .dead_ends import new_memo
from .descent import (
    COUNTERS,
    DEPTH,
    FLOOR,
    FRAME,
    GROUPS,
    NODES,
    PENDING,
    STACK_FULL,
    STEPS_A_DEPTH,
    TABLE_FULL,
    TAKEN,
    TALLEST,
    VISITED,
    WAS_CUT,
    Descent,
    descend,
)
from .steps import EXHAUSTED, OUT_OF_MEMORY, PAUSED, WON

FIRST_ENTRIES, FIRST_DEPTHS = 512, 64
_COPY_SLICE = 1 << 18  # words copied to a larger table between chances for Ctrl-C
_WAIT = 0.0005  # seconds, for another thread to share its steps


class DepthFirst:
    """A search that can be resumed. It starts small, as most are, and grows within `memory`."""

    def __init__(
        self, start: bytes, shortcuts: int, memory: int, quota: int = 0, seed: int = 0
    ) -> None:
        self.start, self.shortcuts = start, shortcuts
        self.ending = PAUSED
        self.nodes = 0
        self.tallest = 0
        """The most cards that it has met in one column."""
        self._table = zeros(FIRST_ENTRIES * ENTRY, INT64)
        first = Descent(
            size=len(start),
            shortcuts=shortcuts,
            quota=quota,
            seed=seed,
            counters=zeros(COUNTERS, INT64),
            tallies=zeros(GROUPS if quota else 1, INT32),
            memo=new_memo(shortcuts, memory),
            scratch=allocate(MAX_STEPS, INT32),  # for `take_step`, or a score for each step
            entries=FIRST_ENTRIES,
            table=self._table,
            depths=FIRST_DEPTHS,
            **_stack(FIRST_DEPTHS, len(start)),
        )
        first.states[: len(start)] = start
        first.pending[0], first.counters[PENDING] = NO_MOVE, 1  # which makes the safe moves
        self._lock = threading.Lock()
        self._idle, self._busy, self._is_one_wanted = [first], 0, False
        self._visited, self._was_cut = 0, False
        self._spare = memory - self._table.nbytes - _bytes_of(first)
        self._line: list[int] = []

    @property
    def tried_all(self) -> bool:
        """Whether it has ended without leaving out anything that a larger quota would try."""
        return self.ending == EXHAUSTED and not self._was_cut

    def best_steps(self) -> list[int]:
        """Once it has won, the winning line."""
        return self._line

    def run(self, nodes: int) -> tuple[int, int]:
        """Try about so many more nodes. Returns how the search stands, and how many it tried."""
        with self._lock:
            descent = self._take(nodes)
        if descent is None:
            time.sleep(_WAIT)
            return self.ending, 0
        count = descent.counters
        visited = count[VISITED]
        while (ending := descend(descent, nodes)) in (TABLE_FULL, STACK_FULL):
            with self._lock:
                grown = (self._grow_table if ending == TABLE_FULL else self._grow_stack)(descent)
            if grown is None:
                ending = OUT_OF_MEMORY
                break
            descent = grown
        with self._lock:
            tried = count[NODES]
            self.nodes += tried
            self._visited += count[VISITED] - visited - nodes
            self._give_back(descent, ending)
        return self.ending, tried

    def _take(self, nodes: int) -> Descent | None:
        """Take a descent, and set aside an entry of the table for each node that it may try."""
        if self.ending != PAUSED or not self._idle:
            self._is_one_wanted = True
            return None
        descent = self._idle.pop()
        descent.counters[NODES], descent.counters[VISITED] = 0, self._visited
        self._visited += nodes
        self._busy += 1
        return self._with_table(descent)

    def _give_back(self, descent: Descent, ending: int) -> None:
        count = descent.counters
        self._busy -= 1
        self._was_cut |= bool(count[WAS_CUT])
        self.tallest = max(self.tallest, count[TALLEST])
        if ending == PAUSED:
            self._idle.append(descent)
            if self._is_one_wanted:
                self._split(descent)
        elif ending == EXHAUSTED and (self._idle or self._busy):
            self._spare += _bytes_of(descent)
        elif self.ending == PAUSED:
            if ending == WON:
                self._line = descent.frames[TAKEN : (count[DEPTH] + 1) * FRAME : FRAME].tolist()
            self.ending = ending

    def _split(self, descent: Descent) -> None:
        """Give the shallower half of a descent's untried steps to a copy of it."""
        count = descent.counters
        middle = (count[FLOOR] + count[PENDING]) // 2
        if middle > count[FLOOR] and _bytes_of(descent) <= self._spare:
            copies: dict[str, Any] = {
                name: memoryview(bytearray(part)).cast(part.format)
                for name, part in _own_parts(descent).items()
            }
            copy = descent._replace(**copies)
            count[FLOOR] = copy.counters[PENDING] = middle
            self._idle.append(copy)
            self._spare -= _bytes_of(copy)
            self._is_one_wanted = False

    def _with_table(self, descent: Descent) -> Descent:
        if descent.table is self._table:
            return descent
        return descent._replace(table=self._table, entries=len(self._table) // ENTRY)

    def _grow_table(self, descent: Descent) -> Descent | None:
        old = self._table
        if descent.table is old:  # and else another thread has just grown it
            if 2 * old.nbytes > self._spare:
                return None
            new = zeros(len(old) * (4 if 4 * old.nbytes <= self._spare else 2), INT64)
            for start in range(0, len(old), _COPY_SLICE):
                part = old[start : start + _COPY_SLICE]
                copy_entries(part, len(part), new, len(new) // ENTRY)
            self._table = new
            self._spare -= new.nbytes - old.nbytes
        return self._with_table(descent)

    def _grow_stack(self, old: Descent) -> Descent | None:
        used = old.states.nbytes + old.frames.nbytes + old.pending.nbytes
        if 2 * used > self._spare:
            return None
        self._spare -= used
        stack = _stack(2 * old.depths, old.size)
        for name, larger in stack.items():
            part = getattr(old, name)
            larger[: len(part)] = part
        return old._replace(depths=2 * old.depths, **stack)


def _stack(depths: int, size: int) -> dict[str, Any]:
    """The parts of a `Descent` that grow with its depth."""
    return {
        "states": allocate(depths * size, BYTE),
        "frames": zeros(depths * FRAME, INT32),
        "pending": allocate(STEPS_A_DEPTH * depths + MAX_STEPS, INT32),
    }


def _own_parts(descent: Descent) -> dict[str, Any]:
    """The memory of a descent, but for the table that it shares."""
    names = "counters", "tallies", "memo", "scratch", "states", "frames", "pending"
    return {name: getattr(descent, name) for name in names}


def _bytes_of(descent: Descent) -> int:
    return sum(part.nbytes for part in _own_parts(descent).values())
