"""Playouts: games that a hurried expert plays on from a view, with the unseen cards shuffled."""

from __future__ import annotations

import functools
import math
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from .. import bots
from .._support.scheduler import Work
from ..engine.state import revealed, unseen_in
from ..position import Position, View
from ..rules import Rules
from .estimate import HORIZON, is_calibrated, is_digging_out

if TYPE_CHECKING:
    from ..search.expert.playout import Played

SHUFFLES = 200
GLANCE = 0
"""With this many shuffles there are no playouts, but only the network's judgement."""
ROTATIONS = 8
"""Shuffles come in sets of this many. Each is the same ring of cards, cut at another place."""
_CUTS = 0, 4, 2, 6, 1, 5, 3, 7  # so that the first few of a set are far apart too
SOLVER_NODES = 2000
"""For trying to prove that one shuffle is lost."""
SOLVER_WORK = 130
"""Such a try takes about as long as this many of the expert's nodes."""
PLAYOUT_WORK = 5
"""So does setting up a playout."""
DIGGING_NODES = 10_000
"""For trying to win one shuffle of the last cards of two decks. Three wins in four need no more."""
SOLVER_SPEED = 4
"""The solver's nodes that take as long as one of the expert's."""
WORK_A_SLICE = 3000
_CARD_CODES = 64


class Playout(NamedTuple):
    """What came of one shuffle."""

    result: float
    """1 for a win and 0 for a loss, or the network's chance if the playout stopped early."""
    is_possible: bool
    """False if the solver ruled a win out."""
    work: float
    """About how long it took, in the expert's nodes. It is counted, so that results repeat."""


def shuffle(unseen: Sequence[int], seed: int, number: int) -> list[int]:
    """Put sorted card codes in the order of a numbered shuffle.

    A shuffle orders the whole pack, so the cards come in much the same order from view to view.
    Within a set, each card comes early in some shuffles and late in others, which lessens noise.
    """
    ring = _ring(tuple(unseen), seed, number // ROTATIONS)
    cut = _CUTS[number % ROTATIONS] * len(ring) // ROTATIONS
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


def play_in_slices(
    view: View, orders: Sequence[Sequence[int]], turn_ups: int
) -> Work[list[Playout]]:
    """Do `play_orders`, a few at a time. How many is set by the work that the last ones took."""
    playouts: list[Playout] = []
    count = 1
    while batch := orders[len(playouts) : len(playouts) + count]:
        results, nodes = play_orders(view, batch, turn_ups)
        work = nodes / len(batch) + PLAYOUT_WORK
        playouts += (Playout(result, True, work) for result in results)
        count = min(max(int(WORK_A_SLICE / work), 1), 3 * len(playouts))
        yield None
    return playouts


def play_shuffles(
    view: View, seed: int, numbers: Sequence[int], horizon: int | None
) -> Work[list[Playout]]:
    """Play on with some numbered shuffles. `horizon` is `None` for the game's usual one."""
    unseen = unseen_in(view.state)
    orders = [shuffle(unseen, seed, number) for number in numbers]
    playouts = yield from play_in_slices(view, orders, _turn_ups(view, horizon))
    if _needs_ceiling(view):
        for index, (result, _, work) in enumerate(playouts):
            if result < 1:
                is_possible, solvers_work = yield from _ask_solver(view, orders[index])
                playouts[index] = Playout(result, is_possible, work + solvers_work)
                yield None
    return playouts


def usual_shuffles(rules: Rules) -> int:
    """Return how many shuffles make a figure that the coach stands behind."""
    if is_calibrated(rules):
        return 4 * SHUFFLES if _is_quick(rules) else SHUFFLES
    return SHUFFLES if rules.decks == 1 else SHUFFLES // 4  # playing two decks out is slow


def _is_quick(rules: Rules) -> bool:
    """Tell whether a game has few choices, as Coyote does. The hurried expert plays it well."""
    return rules.decks == 1 and rules.build == "suit" and rules.passes is not None


def _needs_ceiling(view: View) -> bool:
    """Tell whether the calibration gains by the solver's verdicts, and most of them are quick."""
    rules = view.rules
    is_in_reach = rules.decks == 1 or is_digging_out(view)
    return is_in_reach and is_calibrated(rules) and not _is_quick(rules)


def _ask_solver(view: View, order: Sequence[int]) -> Work[tuple[bool, float]]:
    """Return whether one order of the unseen cards might be won, and the work of finding out."""
    from ..search.solver import solving

    position = Position(view.rules, revealed(view.state, order), view.pass_number)
    if is_digging_out(view):  # where most of the games that stay unknown are lost
        solution = yield from solving(position, nodes=DIGGING_NODES)
        return solution.verdict == "winnable", SOLVER_WORK + solution.nodes / SOLVER_SPEED
    solution = yield from solving(position, nodes=SOLVER_NODES)
    return solution.verdict != "unwinnable", SOLVER_WORK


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
