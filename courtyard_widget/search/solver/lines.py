"""Turning a search's steps into a line of moves that a person can follow."""

from array import array

from ... import engine
from ...engine import COLUMN, FOUNDATION, HEIGHT, talon
from ..common.kernels import BYTE, INT32, Pointer, allocate, copy_bytes, kernel
from ..common.runs import legal_steps
from ..common.steps import turns_of
from .steps import MAX_STEP_LENGTH, SCRATCH, take_step

DROPPED = 0
REACH = 200
"""How many moves apart the two halves of a detour may be. It keeps tidying linear in the line."""


@kernel
def write_moves(state: Pointer, steps: Pointer, count: int, shortcuts: int, line: Pointer) -> int:
    length = 0
    for i in range(count):
        for number in range(turns_of(steps[i])):
            line[length], length = talon.nth_turn(state, number), length + 1
        length += take_step(state, steps[i], shortcuts, line[length:])
    return length


def spelled_out(start: bytes, steps: list[int], shortcuts: int) -> list[int]:
    line = allocate(sum(map(turns_of, steps)) + len(steps) * MAX_STEP_LENGTH + SCRATCH, INT32)
    state, packed = memoryview(bytearray(start)), memoryview(array(INT32, steps))
    moves = line[: write_moves(state, packed, len(steps), shortcuts, line)].tolist()
    return _card_by_card(start, moves)


def _card_by_card(start: bytes, moves: list[int]) -> list[int]:
    """A beam moves runs as one even where only single cards may move."""
    if start[engine.RUNS] != engine.RUNS_NONE or engine.count_of(max(moves, default=0)) < 2:
        return moves
    state, line = bytearray(start), []
    for move in moves:
        line += legal_steps(bytes(state), move)
        engine.play(state, move)
    return line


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


def same_state(one: Pointer, other: Pointer, size: int) -> bool:
    difference = 0
    for i in range(size):
        difference |= one[i] ^ other[i]
    return difference == 0


def cut_detour(state: Pointer, size: int, line: Pointer, length: int, moves: Pointer) -> bool:
    """If the first move's cards later move again, try to get them there in one move or none."""
    goal, trial = state[size:], state[2 * size :]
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
def cut_detours(state: Pointer, size: int, line: Pointer, length: int, moves: Pointer) -> None:
    """One sweep along a line from the first of three states, marking moves as DROPPED."""
    for i in range(length):
        while engine.target_of(line[i]) >= FOUNDATION:
            if not cut_detour(state, size, line[i:], length - i, moves):
                break
        if line[i] != DROPPED:
            engine.play(state, line[i])


def tidied(start: bytes, line: list[int]) -> list[int]:
    """A line that ends in the same position, without moves that the later ones make needless."""
    states, moves = allocate(3 * len(start), BYTE), allocate(engine.MAX_MOVES, INT32)
    while True:
        states[: len(start)], marked = start, array(INT32, line)
        cut_detours(states, len(start), memoryview(marked), len(line), moves)
        if DROPPED not in marked:
            return line
        line = [move for move in marked if move != DROPPED]
