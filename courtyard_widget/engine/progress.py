"""Whether a game can get any further, judged from the cards already seen.

Progress is showing a new card, taking a card from the waste or reserve, or leaving more cards on
the foundations than now. The search stops at the first move that would do any of these, so it
never looks at an unseen card.
"""

import functools
import struct
from collections.abc import Sequence
from typing import NamedTuple

from .. import engine
from . import (
    CARDS_LEFT,
    COLUMN,
    FACE_DOWN,
    FOUNDATION,
    HEIGHT,
    NO_CARD,
    RESERVE,
    SLOTS,
    STOCK,
    TOP,
    UNSEEN,
    WASTE,
    tactics,
)
from .state import cards_in, columns, concealed, foundations, legal_codes, played

MAX_ARRANGEMENTS = 4000
"""How many arrangements of the columns, repeats included, before the question is left unsettled."""

Line = tuple[int, ...]


class Outlook(NamedTuple):
    stuck: bool
    """Only ever true by proof."""
    way_on: tuple[int, ...] = ()
    """Moves that end in progress, if any were found."""


def outlook(state: bytes, *, stock_seen: bool, legal: Sequence[int] = ()) -> Outlook:
    """`legal` saves working out the legal moves, if the caller has them."""
    cards_left = state[CARDS_LEFT]
    if not cards_left:
        return Outlook(stuck=False)
    if state[HEIGHT + STOCK] and not stock_seen:
        return Outlook(False, (engine.DRAW,))
    moves = _card_moves(legal or legal_codes(state))
    if way_on := _progress_by(state, moves, cards_left):
        return Outlook(False, way_on)
    # Until there is progress no card leaves the stock or waste, so turning them is independent of
    # the columns, and can wait until the columns are ready for one of their cards.
    turns_to = _turns_to_each_card(state)
    offered = sum([1 << card for card in turns_to])
    if way_on := _play_from_waste(state, turns_to, offered):
        return Outlook(False, way_on)
    if not moves or not _might_progress(state, offered):
        return Outlook(stuck=True)
    return _search(state, moves, turns_to, offered)


def _search(state: bytes, moves: list[int], turns_to: dict[int, Line], offered: int) -> Outlook:
    """Try the arrangements of the columns that these moves lead to, nearest first."""
    # With face-down cards marked, the columns' slots, in any order, tell all that can change.
    start = concealed(state, stock_seen=True)
    slots = struct.Struct(f"{start[engine.COLUMN_ROOM]}s" * start[engine.COLUMNS]).unpack_from
    seen = {tuple(sorted(slots(start, SLOTS)))}
    queue: list[tuple[bytes, Line, list[int]]] = [(start, (), moves)]
    tried = len(moves)
    for before, line, moves in queue:
        for move in moves:
            here = played(before, move)
            if (arrangement := tuple(sorted(slots(here, SLOTS)))) in seen:
                continue
            if tried >= MAX_ARRANGEMENTS:
                return Outlook(stuck=False)
            seen.add(arrangement)
            onward = _card_moves(legal_codes(here))
            tried += len(onward)
            way_on = _progress_by(here, onward, state[CARDS_LEFT])
            if way_on := way_on or _play_from_waste(here, turns_to, offered):
                return Outlook(False, (*line, move, *way_on))
            queue.append((here, (*line, move), onward))
    return Outlook(stuck=True)


