"""Carrying a run through spaces and cells, in games where cards move singly.

This is a shortcut and no rule. A search takes such a move as one step, and a player may drag it,
but the game is given the single moves. None of those sets off a fill on the way.
"""

from collections.abc import Iterator, Sequence

from .. import engine
from . import CELL, COLUMN, HEIGHT, Readable, Writable, tactics


def open_spaces(state: Readable) -> int:
    """How many spaces there are, if they take any card."""
    takes_any = engine.space_takes(state, COLUMN) == engine.ALL_CARDS
    return tactics.count_spaces(state) if takes_any else 0


def capacity(state: Readable, spaces: int) -> int:
    """The longest run that can be carried: a free cell adds a card, and a space doubles it."""
    return (tactics.count_free_cells(state) + 1) << spaces


def longest_carried(state: Readable, column: int, spaces: int) -> int:
    """How many cards of a column's run can be carried, with so many `open_spaces`."""
    if state[engine.RUNS] != engine.RUNS_NONE:
        return 0
    length = min(engine.run_length(state, column), capacity(state, spaces))
    would_fill = length == state[HEIGHT + column] and engine.fill_source(state) != engine.NO_PILE
    return length - would_fill


def add_carried_moves(
    state: Readable, column: int, count: int, spaces: int, moves: Writable, n: int
) -> int:
    """Add the moves of a run that is not longer than `longest_carried`."""
    card = engine.moved_card(state, column, count)
    end = engine.add_moves(state, column, card, count, engine.columns(state), moves, n)
    for i in range(n, end):
        uses_a_space = spaces > 0 and not state[HEIGHT + engine.target_of(moves[i])]
        if count <= capacity(state, spaces - uses_a_space):
            moves[n] = moves[i]
            n += 1
    return n


def carried_moves(state: bytes) -> list[int]:
    """Every move of a run that the spaces and cells would carry."""
    spaces = open_spaces(state)
    moves: dict[int, int] = {}
    n = 0
    for column in engine.columns(state):
        for count in range(2, longest_carried(state, column, spaces) + 1):
            n = add_carried_moves(state, column, count, spaces, moves, n)
    return [moves[i] for i in range(n)]


def is_carried(state: Readable, move: int) -> bool:
    """Whether a move that is legal or carried is the second of those."""
    return state[engine.RUNS] == engine.RUNS_NONE and engine.count_of(move) > 1


def single_moves(state: Readable, move: int) -> list[int]:
    """The legal moves that a carried move stands for."""
    source, target = engine.source_of(move), engine.target_of(move)
    spaces = [pile for pile in engine.columns(state) if not state[HEIGHT + pile] and pile != target]
    cells = [pile for pile in engine.cells(state) if not state[HEIGHT + pile]]
    usable = spaces if open_spaces(state) else []
    return list(_card_by_card(source, target, engine.count_of(move), usable, cells))


def _card_by_card(
    source: int, target: int, count: int, spaces: Sequence[int], cells: Sequence[int]
) -> Iterator[int]:
    """Use the cells if they are enough, and else set aside as few cards as will do in a space."""
    if count <= len(cells) + 1:
        used = cells[: count - 1]
        yield from (engine.make_move(source, CELL, 1) for _ in used)
        yield engine.make_move(source, target, 1)
        yield from (engine.make_move(cell, target, 1) for cell in reversed(used))
        return
    space, *others = spaces
    aside = max(count - ((len(cells) + 1) << len(others)), 1)
    yield from _card_by_card(source, space, aside, others, cells)
    yield from _card_by_card(source, target, count - aside, others, cells)
    yield from _card_by_card(space, target, aside, others, cells)
