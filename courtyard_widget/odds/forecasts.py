"""The one estimate of a chance of winning. It reads nothing but views.

The expert plays on until it turns up a card. From there a hurried expert plays a little further,
against shuffles of the unseen cards, and the network judges the rest. Moves that differ only in
order thus reach the same place, and get the very same chance.
"""

import dataclasses
import itertools
import math
from collections.abc import Sequence

from .. import bots
from .._support.scheduler import Work
from ..engine.state import lacks_a_card, revealed, unordered, unseen_count
from ..moves import Move
from ..position import Position, View
from ..search import scaled
from .estimate import Sample

HORIZON = 8
"""Cards turned up in a playout."""
FEW_UNSEEN = 3
"""With no more unseen cards than this, the solver is asked about every order of them."""
SOLVER_NODES = scaled(1_000_000)
"""For all of those orders together."""


@dataclasses.dataclass(frozen=True)
class Forecast:
    """Where good play leads from a view. Equal forecasts have equal chances."""

    plan: tuple[Move, ...] = dataclasses.field(compare=False)
    """The moves up to the next card that is turned up, or to the end."""
    end: View | None = None
    """Where that leaves the cards, with the new one still unknown; `None` if `exact`."""
    exact: float | None = None
    ceiling: float | None = None
    """The share of the unseen cards' orders that are not proved lost, if the solver was asked."""

    def following(self, *moves: Move) -> "Forecast":
        return dataclasses.replace(self, plan=(*moves, *self.plan))


def awaits_card(view: View) -> bool:
    """Whether the move that led to a view turned up a card, which is still unknown."""
    return lacks_a_card(view.state, stock_seen=False)


class Forecaster:
    """Estimates for views under one set of rules. It does no piece of work twice."""

    def __init__(self, seed: int = 0, nodes: int = SOLVER_NODES) -> None:
        self._seed, self._nodes = seed, nodes
        self._plans: dict[bytes, Forecast] = {}
        self._wins: dict[bytes, tuple[Move, ...] | str] = {}
        self._results: dict[tuple[bytes, int], dict[int, float]] = {}

    def forecast(self, view: View, move: Move | None = None) -> Work[Forecast]:
        """From a view, or with a legal move first."""
        first = () if move is None else (move,)
        ceiling = None
        if unseen_count(view.state) <= FEW_UNSEEN:
            worlds = [world.after(*first) for world in _worlds(view)]
            lines = []
            for world in worlds:
                lines.append((yield from self._solved(world, len(worlds))))
            hopeful = [w for w, line in zip(worlds, lines, strict=True) if line != "unwinnable"]
            ceiling = len(hopeful) / len(worlds)
            if not hopeful or (len(worlds) == 1 and isinstance(lines[0], tuple)):
                return Forecast((*first, *(lines[0] if hopeful else ())), exact=ceiling)
        start = view if move is None else view.after(move)
        planned = (yield from self._planned(start)).following(*first)
        if planned.end and not awaits_card(planned.end) and start.stuck:
            return Forecast(first, exact=0.0)
        if ceiling is None:
            return planned
        if planned.exact == 1 or (yield from self._wins_all(hopeful, len(worlds))):
            return Forecast(planned.plan, exact=ceiling)
        return dataclasses.replace(planned, ceiling=ceiling)

    def sample(self, forecast: Forecast, shuffles: range, horizon: int = HORIZON) -> Work[Sample]:
        """The chance, from some of this forecaster's numbered shuffles."""
        if (end := forecast.end) is None:
            return Sample.proved(forecast.exact or 0.0)
        return Sample.of(end, (yield from self.results(end, shuffles, horizon)), forecast.ceiling)

    def results(self, end: View, shuffles: range, horizon: int = HORIZON) -> Work[list[float]]:
        """How each playout from a forecast's end turns out, before any calibration."""
        from ..search.expert.playout import playing_shuffled

        if not awaits_card(end):
            return [0.0] * len(shuffles)
        bots.warm_up()
        turn_ups = _turn_ups(end, horizon) if horizon else 0
        results = self._results.setdefault((end.state, turn_ups), {})
        if new := [number for number in shuffles if number not in results]:
            found = yield from playing_shuffled(end.rules, end.state, self._seed, new, turn_ups)
            results.update(zip(new, found, strict=True))
        return [results[number] for number in shuffles]

    def _planned(self, view: View) -> Work[Forecast]:
        """The expert's moves, until it turns up a card, wins or has none."""
        path: list[tuple[View, Move]] = []
        while view.state not in self._plans:
            if not awaits_card(view) and (move := bots.expert(view)):
                path.append((view, move))
                view = view.after(move)
                yield None
            elif view.won:
                self._plans[view.state] = Forecast((), exact=1.0)
            else:
                end = View(view.rules, unordered(view.state), min(view.pass_number, 2))
                self._plans[view.state] = Forecast((), end)
        forecast = self._plans[view.state]
        for before, move in reversed(path):
            forecast = self._plans[before.state] = forecast.following(move)
        return forecast

    def _solved(self, world: Position, among: int) -> Work[tuple[Move, ...] | str]:
        """A winning line, or else the verdict."""
        from ..search.solver import solving

        if world.state not in self._wins:
            found = yield from solving(world, nodes=max(1, self._nodes // among))
            self._wins[world.state] = found.moves if found.verdict == "winnable" else found.verdict
        return self._wins[world.state]

    def _wins_all(self, worlds: Sequence[Position], among: int) -> Work[bool]:
        """Whether a way is found to win each of these, though some of them look alike."""
        alike: dict[View, list[Position]] = {}
        for world in worlds:
            if isinstance((yield from self._solved(world, among)), str):
                return False
            alike.setdefault(world.view(), []).append(world)
        for view, group in alike.items():
            if len(group) > 1:
                plan = (yield from self._planned(view)).plan
                later = [world.after(*plan) for world in group]
                if not plan or not (yield from self._wins_all(later, among)):
                    return False
        return True


def _turn_ups(end: View, horizon: int) -> int:
    rules = end.rules
    if rules.changes:  # the network was not fitted to them, so it can't stand in for the rest
        return rules.pack_size
    if rules.passes is None:  # looking through the stock decides nothing, and comes first
        horizon += math.ceil(end.stock.count(None) / rules.turn)
    return min(horizon, rules.pack_size)


def _worlds(view: View) -> list[Position]:
    """The position for each order of the unseen cards."""
    orders = sorted(set(itertools.permutations(card.code for card in view.unseen)))
    return [Position(view.rules, revealed(view.state, order), view.pass_number) for order in orders]
