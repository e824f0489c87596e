"""What each move of a game cost, and what each card was worth. This reads nothing but views."""

import dataclasses
import itertools
import zlib
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from .. import bots
from .._support.scheduler import Work
from ..engine.state import unordered, unseen_count
from ..moves import Move
from ..odds.estimate import Estimate, Gap, Sample
from ..odds.forecasts import Forecast, Forecaster
from ..position import View
from .budgets import Look, budget
from .mistakes import Kind, diagnosis
from .words import opening_of, plan_in_words, points

SMALLEST_MISTAKE = 0.03
CLEARLY = 2.5
"""Standard errors."""
_NO_GAP = Gap(0.0, 0.0)


@dataclasses.dataclass(frozen=True, repr=False)
class Decision:
    """One move, judged from the cards that had been seen. Costs and luck are shares of 1."""

    number: int
    """From 1."""
    move: Move
    best: Move
    """The better move, or `move` itself if it cost nothing."""
    plan: tuple[Move, ...]
    """`best` and what follows it, as far as the next new card: four moves of cards at most."""
    cost: float
    """The chance of winning that the move gave up."""
    error: float
    """The standard error of `cost`."""
    luck: float
    """What the card that it turned up added to the chance, or took away; 0 if there was none."""
    reason: str
    """A sentence or two on what it did."""
    kind: Kind | None
    """What sort of mistake it was; `None` unless its cost is clear."""
    real: bool
    """Whether it was the player's own choice among useful moves, in a game not yet lost."""

    def __repr__(self) -> str:
        cost = f"cost {self.cost:.1%} ± {self.error:.1%}" if self.cost else "no cost"
        return f"<Decision {self.number}, {self.move}: {cost}{f', {self.kind}' * bool(self.kind)}>"


