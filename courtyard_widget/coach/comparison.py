"""What each move of a game cost, and what each card was worth. This reads nothing but views.

A *turn* is the play from one new card to the next. Within a turn nothing is learned, so the chance
can only fall, and each fall is the cost of a move. Between turns it changes by the card's luck.
Chances, costs and luck are all read from that one line, and so they always add up.
"""

import itertools
import math
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from .._support.scheduler import Work
from ..engine.state import unordered, unseen_count
from ..moves import Move
from ..odds.analysis import LOST, UNKNOWN, WON, Analyst, Forecast
from ..odds.estimate import CLEARLY, SMALLEST_EVER, Estimate, Gap, Sample, is_calibrated
from ..odds.plans import awaits_card, can_be_put_back, standard_form, up_to_new_card
from ..odds.playouts import GLANCE, usual_shuffles
from ..position import View

WORK = 230_000
"""For one game's playouts, in the expert's nodes."""
FIRST_SHARE, SUSPECTS_SHARE, LINE_SHARE = 0.3, 0.55, 0.15
"""Of that: for every move, for those that seem costly, and for the least sure chances."""
MOST_FORESIGHT = 1_000_000
"""Outside the eight games, no more moves are judged once the forecasts have taken this work."""
FIRST_SHUFFLES = 2
"""Every forecast gets so many, which show how long more would take."""
BENEFIT_OF_DOUBT = 1.5
"""Standard errors by which a move may be worse than it has seemed so far."""
SECOND_LOOK = 48
"""Shuffles. A cost that was measured on fewer is never called a mistake."""
STEADY_ENOUGH = 0.03
"""A standard error of a chance."""
LONGEST_PLAN = 100
_NO_GAP = Gap(0.0, 0.0)


class Step(NamedTuple):
    """The figures for one move."""

    before: Estimate
    after: Estimate
    """The chance that it left, before any card that it turned up was seen."""
    gap: Gap
    """How far it was measured to be behind the coach's move."""
    is_checked: bool
    """Whether enough shuffles measured that."""
    best: Forecast
    played: Forecast

    @property
    def fall(self) -> float:
        return self.before.chance - self.after.chance


