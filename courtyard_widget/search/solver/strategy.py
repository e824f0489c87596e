"""Sharing a budget between *scouts*, which only find wins, and exhaustive search."""

import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from ... import engine
from ..._support.scheduler import Work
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
from ..common.kernels import Pointer
from ..common.troubles import fitted_costs, kind_of, varied_costs
from .beam import THOROUGH_WIDTH, Beam, beams
from .budget import Budget
from .dead_ends import new_memo
from .depth_first import TALLEST, WAS_CUT, DepthFirst
from .scoring import HARDEST, Guide, by_network, by_thumb, nearest_game
from .steps import EXHAUSTED, PAUSED, WON

Verdict = Literal["winnable", "unwinnable", "unknown"]
Scout = Beam | DepthFirst
Series = Callable[[Position, int, Pointer], Iterator[Scout]]
"""Ever larger scouts of one kind, from a position, the bytes that each may take, and a memo."""

HEAD_START = 2000
"""Most deals of the one-deck games among the eight need no more nodes than this."""
FIRST_QUOTA, QUOTA_GROWTH = 3, 1.5
LOW_STOCK = 48
LONGEST_WIN = 1000
"""In steps. Depth-first search can wander into a win that is far too long for anyone to play."""


class Plan(NamedTuple):
    """How to go about a game."""

    scouts: list[Series]
    head_start: int
    """Nodes for the exhaustive search before the first scout."""
    proof_share: float
    """Its nodes for each of a scout's after that: more where proofs are within reach."""


def search(position: Position, budget: Budget) -> Work[tuple[Verdict, Scout | None]]:
    """The verdict, and the search that holds the winning line if there is one.

    Each round spends some of the budget, or uses up a scout.
    """
    rules, start = position.rules, position.state
    shortcuts = sound_shortcuts(rules, position.base)
    memo = new_memo(shortcuts)
    plan = _plan_for(position, shortcuts)
    share = (budget.memory - memo.nbytes) // (4 if shortcuts & DEAD_ENDS else 3)
    proof: DepthFirst | None = DepthFirst(start, shortcuts, 2 * share, memo)
    scouts = _in_turn([series(position, share, memo) for series in plan.scouts])
    has_easier_game = shortcuts & DEAD_ENDS and not shortcuts & LATE_PLAYS and rules.stock_size
    easier = None
    nodes: float = plan.head_start
    while True:
        ending = (yield from budget.run(proof, nodes)) if proof else PAUSED
        if proof and ending == WON and len(proof.best_steps()) <= LONGEST_WIN:
            return "winnable", proof
        if proof and ending == EXHAUSTED:
            in_doubt = proof.counters[TALLEST] >= self_hosting_length(rules)
            if not (in_doubt and proof.shortcuts & TWIN_HOSTS):
                return "unwinnable", None
            proof = DepthFirst(start, shortcuts & ~TWIN_HOSTS, 2 * share, memo)
        elif ending != PAUSED:
            proof = None
        if budget.is_spent:
            return "unknown", None
        if has_easier_game and budget.spent == plan.head_start:
            # With the whole talon at hand, the game is easier both to win and to prove lost.
            easier = DepthFirst(*_changed(position, turn=1, passes=None), share, memo)
        if easier and (ending := (yield from budget.run(easier, nodes))) != PAUSED:
            if ending == EXHAUSTED:
                return "unwinnable", None
            easier = None
        nodes = math.inf
        if scout := next(scouts, None):
            if (yield from budget.run(scout)) == WON and len(scout.best_steps()) <= LONGEST_WIN:
                return "winnable", scout
            nodes = plan.proof_share * scout.nodes
            del scout  # before the next takes its memory
        elif not proof:
            return "unknown", None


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


def _in_turn(all_series: list[Iterator[Scout]]) -> Iterator[Scout]:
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


def _network_beams(position: Position, memory: int, _memo: Pointer) -> Iterator[Scout]:
    def guide_for(width: int) -> Guide:
        is_stand_in = width >= THOROUGH_WIDTH and width.bit_length() % 2
        return by_network(HARDEST if is_stand_in else nearest_game(position.rules))

    return beams(position, guide_for, memory)


def _thumb_beams(position: Position, memory: int, _memo: Pointer) -> Iterator[Scout]:
    """Beams with the fitted costs and with others near them, as each set has its blind spots."""
    kind = kind_of(position.rules)

    def guide_for(series: int, width: int) -> Guide:
        costs = varied_costs(kind, f"{series} {width}") if series else fitted_costs()[kind]
        return by_thumb(kind, costs)

    count = 2 if kind == "passes" else 8
    return _in_turn(
        [beams(position, functools.partial(guide_for, n), memory) for n in range(count)]
    )


def _quota_scouts(position: Position, memory: int, memo: Pointer) -> Iterator[Scout]:
    """Ever larger quotas, for as long as a larger one would try more and fit in memory."""
    for seed in itertools.count(1):
        is_whole_game = seed % 2 == 0 or not position.rules.take_back  # few wins take a card back
        start, shortcuts = _changed(position, take_back=is_whole_game and position.rules.take_back)
        quota = int(FIRST_QUOTA * QUOTA_GROWTH**seed)
        yield (scout := DepthFirst(start, shortcuts, memory, memo, quota, seed))
        if scout.is_full or (is_whole_game and not scout.counters[WAS_CUT]):
            return


def _changed(position: Position, **changes: Any) -> tuple[bytes, int]:
    """The state and the shortcuts under other rules for turning or taking back."""
    rules = position.rules.replace(**changes)
    return with_rules(position.state, rules), sound_shortcuts(rules, position.base)
