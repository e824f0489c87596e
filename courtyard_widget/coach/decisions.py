"""`Decision`: one move of a game, with its cost, its luck and the reason."""

import dataclasses
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from .._support.scheduler import Work
from ..moves import Move
from ..odds.analysis import LOST, Analyst
from ..odds.estimate import Estimate, Gap
from ..odds.plans import Plan, can_be_put_back
from ..position import View
from .comparison import SECOND_LOOK, Comparison, Step
from .grades import stake_at
from .hints import was_hasty_hint
from .mistakes import Kind, explain, rivals_of
from .words import opening_of, plan_in_words, points

NOT_JUDGED = "This move was not judged."
NOT_YOURS = "A bot or a quick hint chose this."


@dataclasses.dataclass(frozen=True, repr=False)
class Decision:
    """One move, judged from the cards that had been seen. Costs and luck are shares of 1."""

    number: int
    """From 1."""
    move: Move
    best: Move
    """The better move, or `move` itself if there was none."""
    plan: tuple[Move, ...]
    """`best` and what follows it, as far as it takes to show why: four moves of cards at most."""
    cost: float
    """The chance of winning that the move gave up."""
    error: float
    """The standard error of `cost`."""
    luck: float
    """The rest of the change in the chance: the doing of a card that turned up, or of a bot."""
    reason: str
    """A sentence or two on what it did."""
    kind: Kind | None
    """What sort of mistake it was; `None` unless it clearly was one."""
    real: bool
    """Whether it was the player's own choice among useful moves, in a game not yet lost."""
    advice: str = ""
    """What to do next time, if it was a mistake."""

    def __repr__(self) -> str:
        cost = f"cost {self.cost:.1%} ± {self.error:.1%}" if self.cost else "no cost"
        kind = f", {self.kind}" if self.kind else ""
        return f"<Decision {self.number}, {self.move}: {cost}{kind}>"


class Judgement(NamedTuple):
    """A game's decisions. The first chance, less `cost`, plus `luck`, is the last."""

    decisions: tuple[Decision, ...]
    chances: dict[int, Estimate]
    """By position."""
    moves_judged: int
    """All of them, unless that would have taken too long."""

    @property
    def cost(self) -> float:
        return sum(decision.cost for decision in self.decisions)

    @property
    def luck(self) -> float:
        return sum(decision.luck for decision in self.decisions)

    @property
    def stake(self) -> float:
        """What was at stake, summed over the real decisions."""
        real = (each.number for each in self.decisions if each.real)
        return sum(stake_at(self.chances[number - 1].chance) for number in real)

    @property
    def is_lost(self) -> bool:
        """Whether the seen cards prove that the last position cannot be won."""
        last = self.chances[len(self.decisions)]
        return last.exact and not last.chance


def worst_first(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    """Pick out the mistakes."""
    mistakes = (decision for decision in decisions if decision.kind)
    return tuple(sorted(mistakes, key=lambda mistake: -mistake.cost))


def cost_in_words(decision: Decision) -> str:
    return points(decision.cost, decision.error)


def judge(
    views: Sequence[View],
    moves: Sequence[Move],
    others: Container[int] = (),
    overlooked: Mapping[int, Move] | None = None,
    analyst: Analyst | None = None,
) -> Work[Judgement]:
    """Judge the moves between some views. `others` and `overlooked` go by a move's number.

    The moves in `others` were not the player's. One in `overlooked` is a mistake whatever it
    cost, as it lost the game by passing over the safe move that is given there.
    """
    analyst, overlooked = analyst or Analyst(), overlooked or {}
    own = {
        index
        for index, move in enumerate(moves)
        if index + 1 not in others and not was_hasty_hint(views[index], move)
    }
    comparison = Comparison(views, moves, analyst)
    steps, last = yield from comparison.steps(own, [number - 1 for number in overlooked])
    chances = dict(enumerate([*(step.before for step in steps), last]))
    decisions = []
    for index, step in enumerate(steps):
        number, view, move = index + 1, views[index], moves[index]
        cost = step.fall if index in own else 0.0
        luck = chances[number].chance - (step.after if index in own else step.before).chance
        is_judged = index in own and index < comparison.moves_judged
        is_real = is_judged and _had_a_choice(view, move, step)
        plan = opening_of(view, step.best.plan if cost else step.played.plan) or (move,)
        error = step.gap.error if cost else 0.0
        reason = NOT_JUDGED if index in own else NOT_YOURS
        if is_judged:
            reason = _plain_reason(view, step, plan)
        decision = Decision(number, move, plan[0], plan, cost, error, luck, reason, None, is_real)
        is_clear = step.is_checked and Gap(cost, error).is_mistake(step.before.chance)
        if is_clear and plan[0] != move:
            plan = yield from better_plan(view, move, step.best.plan, analyst)
            decision = yield from _as_mistake(decision, view, plan, analyst)
        elif index in own and number in overlooked:
            plan = (yield from analyst.forecast(view, overlooked[number])).plan
            decision = yield from _as_mistake(decision, view, plan, analyst)
        decisions.append(decision)
        yield None
    return Judgement(tuple(decisions), chances, comparison.moves_judged)


def better_plan(view: View, move: Move, best: Plan, analyst: Analyst) -> Work[Plan]:
    """Choose the plan to show beside a mistake: the best one, or else one that is more telling.

    Turning an endless stock only puts a choice off. So if a rival card is about as good, and can
    be played now, it leads.
    """
    if view.rules.passes is not None or not best[0].turns_stock or move.turns_stock:
        return best
    top = yield from analyst.sample_of_move(view, best[0], SECOND_LOOK)
    played = yield from analyst.sample_of_move(view, move, SECOND_LOOK)
    plan, to_beat = best, (top.chance + played.chance) / 2
    for rival in rivals_of(view, move):
        sample = yield from analyst.sample_of_move(view, rival, SECOND_LOOK)
        if sample.chance > to_beat:
            plan, to_beat = (yield from analyst.forecast(view, rival)).plan, sample.chance
    return plan


def _as_mistake(decision: Decision, view: View, plan: Plan, analyst: Analyst) -> Work[Decision]:
    why = yield from explain(view, decision.move, plan, analyst)
    return dataclasses.replace(
        decision,
        best=plan[0],
        plan=why.plan,
        reason=why.reason,
        kind=why.kind,
        real=True,
        advice=why.advice,
    )


def _had_a_choice(view: View, move: Move, step: Step) -> bool:
    if step.fall:
        return True
    if step.best == LOST or len(view.useful_moves) < 2:
        return False
    return not (move.turns_stock and can_be_put_back(view, move))


def _plain_reason(view: View, step: Step, plan: Plan) -> str:
    if step.fall:
        return f"Not a clear mistake. The coach's plan: {plan_in_words(view, plan)}."
    return "The game was already lost." if step.best == LOST else "No move looked better."
