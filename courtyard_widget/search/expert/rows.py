"""The layout of a table of weights: a block of rows for each kind of feature.

Change this, or what picks a row, and the weights must be fitted again.
"""

from ..common.network import Layout
from . import timetable
from .zones import ZONES

RANKS, RANK_GROUPS, COUNTS, GAPS, DEPTHS = 13, 5, 32, 8, 8
PLACES, KINDS, PROSPECTS = 32, 9, 64
TWINS, BLOCKERS, PLAYS, NOTES = 5, 3, 4, 4
STAGES, PHASES, GROUPS, WAITS, LEVELS, CROWDINGS = 16, 5, 5, 10, 12, 24
PAIRS = timetable.KINDS**2
MAX_FEATURES = 8 * 104 + 200
"""Room for a view's rows: no card has more than 8, and the columns and totals fewer than 200."""

_layout = Layout()
_block = _layout.block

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
# For the Forty Thieves family.
SETTING = _block(GROUPS, STAGES, 5)
PRESSURE = _block(GROUPS, PHASES, CROWDINGS)
STAGE_TOTAL = _block(7, STAGES, COUNTS)
CROWDING = _block(PHASES, 2, CROWDINGS, 8)
BOTTLENECK = _block(PHASES, CROWDINGS, 8)
COPY = _block(2, RANKS, timetable.PLACES)
NEIGHBOURS = _block(timetable.PLACES, WAITS, 6, 4)
WAY_HOME = _block(PHASES, timetable.KINDS, 10, WAITS)
LINK = _block(PAIRS, PAIRS, 4)
CHAINS = _block(RANKS, WAITS, WAITS)
COLUMN_END = _block(DEPTHS, PAIRS)
RUN_HOST = _block(LEVELS, 4, PAIRS)
RUN_HOME = _block(LEVELS, GAPS, WAITS, 3)
RUN_LEAD = _block(LEVELS, RANKS, timetable.KINDS, 4)
ROWS = _layout.rows
