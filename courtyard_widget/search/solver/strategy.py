"""Sharing a budget, and the cores, between exhaustive search and scouts."""

import threading
from typing import Literal

from ..._support.scheduler import Task, Work
from ...engine.shortcuts import (
    DEAD_ENDS,
    LATE_PLAYS,
    TWIN_HOSTS,
    self_hosting_length,
    sound_shortcuts,
)
from ...position import Position
from .budget import Budget
from .depth_first import DepthFirst
from .plans import Scout, in_turn, plan_for, under_rules
from .steps import EXHAUSTED, PAUSED, WON

Verdict = Literal["winnable", "unwinnable", "unknown"]
Finding = tuple[Verdict, Scout | None]
"""A verdict, and the search that holds the winning line if there is one."""

LONGEST_WIN = 1000
"""In steps. Depth-first search can wander into a win that is far too long for anyone to play."""
SHORT_TURN, LONG_TURN = 4000, 100_000
"""Nodes for a scout's first turns, and for the exhaustive search's if there is no scout."""
SECONDS_ALONE = 0.02
SCOUTING_CORES = 2
"""Each scout is up to twice as large as the last, so a third would seldom end first. Any other
cores only share the exhaustive search."""


def search(position: Position, budget: Budget) -> Work[Finding]:
    """Search in this thread. If the deal proves hard, the budget's other cores join in."""
    searches = Searches(position, budget.memory, 1 if budget.n_jobs == 1 else SCOUTING_CORES)
    helpers: list[Helper] = []
    is_help_due = budget.n_jobs != 1
    try:
        for _ in searches.take_turns(budget):
            if searches.finding:
                break
            if is_help_due and budget.elapsed > SECONDS_ALONE:
                is_help_due = False
                helpers.extend(Helper(searches, budget, core) for core in range(1, _cores(budget)))
            yield None
        # With nothing left to take, this thread may have ended while another's scout still runs.
        for helper in helpers:
            while helper.is_at_work and not (searches.finding or budget.is_spent):
                yield 0.002
    finally:
        for helper in helpers:
            helper.task.cancel()
    budget.spent += sum(helper.join() for helper in helpers)
    return searches.finding or ("unknown", None)


def _cores(budget: Budget) -> int:
    import joblib  # slow to import

    return int(joblib.effective_n_jobs(budget.n_jobs))


class Searches:
    """The searches of one position. Any number of threads may take turns at them."""

    def __init__(self, position: Position, memory: int, scouts_at_once: int) -> None:
        self.finding: Finding | None = None
        self._position = position
        shortcuts = sound_shortcuts(position.rules, position.base)
        self._plan = plan_for(position, shortcuts)
        # With the whole talon at hand, the game is easier both to win and to prove lost.
        is_talon_at_hand = shortcuts & LATE_PLAYS or not position.rules.stock_size
        self._is_easier_due = shortcuts & DEAD_ENDS != 0 and not is_talon_at_hand
        self._share = memory // (2 + scouts_at_once + self._is_easier_due)
        self._proof: DepthFirst | None = DepthFirst(position.state, shortcuts, 2 * self._share)
        self._easier: DepthFirst | None = None
        self._scouts = in_turn(series(position, self._share) for series in self._plan.scouts)
        self._lock = threading.Lock()

    def take_turns(self, budget: Budget, may_scout: bool = True) -> Work[None]:
        """Search until there is a finding, or no budget or nothing to try is left.

        Each round spends some of the budget, or uses up a scout.
        """
        nodes: float = self._plan.head_start
        scout = None
        while True:
            yield from self._prove(budget, nodes)
            if self.finding or budget.is_spent:
                return
            yield from self._prove_easier(budget, nodes)
            if self.finding:
                return
            if may_scout and not scout:
                with self._lock:
                    scout = next(self._scouts, None)
            if scout:
                before = budget.spent
                ending = yield from budget.run(scout, max(SHORT_TURN, before // 16))
                self._note_win(ending, scout)
                nodes = self._plan.proof_share * (budget.spent - before)
                scout = scout if ending == PAUSED else None  # before the next takes its memory
            elif self._proof:
                nodes = LONG_TURN
            else:
                return

    def _note_win(self, ending: int, search: Scout) -> None:
        if ending == WON and len(search.best_steps()) <= LONGEST_WIN:
            self.finding = "winnable", search

    def _prove(self, budget: Budget, nodes: float) -> Work[None]:
        proof = self._proof
        if self.finding or not proof or (ending := (yield from budget.run(proof, nodes))) == PAUSED:
            return
        self._note_win(ending, proof)
        again = None
        if ending == EXHAUSTED:
            in_doubt = proof.tallest >= self_hosting_length(self._position.rules)
            if in_doubt and proof.shortcuts & TWIN_HOSTS:
                again = DepthFirst(proof.start, proof.shortcuts & ~TWIN_HOSTS, 2 * self._share)
            else:
                self.finding = "unwinnable", None
        with self._lock:
            if self._proof is proof:
                self._proof = again

    def _prove_easier(self, budget: Budget, nodes: float) -> Work[None]:
        with self._lock:
            if self._is_easier_due:
                easier_game = under_rules(self._position, turn=1, passes=None)
                self._easier, self._is_easier_due = DepthFirst(*easier_game, self._share), False
        if self._easier and (ending := (yield from budget.run(self._easier, nodes))) != PAUSED:
            self._easier = None
            if ending == EXHAUSTED:
                self.finding = "unwinnable", None


class Helper:
    """Another thread that takes turns at some searches, for as long as a budget's seconds last."""

    def __init__(self, searches: Searches, budget: Budget, core: int) -> None:
        self.is_at_work = True
        self._error: Exception | None = None
        self._budget = budget.leftover()
        self._budget.start()
        self.task = Task(self._work(searches, may_scout=core < SCOUTING_CORES))

    def _work(self, searches: Searches, may_scout: bool) -> Work[None]:
        try:
            yield from searches.take_turns(self._budget, may_scout)
        except Exception as error:
            self._error, searches.finding = error, ("unknown", None)
        self.is_at_work = False

    def join(self) -> int:
        """Once its task is cancelled, wait for it, and return how many nodes it has tried."""
        self.task.wait()
        if self._error:
            raise self._error
        return self._budget.spent
