"""A *step* is what a search takes as one: some turns of the stock, and then a move."""

from ... import engine
from ...engine import FOUNDATION, WASTE, Readable, Writable, has, safety, tactics, talon

# A step is a move, plus these.
THEN_HOME = 1 << 17
"""The card that the move uncovers goes home next."""
ONE_TURN = 1 << 18
STEP_LIMIT = ONE_TURN << 8
NO_MOVE = 0

MAX_STEPS = 3 * engine.MAX_MOVES
"""Room for the legal moves, and for those of each card that comes up in two passes."""


def turns_of(step: int) -> int:
    return step // ONE_TURN


def move_of(step: int) -> int:
    return step % THEN_HOME


def play_step(state: Writable, step: int) -> None:
    if turns_of(step):
        talon.walk(state, turns_of(step))
    if move_of(step):
        engine.play(state, move_of(step))


def add_waste_steps(
    state: Readable, shortcuts: int, walk: tuple[int, int], steps: Writable, n: int
) -> tuple[int, bool]:
    """Add the plays of each card that comes up between the first and last turn of a walk.

    No line need pass by a safe play, so one ends the list; returns the length, and whether so.
    """
    home, wanted = engine.foundations_take(state), tactics.waste_plays(state)
    for turns in range(walk[0], walk[1] + 1):
        card = talon.top_after(state, turns)
        if has(wanted, card):
            first, safe = n, safety.safe_cards(state, shortcuts)
            steps[n] = engine.make_move(WASTE, FOUNDATION, 1)
            end = engine.add_column_moves(state, WASTE, card, 1, steps, n + has(home, card))
            for i in range(first, end):
                move = steps[i]
                if safety.is_safe(state, move, has(safe, card), shortcuts):
                    steps[first] = move + turns * ONE_TURN
                    return first + 1, True
                if not tactics.is_redundant(state, move):
                    steps[n] = move + turns * ONE_TURN
                    n += 1
    return n, False
