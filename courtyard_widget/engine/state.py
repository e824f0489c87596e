"""Engine states as plain Python sees them: packed from piles, read back, and played on."""

import functools
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, get_args

from .. import engine
from ..rules import Build, Fill, Rules, Runs, Space
from . import CELL, COLUMN, FACE_DOWN, FOUNDATION, HEIGHT, RESERVE, SLOTS, STOCK, TOP, UNSEEN, WASTE
from . import columns as columns
from . import foundations as foundations
from .shortcuts import is_argued

WORD = 8
"""Piles start on multiples of this, so that a search can copy and hash them a word at a time."""

Place = tuple[int, int]
"""A pile, and how many cards lie under the one that is meant."""

_UNSEEN_CARD = bytearray([UNSEEN])  # `bytes` would be copied once more on the way into a state
_BUILDS, _RUNS, _FILLS, _SPACES = map(get_args, (Build, Runs, Fill, Space))


def pack(
    rules: Rules,
    *,
    tableau: Sequence[Sequence[int]],
    face_down: Sequence[int],
    foundations: Sequence[int],
    reserve: Sequence[int],
    stock: Sequence[int],
    waste: Sequence[int] = (),
    cells: Sequence[Sequence[int]] = (),
    base: int = 1,
    pass_number: int = 1,
) -> bytes:
    """A state from piles of card codes and foundation heights, with its spaces filled."""
    sizes = max(map(len, tableau)), len(stock) + len(waste), len(reserve)
    state = bytearray(_empty_table(rules, *sizes, tuple(foundations), base))
    state[engine.REDEALS] = engine.UNLIMITED if rules.passes is None else rules.passes - pass_number
    state[FACE_DOWN + COLUMN : FACE_DOWN + COLUMN + rules.columns] = face_down
    piles = (STOCK, stock), (WASTE, waste), (RESERVE, reserve), *enumerate(tableau, COLUMN)
    for pile, cards in (*piles, *enumerate(cells, CELL)):
        if cards:
            start = engine.bottom(state, pile)
            state[start : start + len(cards)] = cards
            state[HEIGHT + pile] = len(cards)
            state[TOP + pile] = cards[-1]
    for column, cards in enumerate(tableau, COLUMN):
        if cards:
            engine.measure_run(state, column)
        else:
            engine.settle(state, column)
    return bytes(state)


@functools.lru_cache(maxsize=256)
def _empty_table(
    rules: Rules, tallest: int, talon: int, reserve: int, foundations: tuple[int, ...], base: int
) -> bytes:
    """A state with its rules and foundations, and with room for piles of these sizes."""
    column_room = _whole_words(tallest_column(rules, [tallest]))
    talon_room = _whole_words(talon)
    slots = rules.columns * column_room + 2 * talon_room + _whole_words(reserve)
    state = bytearray(engine.COLUMN_SLOTS + slots)
    state[engine.COLUMN_ROOM] = column_room
    state[engine.TALON_ROOM] = talon_room
    state[engine.BASE] = base
    _store_rules(state, rules)
    state[engine.CARDS_LEFT] = rules.pack_size
    for foundation, height in enumerate(foundations, FOUNDATION):
        engine.set_foundation(state, foundation, height)
    return bytes(state)


def _store_rules(state: bytearray, rules: Rules) -> None:
    state[engine.DECKS] = rules.decks
    state[engine.RANKS] = rules.ranks
    state[engine.COLUMNS] = rules.columns
    state[engine.BUILD] = _BUILDS.index(rules.build)
    state[engine.WRAPS] = rules.wraps
    state[engine.BUILD_ON_BASE] = rules.build_on_base
    state[engine.RUNS] = _RUNS.index(rules.runs)
    state[engine.FILL] = _FILLS.index(rules.fill)
    state[engine.SPACE] = _SPACES.index(rules.space)
    state[engine.TURN] = rules.turn
    state[engine.TAKE_BACK] = rules.take_back
    state[engine.CELLS] = rules.cells
    state[engine.OPEN_RESERVE] = rules.open_reserve


def with_rules(state: bytes, rules: Rules) -> bytes:
    """The same cards under other rules for runs, turning or taking back, or with endless passes."""
    changed = bytearray(state)
    _store_rules(changed, rules)
    if rules.passes is None:
        changed[engine.REDEALS] = engine.UNLIMITED
    return bytes(changed)


