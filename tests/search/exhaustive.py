"""Plain exhaustive search as the solver's judge: every legal move, and whole states compared."""

import numpy as np

from courtyard_widget import engine
from courtyard_widget.search.common.compiler import kernel
from courtyard_widget.search.common.pointers import as_words, copy_bytes, pointer


@kernel
def explore(states, table, edges, moves):
    """Breadth first from states[0]. Returns the numbers of states and edges; zeros if too many."""
    size, found, linked, here = states.shape[1], 1, 0, 0
    while here < found:
        state = pointer(states) + here * size
        for i in range(engine.legal_moves(state, pointer(moves))):
            if found == len(states) or linked == len(edges):
                return 0, 0
            after = pointer(states) + found * size
            copy_bytes(after, state, size)
            engine.play(after, pointer(moves)[i])
            slot = 0
            for word in range(size // 8):
                slot = (slot + as_words(after)[word]) * 0x2545F4914F6CDD1D
                slot ^= slot >> 29
            while table[slot % len(table)]:
                other, difference = pointer(states) + table[slot % len(table)] * size, 0
                for byte in range(size):
                    difference |= other[byte] ^ after[byte]
                if not difference:
                    break
                slot += 1
            else:
                table[slot % len(table)] = found
                found += 1
            edges[linked, 0], edges[linked, 1] = here, table[slot % len(table)]
            linked += 1
        here += 1
    return found, linked


def judge_every_position(start, limit):
    """The states that can be reached, which are winnable, and the indexes of the winnable ones in
    which some move loses. All are empty if there are more than `limit` states."""
    states, edges = np.empty((limit, len(start)), np.int8), np.empty((10 * limit, 2), np.int64)
    states[0] = np.frombuffer(start, np.int8)
    table, moves = np.zeros(4 * limit + 1, np.int64), np.empty(engine.MAX_MOVES, np.int32)
    found, linked = explore(states, table, edges, moves)
    states, (before, after) = states[:found], edges[:linked].T
    winnable = states[:, engine.CARDS_LEFT] == 0
    while (newly := winnable[after] & ~winnable[before]).any():
        winnable[before[newly]] = True
    return states, winnable, np.unique(before[winnable[before] & ~winnable[after]]).tolist()
