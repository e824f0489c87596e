"""Positions that are lost even in an easier game. `shortcuts.DEAD_ENDS` has the argument.

Of the cards that lie where they were dealt, the last in each column is its *lead*, and the others
are *hidden*. A *spare* card needs no place, though it may be given one. The rest are *loose*.
"""

from ... import engine
from ...engine import ALL_CARDS, BLACK_SUITS, RANKS, RED_SUITS, talon
from ...engine.shortcuts import DEAD_ENDS
from ...engine.tactics import is_built_on
from ..common.digging import and_higher
from ..common.kernels import INT64, Pointer, count_cards, zeros
from ..common.visited import with_word

# What is remembered of a position: the latest and the largest set of spare cards that were too few,
# some that were enough, and the lead that then moved first. The search's stack has the same
# records, with its untried leads.
HIDDEN, LEADS, LOST_WITH, MOST_LOST_WITH, WON_WITH, FIRST_LEAD, RECORD = range(7)
UNTRIED = LOST_WITH
MOST_RECORDS, CODES = 1 << 14, 64
# The parts of a memo, which serves every position of one game.
EFFORT = 0  # moves tried, and not yet counted as nodes
LAST_RECORD = 1  # one less than a power of two
STACK = 2  # each depth moves one of the 52 cards
BENEATH = STACK + CODES * RECORD
RECORDS = BENEATH + CODES
PATIENCE = 20_000
"""Moves of the easier game, after which a position is given the benefit of the doubt."""
MOVES_A_NODE = 8
"""So many of those take about as long as a node of the real game."""
SUIT_COUNTS = sum(suits.bit_count() << (4 * suits) for suits in range(16))
FIRST_TO_STOP = 0b0011, 0b1100, 0b0101, 0b1010
"""Each way to pick one suit of each colour."""
NO_ROOM = -1