def tallest_column(rules: Rules, heights: Iterable[int]) -> int:
    """The most cards that a column can ever hold, if the columns have these heights now.

    Each card that is added is one rank lower than the last, so fewer than a suit go on what is
    there now. That fails if ranks wrap or groups move, and may under a rule that is not argued.
    """
    if rules.wraps or rules.runs == "group" or not is_argued(rules):
        return rules.pack_size
    return min(max(1, *heights) + rules.ranks - 1, rules.pack_size)


def _whole_words(slots: int) -> int:
    return -(-slots // WORD) * WORD


def has_pile(state: bytes, pile: int) -> bool:
    if engine.is_cell(pile):
        return pile in engine.cells(state)
    return engine.is_supply(pile) or pile in columns(state) or pile in foundations(state)


def height_of(state: bytes, pile: int) -> int:
    return state[HEIGHT + pile]


def top_of(state: bytes, pile: int) -> int:
    return state[TOP + pile]


def face_down_in(state: bytes, pile: int) -> int:
    """How many cards at the bottom of a column, or of the reserve, are face down."""
    if pile == RESERVE and not state[engine.OPEN_RESERVE]:
        return max(state[HEIGHT + RESERVE] - 1, 0)
    return state[FACE_DOWN + pile]


def base_rank(state: bytes) -> int:
    return state[engine.BASE]


def cards_left(state: bytes) -> int:
    return state[engine.CARDS_LEFT]


def redeals_left(state: bytes) -> int:
    return state[engine.REDEALS]


def unseen_in(state: bytes) -> list[int]:
    """The codes of the cards that a concealed state lacks, sorted."""
    seen = state[SLOTS:] + b"".join(cards_in(state, pile) for pile in foundations(state))
    pack, decks = range(4, 4 * state[engine.RANKS] + 4), state[engine.DECKS]
    return [card for card in pack for _ in range(decks - seen.count(card))]


def cards_in(state: bytes, pile: int) -> bytes:
    """A pile's card codes, bottom to top."""
    height = state[HEIGHT + pile]
    if engine.is_foundation(pile):
        suit = state[TOP + pile] & 3
        return _full_foundation(state[: engine.BASE + 1], suit)[:height]
    start = engine.bottom(state, pile)
    return state[start : start + height]


@functools.lru_cache(maxsize=1024)
def _full_foundation(header: bytes, suit: int) -> bytes:
    return bytes(engine.foundation_card(header, suit, i) for i in range(header[engine.RANKS]))


def identity(state: bytes) -> bytes:
    """The same bytes for equal states, however much room their piles were given."""
    return state[engine.DECKS : SLOTS] + state[SLOTS:].translate(None, b"\0")


def offsets(
    state: bytes, piles: Sequence[int], depth: int, talon: int, reserve: int
) -> dict[str, list[Any]]:
    """Where each part of a state lies, for a caller that gathers many at once, to fixed widths."""
    nothing = TOP + engine.PILES - 1  # no game has this pile, so it is always NO_CARD

    def slots(pile: int, width: int) -> list[int]:
        start = engine.bottom(state, pile)
        room = state[engine.COLUMN_ROOM if engine.is_column(pile) else engine.TALON_ROOM]
        own = range(start, len(state) if pile == RESERVE else start + room)
        return [*own, *[nothing] * width][:width]

    return {
        **({"reserve": slots(RESERVE, reserve)} if state[engine.OPEN_RESERVE] else {}),
        "base": [engine.BASE],
        "face_down": [FACE_DOWN + column for column in columns(state)],
        "heights": [HEIGHT + pile for pile in piles],
        "redeals": [engine.REDEALS],
        "stock": slots(STOCK, talon),
        "tableau": [slots(column, depth) for column in columns(state)],
        "tops": [TOP + pile for pile in piles],
        "waste": slots(WASTE, talon),
    }


def layout(state: bytes) -> bytes:
    """Equal for two states of a game that have the same `offsets`."""
    return state[: engine.DECKS] + len(state).to_bytes(2)


def legal_codes(state: bytes) -> Collection[int]:
    """The engine's number for each legal move."""
    moves: dict[int, int] = {}  # grows as the engine writes, unlike a list
    engine.legal_moves(state, moves)
    return moves.values()


def played(state: bytes, move: int) -> bytes:
    """The state after a legal move."""
    after = bytearray(state)
    engine.play(after, move)
    return bytes(after)


def concealed(state: bytes, *, stock_seen: bool) -> bytes:
    """The state with UNSEEN in place of every card that the player has not seen."""
    seen = bytearray(state)
    start, room = engine.COLUMN_SLOTS, state[engine.COLUMN_ROOM]
    for count in state[FACE_DOWN + COLUMN : FACE_DOWN + CELL].rstrip(b"\0"):
        seen[start : start + count] = _UNSEEN_CARD * count
        start += room
    if state[HEIGHT + RESERVE]:
        _conceal(seen, RESERVE, face_down_in(state, RESERVE))
    if state[HEIGHT + STOCK] and not stock_seen:
        _conceal(seen, STOCK, state[HEIGHT + STOCK])
        seen[TOP + STOCK] = UNSEEN
    return bytes(seen)


def lacks_a_card(state: bytes) -> bool:
    """Whether moves made on a concealed state have turned up an UNSEEN card."""
    return UNSEEN in state[TOP + WASTE : FACE_DOWN]


def face_down_places(state: bytes, *, stock_seen: bool) -> list[Place]:
    """Where the cards that `concealed` hides lie."""
    counts = {pile: face_down_in(state, pile) for pile in (*columns(state), RESERVE)}
    counts[STOCK] = 0 if stock_seen else state[HEIGHT + STOCK]
    return [(pile, depth) for pile, count in counts.items() for depth in range(count)]


def unnamed_places(state: bytes) -> list[Place]:
    """Where UNSEEN cards lie face up, each pile's from the bottom."""
    places = []
    for pile in (WASTE, RESERVE, *engine.cells(state), *columns(state)):
        if state[TOP + pile] == UNSEEN:
            cards = cards_in(state, pile)
            first = face_down_in(state, pile)
            places += [(pile, n) for n in range(first, len(cards)) if cards[n] == UNSEEN]
    return places


def card_at(state: bytes, place: Place) -> int:
    return state[engine.bottom(state, place[0]) + place[1]]


def with_cards(state: bytes, cards: Mapping[Place, int]) -> bytes:
    """The state with other cards in these places."""
    changed = bytearray(state)
    for (pile, depth), card in cards.items():
        changed[engine.bottom(state, pile) + depth] = card
        if depth == state[HEIGHT + pile] - 1:
            changed[TOP + pile] = card
        if engine.is_column(pile):
            engine.measure_run(changed, pile)
    return bytes(changed)


def _conceal(state: bytearray, pile: int, count: int) -> None:
    start = engine.bottom(state, pile)
    state[start : start + count] = _UNSEEN_CARD * count


def revealed(state: bytes, cards: Sequence[int]) -> bytes:
    """A concealed state with these cards in place of its UNSEEN ones."""
    whole = bytearray(state)
    slot = SLOTS
    for card in cards:
        slot = whole.index(UNSEEN, slot)
        whole[slot] = card
    for pile in (STOCK, WASTE, RESERVE, *engine.cells(state), *columns(state)):
        if state[TOP + pile] == UNSEEN:
            whole[TOP + pile] = whole[engine.bottom(state, pile) + state[HEIGHT + pile] - 1]
            if engine.is_column(pile):
                engine.measure_run(whole, pile)
    return bytes(whole)


def unseen_count(state: bytes) -> int:
    return state.count(UNSEEN, SLOTS)


def unordered(state: bytes) -> bytes:
    """One state for all that differ only in which column, cell or foundation is which."""
    buffer, room, decks = bytearray(state), state[engine.COLUMN_ROOM], state[engine.DECKS]
    rows, contents = (FACE_DOWN, HEIGHT, TOP, engine.RUN), []
    for column in columns(state):
        start = engine.bottom(state, column)
        contents.append(([state[row + column] for row in rows], state[start : start + room]))
    for column, (entries, slots) in enumerate(sorted(contents), COLUMN):
        start = engine.bottom(state, column)
        buffer[start : start + room] = slots
        for row, entry in zip(rows, entries, strict=True):
            buffer[row + column] = entry
    in_cells = sorted((state[TOP + cell] for cell in engine.cells(state)), reverse=True)
    for cell, card in enumerate(in_cells, CELL):
        buffer[engine.bottom(state, cell)] = buffer[TOP + cell] = card
        buffer[HEIGHT + cell] = card != engine.NO_CARD
    for first in foundations(state)[::decks]:
        heights = sorted(state[HEIGHT + first : HEIGHT + first + decks], reverse=True)
        for foundation, height in enumerate(heights, first):
            engine.set_foundation(buffer, foundation, height)
    return bytes(buffer)
