"""What the evaluation sees of a view: a list of rows of its table of weights.

Each card is described by where it lies and by where the cards are that matter to it. No row names a
suit, and ranks count from the foundations' base. Change anything here, and the weights must be
fitted again.
"""

import itertools
import math
from typing import NamedTuple

from ... import engine, tactics
from ...engine import (
    COLUMN,
    COLUMNS,
    DECKS,
    FACE_DOWN,
    FOUNDATION,
    HEIGHT,
    RANKS,
    REDEALS,
    RESERVE,
    STOCK,
    TOP,
    UNLIMITED,
    UNSEEN,
    WASTE,
    Readable,
    Writable,
)
from ..compiler import jitable
from .prospects import from_base, prospects
from .steps import shows_card, stock_is_known

# Zones: where a card lies. In a column that is what it lies on, plus what covers it.
ON_TABLE, ON_FACE_DOWN, ON_STRANGER, ON_HOST = range(4)
UNCOVERED, UNDER_RUN, BURIED = 0, 4, 8
WASTE_TOP, LAST_WASTE, EARLY_WASTE, KNOWN_STOCK, COMES_UP, ONE_UNDER, FURTHER_UNDER = range(12, 19)
RESERVE_TOP, HIDDEN, ZONES = range(19, 22)

RANK_COUNT, GAPS, PLACES, TWINS, BLOCKS, DEPTHS, PLAYS, NOTES, COUNTS = 13, 8, 32, 5, 3, 8, 4, 4, 32
RANK_GROUPS, PROSPECTS = 5, 64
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
    ROWS,
) = itertools.accumulate(map(math.prod, _SHAPES), initial=0)
MAX_FEATURES = 5 * 104 + 16


class Survey(NamedTuple):
    """Sets of cards, by where a copy of them is."""

    tops: int
    covered: int
    leads: int
    """In a column, and not built on another card."""
    built: int
    unseen: int
    ready: int
    """In the talon or reserve, and easy to reach."""
    deep: int
    """The rest of the talon."""
    twice_in_talon: int
    home: int
    to_column: int
    to_home: int


class Setting(NamedTuple):
    """What surrounds one card."""

    zone: int
    depth: int
    note: int
    near: int
    far: int
    """`near` and `far` part the talon, as this card sees it."""
    beneath: int
    twice_beneath: int


@jitable
def _talon_zone(state: Readable, index: int) -> int:
    waste = state[HEIGHT + WASTE]
    if state[REDEALS] == UNLIMITED:
        if tactics.comes_up(state, index):
            return COMES_UP
        return ONE_UNDER if tactics.comes_up(state, index + 1) else FURTHER_UNDER
    if index >= waste:
        return KNOWN_STOCK
    if index == waste - 1:
        return WASTE_TOP
    return EARLY_WASTE if state[REDEALS] else LAST_WASTE


@jitable
def _known_talon(state: Readable) -> int:
    return tactics.talon_size(state) if stock_is_known(state) else state[HEIGHT + WASTE]


@jitable
def _survey(state: Readable) -> Survey:
    home = twice = to_home = 0
    for foundation in range(FOUNDATION, FOUNDATION + 4 * state[DECKS]):
        suit = engine.CLUBS << (foundation - FOUNDATION >> state[DECKS] - 1)
        cards = suit & (1 << 4 * state[HEIGHT + foundation] + 4) - 1
        to_home |= suit & engine.ACES << 4 * state[HEIGHT + foundation]
        twice |= home & cards
        home |= cards
    once, tops, covered, leads, built, space = home, 0, 0, 0, 0, 0
    for column in range(COLUMN, COLUMN + state[COLUMNS]):
        start, height = engine.bottom(state, column), state[HEIGHT + column]
        space |= not height
        takes = 0
        for index in range(state[FACE_DOWN + column], height):
            if state[start + index] != UNSEEN:
                bit = 1 << from_base(state, state[start + index])
                twice |= once & bit
                once |= bit
                tops |= bit if index == height - 1 else 0
                covered |= bit if index < height - 1 else 0
                built |= bit & takes
                leads |= bit & ~takes
                takes = engine.guests(state, bit)
    ready = deep = twice_in_talon = 0
    if state[TOP + RESERVE] > UNSEEN:
        ready = 1 << from_base(state, state[TOP + RESERVE])
    for index in range(_known_talon(state)):
        card = tactics.talon_card(state, index)
        if card != UNSEEN:
            bit, zone = 1 << from_base(state, card), _talon_zone(state, index)
            twice_in_talon |= (ready | deep) & bit
            near_top = zone == LAST_WASTE and index >= state[HEIGHT + WASTE] - 4
            if near_top or zone in (COMES_UP, WASTE_TOP, KNOWN_STOCK):
                ready |= bit
            else:
                deep |= bit
    twice |= twice_in_talon | once & (ready | deep)
    once |= ready | deep
    pack = engine.ALL_CARDS & (1 << 4 * state[RANKS] + 4) - 1
    unseen = pack & ~(twice if state[DECKS] == 2 else once)
    to_column = engine.columns_take(state, tops | space, WASTE)
    return Survey(
        tops, covered, leads, built, unseen, ready, deep, twice_in_talon, home, to_column, to_home
    )


