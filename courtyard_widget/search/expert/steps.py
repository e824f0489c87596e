"""What the expert may do next in the state of a view, and how to tell that it has got further.

A *step* is a move, after some turns of a stock whose cards are all known.
"""

from ... import engine
from ...engine import (
    CARDS_LEFT,
    COLUMN,
    COLUMNS,
    DECKS,
    FOUNDATION,
    HEIGHT,
    REDEALS,
    RESERVE,
    STOCK,
    TOP,
    TURN,
    UNLIMITED,
    UNSEEN,
    WASTE,
    Readable,
    Writable,
    tactics,
)
from ...engine.safety import is_safe, safe_cards, safe_move
from ...engine.shortcuts import LATE_DRAWS, TWIN_HOSTS
from ..common.compiler import jitable
from ..common.pointers import Pointer

MOVE_BITS = 20
MAX_STEPS = 3 * engine.MAX_MOVES
_DIGIT = 256  # more than any one term of `distance`


@jitable
def turns_of(step: int) -> int:
    return step >> MOVE_BITS


@jitable
def move_of(step: int) -> int:
    return step & (1 << MOVE_BITS) - 1


@jitable
def take_step(state: Writable, step: int) -> None:
    for _ in range(turns_of(step)):
        engine.turn_stock(state)
    engine.play(state, move_of(step))


@jitable
def shows_card(state: Readable) -> bool:
    """Whether a card has just been turned up, which the view does not know yet."""
    shown = False
    for pile in range(WASTE, COLUMN + state[COLUMNS]):
        shown |= state[TOP + pile] == UNSEEN
    return shown


@jitable
def stock_is_known(state: Readable) -> bool:
    return state[TOP + STOCK] != UNSEEN


@jitable
def is_in_cycle(state: Readable) -> bool:
    """Whether turning the stock, and nothing else, leads back here without showing a new card."""
    if state[REDEALS] != UNLIMITED or not stock_is_known(state):
        return False
    return not state[HEIGHT + STOCK] or state[HEIGHT + WASTE] % state[TURN] == 0


@jitable
def distance(state: Readable) -> int:
    """A number that falls with every useful move, except turns of a known stock without end."""
    to_free = tactics.cards_to_free(state)
    disorder = 0
    for column in range(COLUMN, COLUMN + state[COLUMNS]):
        for index in range(state[HEIGHT + column]):
            if not tactics.is_built_on(state, column, index):
                disorder += 2 if index else 1
    endless = state[REDEALS] == UNLIMITED and stock_is_known(state)
    to_turn = state[REDEALS] * _DIGIT + (0 if endless else state[HEIGHT + STOCK])
    return ((to_free * _DIGIT**2 + to_turn) * _DIGIT + state[CARDS_LEFT]) * _DIGIT + disorder


@jitable
def obvious_move(state: Readable, shortcuts: int, moves: Writable) -> int:
    """A move that gives nothing up, or 0. `moves` is scratch space."""
    move = safe_move(state, shortcuts, moves)
    if not move and state[REDEALS] == UNLIMITED and not stock_is_known(state):
        return engine.DRAW  # look through the stock first, as it will come round again
    return move


@jitable
def _worth_taking_back(state: Readable) -> int:
    """The set of cards that would hold a card that is out, at once or with one more taken back."""
    waiting, home = 1 << state[TOP + WASTE] | 1 << state[TOP + RESERVE], 0
    for column in range(COLUMN, COLUMN + state[COLUMNS]):
        if state[HEIGHT + column]:
            lead = 1 if state[engine.RUNS] == engine.RUNS_NONE else engine.run_length(state, column)
            waiting |= 1 << engine.moved_card(state, column, lead)
    if stock_is_known(state) and engine.stock_move(state):
        for index in range(tactics.talon_size(state)):
            waiting |= 1 << tactics.talon_card(state, index)
    for foundation in range(FOUNDATION, FOUNDATION + 4 * state[DECKS]):
        home |= 1 << state[TOP + foundation]
    holders = engine.hosts(state, waiting & engine.ALL_CARDS)
    return holders | engine.hosts(state, holders & home)


@jitable
def _add_turning_steps(state: Pointer, shortcuts: int, steps: Pointer, count: int) -> int:
    """Add each play of a card that turning brings to the top of the waste. Spoils the state."""
    wanted, safe = tactics.waste_plays(state), safe_cards(state, shortcuts)
    turns, redealt = 0, not state[HEIGHT + WASTE]
    while engine.stock_move(state) and not (redealt and not state[HEIGHT + STOCK]):
        redealt |= not state[HEIGHT + STOCK]
        engine.turn_stock(state)
        turns += 1
        card = state[TOP + WASTE]
        if wanted >> card & 1 and count < MAX_STEPS - engine.PILES:
            first = count
            steps[first] = engine.make_move(WASTE, FOUNDATION, 1)
            end = first + (engine.foundation_for(state, card) != engine.NO_PILE)
            for i in range(first, engine.add_column_moves(state, WASTE, card, 1, steps, end)):
                move = steps[i]
                if is_safe(state, move, safe, shortcuts):  # never worth passing by
                    steps[first] = move | turns << MOVE_BITS
                    return first + 1
                if not tactics.is_redundant(state, move):
                    steps[count] = move | turns << MOVE_BITS
                    count += 1
    return count


@jitable
def list_steps(state: Pointer, shortcuts: int, detours: bool, steps: Pointer) -> int:
    """Write the steps to consider, and return how many. Spoils the state.

    A detour is a move that gains no ground by itself.
    """
    known = stock_is_known(state)
    count, holders = 0, -1
    for i in range(engine.legal_moves(state, steps)):
        move = steps[i]
        source = engine.source_of(move)
        if engine.target_of(move) <= WASTE:
            wanted = not known or (not shortcuts & LATE_DRAWS and state[REDEALS] != UNLIMITED)
        elif tactics.is_redundant(state, move):
            wanted = False
        elif tactics.gains_ground(state, move):
            wanted = True
        elif detours and engine.is_foundation(source):
            holders = _worth_taking_back(state) if holders < 0 else holders
            wanted = holders >> state[TOP + source] & 1 == 1
        else:
            wanted = detours and (not shortcuts & TWIN_HOSTS or tactics.frees_a_card(state, move))
        if wanted:
            steps[count] = move
            count += 1
    return _add_turning_steps(state, shortcuts, steps, count) if known else count
