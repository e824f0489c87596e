"""Whether a game can get any further, judged from the cards already seen.

Progress is showing a new card, taking a card from the waste or reserve, or leaving more cards on
the foundations than now. The search stops at the first move that would do any of these, so it
never looks at an unseen card.
"""

import functools
import operator
import struct
from collections.abc import Collection, Iterable
from typing import NamedTuple

from .. import engine
from . import (
    CARDS_LEFT,
    FACE_DOWN,
    HEIGHT,
    RESERVE,
    TOP,
    UNSEEN,
    WASTE,
    has,
    tactics,
    talon,
)
from .state import cards_in, columns, concealed, foundations, legal_codes, played

MAX_ARRANGEMENTS = 4000
"""How many arrangements of the columns, repeats included, before the question is left unsettled."""

_TALON_SIZES = HEIGHT + engine.STOCK, HEIGHT + WASTE, engine.TURN, engine.REDEALS
_talon_sizes = operator.itemgetter(*_TALON_SIZES)

Line = tuple[int, ...]


class Outlook(NamedTuple):
    stuck: bool
    """Only ever true by proof."""
    way_on: tuple[int, ...] = ()
    """Moves that end in progress, if any were found."""


def outlook(state: bytes, *, stock_seen: bool, legal: Collection[int] = ()) -> Outlook:
    """`legal` saves working out the legal moves, if the caller has them."""
    cards_left = state[CARDS_LEFT]
    if not cards_left:
        return Outlook(stuck=False)
    if state[HEIGHT + engine.STOCK] and not stock_seen:
        return Outlook(False, (engine.DRAW,))
    legal = legal or legal_codes(state)
    if way_on := _progress_by(state, legal, cards_left):
        return Outlook(False, way_on)
    # Until there is progress no card leaves the stock or waste, so turning them is independent of
    # the columns, and can wait until the columns are ready for one of their cards.
    coming = _cards_by_turn(state)
    offered = sum([1 << card for card in set(coming) if card])
    if way_on := _play_from_waste(state, coming, offered):
        return Outlook(False, way_on)
    if UNSEEN in coming:  # The player joined the game part-way, and has not seen this card.
        return Outlook(False, _walk(_talon_sizes(state))[1][: coming.index(UNSEEN) + 1])
    moves = _card_moves(state, legal)
    if not moves or not _might_progress(state, offered):
        return Outlook(stuck=True)
    return _search(state, moves, coming, offered)


def _search(state: bytes, moves: list[int], coming: list[int], offered: int) -> Outlook:
    """Try the arrangements of the columns that these moves lead to, nearest first."""
    # With face-down cards marked, the cells and columns, in any order, tell all that can change.
    start = concealed(state, stock_seen=True)
    piles = "1s" * (engine.COLUMN_SLOTS - engine.SLOTS)
    piles += f"{start[engine.COLUMN_ROOM]}s" * start[engine.COLUMNS]
    slots = struct.Struct(piles).unpack_from
    seen = {tuple(sorted(slots(start, engine.SLOTS)))}
    queue: list[tuple[bytes, Line, list[int]]] = [(start, (), moves)]
    tried = len(moves)
    for before, line, moves in queue:
        for move in moves:
            here = played(before, move)
            if (arrangement := tuple(sorted(slots(here, engine.SLOTS)))) in seen:
                continue
            if tried >= MAX_ARRANGEMENTS:
                return Outlook(stuck=False)
            seen.add(arrangement)
            onward = _card_moves(here, legal_codes(here))
            tried += len(onward)
            way_on = _progress_by(here, onward, state[CARDS_LEFT])
            if way_on := way_on or _play_from_waste(here, coming, offered):
                return Outlook(False, (*line, move, *way_on))
            queue.append((here, (*line, move), onward))
    return Outlook(stuck=True)


