"""What the evaluation sees of a game of the Forty Thieves family.

Suits meet only in competing for columns. So each suit is a group of rows, and so is each column,
and what is learned of one holds for the others. The totals and the top of the waste are two more.
"""

from ... import engine
from ...engine import HEIGHT, RANKS, STOCK, TOP, UNSEEN, WASTE, Readable, from_base, has
from ...engine.tactics import count_spaces
from ..common.digging import FULL
from ..common.kernels import END_OF_GROUP, Pointer
from ..common.network import band, bands, row
from . import rows
from .steps import shows_card
from .timetable import (
    DEALT,
    DETAILS,
    DIGGING,
    GAP,
    KINDS,
    LEAVES,
    LOOSE,
    MISSING,
    NEXT_RANK,
    SPOT,
    STIFF,
    free_at,
    kinds_of,
    place_of,
    write_timetable,
)

A_SUIT, A_COLUMN, A_NEW_COLUMN, THE_WASTE, THE_TOTALS = range(5)
_WAIT_BANDS = bands(1, 3, 7, 15)
_WASTE_LEVEL, _WASTE_CARDS = 8, 3


def _wait(until: int, since: int) -> int:
    """What a card waits for, as one of WAITS: nothing, columns (3), the stock, or the waste (5)."""
    if until < DIGGING:
        return min(until, 3) + (until == DEALT)
    return 5 + band(until - max(since, DEALT), _WAIT_BANDS)


