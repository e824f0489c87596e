"""Sharing a budget between *scouts*, which only find wins, and exhaustive search."""

import functools
import itertools
import operator
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from ... import engine
from ..._support.scheduler import Task, Work
from ...engine.shortcuts import (
    DEAD_ENDS,
    LATE_PLAYS,
    TWIN_HOSTS,
    self_hosting_length,
    sound_shortcuts,
)
from ...engine.state import height_of, with_rules
from ...position import Position
from ...rules import GAMES, Rules
from ..common.troubles import fitted_costs, kind_of, varied_costs
from .beam import THOROUGH_WIDTH, Beam, beams
from .budget import Budget
from .depth_first import DepthFirst
from .scoring import HARDEST, Guide, by_network, by_thumb, nearest_game
from .steps import EXHAUSTED, OUT_OF_MEMORY, PAUSED, WON

Verdict = Literal["winnable", "unwinnable", "unknown"]
Scout = Beam | DepthFirst
Series = Callable[[Position, int], Iterator[Scout]]
"""Ever larger scouts of one kind, from a position and the bytes that each may take."""

HEAD_START = 2000
"""Most deals of the one-deck games among the eight need no more nodes than this."""
FIRST_QUOTA, QUOTA_GROWTH = 3, 1.5
LOW_STOCK = 48
LONGEST_WIN = 1000
"""In steps. Depth-first search can wander into a win that is far too long for anyone to play."""
LONG_TURN = 100_000
"""Nodes for each turn of the exhaustive search, where there is no scout to take turns with."""
SECONDS_ALONE = 0.02
SCOUTING_CORES = 2
"""Each scout is up to twice as large as the last, so a third would seldom end first. Any other
cores only share the exhaustive search."""


class Plan(NamedTuple):
    """How to go about a game."""

    scouts: list[Series]
    head_start: int
    """Nodes for the exhaustive search before the first scout."""
    proof_share: float
    """Its nodes for each of a scout's after that: more where proofs are within reach."""


Finding = tuple[Verdict, Scout | None]
"""A verdict, and the search that holds the winning line if there is one."""


def search(position: Position, budget: Budget) -> Work[Finding]:
    """Search in this thread. If the deal proves hard, the budget's other cores join in."""
    searches = Searches(position, budget.memory, 1 if budget.n_jobs == 1 else SCOUTING_CORES)
    helpers: list[Helper] | None = None
    try:
        for _ in searches.take_turns(budget):
            if helpers is None and budget.n_jobs != 1 and budget.elapsed > SECONDS_ALONE:
                helpers = [Helper(searches, budget, core) for core in range(1, _cores(budget))]
            if searches.finding:
                break
            yield None
        # With no scout left to take, this thread may have ended while another's still runs.
        while any(h.is_at_work for h in helpers or ()) and not (
            searches.finding or budget.is_spent
        ):
            yield 0.002
    finally:
        budget.spent += sum([helper.stop() for helper in helpers or ()])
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
        self._plan = _plan_for(position, shortcuts)
        # With the whole talon at hand, the game is easier both to win and to prove lost.
        has_talon_rules = position.rules.stock_size and not shortcuts & LATE_PLAYS
        self._is_easier_due = bool(shortcuts & DEAD_ENDS and has_talon_rules)
        self._share = memory // (2 + scouts_at_once + self._is_easier_due)
        self._proof: DepthFirst | None = DepthFirst(position.state, shortcuts, 2 * self._share)
        self._easier: DepthFirst | None = None
        self._scouts = _in_turn(series(position, self._share) for series in self._plan.scouts)
        self._lock = threading.Lock()

    def take_turns(self, budget: Budget, may_scout: bool = True) -> Work[None]:
        """Search until there is a finding, or no budget or nothing to try is left.

        Each round spends some of the budget, or uses up a scout.
        """
        nodes: float = self._plan.head_start
        while True:
            yield from self._prove(budget, nodes)
            if self.finding or budget.is_spent:
                return
            yield from self._prove_easier(budget, nodes)
            if self.finding:
                return
            with self._lock:
                scout = next(self._scouts, None) if may_scout else None
            if scout:
                self._note_win((yield from budget.run(scout)), scout)
                nodes = self._plan.proof_share * scout.nodes
                del scout  # before the next takes its memory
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
                easier_game = _changed(self._position, turn=1, passes=None)
                self._easier, self._is_easier_due = DepthFirst(*easier_game, self._share), False
        if self._easier and (ending := (yield from budget.run(self._easier, nodes))) != PAUSED:
            self._easier = None
            if ending == EXHAUSTED:
                self.finding = "unwinnable", None


