"""Plain exhaustive search as the solver's judge: every legal move, and whole states compared."""

import functools

import numpy as np

from courtyard_widget import engine
from courtyard_widget.search.common.kernels import as_words, copy_bytes, kernel

MIXERS = np.random.default_rng(1).integers(2**62, size=512) | 1


@kernel
def explore(states, size, limit, table, edges, moves):
    """Breadth first from state 0. Returns the numbers of states and edges; zeros if too many."""
    found, linked, here, slots = 1, 0, 0, 4 * limit + 1
    while here < found:
        state = states[here * size :]
        for i in range(engine.legal_moves(state, moves)):
            if found == limit or linked == 10 * limit:
                return 0, 0
            after = states[found * size :]
            copy_bytes(after, state, size)
            engine.play(after, moves[i])
            slot, words = 0, as_words(after)
            for word in range(size // 8):
                slot += (words[word] ^ (words[word] >> 29)) * MIXERS[word]
            slot = (slot >> 32) & 0x7FFFFFFF
            while table[slot % slots]:
                other, difference = as_words(states[table[slot % slots] * size :]), 0
                for word in range(size // 8):
                    difference |= other[word] ^ words[word]
                if not difference:
                    break
                slot += 1
            else:
                table[slot % slots] = found
                found += 1
            edges[2 * linked], edges[2 * linked + 1] = here, table[slot % slots]
            linked += 1
        here += 1
    return found, linked


@functools.cache
def room(limit):
    """The same memory for every search, as fresh pages cost more than most searches do."""
    return np.empty(limit * 8 * len(MIXERS), np.uint8), np.empty((10 * limit, 2), np.int64)


def judge_every_position(start, limit):
    """The states that can be reached, which are winnable, and the indexes of the winnable ones in
    which some move loses. All are empty if there are more than `limit` states."""
    memory, edges = room(limit)
    states = memory[: limit * len(start)].reshape(limit, len(start))
    states[0] = np.frombuffer(start, np.uint8)
    table, moves = np.zeros(4 * limit + 1, np.int64), np.empty(engine.MAX_MOVES, np.int32)
    found, linked = explore(
        states.ravel().data, len(start), limit, table.data, edges.ravel().data, moves.data
    )
    states, (before, after) = states[:found].copy(), edges[:linked].T
    winnable = states[:, engine.CARDS_LEFT] == 0
    while (newly := winnable[after] & ~winnable[before]).any():
        winnable[before[newly]] = True
    return states, winnable, np.unique(before[winnable[before] & ~winnable[after]]).tolist()
