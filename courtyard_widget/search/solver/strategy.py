"""Sharing a budget between *scouts*, which only find wins, and exhaustive search."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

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
from .. import COMPILED
from ..common.kernels import INT64, Pointer, zeros
from .beam import Beam, beams
from .budget import Budget
from .dead_ends import MEMO
from .depth_first import TALLEST, WAS_CUT, DepthFirst
from .lines import spelled_out
from .solution import Verdict
from .steps import EXHAUSTED, PAUSED, WON

HEAD_START = 2000
"""Nodes for the exhaustive search of a one-deck game before any scout. Most deals need no more."""
FIRST_QUOTA, QUOTA_GROWTH = 3, 1.5
LOW_STOCK = 48
SHORT_WIDTH, SHORT_EFFORT, LONG_EFFORT = 96, 250_000, 4_000_000
MOVES_A_CARD = 7
"""A line that is longer is worth more effort to shorten."""
LONGEST_WIN = 1000
"""In steps. Depth-first search can wander into a win that is far too long for anyone to play."""


def search(position: Position, budget: Budget) -> Work[tuple[Verdict, Beam | DepthFirst | None]]:
    """The verdict, and the search that holds the winning line if there is one."""
    rules, start = position.rules, position.state
    shortcuts = sound_shortcuts(rules, position.base)
    memo = zeros(MEMO if shortcuts & DEAD_ENDS else 1, INT64)
    share = (budget.memory - memo.nbytes) // (3 if rules.decks == 2 else 4)
    proof: DepthFirst | None = DepthFirst(start, shortcuts, 2 * share, memo)
    scouts = beams(position, share) if rules.decks == 2 else _scouts(position, share, memo)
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
    rules, state = position.rules.replace(**changes), bytearray(position.state)
    state[engine.TURN], state[engine.TAKE_BACK] = rules.turn, rules.take_back
    state[engine.REDEALS] = state[engine.REDEALS] if rules.passes else engine.UNLIMITED
    return bytes(state), sound_shortcuts(rules, position.base)


def _proof_share(position: Position, shortcuts: int) -> float:
    """The exhaustive search's nodes for each of a scout's: more where proofs are within reach."""
    rules = position.rules
    if rules.decks == 1 and rules.wraps and rules.build_on_base:
        # Columns can grow without end, and many hard deals are wins.
        return 0.3 if rules.take_back else 2.0
    if rules.decks == 1:
        return 3.0 if shortcuts & DEAD_ENDS else 8.0
    return 2.0 if position.state[engine.HEIGHT + engine.STOCK] <= LOW_STOCK else 0.04


def shortened(position: Position, line: list[int], budget: Budget) -> Work[list[int]]:
    """A shorter win, if a beam soon finds one. That saves trips round the stock."""
    is_long = len(line) > MOVES_A_CARD * position.rules.pack_size
    is_worth_it = position.rules.decks == 1 and (is_long or position.state[engine.REDEALS] > 1)
    if is_worth_it and (COMPILED or budget.counts_nodes):
        limit = budget.spent + (LONG_EFFORT if is_long else SHORT_EFFORT)
        for beam in beams(position, budget.memory // 4, SHORT_WIDTH):
            if (yield from budget.run(beam, limit - budget.spent)) == WON:
                return min(
                    line, spelled_out(beam.start, beam.best_steps(), beam.shortcuts), key=len
                )
            if budget.spent >= limit or budget.is_spent:
                break
    return line
