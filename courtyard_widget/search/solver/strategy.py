"""Sharing a budget between *scouts*, which only find wins, and exhaustive search."""

import itertools
import math
from collections.abc import Iterator

from ... import engine
from ..._support.scheduler import Work
from ...engine.shortcuts import (
    DEAD_ENDS,
    LATE_PLAYS,
    TWIN_HOSTS,
    self_hosting_length,
    sound_shortcuts,
)
from ...position import Position
from ..common.kernels import INT64, Pointer, zeros
from .beam import Beam, beams
from .budget import Budget
from .dead_ends import MEMO
from .depth_first import TALLEST, WAS_CUT, DepthFirst
from .solution import Verdict
from .steps import EXHAUSTED, PAUSED, WON

HEAD_START = 2000
"""Nodes for the exhaustive search of a one-deck game before any scout. Most deals need no more."""
FIRST_QUOTA, QUOTA_GROWTH = 3, 1.5
LOW_STOCK = 48
LONGEST_WIN = 1000
"""In steps. Depth-first search can wander into a win that is far too long for anyone to play."""


def search(position: Position, budget: Budget) -> Work[tuple[Verdict, Beam | DepthFirst | None]]:
    """The verdict, and the search that holds the winning line if there is one."""
    rules, start = position.rules, position.state
    shortcuts = sound_shortcuts(rules, position.base)
    memo = zeros(MEMO if shortcuts & DEAD_ENDS else 1, INT64)
    share = (budget.memory - memo.nbytes) // (3 if rules.decks == 2 else 4)
    proof: DepthFirst | None = DepthFirst(start, shortcuts, 2 * share, memo)
    scouts: Iterator[Beam | DepthFirst]
    scouts = beams(position, share) if rules.decks == 2 else _scouts(start, shortcuts, share, memo)
    easier = None
    nodes: float = HEAD_START if rules.decks == 1 else 0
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
            easier = _with_free_talon(position, share, memo)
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


def _scouts(start: bytes, shortcuts: int, memory: int, memo: Pointer) -> Iterator[DepthFirst]:
    """Ever larger quotas, for as long as a larger one would try more and fit in memory."""
    for seed in itertools.count(1):
        scout = DepthFirst(
            start, shortcuts, memory, memo, int(FIRST_QUOTA * QUOTA_GROWTH**seed), seed
        )
        yield scout
        if not scout.counters[WAS_CUT] or scout.is_full:
            return


def _with_free_talon(position: Position, memory: int, memo: Pointer) -> DepthFirst:
    """The game with cards turned singly without end: easier to win, and to prove lost."""
    start = bytearray(position.state)
    start[engine.TURN], start[engine.REDEALS] = 1, engine.UNLIMITED
    shortcuts = sound_shortcuts(position.rules.replace(turn=1, passes=None), position.base)
    return DepthFirst(bytes(start), shortcuts, memory, memo)


def _proof_share(position: Position, shortcuts: int) -> float:
    """The exhaustive search's nodes for each of a scout's: more where proofs are within reach."""
    if position.rules.decks == 1:
        return 3.0 if shortcuts & DEAD_ENDS else 0.3
    return 2.0 if position.state[engine.HEIGHT + engine.STOCK] <= LOW_STOCK else 0.04
