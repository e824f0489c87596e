"""The one analysis of a view. Hints, the ranking, the tutor, reviews and `cw.odds` all read it.

It has two parts. A `Forecast` says what the coach would play, as far as the next new card. It is
the expert's plan as `tidying` leaves it, unless an ending proves another better. It does not depend
on any sampling.
A `Sample` then says how likely that is to win, as precisely as the caller has time for.

Moves that differ only in order reach the same forecast, and so get the very same chance.
"""

from __future__ import annotations

import dataclasses
from typing import NamedTuple

from .. import bots
from .._support.scheduler import Work
from ..engine.state import unordered, unseen_count
from ..moves import Move
from ..position import View
from .endings import is_ending, solve_ending
from .estimate import Estimate, Gap, Sample, is_calibrated
from .plans import Guide, Key, Plan, awaits_card, key_of, standard_form
from .playouts import GLANCE, Playout, at_a_glance, play_shuffles, usual_shuffles
from .tidying import tidied_move

ALLOWANCE = 2_500_000
"""The work for one call, such as a review. Only odd rules and the hardest endings need so much."""
WORK_A_CHOICE = 80
"""About how many nodes the expert takes, for each legal move that it has to choose from."""


@dataclasses.dataclass(frozen=True)
class Forecast:
    """Where the coach's play leads from a view. Equal forecasts have equal chances."""

    plan: Plan = dataclasses.field(compare=False)
    end: View | None = None
    """Where the plan leaves the cards, if playouts from there are to give the chance."""
    floor: float = 0.0
    """The chance that the plan is proved to secure."""
    ceiling: float = 1.0
    """No way of playing has a better chance than this."""

    def with_plan(self, plan: Plan) -> Forecast:
        return dataclasses.replace(self, plan=plan)


LOST = Forecast((), ceiling=0.0)
WON = Forecast((), floor=1.0)
UNKNOWN = Forecast(())


class Choice(NamedTuple):
    """Moves that lead to the same place, or are proved to be worth the same."""

    plans: dict[Move, Plan]
    """The plan that each of them begins, the most direct first."""
    sample: Sample

    @property
    def move(self) -> Move:
        return next(iter(self.plans))


@dataclasses.dataclass(frozen=True)
class Analysis:
    """Every legal move of a view, judged on the same shuffles."""

    view: View
    choices: tuple[Choice, ...]
    """Best first. The first move of the first is the hint."""

    def choice(self, move: Move) -> Choice:
        """Return the choice that holds a legal move."""
        return next(choice for choice in self.choices if move in choice.plans)

    def plan(self, move: Move) -> Plan:
        """Return a legal move, and how the coach would go on from it."""
        return self.choice(move).plans[move]

    def estimate(self, move: Move) -> Estimate:
        """Return the chance of winning after a legal move."""
        return self.choice(move).sample.estimate

    def cost(self, move: Move) -> Gap:
        """Return how much of the chance a legal move gives up."""
        best, choice = self.choices[0], self.choice(move)
        return Gap(0.0, 0.0) if choice is best else best.sample.above(choice.sample)

    def is_mistake(self, move: Move) -> bool:
        """Tell whether a legal move is clearly worse than the best."""
        return self.cost(move).is_mistake(self.choices[0].sample.chance)


