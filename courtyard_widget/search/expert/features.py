"""What the evaluation sees of a view: a list of rows of its table of weights.

Each card is described by where it lies, and by where the cards are that matter to it: its hosts,
on which it could be built; its guests, which could be built on it; and its twin. No row names a
suit.
"""

from typing import NamedTuple

from ... import engine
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
    tactics,
)
from ..common.compiler import jitable
from ..common.heaps import CROWDINGS, crowding, with_card
from .prospects import add_prospects
from .rows import (
    BLOCKS,
    BOTTLENECK_ROWS,
    BUILD_ROWS,
    BURIED,
    COUNT_ROWS,
    COUNTS,
    CROWDING_ROWS,
    DEPTH_ROWS,
    DEPTHS,
    GAPS,
    HIDDEN,
    HOME_ROWS,
    NOTES,
    ON_FACE_DOWN,
    ON_HOST,
    ON_STRANGER,
    ON_TABLE,
    PLACES,
    PLAYS,
    RANK_COUNT,
    RANK_ROWS,
    RESERVE_TOP,
    STAGE_ROWS,
    SUIT_ROWS,
    TWINS,
    UNCOVERED,
    UNDER_RUN,
    WASTE_TOP,
)
from .steps import shows_card, stock_is_known
from .survey import Survey, from_base, known_talon, take_survey, talon_zone


class Setting(NamedTuple):
    """What surrounds one card."""

    zone: int
    depth: int
    note: int
    """In a column, the cards on it. In the talon, whether its neighbours help to free it."""
    near: int
    far: int
    """`near` and `far` part the talon, as this card sees it."""
    beneath: int
    twice_beneath: int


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
    one, other = state[HEIGHT + first], state[HEIGHT + first + state[DECKS] - 1]
    gap = rank - (max(one, other) if rank >= max(one, other) else min(one, other))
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
    last_copies = at.twice_beneath | at.beneath & survey.home
    blocks = (lower & at.beneath != 0) + (lower & last_copies != 0)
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
        beneath, twice = with_card(card, beneath, twice)
    return n


@jitable
def _add_talon(state: Readable, survey: Survey, rows: Writable, n: int) -> int:
    size, playable = known_talon(state), survey.to_column | survey.to_home
    before = twice = 0
    for index in range(size):
        card = tactics.talon_card(state, index)
        if card == UNSEEN:
            break
        card, zone = from_base(state, card), talon_zone(state, index)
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
        at = Setting(zone, depth, note, near, far, before, twice)
        n = _add_card(state, card, at, survey, rows, n)
        before, twice = with_card(card, before, twice)
    return n


@jitable
def _add_digging(state: Readable, rows: Writable, n: int) -> int:
    """How crowded the columns will be as the waste is dug out, once the stock is spent."""
    stage = min((state[HEIGHT + STOCK] + 11) // 12, DEPTHS - 1) * CROWDINGS
    once = twice = most = 0
    for index in range(state[HEIGHT + WASTE] - 1):
        once, twice = with_card(from_base(state, tactics.talon_card(state, index)), once, twice)
        runs = crowding(state, once, twice)
        rows[n] = CROWDING_ROWS + stage + runs
        most, n = max(most, runs), n + 1
    rows[n] = BOTTLENECK_ROWS + stage + most
    return n + 1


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
        heights = HEIGHT + FOUNDATION
        if state[DECKS] == 2:
            own, other = state[heights + 2 * suit], state[heights + 2 * suit + 1]
        else:  # against the lower of the other colour
            own = state[heights + suit]
            other = min(state[heights + (suit ^ 1)], state[heights + (suit ^ 2)])
        rows[n + suit] = SUIT_ROWS + own * (RANK_COUNT + 1) + other
    return n + 4


@jitable
def describe(state: Readable, rows: Writable) -> int:
    """Write the rows that describe a view's state, and return how many there are."""
    survey = take_survey(state)
    n = _add_totals(state, rows)
    for column in range(COLUMN, COLUMN + state[COLUMNS]):
        n = _add_column(state, column, survey, rows, n)
    n = _add_talon(state, survey, rows, n)
    if state[DECKS] == 2 and not state[REDEALS]:
        n = _add_digging(state, rows, n)
    if state[TOP + RESERVE] > UNSEEN:
        at = Setting(RESERVE_TOP, state[HEIGHT + RESERVE] // 2, 0, survey.ready, survey.deep, 0, 0)
        n = _add_card(state, from_base(state, state[TOP + RESERVE]), at, survey, rows, n)
    if stock_is_known(state) and survey.unseen:
        at = Setting(HIDDEN, 0, 0, survey.ready, survey.deep, 0, 0)
        for card in range(4, 4 * state[RANKS] + 4):
            if survey.unseen >> card & 1:
                n = _add_card(state, card, at, survey, rows, n)
    return add_prospects(state, survey, rows, n) if state[REDEALS] == UNLIMITED else n
