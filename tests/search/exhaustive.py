"""Plain exhaustive search as the solver's judge: every legal move, and whole states compared."""

import numpy as np

from courtyard_widget import engine
from courtyard_widget.search.common.kernels import as_words, copy_bytes, kernel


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
            slot = 0
            for word in range(size // 8):
                slot = (slot + as_words(after)[word]) * 0x2545F4914F6CDD1D
                slot ^= slot >> 29
            while table[slot % slots]:
                other, difference = states[table[slot % slots] * size :], 0
                for byte in range(size):
                    difference |= other[byte] ^ after[byte]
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


def judge_every_position(start, limit):
    """The states that can be reached, which are winnable, and the indexes of the winnable ones in
    which some move loses. All are empty if there are more than `limit` states."""
    states, edges = np.empty((limit, len(start)), np.uint8), np.empty((10 * limit, 2), np.int64)
    states[0] = np.frombuffer(start, np.uint8)
    table, moves = np.zeros(4 * limit + 1, np.int64), np.empty(engine.MAX_MOVES, np.int32)
    found, linked = explore(
        states.ravel().data, len(start), limit, table.data, edges.ravel().data, moves.data
    )
    states, (before, after) = states[:found], edges[:linked].T
    winnable = states[:, engine.CARDS_LEFT] == 0
    while (newly := winnable[after] & ~winnable[before]).any():
        winnable[before[newly]] = True
    return states, winnable, np.unique(before[winnable[before] & ~winnable[after]]).tolist()
