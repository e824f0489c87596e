"""The expert's choice of move: the first step of its best plan, checked against circles."""

import functools
from collections.abc import Callable, Iterator

from ... import engine
from ...engine import HEIGHT, WASTE, talon
from ...engine.progress import outlook
from ...position import Position, View
from .. import compiling
from ..common.steps import ONE_TURN, move_of, turns_of
from .choice import BRISK, THOROUGH, Choice, after_step, choose
from .evaluation import network_for
from .playout import plan_once
from .steps import distance, is_in_cycle, obvious_move, shows_card, stock_is_known
from .tree import BY_SUIT, shortcuts_for

Chooser = Callable[[bytes, bool], Choice]
"""From a state, and whether detours are allowed."""
DETOUR_NODES = 12_000
"""For choosing a step and seeing a detour through. This is what limits the time of a move."""
FOR_A_WIN = 3
"""Times as many are allowed once a win is in sight, as some endings take a long way round."""
_OVERHEAD = 200  # the Python around one search, as nodes
_distance = functools.lru_cache(maxsize=64)(distance)


def _rewound(state: bytes) -> bytes:
    """One state for all in a cycle of the stock, so that turning it never changes the plan."""
    is_turned = is_in_cycle(state) and state[HEIGHT + WASTE]
    return after_step(state, (talon.draws_left(state) + 1) * ONE_TURN) if is_turned else state


def _gets_further(chosen: Chooser, state: bytes, step: int) -> bool:
    """Whether a step, and then choosing afresh after each, soon leads to less `distance` than now.

    Only such a step is taken. So there is no circle: the step from its state of least distance
    would lead to less still, and the chosen steps on the way there pass this test too.
    """
    first = chosen(state, True)
    way, work = [state], dict(first.work)
    allowed = DETOUR_NODES * (FOR_A_WIN if first.sees_a_win else 1)
    while step:
        state = after_step(state, step)
        if shows_card(state) or _distance(state) < _distance(way[0]):
            return True
        is_spent = sum(work.values()) + _OVERHEAD * len(work) >= allowed
        if is_spent or (state := _rewound(state)) in way:
            break
        way.append(state)
        step, more, _ = chosen(state, True)
        work |= more
    return False


def _steps_to_try(chosen: Chooser, state: bytes) -> Iterator[int]:
    yield chosen(state, True).step
    yield chosen(state, False).step
    # Plans leave out moves that cannot help to win, though they may take a lost game further.
    yield from outlook(state, stock_seen=stock_is_known(state)).way_on[:1]


def expert_move(view: View, seed: int) -> int:
    """The engine's number for the expert's move, or 0 if it sees no way on."""
    if view.won:
        return 0
    if move := obvious_move(view.state, shortcuts_for(view.rules, view.state), {}):
        return move
    is_endless = view.state[engine.REDEALS] == engine.UNLIMITED
    if is_endless and engine.UNSEEN in talon.cards_to_come(view.state):
        return engine.stock_move(view.state)  # The player joined part-way, so look through first.
    is_thorough = network_for(view.rules).judge == BY_SUIT and not compiling.is_hurried()
    chosen = functools.partial(choose, view.rules, seed, THOROUGH if is_thorough else BRISK)
    state = _rewound(view.state)
    steps = _steps_to_try(chosen, state)
    step = next((step for step in steps if _gets_further(chosen, state, step)), 0)
    if engine.source_of(move_of(step)) != WASTE or engine.turns_stock(move_of(step)):
        return move_of(step)
    # The step plays a waste card: turn the stock until that card is on top.
    if state == view.state:
        return engine.stock_move(state) if turns_of(step) else move_of(step)
    wanted = talon.waste_after(state, turns_of(step))
    return move_of(step) if view.state[HEIGHT + WASTE] == wanted else engine.stock_move(view.state)


def compile_search() -> None:
    """Compile the search, or load it from disk."""
    view = Position.deal("courtyard", 1).view()
    plan_once(view.rules, view.state, 1, True)