def worst_first(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    """Those that are mistakes."""
    mistakes = (decision for decision in decisions if decision.kind)
    return tuple(sorted(mistakes, key=lambda mistake: -mistake.cost))


def cost_in_words(decision: Decision) -> str:
    return points(decision.cost, decision.error)


class Judgement(NamedTuple):
    decisions: tuple[Decision, ...]
    chances: dict[int, Estimate]
    cost: float
    """Of all the player's moves, and no less than of the mistakes alone.

    Moves that seemed to gain are set against the rest, or noise would add up.
    """


def forecaster_for(view: View) -> Forecaster:
    """With shuffles of its own, so that their quirks do not repeat from one game to the next."""
    return Forecaster(zlib.crc32(repr(view.tableau).encode()), budget().solver_nodes)


def judge(
    views: Sequence[View], moves: Sequence[Move], others: Container[int] = ()
) -> Work[Judgement]:
    """`views` has one more item than `moves`. The moves numbered in `others` were a bot's."""
    game = _Comparison(views, moves)
    yield from game.foresee()
    first, *later = budget().looks
    yield from game.look(first, range(len(views)))
    fresh: set[int] = set()
    for look in later:
        # A cost that was picked for being large is too large, so it is measured again.
        own = (index for index in game.differing if index + 1 not in others)
        suspects = sorted(own, key=lambda index: -game.gaps[index].size)[: look.decisions]
        turns = (game.turn(suspect) for suspect in suspects if game.is_suspect(suspect))
        chosen = {index for turn in turns for index in turn[: 1 + look.neighbours]}
        yield from game.look(look, chosen)
        fresh |= chosen
    decisions = []
    for index in range(len(moves)):
        is_own = index + 1 not in others
        decisions.append((yield from game.decision(index, is_own, is_fresh=index in fresh)))
    cost = sum(game.gaps[index].size for index in game.differing if index + 1 not in others)
    chances = {number: game.samples[ahead].estimate for number, ahead in enumerate(game.before)}
    of_mistakes = sum(decision.cost for decision in decisions if decision.kind)
    return Judgement(tuple(decisions), chances, max(cost, of_mistakes, 0.0))


class _Comparison:
    """The forecast before each move against the one after it. Moves are indexed from 0."""

    def __init__(self, views: Sequence[View], moves: Sequence[Move]) -> None:
        self._views, self._moves = views, moves
        self._forecaster = forecaster_for(views[0])
        self._turns_up = [
            unseen_count(b.state) < unseen_count(a.state) for a, b in itertools.pairwise(views)
        ]
        self.before: list[Forecast] = []
        self.after: list[Forecast] = []
        self.differing: dict[int, None] = {}  # an ordered set
        self.samples: dict[Forecast, Sample] = {}
        self.gaps: dict[int, Gap] = {}

    def foresee(self) -> Work[None]:
        forecast, is_lost = self._forecaster.forecast, False
        for view in self._views:
            self.before.append(Forecast((), exact=0.0) if is_lost else (yield from forecast(view)))
            is_lost = self.before[-1].exact == 0
        for index, move in enumerate(self._moves):
            view, ahead = self._views[index], self.before[index]
            if self._turns_up[index] and ahead.exact != 0:
                self.after.append((yield from forecast(view, move)))
            else:
                self.after.append(self.before[index + 1].following(move))
            if self.after[-1] != ahead and not _is_in_effect(view, move, ahead):
                self.differing[index] = None

    def look(self, look: Look, indexes: Iterable[int]) -> Work[None]:
        for index in sorted(indexes):
            pair = []
            for forecast in self.before[index], *self.after[index : index + 1]:
                pair.append((yield from self._forecaster.sample(forecast, *look.playouts)))
                self.samples[forecast] = pair[-1]
            if index in self.differing:
                self.gaps[index] = pair[0].above(pair[1])

    def is_suspect(self, index: int) -> bool:
        return self.gaps[index].size > SMALLEST_MISTAKE / 2

    def turn(self, index: int) -> list[int]:
        """The moves between the same two new cards, nearest first: they share shuffles."""
        start = end = index
        while start and not self._turns_up[start - 1]:
            start -= 1
        while end + 1 < len(self._moves) and not self._turns_up[end]:
            end += 1
        differing = (other for other in range(start, end + 1) if other in self.differing)
        return sorted(differing, key=lambda other: abs(other - index))

    def decision(self, index: int, is_own: bool, *, is_fresh: bool) -> Work[Decision]:
        view, move = self._views[index], self._moves[index]
        ahead, behind = self.before[index], self.after[index]
        cost, error = self.gaps.get(index, _NO_GAP)
        plan = behind.plan if cost <= 0 else (yield from self._better_plan(view, ahead))
        if not plan or plan[0] == move:
            cost, plan = 0.0, behind.plan
        kind, plan = None, opening_of(view, plan)
        if is_own and cost >= max(SMALLEST_MISTAKE, CLEARLY * error) and (is_fresh or not error):
            kind, fault = diagnosis(view, move, plan)
            reason = f"{fault} Better: {plan_in_words(view, plan)}."
        elif cost > 0:
            excuse = "Not a clear mistake" if is_own else "A bot made this move"
            reason = f"{excuse}. The expert's plan: {plan_in_words(view, plan)}."
        else:
            reason = "The game was already lost." if ahead.exact == 0 else "No move looked better."
        luck = 0.0
        if self._turns_up[index]:
            luck = self.samples[self.before[index + 1]].chance - self.samples[behind].chance
        has_choice = len(view.useful_moves) > 1 or index in self.differing
        is_real = is_own and has_choice and ahead.exact != 0
        return Decision(index + 1, move, plan[0], plan, cost, error, luck, reason, kind, is_real)

    def _better_plan(self, view: View, ahead: Forecast) -> Work[tuple[Move, ...]]:
        """The solver's lines can be odd, so the expert's move leads if it is as good."""
        if ahead.exact and (advice := bots.expert(view)):
            advised = yield from self._forecaster.forecast(view, advice)
            if advised == ahead:
                return advised.plan
        return ahead.plan


def _is_in_effect(view: View, move: Move, forecast: Forecast) -> bool:
    """Whether a move is the planned one, but for which of two equal piles it uses."""
    if forecast.exact is not None or not forecast.plan:
        return False
    return unordered(view.after(move).state) == unordered(view.after(forecast.plan[0]).state)