class Comparison:
    """Sets the forecast before each move against the one after it. Moves are indexed from 0."""

    def __init__(self, views: Sequence[View], moves: Sequence[Move], analyst: Analyst) -> None:
        self._views, self._moves, self._analyst = views, moves, analyst
        self._best: list[Forecast] = []
        self._played: list[Forecast] = []
        self._gaps: dict[int, Gap] = {}  # only for moves that differ from the coach's
        self._shuffles: dict[int, int] = {}  # on which each gap was measured
        self._samples: dict[Forecast, Sample] = {}  # the most precise of each
        self._most_shuffles = usual_shuffles(views[0].rules)
        self._most_foresight = math.inf if is_calibrated(views[0].rules) else MOST_FORESIGHT
        self.moves_judged = len(moves)

    def steps(
        self, own: Container[int], known_mistakes: Sequence[int] = ()
    ) -> Work[tuple[list[Step], Estimate]]:
        """Measure every move, and again the `own` ones that seem costly.

        `known_mistakes` are measured in full. Returns a step for each move, and the last chance.
        """
        yield from self._foresee()
        yield from self._first_look(FIRST_SHARE * WORK)
        limit = self._analyst.work + SUSPECTS_SHARE * WORK
        yield from self._look_again([index for index in self._gaps if index in own], limit)
        yield from self._steady_the_line(max(limit, self._analyst.work) + LINE_SHARE * WORK)
        for index in known_mistakes:
            if index in self._gaps and not self._is_clear(index):
                yield from self._measure(index, self._most_shuffles)
        falls = self._falls(own, known_mistakes)
        steps = []
        for turn in self._turns():
            line = self._chances(turn, falls)
            for index, (before, after) in zip(turn, itertools.pairwise(line), strict=False):
                gap, is_checked = self._gaps.get(index, _NO_GAP), self._is_checked(index)
                best, played = self._best[index], self._played[index]
                steps.append(Step(before, after, gap, is_checked, best, played))
        return steps, line[-1]

    def _turns(self) -> Iterator[range]:
        """Yield the indexes of each turn's moves. The last turns up no card, and may have none."""
        ends = [index + 1 for index in range(len(self._moves)) if self._turns_up(index)]
        return itertools.starmap(range, itertools.pairwise([0, *ends, len(self._moves)]))

    def _turns_up(self, index: int) -> bool:
        before, after = self._views[index : index + 2]
        return unseen_count(after.state) < unseen_count(before.state)

    def _foresee(self) -> Work[None]:
        """Make the forecast before and after each move, and note the moves where they differ."""
        yield from self._foresee_best()
        for index, move in enumerate(self._moves):
            view, best, later = self._views[index], self._best[index], self._best[index + 1]
            if index >= self.moves_judged:
                played = best
            elif self._turns_up(index) and best != LOST:
                played = yield from self._analyst.forecast(view, move)
            else:
                played = later.with_plan((move, *later.plan))
            self._played.append(played)
            if played != best and not _is_free(view, move, best):
                self._gaps[index] = _NO_GAP
            yield None

    def _foresee_best(self) -> Work[None]:
        sure_wins = None
        for index, view in enumerate(self._views):
            rest = tuple(self._moves[index : index + LONGEST_PLAN])
            if self._best and self._best[-1] == LOST:
                best = LOST
            elif self._analyst.work >= self._most_foresight:
                self.moves_judged = min(self.moves_judged, index - 1)
                best = _as_played(view, rest)
            else:
                if sure_wins is None and not unseen_count(view.state):
                    sure_wins = yield from self._count_sure_wins(index)
                if sure_wins and index + 1 < sure_wins:  # the game itself leads to a later one
                    best = WON.with_plan(rest)
                else:
                    best = yield from self._analyst.forecast(view)
            self._best.append(best)
            yield None

    def _count_sure_wins(self, start: int) -> Work[int]:
        """Bisect views in which every card is seen, for the index after the last that is won."""
        low, high = start, len(self._views)
        if self._views[-1].won:
            return high
        middle = start  # most games that were not won are already lost there
        while low < high:
            is_won = (yield from self._analyst.forecast(self._views[middle])) == WON
            low, high = (middle + 1, high) if is_won else (low, middle)
            middle = (low + high) // 2
        return low

    def _first_look(self, work: float) -> Work[None]:
        """Sample every forecast, with an equal share of the work, and measure every gap."""
        forecasts = dict.fromkeys([*self._best, *self._played])
        share = work / max(sum(each.end is not None for each in forecasts), 1)
        shuffles, limit = {}, self._analyst.work + self._most_foresight
        for forecast in forecasts:
            count = self._most_shuffles
            if forecast.end and self._analyst.work > limit:
                count = GLANCE
            elif forecast.end:
                start = self._analyst.work
                yield from self._sample(forecast, FIRST_SHUFFLES)
                repeats = round(share / max(self._analyst.work - start, 1))
                count = min(max(repeats, 1) * FIRST_SHUFFLES, count)
            yield from self._sample(forecast, count)
            shuffles[forecast] = count
        for index in self._gaps:
            pair = self._best[index], self._played[index]
            yield from self._measure(index, min(shuffles[forecast] for forecast in pair))

    def _look_again(self, suspects: Sequence[int], limit: float) -> Work[None]:
        """Keep doubling the shuffles of whichever move might be the worst mistake not yet clear.

        The worst of all ends with as many as `cw.odds` uses, and so has the very same figures.
        """

        def is_unsettled(index: int) -> bool:
            size, error = self._gaps[index]
            might_matter = size + BENEFIT_OF_DOUBT * error >= SMALLEST_EVER
            has_room = self._shuffles[index] < self._most_shuffles
            return might_matter and has_room and not self._is_clear(index)

        def likely_cost(index: int) -> float:
            # Where the result is nearly certain, few moves matter, whatever the error allows.
            size, error = self._gaps[index]
            chance = self._samples[self._best[index]].chance - size / 2
            return size + error * max(3 * chance * (1 - chance), 0.05)

        while self._analyst.work < limit and (unsettled := list(filter(is_unsettled, suspects))):
            suspect = max(unsettled, key=likely_cost)
            yield from self._measure(suspect, 2 * max(self._shuffles[suspect], 1))
        clear = filter(self._is_clear, suspects)
        for index in sorted(clear, key=lambda index: -self._gaps[index].size):
            yield from self._measure(index, self._most_shuffles)
            if self._is_clear(index) and self._analyst.work >= limit:
                break

    def _steady_the_line(self, limit: float) -> Work[None]:
        """Take more shuffles for the worst luck, which may be noise, and then for any rough chance.

        No gap is measured again.
        """
        samples = self._samples
        cards = [(self._played[turn[-1]], self._best[turn.stop]) for turn in self._turns() if turn]
        while cards and self._analyst.work < limit:
            rough = {
                forecast: sample.estimate.error
                for forecast, sample in samples.items()
                if sample.deviations
                and sample.estimate.playouts < self._most_shuffles
                and sample.estimate.error > STEADY_ENOUGH
            }
            if not rough:
                break
            worst_luck = min(
                cards, key=lambda pair: samples[pair[1]].chance - samples[pair[0]].chance
            )
            urgent = [each for each in worst_luck if rough.get(each, 0) > 2 * STEADY_ENOUGH]
            forecast = max(urgent or rough, key=rough.__getitem__)
            yield from self._sample(forecast, 2 * samples[forecast].estimate.playouts)

    def _sample(self, forecast: Forecast, shuffles: int) -> Work[Sample]:
        """Sample a forecast, and keep the sample if it is the most precise so far."""
        sample = yield from self._analyst.sample(forecast, min(shuffles, self._most_shuffles))
        known = self._samples.get(forecast, sample)
        self._samples[forecast] = max(known, sample, key=lambda each: each.estimate.playouts)
        return sample

    def _measure(self, index: int, shuffles: int) -> Work[None]:
        """Measure a move's gap, with the same shuffles for both sides."""
        best = yield from self._sample(self._best[index], shuffles)
        played = yield from self._sample(self._played[index], shuffles)
        self._gaps[index], self._shuffles[index] = best.above(played), shuffles
        yield None

    def _is_checked(self, index: int) -> bool:
        return self._shuffles.get(index, SECOND_LOOK) >= SECOND_LOOK

    def _falls(self, own: Container[int], known_mistakes: Container[int]) -> list[float]:
        """Turn the gaps into falls in the chance, none of them negative."""
        falls = [0.0] * len(self._moves)
        for turn in self._turns():
            gain = 0.0  # what the turn's later moves clearly found, beyond the coach's own plan
            for index in reversed(turn):
                size, error = self._gaps.get(index, _NO_GAP)
                if -CLEARLY * error < size < 0:
                    size = 0.0
                falls[index], gain = max(size - gain, 0.0), max(gain - size, 0.0)
        # Noise makes a move seem to gain as often as to lose. Dropping the gains alone would add
        # up to a false cost, so as much is taken off the costs that are not clear.
        sampled = [index for index in self._gaps if index in own and self._best[index].end]
        dropped = sum(falls[index] - self._gaps[index].size for index in sampled)
        unclear = [
            index for index in sampled if index not in known_mistakes and not self._is_clear(index)
        ]
        total = sum(falls[index] for index in unclear)
        for index in unclear:
            falls[index] *= min(max(1 - dropped / total, 0.0), 1.0) if total else 0.0
        return falls

    def _is_clear(self, index: int) -> bool:
        chance = self._samples[self._best[index]].chance
        return self._is_checked(index) and self._gaps[index].is_mistake(chance)

    def _chances(self, turn: range, falls: Sequence[float]) -> list[Estimate]:
        """Return the chance before each move of a turn, and after the last."""
        forecasts = [self._best[turn.start], *(self._played[index] for index in turn)]
        if not any(forecast.end for forecast in forecasts):
            return self._proved_chances(turn, forecasts)
        estimates = [self._samples[forecast].estimate for forecast in forecasts]
        fallen = [0.0, *itertools.accumulate(falls[index] for index in turn)]
        # The line passes through the turn's most precise figure.
        precision = [(each.exact, each.playouts) for each in estimates]
        anchor = precision.index(max(precision))
        start = estimates[anchor].chance + fallen[anchor]
        return [
            each if each.exact else each._replace(chance=min(max(start - fall, 0.0), 1.0))
            for each, fall in zip(estimates, fallen, strict=True)
        ]

    def _proved_chances(self, turn: range, forecasts: Sequence[Forecast]) -> list[Estimate]:
        """In an ending, a view is worth the most that any plan from it is known to secure."""
        floors = [forecast.floor for forecast in forecasts]
        for place, index in enumerate(turn):
            if index not in self._gaps:
                floors[place + 1] = max(floors[place : place + 2])
        for place in reversed(range(len(turn))):
            floors[place] = max(floors[place : place + 2])
        return [
            Sample.between(floor, max(floor, forecast.ceiling)).estimate
            for floor, forecast in zip(floors, forecasts, strict=True)
        ]


def _as_played(view: View, moves: Sequence[Move]) -> Forecast:
    """Make a forecast with no search, from the moves that were made."""
    plan = up_to_new_card(view, moves)
    end = view.after(*plan)
    if awaits_card(end):
        return Forecast(plan, standard_form(end))
    return WON.with_plan(plan) if end.won else LOST if view.stuck else UNKNOWN


def _is_free(view: View, move: Move, best: Forecast) -> bool:
    """Tell whether a move is the coach's but for the choice of equal piles, or decides nothing."""
    if best.plan and unordered(view.after(move).state) == unordered(view.after(best.plan[0]).state):
        return True
    return can_be_put_back(view, move)
