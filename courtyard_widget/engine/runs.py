"""Carrying a run through spaces, in games where cards move singly.

This is a shortcut and no rule. A search takes such a move as one step, and a player may drag it,
but the game is given the single moves. None of those sets off a fill, as a space stays open only
when nothing is left to fill it.
"""

from collections.abc import Iterator, Sequence

from .. import engine
from . import COLUMN, HEIGHT, Readable, Writable, tactics


def longest_carried(state: Readable, column: int, spaces: int) -> int:
    """How many cards of a column's run so many spaces can carry. Each doubles the number."""
    if state[engine.RUNS] != engine.RUNS_NONE:
        return 0
    if engine.space_takes(state, COLUMN) != engine.ALL_CARDS:
        return 0
    return min(engine.run_length(state, column), 1 << spaces)


def add_carried_moves(
    state: Readable, column: int, count: int, spaces: int, moves: Writable, n: int
) -> int:
    """Add the moves of a run that is not longer than `longest_carried`."""
    card = engine.moved_card(state, column, count)
    end = engine.add_moves(state, column, card, count, engine.columns(state), moves, n)
    for i in range(n, end):
        goes_to_a_space = not state[HEIGHT + engine.target_of(moves[i])]
        if count <= 1 << (spaces - goes_to_a_space):
            moves[n] = moves[i]
            n += 1
    return n


def carried_moves(state: bytes) -> list[int]:
    """Every move of a run that the spaces would carry."""
    spaces = tactics.count_spaces(state)
    moves: dict[int, int] = {}
    n = 0
    for column in engine.columns(state) if spaces else ():
        for count in range(2, longest_carried(state, column, spaces) + 1):
            n = add_carried_moves(state, column, count, spaces, moves, n)
    return [moves[i] for i in range(n)]


def is_carried(state: Readable, move: int) -> bool:
    """Whether a move that is legal or carried is the second of those."""
    return state[engine.RUNS] == engine.RUNS_NONE and engine.count_of(move) > 1


def single_moves(state: Readable, move: int) -> list[int]:
    """The legal moves that a carried move stands for."""
    source, target = engine.source_of(move), engine.target_of(move)
    spaces = [column for column in engine.columns(state) if not state[HEIGHT + column]]
    others = [space for space in spaces if space != target]
    return list(_card_by_card(source, target, engine.count_of(move), others))


def _card_by_card(source: int, target: int, count: int, spaces: Sequence[int]) -> Iterator[int]:
    """Set aside as few cards as leave the rest of the run movable."""
    if count == 1:
        yield engine.make_move(source, target, 1)
        return
    space, *others = spaces
    aside = max(count - 2 ** len(others), 1)
    yield from _card_by_card(source, space, aside, others)
    yield from _card_by_card(source, target, count - aside, others)
    yield from _card_by_card(space, target, aside, others)
