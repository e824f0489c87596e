"""Features for an endless stock: what could be played, if no play got in the way of another."""

from typing import NamedTuple

from ... import engine
from ...engine import FACE_DOWN, TOP, UNSEEN, Readable, Writable, from_base, has, talon
from ..common.network import row
from . import rows, zones
from .survey import Survey

# The kinds of place that rivals care about. A card in a column may lead a run, top one, or both.
TOPS, LEADS, DEEP, READY, NOT_SEEN, NO_CARD, HOME = 1, 2, 4, 5, 6, 7, 8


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


def _prospects(state: Readable, holders: int, to_home: int) -> Prospects:
    """Grow two sets until they settle: the cards that top columns, and those that can go home.

    It ends because each round but the last adds a card to a set, and none takes one away.
    """
    reached = played = 0
    while True:
        before, openings, blocked = (reached, played, holders), 0, 0
        to_column = engine.guests(state, holders)
        for column in engine.columns(state):
            start, face_down = engine.bottom(state, column), state[FACE_DOWN + column]
            takes = engine.columns_take(state, holders, engine.WASTE) if face_down else to_column
            is_free, bit = True, 0
            for slot in range(start + state[engine.HEIGHT + column] - 1, start + face_down - 1, -1):
                if state[slot] == UNSEEN:
                    is_free = False
                    break
                bit = 1 << from_base(state, state[slot])
                # A run moves aside to a twin host, to let the card under it go home.
                is_free |= has(holders, from_base(state, state[slot]) ^ 3) == 1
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
        to_column = engine.columns_take(state, holders, engine.WASTE)
        size, taken, under = talon.size(state), 0, 0
        for index in range(size + 1):
            card = talon.card_at(state, index) if index < size else state[TOP + engine.RESERVE]
            if card <= UNSEEN:
                continue
            bit = 1 << from_base(state, card)
            # Each card taken from before this one brings it one place forward in the next pass.
            moves_up = (index + 1) % state[engine.TURN] <= taken
            reached |= bit if moves_up or index == size or talon.comes_up(state, index) else 0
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


def _kind(card: int, survey: Survey) -> int:
    """Where a card is, as one of KINDS."""
    if has(survey.leads | survey.built, card):
        return TOPS * has(survey.tops, card) + LEADS * has(survey.leads, card)
    if has(survey.ready | survey.deep, card):
        return READY if has(survey.ready, card) else DEEP
    return NOT_SEEN if has(survey.unseen, card) else HOME if has(survey.home, card) else NO_CARD


def _rival_row(card: int, survey: Survey) -> int:
    """A card and its twin compete for the same two hosts."""
    host, other = _kind((card + 4) ^ 1, survey), _kind((card + 4) ^ 2, survey)
    own, twin = _kind(card, survey), _kind(card ^ 3, survey)
    return row(rows.RIVAL, min(own, twin), max(own, twin), min(host, other), max(host, other))


def add_prospects(state: Readable, survey: Survey, found: Writable, n: int) -> int:
    ahead = _prospects(state, survey.tops, survey.to_home)
    in_talon, wanted = survey.ready | survey.deep, engine.hosts(state, survey.leads) & ~survey.tops
    wanted_next = engine.hosts(state, wanted & in_talon) & ~wanted
    moves = ahead.to_column | ahead.to_home
    hidden = hopeful = stranded = 0
    for card in range(4, 4 * state[engine.RANKS] + 4):
        if has(survey.unseen, card):
            zone = zones.HIDDEN
            hidden += 1
            hopeful += has(moves, card)
        elif has(in_talon, card):
            zone = zones.COMES_UP if has(survey.ready, card) else zones.ONE_UNDER
            stranded += not has(ahead.played, card)
        elif has(survey.leads | survey.built, card):
            zone = zones.ON_HOST if has(survey.built, card) else zones.ON_FACE_DOWN
        else:
            continue
        note = 0
        for cards in (ahead.reached, ahead.to_column, ahead.to_home, wanted, wanted_next):
            note = 2 * note + has(cards, card)
        note = 2 * note + has(ahead.played, card ^ 3)
        found[n] = row(rows.PROSPECT, zone, ((card >> 2) - 1) // 3, note)
        n += 1
        if card < card ^ 3 or has(survey.home, card ^ 3):
            found[n] = _rival_row(card, survey)
            n += 1
    for column in engine.columns(state):
        if state[TOP + column] == UNSEEN:
            found[n] = row(rows.TURN_UP, state[FACE_DOWN + column], hidden)
            n += 1
    pairs = (
        (hidden, hopeful),
        (talon.size(state), stranded),
        (hidden, ahead.openings),
        (ahead.blocked, ahead.openings),
    )
    for kind in range(len(pairs)):
        found[n + kind] = row(rows.OUTLOOK, kind, pairs[kind][0], pairs[kind][1])
    return n + len(pairs)
