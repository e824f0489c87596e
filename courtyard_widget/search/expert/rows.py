"""The layout of a table of weights: a block of rows for each kind of feature.

Change this, or what picks a row, and the weights must be fitted again.
"""

import math

from ..common.digging import CROWDINGS
from .zones import ZONES

Block = tuple[int, int, int, int, int]
"""Its first row, and how many values each of the four parts of its feature has."""

RANKS, RANK_GROUPS, COUNTS, GAPS, DEPTHS = 13, 5, 32, 8, 8
PLACES, KINDS, PROSPECTS = 32, 9, 64
TWINS, BLOCKERS, PLAYS, NOTES = 5, 3, 4, 4
MAX_FEATURES = 6 * 104 + 40

_sizes: list[int] = []


def _block(first: int, second: int, third: int = 1, fourth: int = 1) -> Block:
    _sizes.append(math.prod((first, second, third, fourth)))
    return sum(_sizes[:-1]), first, second, third, fourth


STAGE = _block(COUNTS, COUNTS)
TOTAL = _block(7, COUNTS)
SUIT = _block(RANKS + 1, RANKS + 1)
RANK = _block(ZONES, RANKS, GAPS)
BUILD = _block(ZONES, PLACES, PLACES)
HOME = _block(ZONES, PLACES, TWINS, BLOCKERS)
DEPTH = _block(ZONES, DEPTHS, PLAYS, NOTES)
OUTLOOK = _block(4, COUNTS, COUNTS)
PROSPECT = _block(ZONES, RANK_GROUPS, PROSPECTS)
RIVAL = _block(KINDS, KINDS, KINDS, KINDS)
TURN_UP = _block(DEPTHS, COUNTS)
CROWDING = _block(DEPTHS, CROWDINGS)
BOTTLENECK = _block(DEPTHS, CROWDINGS)
ROWS = sum(_sizes)


def row(block: Block, first: int, second: int, third: int = 0, fourth: int = 0) -> int:
    """The row for a feature. A part that is too large counts as the last that there is."""
    index = min(first, block[1] - 1) * block[2] + min(second, block[2] - 1)
    index = index * block[3] + min(third, block[3] - 1)
    return block[0] + index * block[4] + min(fourth, block[4] - 1)
