"""What the evaluation sees of a game of the Klondike and Canfield families: one group of rows.

Each card is described by where it lies, and by where the cards are that matter to it: its hosts,
on which it could be built; its guests, which could be built on it; and its twin. No row names a
suit.
"""

from typing import NamedTuple

from ... import engine
from ...engine import DECKS, HEIGHT, TOP, UNSEEN, Readable, Writable, from_base, has, talon
from ...engine.tactics import cards_to_free, count_spaces, is_built_on
from ..common.digging import with_card
from ..common.kernels import END_OF_GROUP
from ..common.network import row
from . import rows, zones
from .prospects import add_prospects
from .steps import shows_card, stock_is_known
from .survey import Survey, known_talon, take_survey

# Where a card's twin is.
HOME, NOT_SEEN, BENEATH, IN_TALON, IN_COLUMN = range(5)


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


def _places(cards: int, handy: int, rest: int, at: Setting, survey: Survey) -> int:
    """One bit for each kind of place that holds any of these cards. Two sets part the columns."""
    in_columns = (cards & handy != 0) + 2 * (cards & rest != 0)
    in_talon = (cards & at.near != 0) + 2 * (cards & at.far != 0)
    return in_columns + 4 * in_talon + 16 * (cards & survey.unseen != 0)


def _add_card(
    state: Readable, card: int, at: Setting, survey: Survey, found: Writable, n: int
) -> int:
    bit, rank, zone = 1 << card, (card >> 2) - 1, at.zone
    first = engine.FOUNDATION + (card & 3) * state[DECKS]
    one, other = state[HEIGHT + first], state[HEIGHT + first + state[DECKS] - 1]
    gap = rank - (max(one, other) if rank >= max(one, other) else min(one, other))
    found[n] = row(rows.RANK, zone, rank, gap)

    hosts = _places(engine.hosts(state, bit), survey.tops, survey.covered, at, survey)
    guests = _places(engine.guests(state, bit), survey.leads, survey.built, at, survey)
    found[n + 1] = row(rows.BUILD, zone, hosts, guests)

    # A twin does the same work in a column: the other copy, or the other card of its colour.
    twin = bit if state[DECKS] == 2 else 1 << (card ^ 3)
    in_columns, in_talon = survey.tops | survey.covered, survey.ready | survey.deep
    if twin & (survey.home | survey.unseen | at.beneath):
        twin_is = HOME if twin & survey.home else NOT_SEEN if twin & survey.unseen else BENEATH
    elif zone < zones.WASTE_TOP:
        twin_is = IN_TALON if twin & in_talon else IN_COLUMN
    else:
        twin_is = IN_COLUMN if twin & in_columns else IN_TALON
    lower = (engine.CLUBS << (card & 3)) & (bit - 1)
    last_copies = at.twice_beneath | (at.beneath & survey.home)
    blocks = (lower & at.beneath != 0) + (lower & last_copies != 0)
    previous = _places((bit >> 4) & engine.ALL_CARDS, survey.tops, survey.covered, at, survey)
    found[n + 2] = row(rows.HOME, zone, previous, twin_is, blocks)

    plays = has(survey.to_home, card) + 2 * has(survey.to_column, card)
    found[n + 3] = row(rows.DEPTH, zone, at.depth, plays, at.note)
    return n + 4


def _add_column(state: Readable, column: int, survey: Survey, found: Writable, n: int) -> int:
    start, height = engine.bottom(state, column), state[HEIGHT + column]
    face_down = state[engine.FACE_DOWN + column]
    run_start = height - engine.run_length(state, column)
    beneath = twice = 0
    for index in range(face_down, height):
        if state[start + index] == UNSEEN:
            break
        if index == face_down:
            zone = zones.ON_FACE_DOWN if index else zones.ON_TABLE
        elif index > run_start or is_built_on(state, column, index):
            zone = zones.ON_HOST
        else:
            zone = zones.ON_STRANGER
        cover = height - 1 - index
        zone += zones.BURIED if index < run_start else zones.UNDER_RUN if cover else zones.UNCOVERED
        card = from_base(state, state[start + index])
        depth = face_down if face_down else index
        at = Setting(zone, depth, cover, survey.ready, survey.deep, beneath, twice)
        n = _add_card(state, card, at, survey, found, n)
        beneath, twice = with_card(card, beneath, twice)
    return n


