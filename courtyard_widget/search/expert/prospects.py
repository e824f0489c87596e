"""Features for an endless stock: what could be played, if no play got in the way of another."""

from typing import NamedTuple

from ... import engine
from ...engine import (
    COLUMN,
    COLUMNS,
    FACE_DOWN,
    HEIGHT,
    RANKS,
    RESERVE,
    TOP,
    TURN,
    UNSEEN,
    WASTE,
    Readable,
    Writable,
    tactics,
)
from ..common.compiler import jitable
from .rows import (
    COMES_UP,
    COUNTS,
    DEPTHS,
    HIDDEN,
    KINDS,
    ON_FACE_DOWN,
    ON_HOST,
    ONE_UNDER,
    OUTLOOK_ROWS,
    PROSPECT_ROWS,
    PROSPECTS,
    RANK_GROUPS,
    RIVAL_ROWS,
    TURN_UP_ROWS,
)
from .survey import Survey, from_base


class Prospects(NamedTuple):
    """Four sets of cards, and two counts."""

    reached: int
    played: int
    to_column: int
    to_home: int
    openings: int
    """Columns whose next face-down card could be turned up."""
    blocked: int
    """Face-down cards in the other columns."""


@jitable
def _prospects(state: Readable, holders: int, to_home: int) -> Prospects:
    """Grow two sets until they settle: the cards that top columns, and those that can go home."""
    reached = played = 0
    while True:
        before, openings, blocked = (reached, played, holders), 0, 0
        to_column = engine.guests(state, holders)
        for column in range(COLUMN, COLUMN + state[COLUMNS]):
            start, face_down = engine.bottom(state, column), state[FACE_DOWN + column]
            takes = engine.columns_take(state, holders, WASTE) if face_down else to_column
            is_free, bit = True, 0
            for slot in range(start + state[HEIGHT + column] - 1, start + face_down - 1, -1):
                if state[slot] == UNSEEN:
                    is_free = False
                    break
                bit = 1 << from_base(state, state[slot])
                # A run moves aside to a twin host, to let the card under it go home.
                is_free |= holders >> (from_base(state, state[slot]) ^ 3) & 1 == 1
                reached |= bit if is_free else 0
                is_free &= to_home & bit != 0
                if is_free:
                    to_home |= bit << 4
                    played |= bit
            is_cleared = is_free or takes & bit != 0
            played |= bit & takes
            holders |= engine.A_SPACE if is_cleared and not face_down else 0
            openings += is_cleared and face_down > 0
            blocked += 0 if is_cleared else face_down
        to_column = engine.columns_take(state, holders, WASTE)
        size, taken, under = tactics.talon_size(state), 0, 0
        for index in range(size + 1):
            card = tactics.talon_card(state, index) if index < size else state[TOP + RESERVE]
            if card <= UNSEEN:
                continue
            bit = 1 << from_base(state, card)
            # Each card taken from before this one brings it one place forward in the next pass.
            if (
                (index + 1) % state[TURN] <= taken
                or index == size
                or tactics.comes_up(state, index)
            ):
                reached |= bit
            if reached & bit & (to_column | to_home):
                played |= bit
                taken += 1
                reached |= under if index < size else 0
                to_home |= (bit & to_home) << 4
                holders |= bit & to_column
                to_column |= engine.guests(state, bit & to_column)
            under = bit
        if before == (reached, played, holders):
            return Prospects(reached, played, to_column, to_home, openings, blocked)


@jitable
def _kind(card: int, survey: Survey) -> int:
    """Where a card is, as one of KINDS."""
    if (survey.leads | survey.built) >> card & 1:
        return (survey.tops >> card & 1) + 2 * (survey.leads >> card & 1)
    if (survey.ready | survey.deep) >> card & 1:
        return 4 + (survey.ready >> card & 1)
    return 6 if survey.unseen >> card & 1 else 7 + (survey.home >> card & 1)


@jitable
def _rival_row(card: int, survey: Survey) -> int:
    """A card and its twin compete for the same two hosts."""
    host, other_host = _kind(card + 4 ^ 1, survey), _kind(card + 4 ^ 2, survey)
    own, twin = _kind(card, survey), _kind(card ^ 3, survey)
    pair = min(own, twin) * KINDS + max(own, twin)
    return RIVAL_ROWS + (pair * KINDS + min(host, other_host)) * KINDS + max(host, other_host)


@jitable
def add_prospects(state: Readable, survey: Survey, rows: Writable, n: int) -> int:
    ahead = _prospects(state, survey.tops, survey.to_home)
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
        if card < card ^ 3 or survey.home >> (card ^ 3) & 1:
            rows[n] = _rival_row(card, survey)
            n += 1
    for column in range(COLUMN, COLUMN + state[COLUMNS]):
        if state[TOP + column] == UNSEEN:
            depth = min(state[FACE_DOWN + column], DEPTHS - 1)
            rows[n] = TURN_UP_ROWS + depth * COUNTS + min(hidden, COUNTS - 1)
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
