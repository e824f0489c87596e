"""The rules, written once: legal moves and their effect on a flat buffer of small integers.

Every function here runs as plain Python over `bytes` or a `bytearray`, and is compiled unchanged by
the search package. So it keeps to the subset that numba compiles, only ever indexes the buffer, and
stores nothing outside 0..127.

A buffer (a *state*) holds its own rules, then a height and top card for each pile, then the cards,
bottom to top, with zeros in unused slots. A card is `4 * rank + suit`. A *set* of cards is an
integer with one bit for each card.
"""

from typing import Protocol


class Readable(Protocol):
    def __getitem__(self, index: int, /) -> int: ...


class Writable(Readable, Protocol):
    def __setitem__(self, index: int, value: int, /) -> None: ...


# Piles. FOUNDATION and COLUMN are the first of their kind.
STOCK, WASTE, RESERVE, FOUNDATION, COLUMN = 0, 1, 2, 3, 11
PILES = 32

# Offsets in a state: the slots for each column and for the stock or waste,
COLUMN_ROOM, TALON_ROOM = 0, 1
# the rules (a new one goes before REDEALS, and all that follows moves along by itself),
DECKS, RANKS, COLUMNS, BASE, BUILD, WRAPS, RUNS, FILL, SPACE, TURN = range(2, 12)
TAKE_BACK, BUILD_ON_BASE, REDEALS = range(12, 15)
# the cards not yet home, the card that each foundation takes next,
CARDS_LEFT = REDEALS + 1
NEEDS = CARDS_LEFT + 1 - FOUNDATION
# and, from the next whole word of eight bytes, an entry for each pile.
HEIGHT = (NEEDS + COLUMN + 7) // 8 * 8
TOP = HEIGHT + PILES
FACE_DOWN = TOP + PILES
SLOTS = FACE_DOWN + PILES

# In the order of each rule's words in `Rules`.
BUILD_SUIT, BUILD_ALTERNATE, BUILD_ANY = range(3)
RUNS_NONE, RUNS_ANY, RUNS_WHOLE = range(3)
FILL_NONE, FILL_WASTE, FILL_RESERVE = range(3)
SPACE_ANY, SPACE_KING, SPACE_RESERVE = range(3)
UNLIMITED = 127

NO_CARD = 0
UNSEEN = 1
"""Stands for a card in the state of a `View`."""
NO_PILE = -1

# Sets of cards.
A_SPACE = 1 << NO_CARD
ACES = 0b1111 << 4
CLUBS = sum(1 << (4 * rank) for rank in range(1, 14))
ALL_CARDS = CLUBS * 0b1111
RED_SUITS, BLACK_SUITS = 0b0110, 0b1001

# A move is one integer: source pile, target pile and number of cards.
PILE_BITS, COUNT_SHIFT = 5, 10
DRAW = STOCK | (WASTE << PILE_BITS) | (1 << COUNT_SHIFT)
REDEAL = WASTE | (STOCK << PILE_BITS) | (1 << COUNT_SHIFT)
MAX_MOVES = 2560
"""More than any position has: 104 cards, each to one of 20 columns or a foundation."""


def make_move(source: int, target: int, count: int) -> int:
    return source | (target << PILE_BITS) | (count << COUNT_SHIFT)


def source_of(move: int) -> int:
    return move & (PILES - 1)


def target_of(move: int) -> int:
    return (move >> PILE_BITS) & (PILES - 1)


def count_of(move: int) -> int:
    return move >> COUNT_SHIFT


def is_foundation(pile: int) -> bool:
    return FOUNDATION <= pile < COLUMN


def bottom(state: Readable, pile: int) -> int:
    """Where a pile's cards start. Foundations have no slots: their height tells their cards."""
    if pile >= COLUMN:
        return SLOTS + (pile - COLUMN) * state[COLUMN_ROOM]
    return SLOTS + state[COLUMNS] * state[COLUMN_ROOM] + pile * state[TALON_ROOM]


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


def has(cards: int, card: int) -> int:
    """1 if a set holds a card, else 0. The engine's own loops spell it out, to spare a call."""
    return (cards >> card) & 1


def rank_cards(rank: int) -> int:
    return 0b1111 << (4 * rank)


def ranks_up_to(rank: int) -> int:
    return ALL_CARDS & ((1 << (4 * (rank + 1))) - 1)


def matching_suits(state: Readable, cards: int) -> int:
    """The cards of the same ranks as these, in the suits that build with them."""
    if state[BUILD] == BUILD_SUIT:
        return cards
    black = (cards | (cards >> 3)) & CLUBS
    red = ((cards >> 1) | (cards >> 2)) & CLUBS
    if state[BUILD] == BUILD_ALTERNATE:
        return (black * RED_SUITS) | (red * BLACK_SUITS)
    return (black | red) * (RED_SUITS | BLACK_SUITS)


def guests(state: Readable, cards: int) -> int:
    """The set of cards that may be built on any of a set."""
    if not state[BUILD_ON_BASE]:
        cards &= ~rank_cards(state[BASE])
    lower = (cards >> 4) & ALL_CARDS
    if state[WRAPS]:
        lower |= (cards & ACES) << (4 * (state[RANKS] - 1))
    return matching_suits(state, lower)