def _add_talon(state: Readable, survey: Survey, found: Writable, n: int) -> int:
    size, playable = known_talon(state), survey.to_column | survey.to_home
    before = twice = 0
    for index in range(size):
        card = talon.card_at(state, index)
        if card == UNSEEN:
            break
        card, zone = from_base(state, card), zones.in_talon(state, index)
        cover = talon.card_at(state, index + 1) if index + 1 < size else UNSEEN
        cover_plays = cover != UNSEEN and has(playable, from_base(state, cover)) == 1
        if state[engine.REDEALS] == engine.UNLIMITED:
            near, far, depth = survey.ready, survey.deep, index // 3
            note = cover_plays + 2 * (before & near & playable != 0)
        else:
            every_copy_before = (before & ~survey.twice_in_talon) | twice
            near, far = (survey.ready | survey.deep) & ~every_copy_before, before
            depth = abs(state[HEIGHT + engine.WASTE] - 1 - index)
            depth = depth if depth < 4 else 3 + depth // 4
            previous = from_base(state, talon.card_at(state, index - 1)) if index else 0
            note = cover_plays + 2 * (previous & 3 == card & 3 and abs(previous - card) == 4)
        at = Setting(zone, depth, note, near, far, before, twice)
        n = _add_card(state, card, at, survey, found, n)
        before, twice = with_card(card, before, twice)
    return n


def _add_totals(state: Readable, found: Writable) -> int:
    stock, waste = state[HEIGHT + engine.STOCK], state[HEIGHT + engine.WASTE]
    if state[engine.REDEALS] == engine.UNLIMITED:
        stock, waste = 0, stock + waste
    hidden = cards_to_free(state) - talon.size(state)
    stage = hidden if hidden else (stock + 3) // 4
    found[0] = row(rows.STAGE, stage, waste // 2)
    spaces = count_spaces(state)
    pending = shows_card(state) + (state[TOP + engine.WASTE] == UNSEEN)
    phase = pending * 4 + stock_is_known(state) * 2 + (state[engine.REDEALS] > 0)
    totals = phase, (stock + 2) // 3, waste, hidden, spaces, state[engine.CARDS_LEFT] // 4
    for kind in range(len(totals)):
        found[1 + kind] = row(rows.TOTAL, kind, totals[kind])
    n = 1 + len(totals)
    for suit in range(4):
        heights = HEIGHT + engine.FOUNDATION
        if state[DECKS] == 2:
            own, other = state[heights + 2 * suit], state[heights + 2 * suit + 1]
        else:  # against the lower of the other colour
            own = state[heights + suit]
            other = min(state[heights + (suit ^ 1)], state[heights + (suit ^ 2)])
        found[n + suit] = row(rows.SUIT, own, other)
    return n + 4


def describe(state: Readable, found: Writable) -> int:
    """Write the rows that describe a view's state, and return how many there are."""
    survey = take_survey(state)
    n = _add_totals(state, found)
    for column in engine.columns(state):
        n = _add_column(state, column, survey, found, n)
    n = _add_talon(state, survey, found, n)
    if state[TOP + engine.RESERVE] > UNSEEN:
        at = Setting(
            zones.RESERVE_TOP,
            state[HEIGHT + engine.RESERVE] // 2,
            0,
            survey.ready,
            survey.deep,
            0,
            0,
        )
        n = _add_card(state, from_base(state, state[TOP + engine.RESERVE]), at, survey, found, n)
    if stock_is_known(state) and survey.unseen:
        at = Setting(zones.HIDDEN, 0, 0, survey.ready, survey.deep, 0, 0)
        for card in range(4, 4 * state[engine.RANKS] + 4):
            if has(survey.unseen, card):
                n = _add_card(state, card, at, survey, found, n)
    if state[engine.REDEALS] == engine.UNLIMITED:
        n = add_prospects(state, survey, found, n)
    found[n] = END_OF_GROUP
    return n + 1
