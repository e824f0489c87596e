"""The steps that the solver takes: the legal moves, less those that `shortcuts` rules out.

Each is followed by every safe move.
"""

from ... import engine
from ...engine import COLUMN, FOUNDATION, HEIGHT, TOP, WASTE, safety, tactics, talon
from ...engine.shortcuts import LATE_DRAWS, SAFE_CARDS, TWIN_HOSTS
from ..common.kernels import Pointer
from ..common.steps import NO_MOVE, ONE_TURN, THEN_HOME, add_waste_steps, move_of, play_step

MAX_STEP_LENGTH = 256
"""More moves of cards than one step makes: two safe moves for each card."""
SCRATCH = MAX_STEP_LENGTH + engine.MAX_MOVES
"""The items that `take_step` needs."""

# How a search ends, or breaks off.
PAUSED, WON, EXHAUSTED, OUT_OF_MEMORY = range(4)


def take_step(state: Pointer, step: int, shortcuts: int, scratch: Pointer) -> int:
    """Make a step. Its moves after the turns are left at the start of `scratch`: how many?"""
    play_step(state, step)
    scratch[0], made = move_of(step), int(move_of(step) != NO_MOVE)
    if step & THEN_HOME:
        move = engine.make_move(engine.source_of(step), FOUNDATION, 1)
    else:
        move = safety.safe_move(state, shortcuts, scratch[MAX_STEP_LENGTH:])
    while move:
        engine.play(state, move)
        scratch[made], made = move, made + 1
        move = safety.safe_move(state, shortcuts, scratch[MAX_STEP_LENGTH:])
    return made


def step_for(state: Pointer, move: int, shortcuts: int) -> int:
    """The step that tries a legal move, or 0 if there is no need to."""
    source, target, count = engine.source_of(move), engine.target_of(move), engine.count_of(move)
    if tactics.is_redundant(state, move):
        return 0
    if source <= WASTE:
        return 0 if shortcuts & LATE_DRAWS else move
    if engine.is_foundation(source):
        suit, height = state[TOP + source] & 3, state[HEIGHT + source] - 1
        is_last_copy = height < safety.ranks_home(state, suit)
        goes_straight_back = is_last_copy and safety.is_safe_height(state, suit, height)
        return 0 if shortcuts & SAFE_CARDS and goes_straight_back else move
    if source < COLUMN or target < COLUMN:
        return move
    left = state[HEIGHT + source] - count
    if shortcuts & TWIN_HOSTS and tactics.is_built_on(state, source, left):
        return move | THEN_HOME if tactics.frees_a_card(state, move) else 0
    return move


def list_steps(state: Pointer, shortcuts: int, steps: Pointer) -> int:
    """Write the steps worth taking into `steps`, and return how many."""
    n = 0
    for i in range(engine.legal_moves(state, steps)):
        steps[n] = step_for(state, steps[i], shortcuts)
        n += steps[n] != 0
    if not shortcuts & LATE_DRAWS:
        return n
    is_endless, draws = state[engine.REDEALS] == engine.UNLIMITED, talon.draws_left(state)
    # Many positions share what comes after the redeal, so a step there lets it be searched once.
    stops_at_redeal = is_endless and draws > 0 and not talon.is_in_step(state)
    last = draws if stops_at_redeal else talon.walk_length(state)
    n, is_safe = add_waste_steps(state, shortcuts, (0, last), steps, n)
    if is_safe and is_endless:  # passes are free, so no line need wait for it
        steps[0], n = steps[n - 1], 1
    elif stops_at_redeal:
        steps[n], n = NO_MOVE + draws * ONE_TURN, n + 1
    return n
