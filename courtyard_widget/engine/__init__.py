"""The rules, written once: legal moves and their effect on a flat buffer of small integers.

Every function here runs as plain Python over `bytes` or a `bytearray`, and is compiled unchanged by
the search package. So it keeps to the subset that numba compiles, only ever indexes the buffer, and
stores nothing outside 0..127.

A buffer (a *state*) holds its own rules, then a height, top card, face-down count and run length
for each pile, then the cards, bottom to top, with zeros in unused slots. A card is `4 * rank +
suit`. A *set* of cards is an integer with one bit for each card.

A call is dear in plain Python, so the functions that run for every move spell out one-line helpers
such as `has` and `source_of`.
"""

from typing import Protocol


class Readable(Protocol):
    def __getitem__(self, index: int, /) -> int: ...


class Writable(Readable, Protocol):
    def __setitem__(self, index: int, value: int, /) -> None: ...


# Piles. FOUNDATION, COLUMN and CELL are the first of their kind. Ask a pile's kind with `is_column`
# and its like, as only they rely on this order.
STOCK, WASTE, RESERVE, FOUNDATION, COLUMN, CELL = 0, 1, 2, 3, 11, 31
PILES = 40

# Offsets in a state: the slots for each column and for the stock or waste,
COLUMN_ROOM, TALON_ROOM = 0, 1
# the rules (a new one goes before REDEALS, and all that follows moves along by itself),
DECKS, RANKS, COLUMNS, BASE, BUILD, WRAPS, RUNS, FILL, SPACE, TURN = range(2, 12)
TAKE_BACK, BUILD_ON_BASE, CELLS, OPEN_RESERVE, REDEALS = range(12, 17)
# the cards not yet home, the card that each foundation takes next,
CARDS_LEFT = REDEALS + 1
NEEDS = CARDS_LEFT + 1 - FOUNDATION
# and, from the next whole word of eight bytes, an entry for each pile.
HEIGHT = (NEEDS + COLUMN + 7) // 8 * 8
TOP = HEIGHT + PILES
FACE_DOWN = TOP + PILES
RUN = FACE_DOWN + PILES
# Then come the cards: a slot for each cell, and then the columns, stock, waste and reserve.
SLOTS = RUN + PILES
COLUMN_SLOTS = SLOTS + 8

# In the order of each rule's words in `Rules`.
BUILD_SUIT, BUILD_ALTERNATE, BUILD_ANY, BUILD_OTHER = range(4)
RUNS_NONE, RUNS_ANY, RUNS_WHOLE, RUNS_GROUP = range(4)
FILL_NONE, FILL_WASTE, FILL_RESERVE = range(3)
SPACE_ANY, SPACE_KING, SPACE_RESERVE, SPACE_NONE = range(4)
UNLIMITED = 127

# Families. In the first, a game turns on getting through a long stock in order. In the second,
# which has Coyote and Canfield too, it turns on freeing the cards that are face down.
FORTY_THIEVES_FAMILY, KLONDIKE_FAMILY = range(2)

NO_CARD = 0
UNSEEN = 1
"""Stands for a card in the state of a `View`."""
NO_PILE = -1

# Sets of cards.
NOT_ASKED = -1
A_SPACE = 1 << NO_CARD
ACES = 0b1111 << 4
CLUBS = sum(1 << (4 * rank) for rank in range(1, 14))
ALL_CARDS = CLUBS * 0b1111
RED_SUITS, BLACK_SUITS = 0b0110, 0b1001

# A move is one integer: source pile, target pile and number of cards.
PILE_BITS = 6
PILE_MASK = (1 << PILE_BITS) - 1
COUNT_SHIFT = 2 * PILE_BITS
DRAW = STOCK | (WASTE << PILE_BITS) | (1 << COUNT_SHIFT)
REDEAL = WASTE | (STOCK << PILE_BITS) | (1 << COUNT_SHIFT)
MOVE_LIMIT = 128 << COUNT_SHIFT
"""More than the number of any move."""
MAX_MOVES = 2560
"""More moves than any position has: 104 cards, each to 20 columns, a foundation and a cell."""


