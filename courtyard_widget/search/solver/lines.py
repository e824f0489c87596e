"""Turning a search's steps into a line of moves that a person can follow."""

import numpy as np
from numpy.typing import NDArray

from ... import engine
from ...engine import COLUMN, FOUNDATION, HEIGHT
from ..common.compiler import jitable, kernel
from ..common.pointers import Pointer, copy_bytes, pointer
from .steps import SCRATCH, take_step

DROPPED = 0
REACH = 200
"""How many moves apart the two halves of a detour may be. It keeps tidying linear in the line."""


@kernel
def write_moves(
    state: NDArray[np.int8],
    steps: NDArray[np.int32],
    shortcuts: int,
    scratch: NDArray[np.int32],
    line: NDArray[np.int32],
) -> int:
    """Write the steps' moves into `line` as far as they fit, and return how many there are."""
    length = 0
    for step in range(len(steps)):
        for i in range(
            take_step(pointer(state), pointer(steps)[step], shortcuts, pointer(scratch))
        ):
            if length < len(line):
                line[length] = scratch[i]
            length += 1
    return length


def spelled_out(
    start: NDArray[np.int8], steps: NDArray[np.int32], shortcuts: int
) -> NDArray[np.int32]:
    scratch, line = np.empty(SCRATCH, np.int32), np.empty(1024, np.int32)
    while (length := write_moves(start.copy(), steps, shortcuts, scratch, line)) > len(line):
        line = np.empty(length, np.int32)
    return line[:length]


@jitable
def replays(state: Pointer, line: Pointer, length: int, moves: Pointer) -> bool:
    """Play a line for as long as it is legal."""
    for i in range(length):
        if line[i] != DROPPED:
            place = engine.legal_moves(state, moves) - 1
            while place >= 0 and moves[place] != line[i]:
                place -= 1
            if place < 0:
                return False
            engine.play(state, line[i])
    return True


@jitable
def next_move_of_same_cards(state: Pointer, line: Pointer, length: int) -> int:
    """Play on to the move that next lifts what the first one moved; 0 if there is none."""
    pile = engine.target_of(line[0])
    if pile == FOUNDATION:
        pile = engine.foundation_for(state, state[engine.TOP + engine.source_of(line[0])])
    beneath = state[HEIGHT + pile]
    for i in range(min(length, REACH)):
        move = line[i]
        if move != DROPPED:
            left = state[HEIGHT + pile] - engine.count_of(move)
            engine.play(state, move)
            if i and engine.source_of(move) == pile and left <= beneath:
                return i if left == beneath else 0
    return 0


@jitable
def same_state(one: Pointer, other: Pointer, size: int) -> bool:
    difference = 0
    for i in range(size):
        difference |= one[i] ^ other[i]
    return difference == 0


@jitable
def cut_detour(state: Pointer, size: int, line: Pointer, length: int, moves: Pointer) -> bool:
    """If the first move's cards later move again, try to get them there in one move or none."""
    goal, trial = state + size, state + 2 * size
    copy_bytes(goal, state, size)
    later = next_move_of_same_cards(goal, line, length)
    if not later:
        return False
    first, second = line[0], line[later]
    source, target = engine.source_of(first), engine.target_of(second)
    goes_back = source == target or (engine.is_foundation(source) and target < COLUMN)
    for attempt in range(2):
        direct = engine.make_move(source, target, engine.count_of(second if attempt else first))
        line[0] = DROPPED if goes_back or attempt else direct
        line[later] = direct if attempt and not goes_back else DROPPED
        copy_bytes(trial, state, size)
        if replays(trial, line, later + 1, moves) and same_state(trial, goal, size):
            return True
    line[0], line[later] = first, second
    return False


@kernel
def cut_detours(
    states: NDArray[np.int8], line: NDArray[np.int32], moves: NDArray[np.int32]
) -> None:
    """One sweep along a line from the first of three states, marking moves as DROPPED."""
    state = pointer(states)
    for i in range(len(line)):
        rest = pointer(line) + i
        while engine.target_of(rest[0]) >= FOUNDATION:
            if not cut_detour(state, states.shape[1], rest, len(line) - i, pointer(moves)):
                break
        if rest[0] != DROPPED:
            engine.play(state, rest[0])


def tidied(start: NDArray[np.int8], line: NDArray[np.int32]) -> NDArray[np.int32]:
    """A line that ends in the same position, without moves that the later ones make needless."""
    states, moves = np.empty((3, len(start)), np.int8), np.empty(engine.MAX_MOVES, np.int32)
    line, length = line.copy(), len(line) + 1
    while len(line) < length:
        length, states[0] = len(line), start
        cut_detours(states, line, moves)
        line = line[line != DROPPED]
    return line
