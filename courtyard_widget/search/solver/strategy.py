"""Sharing a budget between *scouts*, which only find wins, and exhaustive search."""

import itertools
import math
from collections.abc import Iterator
from typing import Any, Literal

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
from ..common.kernels import Pointer
from .beam import Beam, beams
from .budget import Budget
from .dead_ends import new_memo
from .depth_first import TALLEST, WAS_CUT, DepthFirst
from .steps import EXHAUSTED, PAUSED, WON

Verdict = Literal["winnable", "unwinnable", "unknown"]

HEAD_START = 2000
"""Nodes for the exhaustive search before any scout but a beam. Most deals need no more."""
FIRST_QUOTA, QUOTA_GROWTH = 3, 1.5
LOW_STOCK = 48
LONGEST_WIN = 1000
"""In steps. Depth-first search can wander into a win that is far too long for anyone to play."""


def search(position: Position, budget: Budget) -> Work[tuple[Verdict, Beam | DepthFirst | None]]:
    """The verdict, and the search that holds the winning line if there is one.

    Each round spends some of the budget, or uses up a scout.
    """
    rules, start = position.rules, position.state
    shortcuts = sound_shortcuts(rules, position.base)
    uses_beams = _uses_beams(position)
    memo = new_memo(shortcuts)
    share = (budget.memory - memo.nbytes) // (3 if uses_beams else 4)
    proof: DepthFirst | None = DepthFirst(start, shortcuts, 2 * share, memo)
    scouts = beams(position, share) if uses_beams else _scouts(position, share, memo)
    easier = None
    nodes: float = 0 if uses_beams else HEAD_START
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
        if shortcuts & DEAD_ENDS and not shortcuts & LATE_PLAYS and budget.spent == HEAD_START:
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
            nodes = _proof_share(position, shortcuts) * scout.nodes
            del scout  # before the next takes its memory
        elif not proof:
            return "unknown", None


def _uses_beams(position: Position) -> bool:
    """Whether the scouts are beams. Otherwise they search depth first, within a quota."""
    return engine.family_of(position.state) == engine.FORTY_THIEVES_FAMILY


def _scouts(position: Position, memory: int, memo: Pointer) -> Iterator[Beam | DepthFirst]:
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


def _proof_share(position: Position, shortcuts: int) -> float:
    """The exhaustive search's nodes for each of a scout's: more where proofs are within reach."""
    if _uses_beams(position):
        return 2.0 if height_of(position.state, engine.STOCK) <= LOW_STOCK else 0.04
    rules = position.rules
    if rules.wraps and rules.build_on_base:
        # Columns can grow without end, and many hard deals are wins.
        return 0.3 if rules.take_back else 2.0
    return 3.0 if shortcuts & DEAD_ENDS else 8.0
