"""A table of weights has a block of rows for each kind of feature."""

import math

Block = tuple[int, int, int, int, int]
"""Its first row, and how many values each of the four parts of its feature has."""


class Layout:
    """Lays blocks out one after another."""

    def __init__(self) -> None:
        self.rows = 0

    def block(self, first: int, second: int, third: int = 1, fourth: int = 1) -> Block:
        start = self.rows
        self.rows += math.prod((first, second, third, fourth))
        return start, first, second, third, fourth


def row(block: Block, first: int, second: int, third: int = 0, fourth: int = 0) -> int:
    """The row for a feature. A part that is too large counts as the last that there is."""
    index = min(first, block[1] - 1) * block[2] + min(second, block[2] - 1)
    index = index * block[3] + min(third, block[3] - 1)
    return block[0] + index * block[4] + min(fourth, block[4] - 1)
