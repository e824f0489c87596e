"""The layout of a table of weights: a block of rows for each kind of feature.

Change this, or what picks a row, and the weights must be fitted again.
"""

import itertools
import math

from ..common.heaps import CROWDINGS

# Zones: where a card lies. In a column that is what it lies on, plus what covers it.
ON_TABLE, ON_FACE_DOWN, ON_STRANGER, ON_HOST = range(4)
UNCOVERED, UNDER_RUN, BURIED = 0, 4, 8
WASTE_TOP, LAST_WASTE, EARLY_WASTE, KNOWN_STOCK, COMES_UP, ONE_UNDER, FURTHER_UNDER = range(12, 19)
RESERVE_TOP, HIDDEN, ZONES = range(19, 22)

# How many values each part of a feature has. A larger count is taken as the last.
RANK_COUNT, RANK_GROUPS = 13, 5
COUNTS, GAPS, DEPTHS = 32, 8, 8
PLACES, KINDS, PROSPECTS = 32, 9, 64
TWINS, BLOCKS, PLAYS, NOTES = 5, 3, 4, 4

_SHAPES = (
    (COUNTS, COUNTS),  # STAGE_ROWS
    (7, COUNTS),  # COUNT_ROWS
    (RANK_COUNT + 1, RANK_COUNT + 1),  # SUIT_ROWS
    (ZONES, RANK_COUNT, GAPS),  # RANK_ROWS
    (ZONES, PLACES, PLACES),  # BUILD_ROWS
    (ZONES, PLACES, TWINS, BLOCKS),  # HOME_ROWS
    (ZONES, DEPTHS, PLAYS, NOTES),  # DEPTH_ROWS
    (4, COUNTS, COUNTS),  # OUTLOOK_ROWS
    (ZONES, RANK_GROUPS, PROSPECTS),  # PROSPECT_ROWS
    (KINDS, KINDS, KINDS, KINDS),  # RIVAL_ROWS
    (DEPTHS, COUNTS),  # TURN_UP_ROWS
    (DEPTHS, CROWDINGS),  # CROWDING_ROWS
    (DEPTHS, CROWDINGS),  # BOTTLENECK_ROWS
)
(
    STAGE_ROWS,
    COUNT_ROWS,
    SUIT_ROWS,
    RANK_ROWS,
    BUILD_ROWS,
    HOME_ROWS,
    DEPTH_ROWS,
    OUTLOOK_ROWS,
    PROSPECT_ROWS,
    RIVAL_ROWS,
    TURN_UP_ROWS,
    CROWDING_ROWS,
    BOTTLENECK_ROWS,
    ROWS,
) = itertools.accumulate(map(math.prod, _SHAPES), initial=0)
MAX_FEATURES = 6 * 104 + 40