def make_move(source: int, target: int, count: int) -> int:
    return source | (target << PILE_BITS) | (count << COUNT_SHIFT)


def source_of(move: int) -> int:
    return move & PILE_MASK


def target_of(move: int) -> int:
    return (move >> PILE_BITS) & PILE_MASK


def count_of(move: int) -> int:
    return move >> COUNT_SHIFT


def turns_stock(move: int) -> bool:
    """Whether a move is a draw or a redeal."""
    return move in (DRAW, REDEAL)


def is_supply(pile: int) -> bool:
    """Whether a pile is the stock, the waste or the reserve, onto which nothing is played."""
    return pile < FOUNDATION


def is_foundation(pile: int) -> bool:
    return FOUNDATION <= pile < COLUMN


def is_column(pile: int) -> bool:
    return COLUMN <= pile < CELL


def is_cell(pile: int) -> bool:
    return pile >= CELL


def columns(state: Readable) -> range:
    return range(COLUMN, COLUMN + state[COLUMNS])


def foundations(state: Readable) -> range:
    return range(FOUNDATION, FOUNDATION + 4 * state[DECKS])


def cells(state: Readable) -> range:
    return range(CELL, CELL + state[CELLS])


def family_of(state: Readable) -> int:
    """The family that a game plays most like. It guides the searches, and is no rule."""
    return FORTY_THIEVES_FAMILY if state[DECKS] == 2 else KLONDIKE_FAMILY


def bottom(state: Readable, pile: int) -> int:
    """Where a pile's cards start. Foundations have no slots: their height tells their cards."""
    if pile < COLUMN:
        return COLUMN_SLOTS + state[COLUMNS] * state[COLUMN_ROOM] + pile * state[TALON_ROOM]
    if pile < CELL:
        return COLUMN_SLOTS + (pile - COLUMN) * state[COLUMN_ROOM]
    return SLOTS + pile - CELL


def moved_card(state: Readable, source: int, count: int) -> int:
    """The card that leads when `count` cards leave a pile."""
    if count == 1:
        return state[TOP + source]
    return state[bottom(state, source) + state[HEIGHT + source] - count]


def foundation_card(state: Readable, suit: int, index: int) -> int:
    """The card that belongs at `index` on a foundation of this suit."""
    if index < 0 or index >= state[RANKS]:
        return NO_CARD
    rank = state[BASE] + index
    if rank > state[RANKS]:
        rank -= state[RANKS]
    return 4 * rank + suit


def from_base(state: Readable, card: int) -> int:
    """The card as it would be if the foundations started from aces."""
    card -= 4 * (state[BASE] - 1)
    return card if card >= 4 else card + 4 * state[RANKS]


def foundation_for(state: Readable, card: int) -> int:
    """The leftmost foundation that takes a card."""
    first = FOUNDATION + (card & 3) * state[DECKS]
    if state[NEEDS + first] == card:
        return first
    last = first + state[DECKS] - 1
    return last if state[NEEDS + last] == card else NO_PILE


def free_cell(state: Readable) -> int:
    """The leftmost cell that is empty."""
    for cell in cells(state):
        if not state[HEIGHT + cell]:
            return cell
    return NO_PILE


def cell_takes_from(state: Readable, source: int) -> bool:
    return not (is_foundation(source) or is_cell(source)) and free_cell(state) != NO_PILE


def has(cards: int, card: int) -> int:
    """1 if a set holds a card, else 0."""
    return (cards >> card) & 1


def rank_cards(rank: int) -> int:
    return 0b1111 << (4 * rank)


def ranks_up_to(rank: int) -> int:
    return ALL_CARDS & ((1 << (4 * (rank + 1))) - 1)


def guests(state: Readable, cards: int) -> int:
    """The set of cards that may be built on any of a set."""
    if not state[BUILD_ON_BASE]:
        cards &= ~rank_cards(state[BASE])
    lower = (cards >> 4) & ALL_CARDS
    if state[WRAPS]:
        lower |= (cards & ACES) << (4 * (state[RANKS] - 1))
    return lower if state[BUILD] == BUILD_SUIT else across_suits(state, lower)


