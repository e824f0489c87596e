"""The steps that a search takes: the legal moves, less those that `shortcuts` rules out.

A step is a move, with some turns of the stock before it and every safe move after it.
"""

from ... import engine
from ...engine import COLUMN, FOUNDATION, HEIGHT, STOCK, TOP, WASTE
from ...engine.safety import is_safe, is_safe_height, ranks_home, safe_cards, safe_move
from ...engine.shortcuts import LATE_DRAWS, SAFE_CARDS, SAFE_WASTE, TWIN_HOSTS
from ...engine.tactics import frees_a_card, is_built_on, is_redundant, waste_plays
from ..common.compiler import jitable
from ..common.pointers import Pointer, copy_bytes

# A step is a move, plus these.
THEN_HOME = 1 << 17
"""The card that the move uncovers goes home next."""
ONE_TURN = 1 << 18
NO_MOVE = 0
"""For a step that only turns the stock, or that opens a search with its safe moves."""

MAX_STEPS = 2 * engine.MAX_MOVES
"""Room for the legal moves, and for those of each card that can come up in the waste."""
MAX_STEP_LENGTH = 512
"""More moves than one step makes: two passes of turns, and two safe moves for each card."""

SCRATCH = MAX_STEP_LENGTH + engine.MAX_MOVES
"""The int32 items that `take_step` needs."""


@jitable
def take_step(state: Pointer, step: int, shortcuts: int, scratch: Pointer) -> int:
    """Make a step. Its moves are left at the start of `scratch`; returns how many."""
    made = step // ONE_TURN
    for i in range(made):
        scratch[i] = engine.stock_move(state)
        engine.turn_stock(state)
    move, then_home = step & THEN_HOME - 1, step & THEN_HOME
    while True:
        if move:
            engine.play(state, move)
            scratch[made] = move
            made += 1
        if then_home:
            move, then_home = engine.make_move(engine.source_of(move), FOUNDATION, 1), 0
        else:
            move = safe_move(state, shortcuts, scratch + MAX_STEP_LENGTH)
            if not move:
                return made


@jitable
def step_for(state: Pointer, move: int, shortcuts: int) -> int:
    """The step that tries a legal move, or 0 if there is no need to."""
    source, target, count = engine.source_of(move), engine.target_of(move), engine.count_of(move)
    if is_redundant(state, move):
        return 0
    if source <= WASTE:
        return 0 if shortcuts & LATE_DRAWS else move
    if engine.is_foundation(source):
        suit, height = state[TOP + source] & 3, state[HEIGHT + source] - 1
        goes_straight_back = height < ranks_home(state, suit) and is_safe_height(
            state, suit, height
        )
        return 0 if shortcuts & SAFE_CARDS and goes_straight_back else move
    if source < COLUMN or target < COLUMN:
        return move
    left = state[HEIGHT + source] - count
    if shortcuts & TWIN_HOSTS and is_built_on(state, source, left):
        return move | THEN_HOME if frees_a_card(state, move) else 0
    return move


@jitable
def add_waste_steps(spare: Pointer, shortcuts: int, steps: Pointer, n: int) -> int:
    """Add the plays of each card that can come up, by turning a spare copy of the state."""
    home, safe = engine.foundations_take(spare), safe_cards(spare, shortcuts)
    wanted = waste_plays(spare)
    start, turns, redealt = spare[HEIGHT + WASTE], 0, False
    while True:
        card = spare[TOP + WASTE]
        if wanted >> card & 1:
            first = n
            steps[n] = engine.make_move(WASTE, FOUNDATION, 1)
            end = engine.add_column_moves(spare, WASTE, card, 1, steps, n + (home >> card & 1))
            for i in range(first, end):
                move = steps[i]
                if shortcuts & SAFE_WASTE and is_safe(spare, move, safe, shortcuts):
                    # No line need pass this card by, and if passes are free none need wait for it.
                    n = 0 if spare[engine.REDEALS] == engine.UNLIMITED else first
                    steps[n] = move + turns * ONE_TURN
                    return n + 1
                if not is_redundant(spare, move):
                    steps[n] = move + turns * ONE_TURN
                    n += 1
        if not engine.stock_move(spare):
            return n
        if not spare[HEIGHT + STOCK]:
            if turns and start % spare[engine.TURN] and spare[engine.REDEALS] == engine.UNLIMITED:
                # Many positions share what comes after the redeal, so let it be searched once.
                steps[n] = NO_MOVE + turns * ONE_TURN
                return n + 1
            redealt = True
        engine.turn_stock(spare)
        turns += 1
        if redealt and (spare[HEIGHT + WASTE] == start or not spare[HEIGHT + STOCK]):
            return n  # from here on, the same cards come up with fewer passes left


@jitable
def list_steps(state: Pointer, size: int, shortcuts: int, spare: Pointer, steps: Pointer) -> int:
    """Write the steps worth taking into `steps`, and return how many. `spare` has `size` bytes."""
    n = 0
    for i in range(engine.legal_moves(state, steps)):
        step = step_for(state, steps[i], shortcuts)
        if step:
            steps[n] = step
            n += 1
    if shortcuts & LATE_DRAWS:
        copy_bytes(spare, state, size)
        n = add_waste_steps(spare, shortcuts, steps, n)
    return n
