"""Where the cards of a view are, as sets. Ranks count from the foundations' base."""

from typing import NamedTuple

from ... import engine
from ...engine import DECKS, FOUNDATION, HEIGHT, TOP, UNSEEN, WASTE, Readable, talon
from . import zones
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


def known_talon(state: Readable) -> int:
    return talon.size(state) if stock_is_known(state) else state[HEIGHT + WASTE]


def take_survey(state: Readable) -> Survey:
    home = twice = to_home = 0
    for foundation in range(FOUNDATION, FOUNDATION + 4 * state[DECKS]):
        suit = engine.CLUBS << ((foundation - FOUNDATION) // state[DECKS])
        cards = suit & engine.ranks_up_to(state[HEIGHT + foundation])
        to_home |= suit & engine.rank_cards(state[HEIGHT + foundation] + 1)
        twice |= home & cards
        home |= cards
    once, tops, covered, leads, built, space = home, 0, 0, 0, 0, 0
    for column in engine.columns(state):
        start, height = engine.bottom(state, column), state[HEIGHT + column]
        space |= not height
        takes = 0
        for index in range(state[engine.FACE_DOWN + column], height):
            if state[start + index] != UNSEEN:
                bit = 1 << engine.from_base(state, state[start + index])
                twice |= once & bit
                once |= bit
                tops |= bit if index == height - 1 else 0
                covered |= bit if index < height - 1 else 0
                built |= bit & takes
                leads |= bit & ~takes
                takes = engine.guests(state, bit)
    ready = deep = twice_in_talon = 0
    if state[TOP + engine.RESERVE] > UNSEEN:
        ready = 1 << engine.from_base(state, state[TOP + engine.RESERVE])
    for index in range(known_talon(state)):
        card = talon.card_at(state, index)
        if card != UNSEEN:
            bit, zone = 1 << engine.from_base(state, card), zones.in_talon(state, index)
            twice_in_talon |= (ready | deep) & bit
            near_top = zone == zones.LAST_WASTE and index >= state[HEIGHT + WASTE] - _NEAR_THE_TOP
            if near_top or zone in (zones.COMES_UP, zones.WASTE_TOP, zones.KNOWN_STOCK):
                ready |= bit
            else:
                deep |= bit
    twice |= twice_in_talon | (once & (ready | deep))
    once |= ready | deep
    unseen = engine.ranks_up_to(state[engine.RANKS]) & ~(twice if state[DECKS] == 2 else once)
    to_column = engine.columns_take(state, tops | space, WASTE)
    return Survey(
        tops, covered, leads, built, unseen, ready, deep, twice_in_talon, home, to_column, to_home
    )