def _might_progress(state: bytes, offered: int) -> bool:
    """False only if there is no progress even when each card, once uncovered, stays free to use.

    Every real series of moves keeps within the sets that grow here, so this settles most stuck
    games without trying their many arrangements.
    """
    # Each face-up card, and the card, NO_CARD or UNSEEN beneath it.
    links: list[tuple[int, int]] = []
    for column in columns(state):
        face_down = state[FACE_DOWN + column]
        cards = cards_in(state, column)[face_down:]
        links += zip(cards, (UNSEEN if face_down else NO_CARD, *cards), strict=False)
    homes = [list(cards_in(state, f)) for f in foundations(state) if state[engine.TAKE_BACK]]
    offered |= 1 << state[TOP + WASTE] | 1 << state[TOP + RESERVE]
    needed = engine.foundations_take(state)
    progress = needed | 1 << UNSEEN
    if engine.fill_source(state) != engine.NO_PILE:
        progress |= engine.A_SPACE

    tops, taken_back, known = engine.column_tops(state), 0, None
    while (tops, taken_back) != known:
        known = tops, taken_back
        wanted = engine.columns_take(state, tops, RESERVE)  # no pile may go to more places
        for home in homes:
            while home and wanted >> home[-1] & 1:
                taken_back |= 1 << home.pop()
        tops |= taken_back
        playable = wanted | taken_back | needed
        leaving = playable & tops
        if state[engine.RUNS] != engine.RUNS_NONE:
            leaving |= wanted  # a covered card may lead a run
        for card, beneath in links:
            if leaving >> card & 1:
                tops |= 1 << beneath
        if tops & progress or offered & playable:
            return True
    return False


def _card_moves(legal: Sequence[int]) -> list[int]:
    return [move for move in legal if move != engine.DRAW and move != engine.REDEAL]


def _progress_by(state: bytes, moves: list[int], cards_left_at_start: int) -> Line:
    for move in moves:
        if _is_progress(state, move, cards_left_at_start):
            return (move,)
    return ()


def _is_progress(state: bytes, move: int, cards_left_at_start: int) -> bool:
    source = engine.source_of(move)
    if source < FOUNDATION:
        return True
    if engine.target_of(move) == FOUNDATION and state[CARDS_LEFT] <= cards_left_at_start:
        return True
    if source < COLUMN:
        return False
    left = state[HEIGHT + source] - engine.count_of(move)
    if left:
        return left == state[FACE_DOWN + source]
    return engine.fill_source(state) != engine.NO_PILE


def _turns_to_each_card(state: bytes) -> dict[int, Line]:
    """For each card that can come to the top of the waste, the draws and redeals that bring it."""
    cards = cards_in(state, STOCK) + cards_in(state, WASTE)
    sizes = state[HEIGHT + STOCK], state[HEIGHT + WASTE], state[engine.TURN], state[engine.REDEALS]
    turns_to: dict[int, Line] = {}
    for place, turns in _turns_to_each_place(*sizes):
        turns_to.setdefault(cards[place], turns)
    return turns_to


@functools.lru_cache(maxsize=1024)
def _turns_to_each_place(stock: int, waste: int, turn: int, redeals: int) -> list[tuple[int, Line]]:
    """The order is the same whatever the cards, so it is found once, on a numbered pack."""
    state = bytearray(SLOTS + 2 * (stock + waste))
    state[engine.TALON_ROOM], state[engine.TURN] = stock + waste, turn
    state[engine.REDEALS] = redeals
    for place in range(stock + waste):
        engine.push(state, STOCK if place < stock else WASTE, place + 1)
    found, heights = [], set()
    turns: Line = ()
    while state[HEIGHT + WASTE] not in heights and (move := engine.stock_move(state)):
        heights.add(state[HEIGHT + WASTE])
        engine.play(state, move)
        turns += (move,)
        if state[TOP + WASTE]:
            found.append((state[TOP + WASTE] - 1, turns))
    return found


def _play_from_waste(state: bytes, turns_to: dict[int, Line], offered: int) -> Line:
    if not offered:
        return ()
    wanted = tactics.waste_plays(state)
    if not wanted & offered:
        return ()
    card = next(card for card in turns_to if wanted >> card & 1)
    turned = bytearray(state)
    turned[TOP + WASTE] = card  # all that the engine reads of the waste
    moves: dict[int, int] = {}
    engine.add_top_moves(turned, WASTE, engine.foundations_take(state), wanted, moves, 0)
    return (*turns_to[card], moves[0])
