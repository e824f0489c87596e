"""The small networks that judge positions: their tables of weights, and what a score means.

A table has a block of rows for each kind of feature. A position is described by a list of rows, and
`kernels.score_rows` adds them up. `training/` makes the files of weights.
"""

import math
from pathlib import Path

import numpy as np

from ...errors import CourtyardError
from .kernels import Pointer, count_cards, score_rows

UNIT = 1024
"""The score that multiplies the odds of winning by e."""
MAX_SCORE = 48 * UNIT
"""Far beyond certainty. Only rules unlike any that the weights were fitted to can reach it."""
CHANCE_STEPS = 2**30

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
    """The row for a feature. No part is negative, and one that is too large counts as the last."""
    start, firsts, seconds, thirds, fourths = block
    # Uncompiled, `min` would take a sixth of a search's time.
    index = first if first < firsts else firsts - 1
    index = index * seconds + (second if second < seconds else seconds - 1)
    index = index * thirds + (third if third < thirds else thirds - 1)
    return start + index * fourths + (fourth if fourth < fourths else fourths - 1)


def bands(*starts: int) -> int:
    """The set of the counts at which each band but the first starts."""
    return sum(1 << start for start in starts)


def band(count: int, starts: int) -> int:
    """Which of some `bands` a count lies in. A negative count lies in the first."""
    return count_cards(starts & ((2 << min(count, 61)) - 1)) if count > 0 else 0


def score_of(weights: Pointer, rows: Pointer, count: int) -> int:
    """The log of the odds of winning, in UNITs, for a position that these rows describe."""
    return max(-MAX_SCORE, min(score_rows(weights, rows, count), MAX_SCORE))


def chance_of(score: int) -> float:
    """Turn a score into a chance of winning, which is the same to the last bit on every machine.

    Libraries differ in the last bit of `exp`, and add in different orders. That would break ties
    between moves differently. Rounding hides the first, and makes sums of chances exact.
    """
    return round(CHANCE_STEPS / (1 + math.exp(-score / UNIT))) / CHANCE_STEPS


def read_weights(file: Path, count: int, fingerprint: int) -> Pointer:
    """The weights, if they were fitted to the features that give this count and fingerprint."""
    with np.load(file) as stored:
        weights, fitted_to = stored["weights"], stored["fingerprint"]
    if (weights.size, fitted_to) != (count, fingerprint):
        raise CourtyardError(f"{file} was fitted to other features. Fit it again with training/.")
    return np.ascontiguousarray(weights, np.int16).ravel().data
