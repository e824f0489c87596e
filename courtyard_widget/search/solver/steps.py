"""The steps that the solver takes: the legal moves, less those that `shortcuts` rules out.

Each is followed by every safe move.
"""

from ... import engine
from ...engine import FOUNDATION, HEIGHT, STOCK, TOP, WASTE, safety, tactics, talon
from ...engine.shortcuts import (
    EARLY_MOVES,
    LATE_DRAWS,
    LATE_PLAYS,
    LATE_TAKE_BACKS,
    SAFE_CARDS,
    TWIN_HOSTS,
)
from ..common.kernels import Pointer
from ..common.steps import (
    NO_MOVE,
    ONE_TURN,
    THEN_HOME,
    add_waste_steps,
    move_of,
    play_step,
    turns_of,
)

MAX_STEP_LENGTH = 2 + safety.MAX_SAFE_MOVES
"""The most moves of cards that one step makes."""
SCRATCH = MAX_STEP_LENGTH + engine.MAX_MOVES
"""The items that `take_step` needs."""

# How a search ends, or breaks off.
PAUSED, WON, EXHAUSTED, OUT_OF_MEMORY = range(4)


def take_step(state: Pointer, step: int, shortcuts: int, scratch: Pointer) -> int:
    """Make a step. Returns how many moves follow its turns, and leaves them in `scratch`."""
    play_step(state, step)
    scratch[0] = move_of(step)
    made = int(move_of(step) != NO_MOVE)
    if step & THEN_HOME:
        move = engine.make_move(engine.source_of(step), FOUNDATION, 1)
    else:
        move = safety.safe_move(state, shortcuts, scratch[MAX_STEP_LENGTH:])
    while move and made < MAX_STEP_LENGTH:
        engine.play(state, move)
        scratch[made] = move
        made += 1
        move = safety.safe_move(state, shortcuts, scratch[MAX_STEP_LENGTH:])
    return made


def step_for(state: Pointer, move: int, shortcuts: int) -> int:
    """The step that tries a legal move, or 0 if there is no need to."""
    source, target, count = engine.source_of(move), engine.target_of(move), engine.count_of(move)
    if tactics.is_redundant(state, move):
        return 0
    if source in (STOCK, WASTE):
        return 0 if shortcuts & LATE_DRAWS else move
    if engine.is_foundation(source):
        suit, height = state[TOP + source] & 3, state[HEIGHT + source] - 1
        is_last_copy = height < safety.ranks_home(state, suit)
        goes_straight_back = is_last_copy and safety.is_safe_height(state, suit, height)
        return 0 if shortcuts & SAFE_CARDS and goes_straight_back else move
    if not (engine.is_column(source) and engine.is_column(target)):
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


def sequel_to(before: Pointer, step: int, after: Pointer, shortcuts: int) -> tuple[int, int]:
    """Where a card must go after a play from the waste, and the set that it must be from.

    That is NO_PILE if any step may follow. `shortcuts.LATE_PLAYS` has the argument.
    """
    card = talon.top_after(before, turns_of(step))
    if engine.is_column(engine.target_of(step)):
        return engine.target_of(step), engine.ALL_CARDS
    wanted = after[engine.NEEDS + FOUNDATION + (card & 3)]
    is_free = not wanted or engine.has(safety.safe_cards(before, shortcuts), card) == 1
    for column in engine.columns(after):
        cards = after[engine.bottom(after, column) :]
        for i in range(after[engine.FACE_DOWN + column], after[HEIGHT + column] - 1):
            is_free |= cards[i] == wanted
    return engine.NO_PILE if is_free else FOUNDATION, 1 << wanted


def keep_sequels(state: Pointer, sequel: tuple[int, int], steps: Pointer, count: int) -> int:
    """Keep only these among the steps, and return how many. A lone step may be a safe one."""
    n = 0
    for i in range(count):
        step = steps[n] = steps[i]
        source = engine.source_of(step)
        card = talon.top_after(state, turns_of(step)) if source == WASTE else state[TOP + source]
        n += count == 1 or (
            engine.target_of(step) == sequel[0] and engine.has(sequel[1], card) == 1
        )
    return n


def could_come_first(state: Pointer, last: int, card: int, step: int, shortcuts: int) -> bool:
    """Whether a step is left to be tried before the `last`, which moved this card and no other."""
    source, target = engine.source_of(step), engine.target_of(step)
    last_source, last_target = engine.source_of(last), engine.target_of(last)
    from_talon = source == WASTE or move_of(step) == NO_MOVE
    if engine.is_foundation(source):
        return False
    if engine.is_foundation(last_source):
        is_late_too = source == WASTE and shortcuts & LATE_PLAYS != 0
        return shortcuts & LATE_TAKE_BACKS != 0 and target != last_target and not is_late_too
    if from_talon or not shortcuts & EARLY_MOVES:
        return False
    if move_of(last) == NO_MOVE:
        return turns_of(last) > 0
    if last_source != WASTE:
        return False
    if last_target != FOUNDATION:
        return last_target not in (source, target)
    follows_home = target == FOUNDATION and state[TOP + source] & 3 == card & 3
    return not (follows_home or step & THEN_HOME)


def keep_in_order(
    before: Pointer, last: int, after: Pointer, shortcuts: int, steps: Pointer, count: int
) -> int:
    """Of two steps that could be swapped, keep only one order. Returns how many steps are left."""
    card, n = talon.top_after(before, turns_of(last)), 0
    for i in range(count):
        steps[n] = steps[i]
        n += not could_come_first(after, last, card, steps[i], shortcuts)
    return n