def _might_progress(state: bytes, offered: int) -> bool:
    """False only if there is no progress even when each card, once uncovered, stays free to use.

    Every real series of moves keeps within the sets that grow here, so this settles most stuck
    games without trying their many arrangements.
    """
    if state[engine.CELLS]:
        return True  # any card might be uncovered
    # Each face-up card, and the card, NO_CARD or UNSEEN beneath it.
    links: list[tuple[int, int]] = []
    for column in columns(state):
        face_down = state[FACE_DOWN + column]
        cards = cards_in(state, column)[face_down:]
        links += zip(cards, (UNSEEN if face_down else engine.NO_CARD, *cards), strict=False)
    homes = [list(cards_in(state, f)) for f in foundations(state) if state[engine.TAKE_BACK]]
    offered |= (1 << state[TOP + WASTE]) | (1 << state[TOP + RESERVE])
    needed = engine.foundations_take(state)
    progress = needed | (1 << UNSEEN)
    if engine.fill_source(state) != engine.NO_PILE:
        progress |= engine.A_SPACE

    tops, taken_back, known = engine.column_tops(state), 0, None
    while (tops, taken_back) != known:
        known = tops, taken_back
        wanted = engine.columns_take(state, tops, RESERVE)  # no pile may go to more places
        for home in homes:
            while home and has(wanted, home[-1]):
                taken_back |= 1 << home.pop()
        tops |= taken_back
        playable = wanted | taken_back | needed
        leaving = playable & tops
        if state[engine.RUNS] != engine.RUNS_NONE:
            leaving |= wanted  # a covered card may lead a run
        for card, beneath in links:
            if has(leaving, card):
                tops |= 1 << beneath
        if tops & progress or offered & playable:
            return True
    return False


def _card_moves(state: bytes, legal: Iterable[int]) -> list[int]:
    """The moves that lead to another arrangement of the columns."""
    moves = [move for move in legal if not engine.turns_stock(move)]
    if engine.column_tops(state) & engine.A_SPACE:
        return [move for move in moves if not tactics.is_redundant(state, move)]
    return moves


def _progress_by(state: bytes, moves: Iterable[int], cards_left_at_start: int) -> Line:
    for move in moves:
        if _is_progress(state, move, cards_left_at_start):
            return (move,)
    return ()


def _is_progress(state: bytes, move: int, cards_left_at_start: int) -> bool:
    source = engine.source_of(move)
    if engine.is_supply(source):
        return not engine.turns_stock(move)
    if engine.target_of(move) == engine.FOUNDATION and state[CARDS_LEFT] <= cards_left_at_start:
        return True
    if not engine.is_column(source):
        return False
    left = state[HEIGHT + source] - engine.count_of(move)
    if left:
        return left == state[FACE_DOWN + source]
    return engine.fill_source(state) != engine.NO_PILE


def _cards_by_turn(state: bytes) -> list[int]:
    """The waste's top card after each turn of the walk, or NO_CARD after a redeal."""
    by_height = bytes(1) + cards_in(state, WASTE) + cards_in(state, engine.STOCK)[::-1]
    return [by_height[height] for height in _walk(_talon_sizes(state))[0]]


@functools.lru_cache(maxsize=4096)
def _walk(sizes: tuple[int, ...]) -> tuple[list[int], Line]:
    """The waste's heights, and the turns. They are the same whatever the cards."""
    state = dict(zip(_TALON_SIZES, sizes, strict=True))
    turns = range(talon.walk_length(state))
    heights = [talon.waste_after(state, turn + 1) for turn in turns]
    return heights, tuple(talon.nth_turn(state, turn) for turn in turns)


def _play_from_waste(state: bytes, coming: list[int], offered: int) -> Line:
    if not (wanted := offered and offered & tactics.waste_plays(state)):
        return ()
    card = next(card for card in coming if (wanted >> card) & 1)
    moves: dict[int, int] = {}
    engine.add_moves(state, WASTE, card, 1, columns(state), moves, 0)
    return (*_walk(_talon_sizes(state))[1][: coming.index(card) + 1], moves[0])
