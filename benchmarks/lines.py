"""The length of the solver's lines, against the shortest wins that MinimalKlondike's tests list.

python -m benchmarks.lines PATH/KlondikeTest/SolverTest.cs
"""

import argparse
import re
import time
from pathlib import Path

import courtyard_widget as cw
from courtyard_widget.search.solver import compile_solver

TARGET = 1.15
WIN = re.compile(r'SolveGame\((\d+), 52, \w+, "(\d{156})", (\d), 10,')


def its_position(digits, turn):
    """Three digits for each card: dealt in rows, and then the stock from its top."""
    cards = (
        "A23456789TJQK"[int(rank) - 1] + "CDHS"[int(suit) - 1]
        for rank, suit in re.findall(r"(..)(.)", digits)
    )
    columns = [[] for _ in range(7)]
    for row in range(7):
        for column in columns[row:]:
            column.append(next(cards))
    piles = {"tableau": columns, "face_down": list(range(7)), "stock": [*cards][::-1], "pass": 1}
    return cw.Position.from_dict({"game": "klondike3" if turn == 3 else "klondike", **piles})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path)
    wins = WIN.findall(parser.parse_args().tests.read_text("utf-8-sig"))
    positions = [its_position(digits, int(turn)) for _, digits, turn in wins]
    shortest = sum(int(moves) for moves, _, _ in wins)
    compile_solver()
    for line in "rough_moves", "moves":
        started = time.process_time()
        moves = [move for position in positions for move in getattr(cw.solve(position), line)]
        ratio = (len(moves) - moves.count("redeal")) / shortest  # it does not count redeals
        each = 1000 * (time.process_time() - started) / len(wins)
        print(f"{line}: {ratio:.3f} times the shortest, {each:.0f} ms each")
    print(
        f"{len(wins)} deals. Target for solve: {TARGET}, {'met' if ratio <= TARGET else 'MISSED'}"
    )


if __name__ == "__main__":
    main()