@jitable
def _places(cards: int, handy: int, rest: int, at: Setting, survey: Survey) -> int:
    """One bit for each kind of place that holds any of these cards. Two sets part the columns."""
    in_columns = (cards & handy != 0) + 2 * (cards & rest != 0)
    in_talon = (cards & at.near != 0) + 2 * (cards & at.far != 0)
    return in_columns + 4 * in_talon + 16 * (cards & survey.unseen != 0)


@jitable
def _add_card(
    state: Readable, card: int, at: Setting, survey: Survey, rows: Writable, n: int
) -> int:
    bit, rank, zone = 1 << card, (card >> 2) - 1, at.zone
    first = FOUNDATION + (card & 3) * state[DECKS]
    heights = state[HEIGHT + first], state[HEIGHT + first + state[DECKS] - 1]
    gap = rank - (max(heights) if rank >= max(heights) else min(heights))
    rows[n] = RANK_ROWS + (zone * RANK_COUNT + rank) * GAPS + min(gap, GAPS - 1)

    hosts = _places(engine.hosts(state, bit), survey.tops, survey.covered, at, survey)
    guests = _places(engine.guests(state, bit), survey.leads, survey.built, at, survey)
    rows[n + 1] = BUILD_ROWS + (zone * PLACES + hosts) * PLACES + guests

    # A twin does the same work in a column: the other copy, or the other card of its colour.
    twin = bit if state[DECKS] == 2 else 1 << (card ^ 3)
    if twin & survey.home:
        twin_is = 0
    elif twin & survey.unseen:
        twin_is = 1
    elif twin & at.beneath:
        twin_is = 2
    elif zone < WASTE_TOP:
        twin_is = 3 if twin & (survey.ready | survey.deep) else 4
    else:
        twin_is = 4 if twin & (survey.tops | survey.covered) else 3
    lower = engine.CLUBS << (card & 3) & bit - 1
    blocks = (lower & at.beneath != 0) + (
        lower & (at.twice_beneath | at.beneath & survey.home) != 0
    )
    previous = _places(bit >> 4 & engine.ALL_CARDS, survey.tops, survey.covered, at, survey)
    rows[n + 2] = HOME_ROWS + ((zone * PLACES + previous) * TWINS + twin_is) * BLOCKS + blocks

    plays = (survey.to_home >> card & 1) + 2 * (survey.to_column >> card & 1)
    depth = min(at.depth, DEPTHS - 1)
    rows[n + 3] = DEPTH_ROWS + ((zone * DEPTHS + depth) * PLAYS + plays) * NOTES + at.note
    return n + 4


@jitable
def _add_column(state: Readable, column: int, survey: Survey, rows: Writable, n: int) -> int:
    start, height = engine.bottom(state, column), state[HEIGHT + column]
    face_down = state[FACE_DOWN + column]
    run_start = height - engine.run_length(state, column)
    beneath = twice = 0
    for index in range(face_down, height):
        if state[start + index] == UNSEEN:
            break
        if index == face_down:
            zone = ON_FACE_DOWN if index else ON_TABLE
        elif index > run_start or tactics.is_built_on(state, column, index):
            zone = ON_HOST
        else:
            zone = ON_STRANGER
        cover = height - 1 - index
        zone += BURIED if index < run_start else UNDER_RUN if cover else UNCOVERED
        card = from_base(state, state[start + index])
        depth = face_down if face_down else index
        at = Setting(zone, depth, min(cover, NOTES - 1), survey.ready, survey.deep, beneath, twice)
        n = _add_card(state, card, at, survey, rows, n)
        twice |= beneath & 1 << card
        beneath |= 1 << card
    return n


@jitable
def _add_talon(state: Readable, survey: Survey, rows: Writable, n: int) -> int:
    size, playable = _known_talon(state), survey.to_column | survey.to_home
    before = twice = 0
    for index in range(size):
        card = tactics.talon_card(state, index)
        if card == UNSEEN:
            break
        card, zone = from_base(state, card), _talon_zone(state, index)
        cover = tactics.talon_card(state, index + 1) if index + 1 < size else UNSEEN
        cover_plays = cover != UNSEEN and playable >> from_base(state, cover) & 1 == 1
        if state[REDEALS] == UNLIMITED:
            near, far, depth = survey.ready, survey.deep, index // 3
            note = cover_plays + 2 * (before & near & playable != 0)
        else:
            after = (survey.ready | survey.deep) & ~(before & ~survey.twice_in_talon | twice)
            near, far = after, before
            depth = abs(state[HEIGHT + WASTE] - 1 - index)
            depth = depth if depth < 4 else 3 + depth // 4
            previous = from_base(state, tactics.talon_card(state, index - 1)) if index else 0
            note = cover_plays + 2 * (previous & 3 == card & 3 and abs(previous - card) == 4)
        n = _add_card(
            state, card, Setting(zone, depth, note, near, far, before, twice), survey, rows, n
        )
        twice |= before & 1 << card
        before |= 1 << card
    return n