def hosts(state: Readable, cards: int) -> int:
    """The set of cards on which any of a set may be built."""
    higher = (cards << 4) & ALL_CARDS
    if state[WRAPS]:
        higher |= (cards >> (4 * (state[RANKS] - 1))) & ACES
    if not state[BUILD_ON_BASE]:
        higher &= ~rank_cards(state[BASE])
    return higher if state[BUILD] == BUILD_SUIT else across_suits(state, higher)


def across_suits(state: Readable, cards: int) -> int:
    """Unless columns build in suit, the cards of these ranks in the suits that build with them."""
    black = (cards | (cards >> 3)) & CLUBS
    red = ((cards >> 1) | (cards >> 2)) & CLUBS
    other_colour = black * RED_SUITS + red * BLACK_SUITS
    if state[BUILD] == BUILD_ALTERNATE:
        return other_colour
    if state[BUILD] == BUILD_ANY:
        return (black | red) * (RED_SUITS | BLACK_SUITS)
    clubs, diamonds = cards & CLUBS, (cards >> 1) & CLUBS
    hearts, spades = (cards >> 2) & CLUBS, (cards >> 3) & CLUBS
    return other_colour | spades | (hearts << 1) | (diamonds << 2) | (clubs << 3)


def space_takes(state: Readable, source: int) -> int:
    """The set of cards that may go from a pile into a space."""
    if state[SPACE] == SPACE_ANY:
        return ALL_CARDS
    if state[SPACE] == SPACE_KING:
        return rank_cards(state[RANKS])
    is_reserves_turn = state[HEIGHT + RESERVE] and source != RESERVE
    return 0 if state[SPACE] == SPACE_NONE or is_reserves_turn else ALL_CARDS


def column_tops(state: Readable) -> int:
    """The set of the columns' top cards, with A_SPACE if one is empty."""
    tops = 0
    for entry in range(TOP + COLUMN, TOP + COLUMN + state[COLUMNS]):
        tops |= 1 << state[entry]
    return tops


def cards_in_cells(state: Readable) -> int:
    cards = 0
    for cell in cells(state):
        cards |= 1 << state[TOP + cell]
    return cards & ALL_CARDS


def foundations_take(state: Readable) -> int:
    """The set of cards that can go home."""
    cards = 0
    for entry in range(NEEDS + FOUNDATION, NEEDS + FOUNDATION + 4 * state[DECKS]):
        cards |= 1 << state[entry]
    return cards & ALL_CARDS


def columns_take(state: Readable, tops: int, source: int) -> int:
    """The set of cards that can go from a pile to some column."""
    cards = guests(state, tops)
    return cards | space_takes(state, source) if tops & A_SPACE else cards


def run_length(state: Readable, column: int) -> int:
    """How many face-up cards at the top of a column are built on one another."""
    return state[RUN + column]


def measure_run(state: Writable, column: int) -> None:
    """Count a column's `run_length` afresh. Whatever changes its face-up cards must do so."""
    face_up = state[HEIGHT + column] - state[FACE_DOWN + column]
    top = bottom(state, column) + state[HEIGHT + column] - 1
    length = min(face_up, 1)
    while length < face_up and has(
        guests(state, 1 << state[top - length]), state[top - length + 1]
    ):
        length += 1
    state[RUN + column] = length


def may_lift(state: Readable, source: int, count: int) -> bool:
    """Whether the rules let the top `count` cards of a pile leave it together."""
    if count == 1:
        if state[TOP + source] <= UNSEEN or source == STOCK:
            return False
        return state[TAKE_BACK] != 0 or not is_foundation(source)
    if state[RUNS] == RUNS_NONE or not is_column(source):
        return False
    if state[RUNS] == RUNS_WHOLE and count != state[HEIGHT + source] - state[FACE_DOWN + source]:
        return False
    if state[RUNS] == RUNS_GROUP:
        return count <= state[HEIGHT + source] - state[FACE_DOWN + source] and (
            moved_card(state, source, count) != UNSEEN
        )
    return count <= state[RUN + source]


