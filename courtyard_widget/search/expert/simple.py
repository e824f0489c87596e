"""Whole games by the random and greedy bots, compiled."""

from ... import engine
from ...engine import tactics
from ..common.kernels import INT32, Pointer, allocate, kernel

_MOVES_A_CALL = 1024


@kernel
def _play(
    state: Pointer, line: Pointer, at_random: bool, seed: int, pass_number: int
) -> tuple[int, int]:
    moves = line[_MOVES_A_CALL:]
    for made in range(_MOVES_A_CALL):
        count = tactics.useful_moves(state, moves, pass_number > 1)
        if not count:
            return made, pass_number
        if at_random:
            move = tactics.random_choice(state, moves, count, seed, pass_number)
        else:
            move = tactics.greedy_choice(state, moves, count)
        engine.play(state, move)
        line[made] = move
        pass_number += move == engine.REDEAL
    return _MOVES_A_CALL, pass_number


def play_simply(
    state: bytes, pass_number: int, *, at_random: bool, seed: int
) -> tuple[list[int], bytes, int]:
    """Play until no move is useful. Returns the moves, and the last state and pass number.

    It ends because no series of useful moves is a circle. Should a new rule make one, it still
    ends, after a call that gets no further.
    """
    buffer = memoryview(bytearray(state))
    line = allocate(_MOVES_A_CALL + engine.MAX_MOVES, INT32)
    moves: list[int] = []
    while True:
        before = tactics.left_to_do(buffer)
        made, pass_number = _play(buffer, line, at_random, seed, pass_number)
        moves += line[:made].tolist()
        if made < _MOVES_A_CALL or tactics.left_to_do(buffer) >= before:
            return moves, buffer.tobytes(), pass_number