def new_memo(shortcuts: int, memory: int) -> Pointer:
    """A memo for a search that has so many bytes, of which it takes a quarter at most."""
    if not shortcuts & DEAD_ENDS:
        return zeros(STACK, INT64)
    records = min(1 << (memory // (64 * RECORD)).bit_length(), MOST_RECORDS)
    memo = zeros(RECORDS + records * RECORD, INT64)
    memo[LAST_RECORD] = records - 1
    return memo


def take_effort(memo: Pointer, most: int) -> int:
    """Count some of the work done here as nodes, so that a budget of those limits time too."""
    nodes = min(memo[EFFORT] // MOVES_A_NODE, most)
    memo[EFFORT] -= nodes * MOVES_A_NODE
    return nodes


def lowest_card(cards: int) -> int:
    """The set of just the first card of a set."""
    return cards & -cards


def count_suits(suits: int) -> int:
    return (SUIT_COUNTS >> (4 * suits)) & 0b1111


def host(guests: int, colour: int, rank: tuple[int, int, int, int], pick: int) -> tuple[int, int]:
    """Put some guests on the two cards of a rank and colour, keeping as many home as can be.

    Returns how many of the two need hosts in turn, and the suits that this stops from going home.
    """
    leads, loose, spare, homeward = rank
    placed = count_suits(loose & ~homeward & colour)
    needed = max(guests - placed - count_suits(leads & colour), 0)
    from_home, at_home = needed - count_suits(spare & ~homeward & colour), homeward & colour
    if from_home <= 0:
        return placed + needed, 0
    if from_home > count_suits(at_home):
        return NO_ROOM, 0
    return placed + needed, at_home & pick if from_home < count_suits(at_home) else at_home


def can_be_arranged(hidden: int, leads: int, spare: int, spaces: int, ranks: int) -> bool:
    """Whether each loose card can be home, on a host, or a king in a space, all at once."""
    loose = ~(hidden | leads | spare)
    for pick in FIRST_TO_STOP:
        homeward, red, black, stopped = RED_SUITS | BLACK_SUITS, 0, 0, 0
        for shift in range(4, 4 * ranks + 4, 4):
            homeward &= ~(((hidden | leads) >> shift) | stopped)
            rank, on_black = (leads >> shift, loose >> shift, spare >> shift, homeward), red
            red, red_stopped = host(black, RED_SUITS, rank, pick)
            black, black_stopped = host(on_black, BLACK_SUITS, rank, pick)
            stopped |= red_stopped | black_stopped
            if red == NO_ROOM or black == NO_ROOM:
                break
        if red != NO_ROOM and black != NO_ROOM and red + black <= spaces:
            return True
        if not stopped:  # so another pick would change nothing
            break
    return False


def easier_position(state: Pointer, beneath: Pointer) -> tuple[int, int, int]:
    """The hidden cards, leads and spare cards. It also notes what each lead will uncover."""
    hidden = leads = spare = 0
    for column in engine.columns(state):
        cards, lead, built = state[engine.bottom(state, column) :], engine.NO_CARD, 0
        for i in range(state[engine.HEIGHT + column]):
            if is_built_on(state, column, i):
                built |= 1 << cards[i]
            else:
                hidden, spare, built = hidden | (1 << lead), spare | built, 0
                beneath[cards[i]], lead = lead, cards[i]
        if lead != cards[0] or lead >> 2 != state[RANKS]:  # a king in a space is loose
            leads |= 1 << lead
    for i in range(talon.size(state)):
        spare |= 1 << talon.card_at(state, i)
    # Counting the cards that could be home as spare lets many positions share a verdict.
    spare |= ~and_higher((hidden | leads) & ALL_CARDS, ALL_CARDS)
    return hidden & ALL_CARDS, leads & ALL_CARDS, spare


def record_of(memo: Pointer, here: Pointer) -> Pointer:
    """What is remembered of a position. It takes the place of any other that was there."""
    place = with_word((3 * here[HIDDEN], 0), here[LEADS])[0] & memo[LAST_RECORD]
    record = memo[RECORDS + place * RECORD :]
    if record[HIDDEN] != here[HIDDEN] or record[LEADS] != here[LEADS]:
        record[HIDDEN], record[LEADS] = here[HIDDEN], here[LEADS]
        record[LOST_WITH] = record[MOST_LOST_WITH] = record[FIRST_LEAD] = 0
        record[WON_WITH] = -1
    return record


def is_known_lost(record: Pointer, spare: int) -> bool:
    return not (spare & ~record[LOST_WITH] and spare & ~record[MOST_LOST_WITH])


def note_loss(record: Pointer, spare: int) -> None:
    is_largest = count_cards(spare) >= count_cards(record[MOST_LOST_WITH])
    record[LOST_WITH] = record[MOST_LOST_WITH] if is_largest else spare
    record[MOST_LOST_WITH] = spare if is_largest else record[MOST_LOST_WITH]


def is_dead_end(state: Pointer, memo: Pointer) -> bool:
    """Whether no order of moving the leads uncovers every hidden card."""
    stack, beneath, depth = memo[STACK:], memo[BENEATH:], 0
    hidden, leads, spare = easier_position(state, beneath)
    stack[HIDDEN], stack[LEADS], stack[UNTRIED] = hidden, leads, leads
    for _ in range(PATIENCE):
        memo[EFFORT] += 1
        here = stack[depth * RECORD :]
        record, untried = record_of(memo, here), here[UNTRIED]
        if not here[HIDDEN] or not record[WON_WITH] & ~spare:
            break
        is_news = not is_known_lost(record, spare)
        if not (is_news and untried):
            if is_news:
                note_loss(record, spare)
            if not depth:
                return True
            depth -= 1
            continue
        lead = untried & record[FIRST_LEAD]  # the one that won here last time
        if not lead:
            lead = lowest_card(untried)
        here[FIRST_LEAD] = lead
        here[UNTRIED] = untried ^ lead
        leads = here[LEADS] ^ lead
        shown = (1 << beneath[count_cards(lead - 1)]) & ALL_CARDS
        after = here[RECORD:]
        after[HIDDEN] = here[HIDDEN] ^ shown
        after[LEADS] = after[UNTRIED] = leads | shown
        if not is_known_lost(record_of(memo, after), spare):
            spaces = state[engine.COLUMNS] - count_cards(here[LEADS])
            depth += can_be_arranged(here[HIDDEN], leads, spare, spaces, state[RANKS])
    for i in range(depth):
        record = record_of(memo, stack[i * RECORD :])
        record[WON_WITH], record[FIRST_LEAD] = spare, stack[i * RECORD + FIRST_LEAD]
    return False