def stock_move(state: Readable) -> int:
    """DRAW or REDEAL, whichever is legal, or 0."""
    if state[HEIGHT + STOCK]:
        return DRAW
    return REDEAL if state[HEIGHT + WASTE] and state[REDEALS] else 0


def fill_source(state: Readable) -> int:
    """The pile that fills a space by itself."""
    if state[FILL] == FILL_WASTE:
        if state[HEIGHT + WASTE]:
            return WASTE
        if state[HEIGHT + STOCK]:
            return STOCK
    elif state[FILL] == FILL_RESERVE and state[HEIGHT + RESERVE]:
        return RESERVE
    return NO_PILE


def add_moves(
    state: Readable, source: int, card: int, count: int, targets: range, moves: Writable, n: int
) -> int:
    """Add the moves of a lifted card, or of the run that it leads, and return the new length.

    This decides where cards may go. Of the columns, it looks only at the `targets`.
    """
    lift = source | (count << COUNT_SHIFT)
    if count == 1 and foundation_for(state, card) != NO_PILE and not is_foundation(source):
        moves[n] = lift | (FOUNDATION << PILE_BITS)
        n += 1
    # Each set is worked out only if it is needed, and then only once.
    holders = for_a_space = NOT_ASKED
    for target in targets:
        top = state[TOP + target]
        if top == NO_CARD:
            if for_a_space == NOT_ASKED:
                for_a_space = space_takes(state, source)
            fits = (for_a_space >> card) & 1
        else:
            if holders == NOT_ASKED:
                holders = hosts(state, 1 << card)
            fits = (holders >> top) & 1
        if fits and target != source:
            moves[n] = lift | (target << PILE_BITS)
            n += 1
    if state[CELLS] and count == 1 and cell_takes_from(state, source):
        moves[n] = lift | (CELL << PILE_BITS)
        n += 1
    return n


def first_space(state: Readable) -> int:
    """The leftmost empty column. There must be one."""
    column = COLUMN
    while state[HEIGHT + column]:
        column += 1
    return column


def last_space(state: Readable) -> int:
    """The rightmost empty column. There must be one."""
    column = COLUMN + state[COLUMNS] - 1
    while state[HEIGHT + column]:
        column -= 1
    return column


def legal_moves(state: Readable, moves: Writable) -> int:
    """Write every legal move into `moves`, and return how many there are.

    A move is legal if `may_lift` and `add_moves` allow it. The sets of cards here only save asking
    them about cards that have nowhere to go, so they may hold too many but never too few.
    """
    if not state[CARDS_LEFT]:
        return 0
    n = 0
    every_column, spaces = columns(state), range(0)
    tops = column_tops(state)
    has_host = has_column = guests(state, tops)
    if tops & A_SPACE:
        spaces = range(first_space(state), last_space(state) + 1)
        has_column |= space_takes(state, RESERVE)  # which may fill a space whenever any pile may
    playable = has_column | foundations_take(state)
    pile_count = every_column.stop
    if state[CELLS]:
        pile_count = cells(state).stop
        playable |= ALL_CARDS if free_cell(state) != NO_PILE else 0
    for source in range(WASTE, pile_count):
        card = state[TOP + source]
        if (playable >> card) & 1 and may_lift(state, source, 1):
            targets = every_column if (has_host >> card) & 1 else spaces
            n = add_moves(state, source, card, 1, targets, moves, n)
    if state[RUNS] != RUNS_NONE:
        longest = HEIGHT if state[RUNS] == RUNS_GROUP else RUN
        for source in every_column:
            if state[longest + source] < 2:
                continue
            end = bottom(state, source) + state[HEIGHT + source]
            for count in range(2, state[longest + source] + 1):
                card = state[end - count]
                if (has_column >> card) & 1 and may_lift(state, source, count):
                    targets = every_column if (has_host >> card) & 1 else spaces
                    n = add_moves(state, source, card, count, targets, moves, n)
    turn = stock_move(state)
    if turn:
        moves[n] = turn
        n += 1
    return n