class Analyst:
    """Analyses views, and does no piece of work twice. It never sees an unseen card.

    `seed` chooses the shuffles, and `horizon` how many cards a playout turns up. Where a method
    takes a number of `shuffles`, `None` is the game's usual number. Once its `work` has
    reached the `allowance` it `is_spent`, and solves no more endings.
    """

    def __init__(
        self, seed: int = 0, horizon: int | None = None, allowance: float = ALLOWANCE
    ) -> None:
        self.work = 0.0
        """So far, in the expert's nodes. Each takes about two microseconds."""
        self._allowance = allowance
        self._seed, self._horizon = seed, horizon
        self._guide = Guide(bots.expert)
        self._experts_forecasts: dict[Key, Forecast] = {}
        self._endings: dict[Key, Forecast] = {}
        self._sure_wins: set[Forecast] = set()  # of the expert's, as endings have proved
        self._playouts: dict[Key, list[Playout]] = {}

    @property
    def is_spent(self) -> bool:
        return self.work >= self._allowance

    def best_move(self, view: View) -> Work[Move | None]:
        """Return the first move of the view's forecast, with no more work than that needs."""
        if not is_ending(view):
            return (yield from tidied_move(view, self._experts_move))
        forecast = yield from self.forecast(view)
        return forecast.plan[0] if forecast.plan else None

    def forecast(self, view: View, move: Move | None = None) -> Work[Forecast]:
        """Look ahead from a view, or from after one of its legal moves."""
        if move is not None:
            later = yield from self.forecast(view.after(move))
            return later.with_plan((move, *later.plan))
        if known := self._endings.get(key_of(view)):
            return known
        if self.is_spent and is_ending(view):
            return WON if view.won else LOST if view.stuck else UNKNOWN
        # With every card seen, the solver is quicker than an expert that is new to the rules.
        ending = None
        if not unseen_count(view.state) and not is_calibrated(view.rules):
            ending = yield from self._solved(view, ())
            if ending == WON:
                return self._remember_ending(view, ending)
        experts = yield from self._experts_forecast(view)
        if experts.end is None:
            return experts
        if not awaits_card(experts.end) and view.stuck:
            return LOST
        if not is_ending(view):
            return experts
        if ending or experts in self._sure_wins:
            return self._remember_ending(view, (ending or WON).with_plan(experts.plan))
        ending = yield from self._solved(view, experts.plan)
        if ending == WON and ending.plan == experts.plan:
            self._sure_wins.add(experts)
        return self._remember_ending(view, ending)

    def sample(self, forecast: Forecast, shuffles: int | None = None) -> Work[Sample]:
        """Estimate a forecast's chance. A larger number of shuffles includes any smaller."""
        if (end := forecast.end) is None:
            return Sample.between(forecast.floor, forecast.ceiling)
        if shuffles is None:
            shuffles = usual_shuffles(end.rules)
        if not awaits_card(end):  # a dead end, though it is not proved that nothing else wins
            return Sample(Estimate(0.0, 1 / (shuffles + 2), max(shuffles, 1)))
        if shuffles == GLANCE:
            yield None
            return Sample.glanced(at_a_glance(end))
        known = self._playouts.get(key_of(end), [])
        if len(known) < shuffles:
            numbers = range(len(known), shuffles)
            new = yield from play_shuffles(end, self._seed, numbers, self._horizon)
            self.work += sum(playout.work for playout in new)
            known = self._playouts[key_of(end)] = known + new
        results, possible, _ = zip(*known[:shuffles], strict=True)
        return Sample.of(end, results, possible)

    def sample_of_move(self, view: View, move: Move, shuffles: int | None = None) -> Work[Sample]:
        """Estimate the chance after one move, just as `analyse` does for all."""
        best = yield from self.forecast(view)
        forecast = best if best == LOST else (yield from self.forecast(view, move))
        return (yield from self._sample_beside(best, forecast, shuffles))

    def analyse(self, view: View, shuffles: int | None = None) -> Work[Analysis]:
        """Judge every legal move."""
        best = yield from self.forecast(view)
        choices = []
        for forecast, plans in (yield from self._plans_by_forecast(view, best)).items():
            sample = yield from self._sample_beside(best, forecast, shuffles)
            is_lost = forecast == LOST  # which is worse than a loss that is only likely
            choices.append(((-sample.chance, forecast != best, is_lost), Choice(plans, sample)))
        choices.sort(key=lambda ranked: ranked[0])
        return Analysis(view, tuple(choice for _, choice in choices))

    def _plans_by_forecast(
        self, view: View, best: Forecast
    ) -> Work[dict[Forecast, dict[Move, Plan]]]:
        useful = view.useful_moves
        moves = sorted(view.legal_moves, key=lambda m: ((m,) != best.plan[:1], m not in useful))
        by_result: dict[bytes, Forecast] = {}
        groups: dict[Forecast, dict[Move, Plan]] = {}
        for move in moves:
            result = unordered(view.after(move).state)
            if result in by_result:
                forecast = by_result[result].with_plan((move,))
            elif (move,) == best.plan[:1]:
                forecast = best
            elif best == LOST:
                forecast = LOST.with_plan((move,))
            else:
                forecast = yield from self.forecast(view, move)
            by_result[result] = forecast
            groups.setdefault(forecast, {})[move] = forecast.plan
        return groups

    def _sample_beside(self, best: Forecast, other: Forecast, shuffles: int | None) -> Work[Sample]:
        """Sample a forecast. Only a proof can put it above the coach's own.

        The playouts are by a hurried expert, so a lead over the full expert's choice is far more
        often their noise than its mistake. Such a move is rated as good as the best.
        """
        sample = yield from self.sample(other, shuffles)
        if other.end is None or not best.plan:
            return sample
        limit = yield from self.sample(best, shuffles)
        return sample.with_chance(min(sample.chance, limit.chance))

    def _experts_move(self, view: View) -> Work[Move | None]:
        if awaits_card(view):
            return None
        if not self._guide.has_been_asked(view):
            self.work += WORK_A_CHOICE * len(view.legal_moves)
            yield None
        return self._guide.move(view)

    def _experts_forecast(self, view: View) -> Work[Forecast]:
        known = self._experts_forecasts
        path: list[tuple[View, Move]] = []
        while key_of(view) not in known:
            if view.won:
                known[key_of(view)] = WON
            elif move := (yield from tidied_move(view, self._experts_move)):
                path.append((view, move))
                view = view.after(move)
            else:
                known[key_of(view)] = Forecast((), standard_form(view))
        forecast = known[key_of(view)]
        for before, move in reversed(path):
            forecast = known.setdefault(key_of(before), forecast.with_plan((move, *forecast.plan)))
        return forecast

    def _solved(self, view: View, experts_plan: Plan) -> Work[Forecast]:
        plan, floor, ceiling, work = yield from solve_ending(view, experts_plan)
        self.work += work
        return Forecast(plan, None, floor, ceiling)

    def _remember_ending(self, view: View, forecast: Forecast) -> Forecast:
        """Let each view along the plan keep to it, as fresh searches might go in a circle."""
        views = [view]
        for move in forecast.plan:
            views.append(views[-1].after(move))
        for made in reversed(range(len(views))):
            known = self._endings.get(key_of(views[made]))
            if known is None or known.floor < forecast.floor:
                self._endings[key_of(views[made])] = forecast.with_plan(forecast.plan[made:])
        return self._endings[key_of(view)]
