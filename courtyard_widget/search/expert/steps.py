"""What the expert may do next in the state of a view, and how to tell that it has got further."""

from ... import engine
from ...engine import COLUMN, HEIGHT, REDEALS, TOP, UNLIMITED, WASTE, Readable, tactics, talon
from ...engine.safety import safe_move
from ...engine.shortcuts import LATE_DRAWS, TWIN_HOSTS
from ..common.kernels import Pointer
from ..common.steps import add_run_steps, add_waste_steps

_DIGIT = 512  # more than any one term of `distance`


def shows_card(state: Readable) -> bool:
    """Whether a card has just been turned up, which the view does not know yet."""
    shown = False
    for pile in range(WASTE, COLUMN + state[engine.COLUMNS]):
        shown |= state[TOP + pile] == engine.UNSEEN
    return shown


def stock_is_known(state: Readable) -> bool:
    """A player who joined part-way may never see a card that each draw of three covers."""
    if state[TOP + engine.STOCK] != engine.UNSEEN:
        return True
    return state[engine.TURN] > 1 and talon.top_after(state, 1) != engine.UNSEEN


def is_in_cycle(state: Readable) -> bool:
    """Whether turning the stock, and nothing else, leads back here without showing a new card."""
    if state[REDEALS] != UNLIMITED or not stock_is_known(state):
        return False
    return not state[HEIGHT + engine.STOCK] or talon.is_in_step(state)


def distance(state: Readable) -> int:
    """A number that falls with every useful move, except turns of a known stock without end."""
    to_free = tactics.cards_to_free(state)
    # These follow the order of places in `tactics.gains_ground`.
    disorder = 3 * (state[engine.CELLS] - tactics.count_free_cells(state))
    for column in engine.columns(state):
        for index in range(state[HEIGHT + column]):
            if not tactics.is_built_on(state, column, index):
                disorder += 4 if index else 2
    endless = state[REDEALS] == UNLIMITED and stock_is_known(state)
    to_turn = state[REDEALS] * _DIGIT + (0 if endless else state[HEIGHT + engine.STOCK])
    return ((to_free * _DIGIT**2 + to_turn) * _DIGIT + state[engine.CARDS_LEFT]) * _DIGIT + disorder


def obvious_move(state: Readable, shortcuts: int, moves: engine.Writable) -> int:
    """A move that gives nothing up, or 0. `moves` is scratch space."""
    move = safe_move(state, shortcuts, moves)
    if not move and state[REDEALS] == UNLIMITED and not stock_is_known(state):
        return engine.DRAW  # look through the stock first, as it will come round again
    return move


def _worth_taking_back(state: Readable) -> int:
    """The set of cards that would hold a card that is out, at once or with one more taken back."""
    waiting, home = (1 << state[TOP + WASTE]) | (1 << state[TOP + engine.RESERVE]), 0
    waiting |= engine.cards_in_cells(state)
    for column in engine.columns(state):
        if state[HEIGHT + column]:
            lead = 1 if state[engine.RUNS] == engine.RUNS_NONE else engine.run_length(state, column)
            waiting |= 1 << engine.moved_card(state, column, lead)
    if stock_is_known(state) and engine.stock_move(state):
        for index in range(talon.size(state)):
            waiting |= 1 << talon.card_at(state, index)
    for foundation in engine.foundations(state):
        home |= 1 << state[TOP + foundation]
    holders = engine.hosts(state, waiting & engine.ALL_CARDS)
    return holders | engine.hosts(state, holders & home)


def list_steps(state: Readable, shortcuts: int, detours: bool, steps: Pointer) -> int:
    """Write the steps to consider, and return how many.

    A detour is a move that gains no ground by itself.
    """
    known = stock_is_known(state)
    count, holders = 0, -1
    for i in range(engine.legal_moves(state, steps)):
        move = steps[i]
        source = engine.source_of(move)
        if engine.turns_stock(move):
            wanted = not known or (not shortcuts & LATE_DRAWS and state[REDEALS] != UNLIMITED)
        elif tactics.is_redundant(state, move):
            wanted = False
        elif tactics.gains_ground(state, move):
            wanted = True
        elif detours and engine.is_foundation(source):
            holders = _worth_taking_back(state) if holders < 0 else holders
            wanted = engine.has(holders, state[TOP + source]) == 1
        else:
            wanted = detours and (not shortcuts & TWIN_HOSTS or tactics.frees_a_card(state, move))
        if wanted:
            steps[count] = move
            count += 1
    if detours:
        count = add_run_steps(state, steps, count)
    return add_waste_steps(state, shortcuts, (1, known * talon.walk_length(state)), steps, count)[0]
