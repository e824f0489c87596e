"""Where the cards of a view are, as sets. Ranks count from the foundations' base."""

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
    TOP,
    UNLIMITED,
    UNSEEN,
    WASTE,
    Readable,
    tactics,
)
from ..common.compiler import jitable
from .rows import (
    COMES_UP,
    EARLY_WASTE,
    FURTHER_UNDER,
    KNOWN_STOCK,
    LAST_WASTE,
    ONE_UNDER,
    WASTE_TOP,
)
from .steps import stock_is_known

_NEAR_THE_TOP = 4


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


@jitable
def from_base(state: Readable, card: int) -> int:
    """The card as it would be if the foundations started from aces."""
    card -= 4 * (state[engine.BASE] - 1)
    return card if card >= 4 else card + 4 * state[RANKS]


@jitable
def talon_zone(state: Readable, index: int) -> int:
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
def known_talon(state: Readable) -> int:
    return tactics.talon_size(state) if stock_is_known(state) else state[HEIGHT + WASTE]


@jitable
def take_survey(state: Readable) -> Survey:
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
    for index in range(known_talon(state)):
        card = tactics.talon_card(state, index)
        if card != UNSEEN:
            bit, zone = 1 << from_base(state, card), talon_zone(state, index)
            twice_in_talon |= (ready | deep) & bit
            near_top = zone == LAST_WASTE and index >= state[HEIGHT + WASTE] - _NEAR_THE_TOP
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
