"""What the beam's network sees of two decks built in suit: groups of rows of its weights.

Suits meet only in competing for columns. So each suit is a group, and so is each column; the last
has the waste and the totals. The earlier copies of a suit's cards make its first *chain*, and the
later ones its second. Unlike the expert's features, these turn on the order of the stock.
"""

from ... import engine
from ...engine import HEIGHT, RANKS, STOCK, WASTE
from ...engine.tactics import count_spaces
from ..common.digging import CROWDINGS, crowding, with_card
from ..common.kernels import END_OF_GROUP, Pointer
from ..common.network import Layout, band, bands, row
from . import places
from .places import DIGGING, KINDS, PLACES, SPOTS, kind_of, place_of, time_of

_STAGE_BANDS, _GAP_BANDS = bands(1, 2, 4, 8, 13, 19, 26, 34, 42, 51, 61), bands(1, 2, 3, 5, 8)
STAGES, PHASES, LEVELS = 12, 4, 8
A_SUIT, A_COLUMN, THE_REST, GROUPS = range(4)

_layout = Layout()
CARD = _layout.block(PLACES, 13, 2, 2)
HOSTS = _layout.block(PLACES, KINDS, KINDS)
ORDER = _layout.block(KINDS, KINDS, 9, 4)
RUN_HOST = _layout.block(LEVELS, 3, KINDS, KINDS)
RUN_HOME = _layout.block(LEVELS, PLACES, 6)
RUN_LEAD = _layout.block(LEVELS, 13, 2, 2)
COLUMN_END = _layout.block(3, KINDS, KINDS)
DIG = _layout.block(PHASES, CROWDINGS, 8)
SIZES = _layout.block(27, 27)
TOTAL = _layout.block(4, STAGES, 32)
SETTING = _layout.block(GROUPS, STAGES, 4)
PRESSURE = _layout.block(GROUPS, PHASES, CROWDINGS)
ROWS = _layout.rows

# The work space starts with the spots. Two more lists are by copy:
AWAITS = SPOTS  # the latest spot among the lower cards of its chain,
GAP = 2 * SPOTS  # and how many of those are not home.
# Two are by depth in the waste, for when it is dug out that far:
CROWDING = 3 * SPOTS  # the columns that are needed if any run can be moved,
STIFF = 4 * SPOTS  # and the change in how many more are if only single cards can.
FOUND = 5 * SPOTS  # The rows come last.
WORK = FOUND + 1024  # no card has more than 6 rows, and no column or other group more than 9


def _add_chain(state: Pointer, work: Pointer, suit: int, chain: int, n: int) -> int:
    awaits = gap = 0
    for rank in range(state[RANKS]):
        pair = 2 * (4 * rank + 4 + suit)
        spot = work[pair + chain]
        if not spot:
            continue
        work[AWAITS + pair + chain], work[GAP + pair + chain] = awaits, gap
        first_host, second_host, place = work[pair + 8], work[pair + 9], place_of(spot)
        first_guest, second_guest = work[pair - 8], work[pair - 7]
        hosts_before = (0 < first_host < spot) + (0 < second_host < spot)
        order = 3 * hosts_before + (first_guest > spot) + (second_guest > spot)
        delay = time_of(awaits) - time_of(spot)
        wait = (delay > 0) + (delay > 5) + (delay > 19)
        work[n] = row(CARD, place, rank, gap > 1, chain)
        work[n + 1] = row(HOSTS, place, kind_of(first_host), kind_of(second_host))
        work[n + 2] = row(ORDER, kind_of(spot), kind_of(awaits), order, wait)
        host, guest = (second_host, second_guest) if chain else (first_host, first_guest)
        if spot < host < awaits and guest < host:  # its guest is on it by then
            work[STIFF + max(time_of(host) - DIGGING, 0)] += 1
            work[STIFF + max(time_of(awaits) - DIGGING, 0)] -= 1
        if spot > awaits:
            awaits = spot
        gap, n = gap + 1, n + 3
    return n


def _add_column(state: Pointer, work: Pointer, column: int, n: int) -> int:
    """What could be built on it, and the ways out for each of its runs."""
    cards, height = state[engine.bottom(state, column) :], state[HEIGHT + column]
    guests, runs_above, end = work[2 * cards[height - 1] - 8 :], 0, height - 1
    work[n] = row(COLUMN_END, height - 1, kind_of(guests[0]), kind_of(guests[1]))
    for index in range(height - 1, -1, -1):
        if places.lies_on(cards, index) != places.ON_HOST:
            pair, level = 2 * cards[index], 2 * min(runs_above, LEVELS // 2 - 1) + (index > 0)
            hosts, chain = work[pair + 8 :], not work[pair]
            awaits, gap = work[AWAITS + pair + chain], band(work[GAP + pair + chain], _GAP_BANDS)
            work[n + 1] = row(RUN_HOST, level, end - index, kind_of(hosts[0]), kind_of(hosts[1]))
            work[n + 2] = row(RUN_HOME, level, place_of(awaits), gap)
            work[n + 3] = row(RUN_LEAD, level, cards[index] // 4 - 1, end > index, chain)
            runs_above, end, n = runs_above + 1, index - 1, n + 3
    return n + 1


def _write_crowding(state: Pointer, work: Pointer) -> int:
    """Returns the worst."""
    cards, height = state[engine.bottom(state, WASTE) :], state[HEIGHT + WASTE]
    once = twice = worst = 0
    for index in range(height):
        once, twice = with_card(cards[index], once, twice)
        runs = work[CROWDING + height - 1 - index] = crowding(state, once, twice)
        work[STIFF + index], worst = 0, max(worst, runs)
    return worst


def _add_rest(state: Pointer, work: Pointer, stage: int, phase: int, n: int) -> int:
    stiff = stiffest = 0
    for depth in range(state[HEIGHT + WASTE] - 1):
        stiff, runs = stiff + work[STIFF + depth], work[CROWDING + depth + 1]
        work[n] = row(DIG, phase, runs, stiff)
        stiffest, n = max(stiffest, runs + stiff), n + 1
    waste = state[HEIGHT + WASTE] // 2
    totals = count_spaces(state), stiffest, waste, state[engine.CARDS_LEFT] // 4
    for kind in range(len(totals)):
        work[n + kind] = row(TOTAL, kind, stage, totals[kind])
    work[n + len(totals)] = row(SIZES, (state[HEIGHT + STOCK] + 3) // 4, waste)
    return n + len(totals) + 1


def _end_group(work: Pointer, kind: int, setting: tuple[int, int, int, int], n: int) -> int:
    stage, spaces, phase, worst_crowding = setting
    work[n] = row(SETTING, kind, stage, spaces)
    work[n + 1] = row(PRESSURE, kind, phase, worst_crowding)
    work[n + 2] = END_OF_GROUP
    return n + 3


def describe(state: Pointer, work: Pointer) -> int:
    """Write a position's rows into `work`, from FOUND on, and return how many there are."""
    places.write_spots(state, work)
    stage = band(state[HEIGHT + STOCK], _STAGE_BANDS)
    phase, n = (stage + 3) // 4, FOUND
    setting = stage, count_spaces(state), phase, _write_crowding(state, work)
    for suit in range(4):
        for chain in range(2):
            n = _add_chain(state, work, suit, chain, n)
        n = _end_group(work, A_SUIT, setting, n)
    for column in engine.columns(state):
        if state[HEIGHT + column]:
            n = _end_group(work, A_COLUMN, setting, _add_column(state, work, column, n))
    return _end_group(work, THE_REST, setting, _add_rest(state, work, stage, phase, n)) - FOUND
