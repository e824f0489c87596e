"""The keys of positions, and the table of those already visited.

A key is two independent hashes, 111 bits in all, and some *slack*. Of two positions with the same
hashes, the one with more slack can do all that the other can. Two others share their hashes with
chance 2**-111, so a search of a billion positions meets a collision with chance below 10**-15.
"""

from ... import engine
from ...engine import CELL, FACE_DOWN, HEIGHT, REDEALS, RESERVE, STOCK, TOP, TURN, WASTE
from ...engine.shortcuts import LATE_DRAWS, TWIN_HOSTS
from ...engine.state import WORD
from .kernels import Pointer, as_words, kernel, wrapped

Key = tuple[int, int]
ENTRY = 2
"""Words in an entry: the first hash, then the second with its low bits given to the slack."""
SLACK = (1 << 16) - 1
_LOW_HALF = (1 << 32) - 1


def mix(value: int, first: int, second: int) -> int:
    """Spread every bit of a word over all of them, one to one."""
    value = (value ^ ((value >> 32) & _LOW_HALF)) * first
    value = (value ^ ((value >> 32) & _LOW_HALF)) * second
    return wrapped(value ^ ((value >> 32) & _LOW_HALF))


def with_word(key: Key, word: int) -> Key:
    return (
        mix(key[0] + word, 0x3C79AC492BA7B653, 0x1C69B3F74AC4AE35),
        mix(key[1] + word, 0x62A9D9ED799705F5, 0x4BE98134A5976FD3),
    )


def with_cards(key: Key, cards: Pointer, count: int) -> Key:
    words, whole, rest = as_words(cards), count // WORD, count % WORD
    for i in range(whole):
        key = with_word(key, words[i])
    # Every platform that we run on keeps a word's first bytes in its low bits.
    return with_word(key, words[whole] & ((1 << (8 * rest)) - 1) if rest else 0)


def columns_key(state: Pointer, ignore_twins: bool) -> Key:
    """A sum, so that the order of columns, and that of cells, is left out."""
    first = second = built = 0
    for column in engine.columns(state):
        cards, count = state[engine.bottom(state, column) :], state[HEIGHT + column]
        for _ in range(engine.run_length(state, column) - 1 if ignore_twins else 0):
            count -= 1
            built |= 1 << cards[count]
        seed = mix(state[FACE_DOWN + column] + 1, 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D)
        key = with_cards((seed, -seed), cards, count)
        first, second = first + key[0], second + key[1]
    for cell in engine.cells(state):
        key = with_word((state[TOP + cell], -state[TOP + cell]), CELL)
        first, second = first + key[0], second + key[1]
    return with_word((first, second), built)


def position_key(state: Pointer, shortcuts: int) -> Key:
    key = columns_key(state, shortcuts & TWIN_HOSTS != 0 and state[engine.DECKS] == 1)
    turned, stock, slack = state[HEIGHT + WASTE], state[HEIGHT + STOCK], state[REDEALS]
    if state[engine.DECKS] == 2:
        key = with_cards(key, state[engine.bottom(state, WASTE) :], turned)
        key = with_cards(key, state[engine.bottom(state, STOCK) :], stock)
    else:
        # The other piles tell which cards are in the talon, whose order never changes.
        home = 0
        for foundation in engine.foundations(state):
            home = (home << 8) | state[HEIGHT + foundation]
        key = with_word(key, home)
        if shortcuts & LATE_DRAWS and state[REDEALS] == engine.UNLIMITED:
            # Turning on keeps the count's remainder, and a redeal brings it to 0.
            turned = turned % state[TURN] if stock else 0
            slack = stock if turned else 0
        elif shortcuts & LATE_DRAWS and state[TURN] == 1:
            turned, slack = 0, (slack << 8) | stock
    return with_slack(with_word(key, (turned << 8) | state[HEIGHT + RESERVE]), slack)


def with_slack(key: Key, slack: int) -> Key:
    """A key as the table holds it. It never starts with 0, which marks an empty entry."""
    return key[0] | 1, (key[1] & ~SLACK) | slack


def table_length(positions: int) -> int:
    """Enough items for twice as many entries as positions, rounded up to a power of two."""
    return 4 * ENTRY * positions


def cleared(table: Pointer, positions: int) -> int:
    """Empty enough of a table for so many positions, and return that number of entries.

    The table must have `table_length(positions)` items.
    """
    entries = 1
    while entries < 2 * positions:
        entries *= 2
    for i in range(entries * ENTRY):
        table[i] = 0
    return entries


def visit(table: Pointer, entries: int, key: Key) -> bool:
    """Note a position. False if one at least as good was there.

    `entries` is a power of two. Each caller keeps a quarter of them empty, so probes are few.
    """
    for probe in range(entries):
        entry = table[(((key[0] >> 1) + probe) & (entries - 1)) * ENTRY :]
        is_same = entry[0] == key[0] and (entry[1] ^ key[1]) & ~SLACK == 0
        if is_same and entry[1] & SLACK >= key[1] & SLACK:
            return False
        if is_same or not entry[0]:
            entry[0], entry[1] = key
            return True
    raise MemoryError("A search's table of positions is full.")


@kernel
def copy_entries(old: Pointer, words: int, new: Pointer, entries: int) -> None:
    for i in range(0, words, ENTRY):
        if old[i]:
            visit(new, entries, (old[i], old[i + 1]))
