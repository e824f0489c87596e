"""Turning a search's steps into a line of moves that a person can follow."""

import copy
from array import array

from ... import engine
from ..._support.scheduler import Work
from ...engine import CELL, FOUNDATION, HEIGHT, runs, talon
from ...moves import Move, move_from_code
from ...position import Position
from ..common.kernels import BYTE, INT32, Pointer, allocate, copy_bytes, kernel
from ..common.steps import legal_steps, turns_of
from .beam import Beam, beams
from .budget import Budget
from .depth_first import DepthFirst
from .scoring import for_a_short_win
from .steps import MAX_STEP_LENGTH, SCRATCH, WON, take_step

SHORT_WIDTH, SHORT_EFFORT, LONG_EFFORT = 96, 250_000, 4_000_000
MOVES_A_CARD = 7
"""A line that is longer is worth more effort to shorten."""
DROPPED = 0
REACH = 200
"""How many moves apart the two halves of a detour may be. It keeps tidying linear in the line."""


class Win:
    """A win as a search found it. Making it fit to show can take far longer, so that waits."""

    def __init__(self, position: Position, winner: Beam | DepthFirst, budget: Budget) -> None:
        self._position = position
        self._found = winner.start, winner.best_steps(), winner.shortcuts
        self._budget = budget.leftover()
        self._moves: tuple[Move, ...] | None = None

    def rough(self) -> list[int]:
        """The line with all its detours."""
        return spelled_out(*self._found)

    def tidying(self) -> Work[tuple[Move, ...]]:
        """Work out a short line without detours, or give the one that was worked out before."""
        if self._moves is None:
            budget = copy.copy(self._budget)  # the work may be called off, and begun again
            budget.start()
            line = yield from shortened(self._position, self.rough(), budget)
            self._moves = tuple(map(move_from_code, tidied(self._position.state, line)))
        return self._moves


def shortened(position: Position, line: list[int], budget: Budget) -> Work[list[int]]:
    """A shorter win, if a beam soon finds one. That saves trips round the stock."""
    if engine.family_of(position.state) == engine.FORTY_THIEVES_FAMILY:
        return line  # its beams do not count their moves
    is_long = len(line) > MOVES_A_CARD * position.rules.pack_size
    if is_long or position.state[engine.REDEALS] > 1:
        limit = LONG_EFFORT if is_long else SHORT_EFFORT
        for beam in beams(position, for_a_short_win, budget.memory // 4, SHORT_WIDTH):
            if (yield from budget.run(beam, limit - budget.spent)) == WON:
                other = spelled_out(beam.start, beam.best_steps(), beam.shortcuts)
                return min(line, other, key=len)
            if budget.spent >= limit or budget.is_spent:
                break
    return line


@kernel
def write_moves(state: Pointer, steps: Pointer, count: int, shortcuts: int, line: Pointer) -> int:
    """Write out the moves of some steps, in a line that `spelled_out` has made room in."""
    length = 0
    for i in range(count):
        for number in range(turns_of(steps[i])):
            line[length] = talon.nth_turn(state, number)
            length += 1
        length += take_step(state, steps[i], shortcuts, line[length:])
    return length


def spelled_out(start: bytes, steps: list[int], shortcuts: int) -> list[int]:
    """The legal moves that a search's steps stand for."""
    line = allocate(sum(map(turns_of, steps)) + len(steps) * MAX_STEP_LENGTH + SCRATCH, INT32)
    state, packed = memoryview(bytearray(start)), memoryview(array(INT32, steps))
    moves = line[: write_moves(state, packed, len(steps), shortcuts, line)].tolist()
    return _card_by_card(start, moves)


def _card_by_card(start: bytes, moves: list[int]) -> list[int]:
    """A beam moves runs as one even where only single cards may move."""
    if not any(runs.is_carried(start, move) for move in moves):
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
            if not engine.is_legal(state, line[i], moves):
                return False
            engine.play(state, line[i])
    return True


def next_move_of_same_cards(state: Pointer, line: Pointer, length: int) -> int:
    """Play on to the move that next lifts what the first one moved; 0 if there is none."""
    pile = engine.target_of(line[0])
    if pile == FOUNDATION:
        pile = engine.foundation_for(state, state[engine.TOP + engine.source_of(line[0])])
    elif pile == CELL:
        pile = engine.free_cell(state)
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
    goes_back = source == target or (engine.is_foundation(source) and engine.is_foundation(target))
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
    """One sweep along a line from the first of three states, marking moves as DROPPED.

    Each cut drops a move, so there are no more cuts than moves.
    """
    for i in range(length):
        while line[i] != DROPPED and not engine.turns_stock(line[i]):
            if not cut_detour(state, size, line[i:], length - i, moves):
                break
        if line[i] != DROPPED:
            engine.play(state, line[i])


def tidied(start: bytes, line: list[int]) -> list[int]:
    """A line that ends in the same position, without moves that the later ones make needless.

    Each sweep but the last makes it shorter.
    """
    states, moves = allocate(3 * len(start), BYTE), allocate(3, INT32)
    while True:
        states[: len(start)], marked = start, array(INT32, line)
        cut_detours(states, len(start), memoryview(marked), len(line), moves)
        if DROPPED not in marked:
            return line
        line = [move for move in marked if move != DROPPED]
