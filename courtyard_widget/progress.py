"""Whether a game can get any further, judged from the cards already seen.

Progress is showing a new card, taking a card from the waste or reserve, or leaving more cards on
the foundations than now. The search stops at the first move that would do any of these, so it
never looks at an unseen card.
"""

from collections import deque
from typing import NamedTuple

from . import engine
from .engine import CARDS_LEFT, COLUMN, FACE_DOWN, FOUNDATION, HEIGHT, STOCK, TOP, WASTE
from .state import cards_in, columns, legal_codes, played

MAX_ARRANGEMENTS = 1000
"""How many arrangements of the columns to try before calling the question unsettled."""


class Outlook(NamedTuple):
    stuck: bool
    """Only ever true by proof."""
    way_on: tuple[int, ...] = ()
    """Moves that end in progress, if any were found."""


def outlook(state: bytes, *, stock_seen: bool) -> Outlook:
    if not state[CARDS_LEFT]:
        return Outlook(stuck=False)
    if state[HEIGHT + STOCK] and not stock_seen:
        return Outlook(False, (engine.DRAW,))
    # Until there is progress no card leaves the stock or waste, so turning them is independent of
    # the columns, and can wait until the columns are ready for one of their cards.
    turns_to = _turns_to_each_card(state)
    queue: deque[tuple[bytes, tuple[int, ...]]] = deque([(state, ())])
    seen = {_arrangement(state)}
    while queue:
        here, line = queue.popleft()
        moves = [move for move in legal_codes(here) if engine.target_of(move) >= FOUNDATION]
        for move in moves:
            if _is_progress(here, move, state[CARDS_LEFT]):
                return Outlook(False, (*line, move))
        if play := _play_from_waste(here, turns_to):
            return Outlook(False, line + play)
        for move in moves:
            after = played(here, move)
            if (arrangement := _arrangement(after)) not in seen:
                if len(seen) == MAX_ARRANGEMENTS:
                    return Outlook(stuck=False)
                seen.add(arrangement)
                queue.append((after, (*line, move)))
    return Outlook(stuck=True)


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


def _turns_to_each_card(state: bytes) -> dict[int, tuple[int, ...]]:
    """For each card that can come to the top of the waste, the draws and redeals that bring it."""
    turns_to: dict[int, tuple[int, ...]] = {}
    turns: tuple[int, ...] = ()
    heights = set()
    while state[HEIGHT + WASTE] not in heights and (turn := engine.stock_move(state)):
        heights.add(state[HEIGHT + WASTE])
        state, turns = played(state, turn), (*turns, turn)
        if card := state[TOP + WASTE]:
            turns_to.setdefault(card, turns)
    return turns_to


def _play_from_waste(state: bytes, turns_to: dict[int, tuple[int, ...]]) -> tuple[int, ...]:
    wanted = engine.foundations_take(state)
    wanted |= engine.columns_take(state, engine.column_tops(state), WASTE)
    for card, turns in turns_to.items():
        if wanted >> card & 1:
            for turn in turns:
                state = played(state, turn)
            return (*turns, next(m for m in legal_codes(state) if engine.source_of(m) == WASTE))
    return ()


def _arrangement(state: bytes) -> tuple[tuple[int, bytes], ...]:
    """The columns in any order. The foundations hold the rest."""
    return tuple(sorted((state[FACE_DOWN + c], cards_in(state, c)) for c in columns(state)))
