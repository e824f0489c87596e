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
    start, firsts, seconds, thirds, fourths = block
    # Uncompiled, `min` would take a sixth of a search's time.
    index = first if first < firsts else firsts - 1
    index = index * seconds + (second if second < seconds else seconds - 1)
    index = index * thirds + (third if third < thirds else thirds - 1)
    return start + index * fourths + (fourth if fourth < fourths else fourths - 1)
