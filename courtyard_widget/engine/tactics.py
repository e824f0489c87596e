"""Which moves are worth making, and how the simple bots choose among them.

Like the engine, this runs as plain Python and is compiled unchanged. Nothing here reads an unseen
card, so it answers alike for a position and for its view.
"""

from .. import engine
from . import (
    CELL,
    COLUMN,
    FACE_DOWN,
    FOUNDATION,
    HEIGHT,
    RESERVE,
    TOP,
    UNSEEN,
    WASTE,
    Readable,
    Writable,
    is_column,
    talon,
)

SEEDS = 2**31 - 1
"""A prime, and small enough that products of numbers below it fit in 64 bits."""
_MIXER = 48271


def appeal(state: Readable, move: int) -> int:
    """The whole of the greedy bot's judgement: it makes the useful move that appeals most."""
    source, target = engine.source_of(move), engine.target_of(move)
    if target == FOUNDATION:
        return 5  # send a card home,
    if target == CELL:
        return -1  # (filling a cell is the last resort)
    if source == RESERVE:
        return 4  # or play from the reserve,
    if not engine.is_supply(source) and state[HEIGHT + target]:
        return 3  # or build on a column from another, or from a cell,
    if source == WASTE and is_column(target):
        return 2  # or play from the waste,
    return 0 if engine.turns_stock(move) else 1  # or move into a space, or else turn the stock.


def greedy_choice(state: Readable, moves: Readable, count: int) -> int:
    """The first of the moves that appeal most."""
    best = moves[0]
    for i in range(1, count):
        if appeal(state, moves[i]) > appeal(state, best):
            best = moves[i]
    return best


def random_choice(state: Readable, moves: Readable, count: int, seed: int, pass_number: int) -> int:
    """Any of the moves, by a number mixed from the seed and what is on show."""
    mixed = seed + pass_number
    for pile in range(WASTE, COLUMN + state[engine.COLUMNS]):
        mixed = (mixed * _MIXER + state[TOP + pile] * 128 + state[HEIGHT + pile]) % SEEDS
        mixed ^= mixed >> 15
    return moves[mixed * _MIXER % SEEDS % count]


def useful_moves(state: Readable, moves: Writable, stock_seen: bool) -> int:
    """Write the moves worth making into `moves`, and return how many there are."""
    count = 0
    for i in range(engine.legal_moves(state, moves)):
        move = moves[i]
        if engine.turns_stock(move):
            useful = state[engine.REDEALS] != engine.UNLIMITED or turning_helps(state, stock_seen)
        else:
            useful = gains_ground(state, move) and not is_redundant(state, move)
        if useful:
            moves[count] = move
            count += 1
    return count


def gains_ground(state: Readable, move: int) -> bool:
    """Whether a move of cards brings them nearer home. No series of such moves is a circle.

    From worst to best, a card lies on a stranger, in a cell, at the foot of a column, or on a host.
    """
    source, target = engine.source_of(move), engine.target_of(move)
    if engine.is_supply(source) or engine.is_cell(source) or target == FOUNDATION:
        return True
    if engine.is_foundation(source):
        return False
    left = state[HEIGHT + source] - engine.count_of(move)
    if left:
        return not is_built_on(state, source, left)
    return is_column(target) and state[HEIGHT + target] > 0


def is_built_on(state: Readable, column: int, index: int) -> bool:
    """Whether the card at an index of a column lies on a face-up card that takes it."""
    if index <= state[FACE_DOWN + column]:
        return False
    slot = engine.bottom(state, column) + index
    return engine.has(engine.guests(state, 1 << state[slot - 1]), state[slot]) == 1


def frees_a_card(state: Readable, move: int) -> bool:
    """Whether splitting a run uncovers a card that can go home."""
    uncovered = engine.moved_card(state, engine.source_of(move), engine.count_of(move) + 1)
    return engine.foundation_for(state, uncovered) != engine.NO_PILE


def is_redundant(state: Readable, move: int) -> bool:
    """Whether a move puts a whole column in a space, or anything in a space but the first."""
    source, target = engine.source_of(move), engine.target_of(move)
    if not is_column(target) or state[HEIGHT + target]:
        return False
    if is_column(source) and state[HEIGHT + source] == engine.count_of(move):
        return True
    return target != engine.first_space(state)


def turning_helps(state: Readable, stock_seen: bool) -> bool:
    """With unlimited passes, whether turning the stock shows a new card or one with a place.

    A cell does not count, or a bot that would rather turn than fill one would turn for ever.
    """
    shows_a_card = state[HEIGHT + engine.STOCK] > 0 and not stock_seen
    return shows_a_card or talon.turns_to_reach(state, have_a_place(state) | 1 << UNSEEN) > 0


def waste_plays(state: Readable) -> int:
    """The set of cards that could be played from the top of the waste."""
    return engine.ALL_CARDS if engine.free_cell(state) != engine.NO_PILE else have_a_place(state)


def have_a_place(state: Readable) -> int:
    """The set of cards that could go from the waste to a column, or home."""
    on_columns = engine.columns_take(state, engine.column_tops(state), WASTE)
    return engine.foundations_take(state) | on_columns


def count_spaces(state: Readable) -> int:
    spaces = 0
    for column in engine.columns(state):
        spaces += not state[HEIGHT + column]
    return spaces


def count_free_cells(state: Readable) -> int:
    free = 0
    for cell in engine.cells(state):
        free += not state[HEIGHT + cell]
    return free


def cards_to_free(state: Readable) -> int:
    """How many cards are in the talon, in the reserve or face down. No move adds to them."""
    count = talon.size(state) + state[HEIGHT + RESERVE]
    for column in engine.columns(state):
        count += state[FACE_DOWN + column]
    return count


def left_to_do(state: Readable) -> tuple[int, int, int]:
    """A measure that falls as a game gets further."""
    return cards_to_free(state), state[engine.REDEALS], state[engine.CARDS_LEFT]