def _add_copy(table: Pointer, copy: int, phase: int, found: Pointer, n: int) -> int:
    time, place = free_at(table, copy), place_of(table, copy)
    host, guest = free_at(table, copy + NEXT_RANK), free_at(table, copy - NEXT_RANK)
    wait = _wait(table[LEAVES + copy - NEXT_RANK], time)
    host_comes = 1 + band(host - time, _WAIT_BANDS) if host else 0
    guest_comes = (guest > 0) + (guest > time) + (guest > max(time, host))
    found[n] = row(rows.COPY, copy % 2, copy // NEXT_RANK - 1, place)
    found[n + 1] = row(rows.NEIGHBOURS, place, wait, host_comes, guest_comes)
    found[n + 2] = row(rows.WAY_HOME, phase, place // DETAILS, table[GAP + copy] - 1, wait)
    return n + 3


def _add_suit(
    state: Readable, table: Pointer, suit: int, phase: int, found: Pointer, n: int
) -> int:
    for card in range(4 + suit, 4 * state[RANKS] + 4, 4):
        first, second = 2 * card, 2 * card + 1
        if not table[SPOT + second]:
            continue
        order = 0
        for copy in range(first, second + 1):
            time = free_at(table, copy)
            order = 2 * order + (free_at(table, copy + NEXT_RANK) > time)
            if time and time != DEALT:
                n = _add_copy(table, copy, phase, found, n)
        found[n] = row(rows.LINK, kinds_of(table, card), kinds_of(table, card + 4), order)
        waits = _wait(table[LEAVES + first], 0), _wait(table[LEAVES + second], 0)
        found[n + 1] = row(rows.CHAINS, card // 4 - 1, waits[0], waits[1])
        n += 2
    return n


def _add_run(table: Pointer, end: int, length: int, level: int, found: Pointer, n: int) -> int:
    """The ways out for a run that ends in this card: onto a host, or home."""
    before = 2 * (end - 4) + (not table[SPOT + 2 * end])
    wait = _wait(table[LEAVES + before], 0)
    found[n] = row(rows.RUN_HOST, level, length - 1, kinds_of(table, end + 4 * length))
    found[n + 1] = row(rows.RUN_HOME, level, table[GAP + before], wait, table[MISSING + before])
    return n + 2


def _add_column(state: Readable, table: Pointer, column: int, found: Pointer, n: int) -> int:
    """Run by run from the top. A run's *level* tells what covers it, and if it covers any."""
    start, face_down = engine.bottom(state, column), state[engine.FACE_DOWN + column]
    left, runs_above, above = state[HEIGHT + column], 0, 0
    found[n] = row(
        rows.COLUMN_END, left, kinds_of(table, from_base(state, state[TOP + column]) - 4)
    )
    n += 1
    while left > face_down:
        end, length = from_base(state, state[start + left - 1]), 1
        while left - length > face_down:
            if from_base(state, state[start + left - length - 1]) != end + 4 * length:
                break
            length += 1
        left -= length
        level, lead = 2 * min(runs_above, 3) + (left > 0), end + 4 * (length - 1)
        n = _add_run(table, end, length, level, found, n)
        is_blocked = above & (engine.CLUBS << (end & 3)) & -(2 << end) != 0
        found[n] = row(
            rows.RUN_LEAD,
            level,
            lead // 4 - 1,
            kinds_of(table, lead) % KINDS,
            2 * is_blocked + (not table[SPOT + 2 * lead]),
        )
        runs_above, above, n = runs_above + 1, above | (1 << lead), n + 1
    return n


def _add_waste(state: Readable, table: Pointer, found: Pointer, n: int) -> int:
    top = engine.bottom(state, WASTE) + state[HEIGHT + WASTE] - 1
    for depth in range(min(state[HEIGHT + WASTE], _WASTE_CARDS + 1)):
        if state[top - depth] != UNSEEN:
            card = from_base(state, state[top - depth])
            n = _add_run(table, card, 1, _WASTE_LEVEL + depth, found, n)
    return n


def _add_totals(
    state: Readable, table: Pointer, stage: int, phase: int, found: Pointer, n: int
) -> tuple[int, int]:
    """Also returns the worst crowding on the way down the waste."""
    stock, waste = state[HEIGHT + STOCK], state[HEIGHT + WASTE]
    loosest = stiffest = worst_depth = 0
    for depth in range(waste):
        loose = max(FULL + table[LOOSE + DEALT + depth] - state[engine.COLUMNS], 0)
        more = table[STIFF + DEALT + depth]
        found[n + depth] = row(rows.CROWDING, phase, depth > 3, loose, more)
        worst_depth = depth if loose + more > stiffest else worst_depth
        loosest, stiffest = max(loosest, loose), max(stiffest, loose + more)
    n += waste
    found[n] = row(rows.STAGE, (stock + 3) // 4, waste // 2)
    found[n + 1] = row(rows.BOTTLENECK, phase, loosest, stiffest - loosest)
    pending = shows_card(state) + (state[TOP + WASTE] == UNSEEN)
    totals = (
        loosest,
        stiffest,
        worst_depth,
        waste,
        state[engine.CARDS_LEFT] // 4,
        _hopeful(state, table),
        pending * 8 + min(count_spaces(state), 7),
    )
    for kind in range(len(totals)):
        found[n + 2 + kind] = row(rows.STAGE_TOTAL, kind, stage, totals[kind])
    return n + 2 + len(totals), (loosest + stiffest) // 2


def _hopeful(state: Readable, table: Pointer) -> int:
    """In sixteenths, the share of the cards to come that could go home or on a host."""
    playable = engine.foundations_take(state) | engine.guests(state, engine.column_tops(state))
    hopeful = to_come = 0
    for copy in range(NEXT_RANK, NEXT_RANK * (state[RANKS] + 1)):
        is_to_come = free_at(table, copy) == DEALT
        to_come += is_to_come
        hopeful += is_to_come & has(playable, copy // 2)
    return 16 * hopeful // max(to_come, 1)


def _end_group(kind: int, setting: tuple[int, int, int, int], found: Pointer, n: int) -> int:
    """Every group is told how the game stands, as that changes what its own rows are worth."""
    stage, phase, spaces, crowding = setting
    found[n] = row(rows.SETTING, kind, stage, spaces)
    found[n + 1] = row(rows.PRESSURE, kind, phase, crowding)
    found[n + 2] = END_OF_GROUP
    return n + 3


def describe_by_suit(state: Readable, table: Pointer, found: Pointer) -> int:
    """Write the groups of rows that describe a view's state, and return their length."""
    write_timetable(state, table)
    stock = state[HEIGHT + STOCK] + shows_card(state)
    # The same measure twice, finely and coarsely. Both are finest near the end of the stock.
    stage = min(stock, 2) + (stock > 4) + (stock + 7) // 8 - (stock > 0)
    phase = (stock > 0) + (stock > 8) + (stock > 24) + (stock > 48)
    n, crowding = _add_totals(state, table, stage, phase, found, 0)
    setting = stage, phase, count_spaces(state), crowding
    n = _end_group(THE_TOTALS, setting, found, n)
    n = _end_group(THE_WASTE, setting, found, _add_waste(state, table, found, n))
    for suit in range(4):
        n = _end_group(A_SUIT, setting, found, _add_suit(state, table, suit, phase, found, n))
    for column in engine.columns(state):
        if state[TOP + column] == UNSEEN:
            n = _end_group(A_NEW_COLUMN, setting, found, n)
        elif state[TOP + column]:
            n = _end_group(A_COLUMN, setting, found, _add_column(state, table, column, found, n))
    return n