def is_legal(state: Readable, move: int, moves: Writable) -> bool:
    """Whether `legal_moves` would list a move. `moves` is room for three, to work in."""
    source, target, count = move & PILE_MASK, (move >> PILE_BITS) & PILE_MASK, move >> COUNT_SHIFT
    if target in (STOCK, WASTE):
        return move == stock_move(state)
    if not (state[CARDS_LEFT] and may_lift(state, source, count)):
        return False
    targets = range(target, target + 1) if COLUMN <= target < COLUMN + state[COLUMNS] else range(0)
    card = moved_card(state, source, count)
    n = add_moves(state, source, card, count, targets, moves, 0)
    while n and moves[n - 1] != move:
        n -= 1
    return n > 0


def set_foundation(state: Writable, foundation: int, height: int) -> None:
    suit = (foundation - FOUNDATION) // state[DECKS]
    state[CARDS_LEFT] += state[HEIGHT + foundation] - height
    state[HEIGHT + foundation] = height
    state[TOP + foundation] = foundation_card(state, suit, height - 1)
    state[NEEDS + foundation] = foundation_card(state, suit, height)


def push(state: Writable, pile: int, card: int) -> None:
    height = state[HEIGHT + pile]
    state[bottom(state, pile) + height] = card
    state[HEIGHT + pile] = height + 1
    state[TOP + pile] = card


def transfer(state: Writable, source: int, target: int, count: int, turn_over: bool) -> None:
    """Move cards between piles with slots, keeping their order or turning them over."""
    left = state[HEIGHT + source] - count
    start = bottom(state, source) + left
    height = state[HEIGHT + target]
    end = bottom(state, target) + height
    for i in range(count):
        slot = start + count - 1 - i if turn_over else start + i
        state[end + i] = state[slot]
        state[slot] = NO_CARD
    state[HEIGHT + source] = left
    state[TOP + source] = state[start - 1] if left else NO_CARD
    state[HEIGHT + target] = height + count
    state[TOP + target] = state[end + count - 1]


def discard_top(state: Writable, pile: int) -> None:
    left = state[HEIGHT + pile] - 1
    slot = bottom(state, pile) + left
    state[slot] = NO_CARD
    state[HEIGHT + pile] = left
    state[TOP + pile] = state[slot - 1] if left else NO_CARD


def settle(state: Writable, column: int) -> None:
    """Once a column's run has gone, fill the column if it is empty, or turn up its top card."""
    height = state[HEIGHT + column]
    if not height:
        source = fill_source(state)
        if source != NO_PILE:
            push(state, column, state[TOP + source])
            discard_top(state, source)
    elif state[FACE_DOWN + column] == height:
        state[FACE_DOWN + column] = height - 1
    measure_run(state, column)


def turn_stock(state: Writable) -> None:
    """Draw, or redeal if the stock is empty."""
    if state[HEIGHT + STOCK]:
        transfer(state, STOCK, WASTE, min(state[TURN], state[HEIGHT + STOCK]), True)
    else:
        transfer(state, WASTE, STOCK, state[HEIGHT + WASTE], True)
        if state[REDEALS] != UNLIMITED:
            state[REDEALS] -= 1


def play(state: Writable, move: int) -> None:
    """Make a legal move, with the fill that it causes and the card that it turns up."""
    source, target, count = move & PILE_MASK, (move >> PILE_BITS) & PILE_MASK, move >> COUNT_SHIFT
    if target in (STOCK, WASTE):
        turn_stock(state)
        return
    card = state[TOP + source]
    if target == FOUNDATION:
        foundation = foundation_for(state, card)
        set_foundation(state, foundation, state[HEIGHT + foundation] + 1)
        discard_top(state, source)
    elif target == CELL:
        transfer(state, source, free_cell(state), 1, False)
    else:
        if is_foundation(source):
            set_foundation(state, source, state[HEIGHT + source] - 1)
            push(state, target, card)
        else:
            transfer(state, source, target, count, False)
        if state[RUNS] == RUNS_GROUP:
            measure_run(state, target)
        else:
            state[RUN + target] += count  # the move brings a run, and builds it on what is there
    if is_column(source):
        if state[RUN + source] > count:
            state[RUN + source] -= count
        else:
            settle(state, source)
