"""Positions that are lost without a search. `DEAD_ENDS` and `DEEP_WASTE` have the arguments."""

from ... import engine
from ...engine import ALL_CARDS, CLUBS, COLUMN, HEIGHT, RESERVE, STOCK, TOP, WASTE, has, ranks_up_to
from ...engine.shortcuts import DEAD_ENDS, DEEP_WASTE
from ...engine.tactics import is_built_on
from ..common.digging import runs_left, with_card, without_card
from ..common.kernels import Pointer


def is_lost(state: Pointer, shortcuts: int) -> bool:
    if shortcuts & DEAD_ENDS:
        return is_dead_end(state)
    return shortcuts & DEEP_WASTE != 0 and is_too_deep(state)


def uncovered(state: Pointer, pile: int, leaving: int) -> int:
    """The cards of a pile just beneath any of a set, with A_SPACE if the pile can empty."""
    cards, found, beneath = state[engine.bottom(state, pile) :], 0, engine.NO_CARD
    for i in range(state[HEIGHT + pile]):
        found |= has(leaving, cards[i]) << beneath
        beneath = cards[i]
    return found


def cards_built_on(state: Pointer) -> int:
    """The set of cards that could move without being uncovered, by leading a run."""
    found = 0
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        cards = state[engine.bottom(state, column) :]
        for i in range(state[engine.FACE_DOWN + column] + 1, state[HEIGHT + column]):
            found |= is_built_on(state, column, i) << cards[i - 1]
    return found


def is_dead_end(state: Pointer) -> bool:
    """For one deck with aces as the base."""
    home = 0
    for suit in range(4):
        home |= (CLUBS << suit) & ranks_up_to(state[HEIGHT + engine.FOUNDATION + suit])
    in_hand = uncovered(state, STOCK, ALL_CARDS) | uncovered(state, WASTE, ALL_CARDS)
    for pile in range(RESERVE + 1):
        in_hand |= 1 << state[TOP + pile]
    in_hand |= home * state[engine.TAKE_BACK]
    carriers = 0 if state[engine.RUNS] == engine.RUNS_NONE else cards_built_on(state)
    into_space = ALL_CARDS if state[engine.FILL] else engine.space_takes(state, RESERVE)
    pack = ranks_up_to(state[engine.RANKS])

    hosts, leaving = engine.column_tops(state), 0
    while True:
        fits = engine.guests(state, hosts) | (into_space if hosts & engine.A_SPACE else 0)
        exposed = (hosts | in_hand) & ALL_CARDS
        while exposed & ((home << 4) | engine.ACES) & ~home:
            home |= exposed & ((home << 4) | engine.ACES)
        if home == pack:
            return False
        before, old_hosts = leaving, hosts
        leaving = home | (fits & (exposed | carriers))
        hosts |= fits & exposed
        if leaving == before and hosts == old_hosts:
            return True
        in_hand |= uncovered(state, RESERVE, leaving)
        for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
            hosts |= uncovered(state, column, leaving)


def room_for_runs(state: Pointer) -> int:
    """One for each column, and one for each card that was dealt where it could not be built."""
    room = state[engine.COLUMNS]
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        for index in range(1, state[HEIGHT + column]):
            room += not is_built_on(state, column, index)
    return room


def is_too_deep(state: Pointer) -> bool:
    """Whether some card of the waste can't be reached, however much of the stock is turned."""
    # Each card of the waste breaks at most one run.
    if state[engine.REDEALS] or state[HEIGHT + WASTE] <= state[engine.COLUMNS]:
        return False
    once = twice = 0
    for pile in range(STOCK, WASTE + 1):
        cards = state[engine.bottom(state, pile) :]
        for i in range(state[HEIGHT + pile]):
            once, twice = with_card(cards[i], once, twice)
    stock, waste = state[engine.bottom(state, STOCK) :], state[engine.bottom(state, WASTE) :]
    unturned, room = state[HEIGHT + STOCK], room_for_runs(state)
    for height in range(state[HEIGHT + WASTE] - 1, 0, -1):
        once, twice = without_card(waste[height], once, twice)
        while runs_left(state, once, twice) > room:
            if not unturned:
                return True
            unturned -= 1
            once, twice = without_card(stock[unturned], once, twice)
    return False