@jitable
def _add_totals(state: Readable, rows: Writable) -> int:
    face_down = spaces = 0
    for column in range(COLUMN, COLUMN + state[COLUMNS]):
        face_down += state[FACE_DOWN + column]
        spaces += not state[HEIGHT + column]
    stock, waste = state[HEIGHT + STOCK], state[HEIGHT + WASTE]
    if state[REDEALS] == UNLIMITED:
        stock, waste = 0, stock + waste
    hidden = face_down + state[HEIGHT + RESERVE]
    stage = hidden if hidden else (stock + 3) // 4
    rows[0] = STAGE_ROWS + min(stage, COUNTS - 1) * COUNTS + min(waste // 2, COUNTS - 1)
    pending = shows_card(state) + (state[TOP + WASTE] == UNSEEN)
    phase = pending * 4 + stock_is_known(state) * 2 + (state[REDEALS] > 0)
    totals = phase, (stock + 2) // 3, waste, hidden, spaces, state[engine.CARDS_LEFT] // 4
    for kind in range(len(totals)):
        rows[1 + kind] = COUNT_ROWS + kind * COUNTS + min(totals[kind], COUNTS - 1)
    n = 1 + len(totals)
    for suit in range(4):
        first = FOUNDATION + suit * state[DECKS]
        if state[DECKS] == 2:
            other = state[HEIGHT + first + 1]
        else:
            other = min(
                state[HEIGHT + (FOUNDATION + (suit ^ 1))], state[HEIGHT + (FOUNDATION + (suit ^ 2))]
            )
        rows[n + suit] = SUIT_ROWS + state[HEIGHT + first] * (RANK_COUNT + 1) + other
    return n + 4


@jitable
def _add_prospects(state: Readable, survey: Survey, rows: Writable, n: int) -> int:
    ahead = prospects(state, survey.tops, survey.to_home)
    in_talon, wanted = survey.ready | survey.deep, engine.hosts(state, survey.leads) & ~survey.tops
    wanted_next = engine.hosts(state, wanted & in_talon) & ~wanted
    moves = ahead.to_column | ahead.to_home
    hidden = hopeful = stranded = 0
    for card in range(4, 4 * state[RANKS] + 4):
        if survey.unseen >> card & 1:
            zone = HIDDEN
            hidden += 1
            hopeful += moves >> card & 1
        elif in_talon >> card & 1:
            zone = COMES_UP if survey.ready >> card & 1 else ONE_UNDER
            stranded += ~ahead.played >> card & 1
        elif (survey.leads | survey.built) >> card & 1:
            zone = ON_HOST if survey.built >> card & 1 else ON_FACE_DOWN
        else:
            continue
        note = 0
        for cards in (ahead.reached, ahead.to_column, ahead.to_home, wanted, wanted_next):
            note = 2 * note + (cards >> card & 1)
        note = 2 * note + (ahead.played >> (card ^ 3) & 1)
        rows[n] = PROSPECT_ROWS + (zone * RANK_GROUPS + ((card >> 2) - 1) // 3) * PROSPECTS + note
        n += 1
    pairs = (
        (hidden, hopeful),
        (tactics.talon_size(state), stranded),
        (hidden, ahead.openings),
        (ahead.blocked, ahead.openings),
    )
    for kind in range(len(pairs)):
        first, second = min(pairs[kind][0], COUNTS - 1), min(pairs[kind][1], COUNTS - 1)
        rows[n + kind] = OUTLOOK_ROWS + (kind * COUNTS + first) * COUNTS + second
    return n + len(pairs)


@jitable
def describe(state: Readable, rows: Writable) -> int:
    """Write the rows that describe a view's state, and return how many there are."""
    survey = _survey(state)
    n = _add_totals(state, rows)
    for column in range(COLUMN, COLUMN + state[COLUMNS]):
        n = _add_column(state, column, survey, rows, n)
    n = _add_talon(state, survey, rows, n)
    if state[TOP + RESERVE] > UNSEEN:
        at = Setting(RESERVE_TOP, state[HEIGHT + RESERVE] // 2, 0, survey.ready, survey.deep, 0, 0)
        n = _add_card(state, from_base(state, state[TOP + RESERVE]), at, survey, rows, n)
    if stock_is_known(state) and survey.unseen:
        at = Setting(HIDDEN, 0, 0, survey.ready, survey.deep, 0, 0)
        for card in range(4, 4 * state[RANKS] + 4):
            if survey.unseen >> card & 1:
                n = _add_card(state, card, at, survey, rows, n)
    return _add_prospects(state, survey, rows, n) if state[REDEALS] == UNLIMITED else n
