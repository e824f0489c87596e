"""Moves that cannot cost the game. `shortcuts` has the arguments.

Like the engine, this runs as plain Python and is compiled unchanged. It reads no unseen card.
"""

from .. import engine
from . import BUILD, DECKS, FOUNDATION, HEIGHT, RESERVE, TOP, WASTE, Readable, Writable
from .shortcuts import SAFE_BUILDS, SAFE_CARDS, SAFE_WASTE

MAX_SAFE_MOVES = 2 * 104
"""No series of safe moves is longer: a card goes on its only host at most once, and home once."""


def ranks_home(state: Readable, suit: int) -> int:
    """How many ranks of a suit have every copy home."""
    first = HEIGHT + FOUNDATION + suit * state[DECKS]
    return min(state[first], state[first + state[DECKS] - 1])


def is_safe_height(state: Readable, suit: int, height: int) -> bool:
    """Whether the card that goes on `height` others of its suit is of no use in a column."""
    if state[BUILD] == engine.BUILD_SUIT:
        guests = their_guests = height
        chain = 1
    else:
        guests = min(ranks_home(state, suit ^ 1), ranks_home(state, suit ^ 2))
        their_guests = ranks_home(state, suit ^ 3)
        chain = 3
        if state[BUILD] != engine.BUILD_ALTERNATE:
            guests = min(guests, their_guests)
    if guests >= height > 0 and not state[engine.TAKE_BACK]:
        return True
    # Where the base takes a card, the chain of guests must end among cards that are home.
    if height < chain and engine.guests(state, engine.rank_cards(state[engine.BASE])):
        return False
    if state[engine.RUNS] == engine.RUNS_GROUP:
        return min(guests, their_guests) >= height
    return guests >= height - 1 and their_guests >= height - 2


def safe_cards(state: Readable, shortcuts: int) -> int:
    """The set of cards that may be sent home without thought."""
    cards = 0
    if shortcuts & SAFE_CARDS:
        for suit in range(4):
            height = ranks_home(state, suit)
            if is_safe_height(state, suit, height):
                cards |= 1 << engine.foundation_card(state, suit, height)
    return cards & engine.ALL_CARDS


def is_safe(state: Readable, move: int, card_is_safe: int, shortcuts: int) -> bool:
    source, target = engine.source_of(move), engine.target_of(move)
    if engine.turns_stock(move) or engine.is_foundation(source) or target == engine.CELL:
        return False
    if source == WASTE and not shortcuts & SAFE_WASTE:
        return False
    if engine.is_column(target):
        return shortcuts & SAFE_BUILDS != 0 and state[HEIGHT + target] > 0
    if engine.is_column(source) and state[HEIGHT + source] == 1:
        filler = engine.fill_source(state)
        if filler != engine.NO_PILE and filler != RESERVE:
            return False
    return card_is_safe != 0


def cannot_cost(state: Readable, move: int, shortcuts: int) -> bool:
    """Whether a legal move is safe."""
    card = state[TOP + engine.source_of(move)]
    return is_safe(state, move, engine.has(safe_cards(state, shortcuts), card), shortcuts)


def safe_move(state: Readable, shortcuts: int, moves: Writable) -> int:
    """A legal move that cannot cost the game, or 0. `moves` is scratch space."""
    safe = safe_cards(state, shortcuts)
    exposed = engine.column_tops(state) | (1 << state[TOP + WASTE]) | (1 << state[TOP + RESERVE])
    exposed |= engine.cards_in_cells(state)
    if safe & exposed or shortcuts & SAFE_BUILDS:
        for i in range(engine.legal_moves(state, moves)):
            card = state[TOP + engine.source_of(moves[i])]
            if is_safe(state, moves[i], engine.has(safe, card), shortcuts):
                return moves[i]
    return 0