def hosts(state: Readable, cards: int) -> int:
    """The set of cards on which any of a set may be built."""
    higher = (cards << 4) & ALL_CARDS
    if state[WRAPS]:
        higher |= (cards >> (4 * (state[RANKS] - 1))) & ACES
    if not state[BUILD_ON_BASE]:
        higher &= ~rank_cards(state[BASE])
    return matching_suits(state, higher)


def space_takes(state: Readable, source: int) -> int:
    """The set of cards that may go from a pile into a space."""
    if state[SPACE] == SPACE_KING:
        return rank_cards(state[RANKS])
    if state[SPACE] == SPACE_RESERVE and state[HEIGHT + RESERVE] and source != RESERVE:
        return 0
    return ALL_CARDS


def column_tops(state: Readable) -> int:
    """The set of the columns' top cards, with A_SPACE if one is empty."""
    tops = 0
    for entry in range(TOP + COLUMN, TOP + COLUMN + state[COLUMNS]):
        tops |= 1 << state[entry]
    return tops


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
    face_up = state[HEIGHT + column] - state[FACE_DOWN + column]
    top = bottom(state, column) + state[HEIGHT + column] - 1
    length = min(face_up, 1)
    while length < face_up:
        if not has(guests(state, 1 << state[top - length]), state[top - length + 1]):
            break
        length += 1
    return length


def run_may_move(state: Readable, column: int, count: int) -> bool:
    """Whether the rules let a run of `count` cards, two or more, move as one."""
    if state[RUNS] == RUNS_WHOLE:
        return count == state[HEIGHT + column] - state[FACE_DOWN + column]
    return state[RUNS] == RUNS_ANY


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


def add_column_moves(
    state: Readable, source: int, card: int, count: int, moves: Writable, n: int
) -> int:
    """Add the moves of a card, or the run that it leads, to each column that takes it."""
    fits = hosts(state, 1 << card) | ((space_takes(state, source) >> card) & A_SPACE)
    lift = make_move(source, 0, count)
    for target in range(COLUMN, COLUMN + state[COLUMNS]):
        if (fits >> state[TOP + target]) & 1 and target != source:
            moves[n] = lift | (target << PILE_BITS)
            n += 1
    return n


def add_run_moves(state: Readable, column: int, wanted: int, moves: Writable, n: int) -> int:
    height = state[HEIGHT + column]
    end = bottom(state, column) + height
    length = 0  # measured only if a card in it is wanted, which is rare
    for count in range(2, height - state[FACE_DOWN + column] + 1):
        card = state[end - count]
        if (wanted >> card) & 1 and run_may_move(state, column, count):
            length = length or run_length(state, column)
            if count > length:
                break
            n = add_column_moves(state, column, card, count, moves, n)
    return n


def add_top_moves(
    state: Readable, source: int, home: int, wanted: int, moves: Writable, n: int
) -> int:
    """Add the moves of a pile's top card: home, and to the columns if it is in the set `wanted`."""
    card = state[TOP + source]
    on_foundation = is_foundation(source)
    if (home >> card) & 1 and not on_foundation:
        moves[n] = make_move(source, FOUNDATION, 1)
        n += 1
    if (wanted >> card) & 1 and (state[TAKE_BACK] or not on_foundation):
        n = add_column_moves(state, source, card, 1, moves, n)
    return n


def legal_moves(state: Readable, moves: Writable) -> int:
    """Write every legal move into `moves`, and return how many there are."""
    if not state[CARDS_LEFT]:
        return 0
    n = 0
    home = foundations_take(state)
    # The reserve may fill a space whenever any pile may, so no playable card is missed.
    wanted = columns_take(state, column_tops(state), RESERVE)
    playable = home | wanted
    for source in range(WASTE, COLUMN + state[COLUMNS]):
        if (playable >> state[TOP + source]) & 1:
            n = add_top_moves(state, source, home, wanted, moves, n)
    if state[RUNS] != RUNS_NONE:
        for column in range(COLUMN, COLUMN + state[COLUMNS]):
            if state[HEIGHT + column] - state[FACE_DOWN + column] > 1:
                n = add_run_moves(state, column, wanted, moves, n)
    turn = stock_move(state)
    if turn:
        moves[n] = turn
        n += 1
    return n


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
    """Fill a column if it is empty, or turn up its top card."""
    height = state[HEIGHT + column]
    if not height:
        source = fill_source(state)
        if source != NO_PILE:
            push(state, column, state[TOP + source])
            discard_top(state, source)
    elif state[FACE_DOWN + column] == height:
        state[FACE_DOWN + column] = height - 1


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
    source, target = source_of(move), target_of(move)
    if target <= WASTE:
        turn_stock(state)
        return
    card = state[TOP + source]
    if target == FOUNDATION:
        foundation = foundation_for(state, card)
        set_foundation(state, foundation, state[HEIGHT + foundation] + 1)
        discard_top(state, source)
    elif is_foundation(source):
        set_foundation(state, source, state[HEIGHT + source] - 1)
        push(state, target, card)
    else:
        transfer(state, source, target, count_of(move), False)
    if source >= COLUMN:
        settle(state, source)
