"""Endings, in which so few cards are unseen that every order of them can be tried.

The solver says which orders can be won with hindsight. That share is the *ceiling*. A search then
looks for one way to play that wins as many as it can without peeking. That share is the *floor*.
Where the two meet, the chance is exact.
"""

import itertools
import math
from collections import Counter
from typing import NamedTuple

from .._support.scheduler import Work
from ..engine.state import revealed, unseen_count, unseen_in
from ..position import Position, View
from .plans import Plan, awaits_card, up_to_new_card
from .playouts import SOLVER_SPEED, play_in_slices

MOST_ORDERS = {1: 120, 2: 30}
"""By the number of decks. 120 orders are five cards, and 24 are four."""
MOST_UNSEEN = 5
NODES = 2_000_000
"""The solver's budget for one ending."""
SHARES = 16
"""While any card is unseen, one order may take this part of the budget."""
MOST_PLANS = 4
"""The solver's plans that are tried for one view."""

Wins = dict[Position, Plan]
"""A winning line for each of some positions."""


class Ending(NamedTuple):
    plan: Plan
    floor: float
    ceiling: float
    work: float
    """About how long it took to find out, in the expert's nodes."""


def is_ending(view: View) -> bool:
    """Tell whether the unseen cards have few enough orders to try them all."""
    if unseen_count(view.state) > MOST_UNSEEN:
        return False
    copies = Counter(unseen_in(view.state))
    orders = math.factorial(copies.total()) // math.prod(map(math.factorial, copies.values()))
    return orders <= MOST_ORDERS[view.rules.decks]


def solve_ending(view: View, experts_plan: Plan) -> Work[Ending]:
    """Find the best plan and its bounds. It is the expert's, unless another secures more."""
    orders = sorted(set(itertools.permutations(unseen_in(view.state))))
    end = view.after(*experts_plan)
    by_expert, work = len(orders) if end.won else 0, 0.0
    if awaits_card(end):  # most endings are easy, and a playout is quicker than the solver
        playouts = yield from play_in_slices(end, orders, view.rules.pack_size)
        by_expert = sum(playout.result == 1 for playout in playouts)
        work = sum(playout.work for playout in playouts)
    if by_expert == len(orders):
        return Ending(experts_plan, 1.0, 1.0, work)

    search = _Search(NODES // SHARES if len(orders) > 1 else NODES)
    wins: Wins = {}
    for order in orders:
        position = Position(view.rules, revealed(view.state, order), view.pass_number)
        if (line := (yield from search.winning_line(position))) is not None:
            wins[position] = line
    possible = len(wins) + search.unsettled
    plan, secured = experts_plan, by_expert
    if secured < len(wins) and awaits_card(end):
        secured = max(secured, (yield from search.secured_by(experts_plan, wins, secured)))
    if secured < len(wins) and not awaits_card(view):
        # If the solver left doubts, the expert's plan may be better than it was shown to be.
        is_in_doubt = bool(search.unsettled) and awaits_card(end)
        other_plan, by_other = yield from search.best_plan(wins, secured)
        if by_other > secured and (by_other == possible or not is_in_doubt):
            plan, secured = other_plan, by_other
    ceiling = max(possible, secured) / len(orders)
    return Ending(plan, secured / len(orders), ceiling, work + search.nodes / SOLVER_SPEED)


class _Search:
    """Looks for plans that win in many positions at once, within one budget."""

    def __init__(self, nodes_each: int) -> None:
        self._nodes_each = nodes_each
        self.nodes = 0
        self.unsettled = 0
        """How many positions the solver could neither win nor prove lost."""

    def winning_line(self, position: Position) -> Work[Plan | None]:
        from ..search.solver import solving

        if self.nodes >= NODES or self.unsettled:  # if one order is too hard, most are
            self.unsettled += 1
            return None
        is_only_order = self._nodes_each == NODES  # so its line will be shown as it is
        solution = yield from solving(position, nodes=self._nodes_each, tidy=is_only_order)
        yield None
        self.nodes += solution.nodes
        self.unsettled += solution.verdict == "unknown"
        if solution.verdict != "winnable":
            return None
        return solution.moves if is_only_order else solution.rough_moves

    def best_plan(self, wins: Wins, to_beat: int = 0) -> Work[tuple[Plan, int]]:
        """Choose among the plans that begin the lines of positions which all look alike.

        Returns the plan and how many of them it wins, unless that is no more than `to_beat`.
        """
        view = next(iter(wins)).view()
        plans = dict.fromkeys(up_to_new_card(view, line) for line in wins.values())
        best: tuple[Plan, int] = (), 0
        for plan in sorted(plans, key=len)[:MOST_PLANS]:
            secured = yield from self.secured_by(plan, wins, max(to_beat, best[1]))
            if secured > best[1]:
                best = plan, secured
            if secured == len(wins):
                break
        return best

    def secured_by(self, plan: Plan, wins: Wins, to_beat: int) -> Work[int]:
        """Count the positions that are won after a plan. It gives 0 once `to_beat` is too many."""
        by_view: dict[View, Wins] = {}
        hopeful = len(wins)
        for position, line in wins.items():
            after = position.after(*plan)
            follows_plan = line[: len(plan)] == plan
            rest = line[len(plan) :] if follows_plan else (yield from self.winning_line(after))
            if rest is not None:
                by_view.setdefault(after.view(), {})[after] = rest
            elif (hopeful := hopeful - 1) <= to_beat:
                return 0
        secured = 0
        for alike in by_view.values():
            secured += 1 if len(alike) == 1 else (yield from self.best_plan(alike))[1]
        return secured
