"""Where only single cards move, a plan still moves a run in one step, if the spaces allow it."""

from collections.abc import Iterator, Sequence

from ... import engine
from ...engine import COLUMN, HEIGHT, Readable, tactics
from ...engine.state import columns
from .kernels import Pointer
from .steps import move_of


def add_run_steps(state: Readable, steps: Pointer, n: int) -> int:
    """Add the moves of whole runs, and of parts that free a card. Each space doubles the length."""
    spaces = tactics.count_spaces(state)
    if not spaces or engine.space_takes(state, COLUMN) != engine.ALL_CARDS:
        return n
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        length = engine.run_length(state, column)
        for count in range(2, min(length, 1 << spaces) + 1):
            if count < length and not tactics.frees_a_card(
                state, engine.make_move(column, 0, count)
            ):
                continue
            card = engine.moved_card(state, column, count)
            for i in range(n, engine.add_column_moves(state, column, card, count, steps, n)):
                room = spaces - (not state[HEIGHT + engine.target_of(steps[i])])
                if count <= 1 << room and not tactics.is_redundant(state, steps[i]):
                    steps[n] = steps[i]
                    n += 1
    return n


def legal_steps(state: bytes, step: int) -> list[int]:
    """A step itself, or the moves of single cards that it stands for."""
    move = move_of(step)
    if state[engine.RUNS] != engine.RUNS_NONE or engine.count_of(move) < 2:
        return [step]
    source, target = engine.source_of(move), engine.target_of(move)
    spaces = [
        column for column in columns(state) if not state[HEIGHT + column] and column != target
    ]
    return list(_card_by_card(source, target, engine.count_of(move), spaces))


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
