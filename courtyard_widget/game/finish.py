"""Finish: the rest of a game whose end is certain."""

import functools

from ..engine import tactics
from ..moves import Move, move_from_code
from ..position import View

LONGEST_FINISH = 1000


@functools.lru_cache(maxsize=64)
def finishing_moves(view: View) -> tuple[Move, ...]:
    """Find the rest of the game, if every card has been seen and greedy play wins from here."""
    if view.unseen:
        return ()
    moves: list[Move] = []
    while len(moves) < LONGEST_FINISH and (useful := [move.code for move in view.useful_moves]):
        move = move_from_code(tactics.greedy_choice(view.state, useful, len(useful)))
        moves.append(move)
        view = view.after(move)
    return tuple(moves) if view.won else ()
