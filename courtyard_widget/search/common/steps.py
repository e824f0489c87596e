"""A *step* is what a search takes as one: some turns of the stock, and then a move."""

from ... import engine
from ...engine import WASTE, Readable, Writable, has, runs, safety, tactics, talon

# A step is a move, plus these.
THEN_HOME = engine.MOVE_LIMIT
"""The card that the move uncovers goes home next."""
ONE_TURN = 2 * THEN_HOME
STEP_LIMIT = ONE_TURN << 8
"""More than any step, as a walk through two passes of 104 cards has fewer than 256 turns."""
NO_MOVE = 0

MAX_STEPS = 3 * engine.MAX_MOVES
"""Room for the legal moves and carried runs, which together are fewer than MAX_MOVES, and as much
again for the plays of the cards that come up in each of two passes."""


def turns_of(step: int) -> int:
    return step // ONE_TURN


def move_of(step: int) -> int:
    return step % THEN_HOME


def play_step(state: Writable, step: int) -> None:
    if turns_of(step):
        talon.walk(state, turns_of(step))
    if move_of(step):
        engine.play(state, move_of(step))


def legal_steps(state: bytes, step: int) -> list[int]:
    """A step itself, or the moves of single cards that it stands for."""
    move = move_of(step)
    return runs.single_moves(state, move) if runs.is_carried(state, move) else [step]


def add_run_steps(state: Readable, steps: Writable, n: int) -> int:
    """Add the carried moves of whole runs, and of parts that free a card."""
    spaces = runs.open_spaces(state)
    if runs.capacity(state, spaces) < 2:
        return n
    first = n
    for column in engine.columns(state):
        for count in range(2, runs.longest_carried(state, column, spaces) + 1):
            is_whole = count == engine.run_length(state, column)
            if is_whole or tactics.frees_a_card(state, engine.make_move(column, 0, count)):
                n = runs.add_carried_moves(state, column, count, spaces, steps, n)
    kept = first
    for i in range(first, n):
        steps[kept] = steps[i]
        kept += not tactics.is_redundant(state, steps[i])
    return kept


def add_waste_steps(
    state: Readable, shortcuts: int, walk: tuple[int, int], steps: Writable, n: int
) -> tuple[int, bool]:
    """Add the plays of each card that comes up between the first and last turn of a walk.

    No line need pass by a safe play, so one ends the list; returns the length, and whether so.
    """
    wanted = tactics.waste_plays(state)
    for turns in range(walk[0], walk[1] + 1):
        card = talon.top_after(state, turns)
        if has(wanted, card):
            first, safe = n, safety.safe_cards(state, shortcuts)
            end = engine.add_moves(state, WASTE, card, 1, engine.columns(state), steps, n)
            for i in range(first, end):
                move = steps[i]
                if safety.is_safe(state, move, has(safe, card), shortcuts):
                    steps[first] = move + turns * ONE_TURN
                    return first + 1, True
                if not tactics.is_redundant(state, move):
                    steps[n] = move + turns * ONE_TURN
                    n += 1
    return n, False
