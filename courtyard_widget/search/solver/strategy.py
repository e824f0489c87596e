"""Sharing a budget between the exhaustive search and the scouts, which can only find wins."""

import math
from collections.abc import Iterator

import numpy as np

from ... import engine
from ...position import Position
from ...shortcuts import TWIN_HOSTS, self_hosting_length, sound_shortcuts
from .beam import Beam, beams
from .budget import Budget
from .depth_first import DepthFirst, Ending
from .solution import Verdict

Search = Beam | DepthFirst
Turn = tuple[Search, float, float]
"""A scout, the nodes that it may spend, and the exhaustive search's nodes for each one spent."""

BEAM_PROOF_SHARE = 0.15
STRICT_TURN = 10_000


def search(position: Position, budget: Budget) -> tuple[Verdict, Search | None]:
    """The verdict, and the search that holds the winning line if there is one."""
    rules = position.rules
    start = np.frombuffer(position.state, np.int8)
    shortcuts = sound_shortcuts(rules, position.base)
    scouts = _scouts(position, budget.memory // 4)
    memory = budget.memory - budget.memory // 4
    proof: DepthFirst | None = DepthFirst(start, shortcuts, memory)
    while not budget.is_spent:
        share = math.inf
        if turn := next(scouts, None):
            before = budget.spent
            if budget.run(turn[0], turn[1]) == Ending.WON:
                return "winnable", turn[0]
            share = (budget.spent - before) * turn[2]
            del turn  # before the next scout takes its memory
        elif not proof:
            break
        ending = budget.run(proof, share) if proof else Ending.PAUSED
        if ending == Ending.WON:
            return "winnable", proof
        if ending == Ending.OUT_OF_MEMORY:
            proof = None
        elif proof and ending == Ending.EXHAUSTED:
            in_doubt = proof.tallest_column >= self_hosting_length(rules)
            if not (in_doubt and proof.shortcuts & TWIN_HOSTS):
                return "unwinnable", None
            proof = DepthFirst(start, shortcuts & ~TWIN_HOSTS, memory)
    return "unknown", None


def _scouts(position: Position, memory: int) -> Iterator[Turn]:
    rules = position.rules
    if rules.decks == 2:
        for beam in beams(position, memory):
            yield beam, math.inf, BEAM_PROOF_SHARE
            del beam  # before the next takes its memory
    elif rules.build != "suit" or rules.foundation_start == "card" or rules.wraps:
        # Most wins need no card taken back or built on the base, and without those moves far more
        # cards are safe. A win under stricter rules is a win under these.
        start = np.frombuffer(position.state, np.int8).copy()
        start[engine.TAKE_BACK] = start[engine.BUILD_ON_BASE] = False
        if rules.take_back or (rules.build_on_base and (rules.wraps or position.base != 1)):
            strict = rules.replace(take_back=False, build_on_base=False)
            scout = DepthFirst(start, sound_shortcuts(strict, position.base), memory)
            while scout.ending == Ending.PAUSED:
                yield scout, STRICT_TURN, 1
