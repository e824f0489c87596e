"""The steps that a beam tries. It proves nothing, so it leaves out those that seldom help.

A *thorough* beam leaves out fewer, as some hard deals are won only by taking several cards back.
"""

from ... import engine
from ...engine import HEIGHT, STOCK, TOP, WASTE
from ...engine.shortcuts import LATE_DRAWS, SAFE_WASTE, sound_shortcuts
from ...engine.tactics import frees_a_card, is_built_on
from ...position import Position
from ..common.kernels import Pointer
from ..common.steps import add_run_steps
from .scoring import BY_LENGTH, Guide
from .steps import list_steps

NEAR, FAR = 2, 6
"""The most cards that are taken back to hold one at hand: as a rule, and by a thorough beam."""


def beam_shortcuts(position: Position, guide: Guide, is_thorough: bool) -> int:
    """A beam that turns a card each layer may also send home a card that could fill a space."""
    sound = sound_shortcuts(position.rules, position.base)
    if not guide.by_turns:
        return sound & ~SAFE_WASTE  # which would go round the stock for one card
    return (sound & ~LATE_DRAWS) | (0 if is_thorough else SAFE_WASTE)


def is_idle_take_back(state: Pointer, source: int, reach: int) -> bool:
    """Whether nothing at hand could be built on any of a foundation's top few cards."""
    at_hand = engine.column_tops(state) | (1 << state[TOP + WASTE]) | (1 << state[TOP + STOCK])
    at_hand |= engine.cards_in_cells(state)
    guests = engine.guests(state, 1 << state[TOP + source])
    for _ in range(1, reach):
        guests |= engine.guests(state, guests)
    return guests & at_hand == 0


def is_idle(state: Pointer, step: int, guide: Guide, has_drawn: bool, is_thorough: bool) -> bool:
    source, target = engine.source_of(step), engine.target_of(step)
    if source in (STOCK, WASTE):
        return False
    if engine.is_foundation(source):
        return has_drawn or is_idle_take_back(state, source, FAR if is_thorough else NEAR)
    left = state[HEIGHT + source] - engine.count_of(step)
    if has_drawn and (left or state[engine.FILL] != engine.FILL_WASTE):
        return True  # it could have come before the draw
    if guide.judge == BY_LENGTH:
        return False
    if not (engine.is_column(source) and engine.is_column(target)) or state[HEIGHT + target]:
        return False
    return is_built_on(state, source, left) and not frees_a_card(state, step)


def list_beam_steps(
    state: Pointer, shortcuts: int, guide: Guide, has_drawn: bool, is_thorough: bool, steps: Pointer
) -> int:
    """`has_drawn` says that the last step only turned the stock."""
    found, kept = list_steps(state, shortcuts, steps), 0
    if guide.judge != BY_LENGTH and not has_drawn:
        found = add_run_steps(state, steps, found)
    for i in range(found):
        steps[kept] = steps[i]
        kept += not is_idle(state, steps[i], guide, has_drawn, is_thorough)
    return kept