class Helper:
    """Another thread that takes turns at some searches, for as long as a budget's seconds last."""

    def __init__(self, searches: Searches, budget: Budget, core: int) -> None:
        self.is_at_work = True
        self._budget = budget.leftover()
        self._budget.start()
        self._task = Task(self._work(searches, may_scout=core < SCOUTING_CORES))

    def _work(self, searches: Searches, may_scout: bool) -> Work[None]:
        try:
            yield from searches.take_turns(self._budget, may_scout)
        finally:
            self.is_at_work = False

    def stop(self) -> int:
        """Wait for its slice to end, and return how many nodes it has tried."""
        self._task.cancel()
        self._task.wait()
        return self._budget.spent


def _plan_for(position: Position, shortcuts: int) -> Plan:
    rules = position.rules
    like_forty_thieves = engine.family_of(position.state) == engine.FORTY_THIEVES_FAMILY
    far_to_go = like_forty_thieves and height_of(position.state, engine.STOCK) > LOW_STOCK
    if not _is_tuned_for(rules):
        if kind_of(rules) == "cells":
            return Plan([_thumb_beams], 0, 0.25)
        if like_forty_thieves and kind_of(rules) == "passes":
            others = [_network_beams] if rules.build == "suit" else []
            return Plan([_thumb_beams, *others], 0, 0.1 if far_to_go else 1.0)
        return Plan([_thumb_beams, _quota_scouts], 0, 1.0)
    if like_forty_thieves:
        return Plan([_network_beams], 0, 0.04 if far_to_go else 2.0)
    if rules.wraps and rules.build_on_base:
        # Columns can grow without end, and many hard deals are wins.
        return Plan([_quota_scouts], HEAD_START, 0.3 if rules.take_back else 2.0)
    return Plan([_quota_scouts], HEAD_START, 3.0 if shortcuts & DEAD_ENDS else 8.0)


@functools.lru_cache(maxsize=256)
def _is_tuned_for(rules: Rules) -> bool:
    """Whether a game is one of the eight, or has house rules that leave it much the same."""
    slight = {"name", "passes", "turn", "runs", "take_back", "build_on_base"}
    weighty = operator.attrgetter(*(vars(rules).keys() - slight))
    return rules.runs != "group" and weighty(rules) in map(weighty, GAMES.values())


def _in_turn(all_series: Iterable[Iterator[Scout]]) -> Iterator[Scout]:
    """The scouts of several series. The next comes from the series that has had fewest nodes."""
    spent = dict.fromkeys(all_series, 0)
    while spent:
        series = min(spent, key=spent.__getitem__)
        if scout := next(series, None):
            yield scout
            spent[series] += scout.nodes
            del scout  # before the next takes its memory
        else:
            del spent[series]


def _network_beams(position: Position, memory: int) -> Iterator[Scout]:
    def guide_for(width: int) -> Guide:
        is_stand_in = width >= THOROUGH_WIDTH and width.bit_length() % 2
        return by_network(HARDEST if is_stand_in else nearest_game(position.rules))

    return beams(position, guide_for, memory)


def _thumb_beams(position: Position, memory: int) -> Iterator[Scout]:
    """Beams with the fitted costs and with others near them, as each set has its blind spots."""
    kind = kind_of(position.rules)

    def guide_for(series: int, width: int) -> Guide:
        costs = varied_costs(kind, f"{series} {width}") if series else fitted_costs()[kind]
        return by_thumb(kind, costs)

    count = 2 if kind == "passes" else 8
    return _in_turn(
        [beams(position, functools.partial(guide_for, n), memory) for n in range(count)]
    )


def _quota_scouts(position: Position, memory: int) -> Iterator[Scout]:
    """Ever larger quotas, for as long as a larger one would try more and fit in memory."""
    for seed in itertools.count(1):
        is_whole_game = seed % 2 == 0 or not position.rules.take_back  # few wins take a card back
        start, shortcuts = _changed(position, take_back=is_whole_game and position.rules.take_back)
        quota = int(FIRST_QUOTA * QUOTA_GROWTH**seed)
        yield (scout := DepthFirst(start, shortcuts, memory, quota, seed))
        if scout.ending == OUT_OF_MEMORY or (is_whole_game and scout.tried_all):
            return


def _changed(position: Position, **changes: Any) -> tuple[bytes, int]:
    """The state and the shortcuts under other rules for turning or taking back."""
    rules = position.rules.replace(**changes)
    return with_rules(position.state, rules), sound_shortcuts(rules, position.base)
