"""The fixed list of moves that actions number."""

from itertools import permutations

from ..engine import CELL, COLUMN, DRAW, FOUNDATION, REDEAL, RESERVE, WASTE, make_move
from ..moves import Move, move_from_code
from ..rules import Rules


def possible_moves(rules: Rules) -> tuple[Move, ...]:
    """Every move that could be legal. Trained agents rely on the order: to change it is a v1."""
    columns = range(COLUMN, COLUMN + rules.columns)
    sources = [WASTE, RESERVE] if rules.reserve else [WASTE]
    foundations = range(FOUNDATION, FOUNDATION + 4 * rules.decks) if rules.take_back else ()
    longest_run = rules.pack_size if rules.wraps or rules.runs == "group" else rules.ranks
    longest_run = 1 if rules.runs == "none" else longest_run

    codes = [DRAW] if rules.passes == 1 else [DRAW, REDEAL]
    codes += [make_move(source, FOUNDATION, 1) for source in (*sources, *columns)]
    codes += [
        make_move(source, target, 1) for source in (*sources, *foundations) for target in columns
    ]
    codes += [
        make_move(source, target, count)
        for count in range(1, longest_run + 1)
        for source, target in permutations(columns, 2)
    ]
    if rules.cells:
        codes += [make_move(source, CELL, 1) for source in (*sources, *columns)]
        codes += [
            make_move(cell, target, 1)
            for cell in range(CELL, CELL + rules.cells)
            for target in (FOUNDATION, *columns)
        ]
    return tuple(map(move_from_code, codes))
