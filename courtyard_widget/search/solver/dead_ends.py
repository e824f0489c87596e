"""Positions that are lost even in a far easier game. `shortcuts.DEAD_ENDS` has the argument."""

from ... import engine
from ...engine import ALL_CARDS, CLUBS, COLUMN, FOUNDATION, HEIGHT, RESERVE, TOP, WASTE
from ...engine.tactics import is_built_on
from ..common.compiler import jitable
from ..common.heaps import ranks_up_to
from ..common.pointers import Pointer


@jitable
def uncovered(state: Pointer, pile: int, leaving: int) -> int:
    """The cards of a pile just beneath any of a set, with A_SPACE if the pile can empty."""
    cards, found, beneath = state + engine.bottom(state, pile), 0, engine.NO_CARD
    for i in range(state[HEIGHT + pile]):
        found |= (leaving >> cards[i] & 1) << beneath
        beneath = cards[i]
    return found


@jitable
def cards_built_on(state: Pointer) -> int:
    """The set of cards that could move without being uncovered, by leading a run."""
    found = 0
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        cards = state + engine.bottom(state, column)
        for i in range(state[engine.FACE_DOWN + column] + 1, state[HEIGHT + column]):
            found |= is_built_on(state, column, i) << cards[i - 1]
    return found


@jitable
def is_dead_end(state: Pointer) -> bool:
    """For one deck with aces as the base."""
    home = 0
    for suit in range(4):
        home |= CLUBS << suit & ranks_up_to(state[HEIGHT + FOUNDATION + suit])
    in_hand = uncovered(state, engine.STOCK, ALL_CARDS) | uncovered(state, WASTE, ALL_CARDS)
    for pile in range(RESERVE + 1):
        in_hand |= 1 << state[TOP + pile]
    in_hand |= home * state[engine.TAKE_BACK]
    carriers = 0 if state[engine.RUNS] == engine.RUNS_NONE else cards_built_on(state)
    into_space = ALL_CARDS if state[engine.FILL] else engine.space_takes(state, RESERVE)
    pack = ranks_up_to(state[engine.RANKS])

    hosts, leaving = engine.column_tops(state), 0
    while True:
        fits = engine.guests(state, hosts) | into_space * (hosts & engine.A_SPACE)
        exposed = (hosts | in_hand) & ALL_CARDS
        while exposed & (home << 4 | engine.ACES) & ~home:
            home |= exposed & (home << 4 | engine.ACES)
        if home == pack:
            return False
        before, old_hosts = leaving, hosts
        leaving = home | fits & (exposed | carriers)
        hosts |= fits & exposed
        if leaving == before and hosts == old_hosts:
            return True
        in_hand |= uncovered(state, RESERVE, leaving)
        for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
            hosts |= uncovered(state, column, leaving)
