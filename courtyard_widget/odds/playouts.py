"""Playouts: games that a hurried expert plays on from a view, with the unseen cards shuffled."""

from __future__ import annotations

import functools
import math
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from .. import bots
from .._support.scheduler import Work
from ..engine import FORTY_THIEVES_FAMILY, family_of
from ..engine.state import revealed, unseen_count, unseen_in
from ..position import Position, View
from ..rules import Rules
from ..search import scaled
from .estimate import is_calibrated

if TYPE_CHECKING:
    from ..search.expert.playout import Played

SHUFFLES = 200
GLANCE = 0
"""With this many shuffles there are no playouts, but only the network's judgement."""
HORIZON = 8
"""Cards that a playout turns up, before the network judges the rest."""
ROTATIONS = 8
"""Shuffles come in sets of this many. Each is the same ring of cards, cut at another place."""
SOLVER_NODES = 2000
"""For trying to prove that one shuffle is lost."""
_PLAYOUTS_A_SLICE = scaled(16)
_CARD_CODES = 64


class Playout(NamedTuple):
    """What came of one shuffle."""

    result: float
    """1 for a win and 0 for a loss, or the network's chance if the playout stopped early."""
    is_possible: bool
    """False if the solver proved that no line wins."""
    nodes: float
    """About how many positions it took."""


def shuffle(unseen: Sequence[int], seed: int, number: int) -> list[int]:
    """Put sorted card codes in the order of a numbered shuffle.

    A shuffle orders the whole pack, so the cards come in much the same order from view to view.
    Within a set, each card comes early in some shuffles and late in others, which lessens noise.
    """
    ring = _ring(tuple(unseen), seed, number // ROTATIONS)
    cut = number % ROTATIONS * len(ring) // ROTATIONS
    return ring[cut:] + ring[:cut]


@functools.lru_cache(maxsize=256)
def _ring(unseen: tuple[int, ...], seed: int, number: int) -> list[int]:
    first_keys, second_keys = _sorting_keys(seed, number)
    keyed = [
        ((second_keys if card == previous else first_keys)[card], card)
        for previous, card in zip((0, *unseen), unseen, strict=False)
    ]
    return [card for _, card in sorted(keyed)]


@functools.lru_cache(maxsize=256)
def _sorting_keys(seed: int, number: int) -> list[list[float]]:
    """Return a random number for each card of each of two decks."""
    generator = random.Random(f"{seed} {number}")
    return [[generator.random() for _ in range(_CARD_CODES)] for _ in range(2)]


def play_orders(view: View, orders: Sequence[Sequence[int]], turn_ups: int) -> Played:
    """Play on with each order of the unseen cards, until so many more have turned up."""
    from ..search.expert.playout import BUDGET, ENDGAME_BUDGET, play_each

    bots.warm_up()
    return play_each(view.rules, view.state, orders, BUDGET, turn_ups, ENDGAME_BUDGET)


def at_a_glance(view: View) -> float:
    """Return the network's chance after one hurried plan, with no card turned up."""
    return play_orders(view, [unseen_in(view.state)], 0).results[0]


def play_shuffles(
    view: View, seed: int, numbers: Sequence[int], horizon: int | None
) -> Work[list[Playout]]:
    """Play on with some numbered shuffles. `horizon` is `None` for the game's usual one."""
    unseen, turn_ups = unseen_in(view.state), _turn_ups(view, horizon)
    playouts = []
    for start in range(0, len(numbers), _PLAYOUTS_A_SLICE):
        batch = numbers[start : start + _PLAYOUTS_A_SLICE]
        orders = [shuffle(unseen, seed, number) for number in batch]
        results, nodes = play_orders(view, orders, turn_ups)
        for order, result in zip(orders, results, strict=True):
            is_possible = not _asks_solver(view.rules) or (yield from _is_possible(view, order))
            playouts.append(Playout(result, is_possible, nodes / len(orders)))
        yield None
    return playouts


def usual_shuffles(rules: Rules) -> int:
    """Return how many shuffles make a figure that the coach stands behind."""
    if is_calibrated(rules):
        return 4 * SHUFFLES if _is_quick(rules) else SHUFFLES
    return SHUFFLES if rules.decks == 1 else SHUFFLES // 4  # playing two decks out is slow


def milliseconds_each(view: View) -> float:
    """Return roughly how long one compiled playout takes. It is fixed, so that results repeat."""
    rules = view.rules
    if family_of(view.state) != FORTY_THIEVES_FAMILY:
        return 0.06 if _is_quick(rules) else 0.1 + 0.02 * unseen_count(view.state)
    if _turn_ups(view, None) >= unseen_count(view.state):  # it has an ending to work out
        return 2.5
    return 0.15 if rules.fill == "waste" else 0.3


def _is_quick(rules: Rules) -> bool:
    """Tell whether a game has few choices, as Coyote does. The hurried expert plays it well."""
    return rules.decks == 1 and rules.build == "suit" and rules.passes is not None


def _asks_solver(rules: Rules) -> bool:
    """Tell whether the calibration needs a ceiling. With one deck, most proofs are quick."""
    return rules.decks == 1 and is_calibrated(rules) and not _is_quick(rules)


def _is_possible(view: View, order: Sequence[int]) -> Work[bool]:
    from ..search.solver import solving

    position = Position(view.rules, revealed(view.state, order), view.pass_number)
    solution = yield from solving(position, nodes=SOLVER_NODES)
    return solution.verdict != "unwinnable"


def _turn_ups(view: View, horizon: int | None) -> int:
    """Count the cards that a playout turns up."""
    rules = view.rules
    if not is_calibrated(rules):  # the network was not fitted to them, so can't judge the rest
        return rules.pack_size
    if horizon is None:
        horizon = rules.pack_size if _is_quick(rules) else HORIZON
    if rules.passes is None:  # looking through the stock decides nothing, and comes first
        horizon += math.ceil(view.stock.count(None) / rules.turn)
    return min(horizon, rules.pack_size)
