"""Sharing a budget between the beam, which only finds wins, and the exhaustive search."""

import math

from ..._support.scheduler import Work
from ...engine import HEIGHT, STOCK
from ...engine.shortcuts import TWIN_HOSTS, self_hosting_length, sound_shortcuts
from ...position import Position
from .beam import Beam, beams
from .budget import Budget
from .depth_first import TALLEST, DepthFirst
from .solution import Verdict
from .steps import EXHAUSTED, PAUSED, WON

# After each beam that fails, the exhaustive search gets a share of the nodes that the beam had.
# While the stock is high, a proof in a two-deck game is either short or out of reach.
EARLY_SHARE, LATE_SHARE, LOW_STOCK = 0.04, 2.0, 48
ONE_DECK_SHARE, HEAD_START = 4.0, 20_000
LONGEST_WIN = 1000
"""In steps. Depth-first search can wander into a win that is far too long for anyone to play."""


def search(position: Position, budget: Budget) -> Work[tuple[Verdict, Beam | DepthFirst | None]]:
    """The verdict, and the search that holds the winning line if there is one."""
    rules, start = position.rules, position.state
    shortcuts = sound_shortcuts(rules, position.base)
    beam_memory = budget.memory // 3
    scouts = beams(position, beam_memory)
    share = LATE_SHARE if position.state[HEIGHT + STOCK] <= LOW_STOCK else EARLY_SHARE
    share, nodes = (share, 0.0) if rules.decks == 2 else (ONE_DECK_SHARE, HEAD_START)
    proof: DepthFirst | None = DepthFirst(start, shortcuts, budget.memory - beam_memory)
    while True:
        ending = (yield from budget.run(proof, nodes)) if proof else PAUSED
        if proof and ending == WON and len(proof.best_steps()) <= LONGEST_WIN:
            return "winnable", proof
        if proof and ending == EXHAUSTED:
            in_doubt = proof.counters[TALLEST] >= self_hosting_length(rules)
            if not (in_doubt and proof.shortcuts & TWIN_HOSTS):
                return "unwinnable", None
            proof = DepthFirst(start, shortcuts & ~TWIN_HOSTS, budget.memory - beam_memory)
        elif ending != PAUSED:
            proof = None
        if budget.is_spent:
            return "unknown", None
        nodes = math.inf
        if beam := next(scouts, None):
            if (yield from budget.run(beam)) == WON:
                return "winnable", beam
            nodes = share * beam.nodes
            del beam  # before the next takes its memory
        elif not proof:
            return "unknown", None
