"""Fit the costs of `common/troubles.py` across the catalogue: python -m training.troubles

It uses the cross-entropy method. Each round tries some costs near the present ones on the same new
deals, and moves towards those whose beams won in fewest nodes.
"""

import argparse
import json
import math

import numpy as np

import courtyard_widget as cw
from courtyard_widget.search.common import troubles
from courtyard_widget.search.solver.beam import beams
from courtyard_widget.search.solver.scoring import by_thumb
from courtyard_widget.search.solver.steps import WON
from training.recipes import LAST_DEAL

FIRST_COSTS = [60, 60, 60, 20, 50, 60, 30, 40, 15, 15, 24, 24, 4, 30]
"""A guess, in the order of the troubles."""
ROUNDS, TRIED, KEPT, DEALS = 14, 12, 4, 60
SPREAD = 0.4
"""How far the logs of the costs that are tried lie from those of the present ones."""
NODES, FOR_NO_WIN = 8000, 4
"""A deal that is not won within its nodes counts as taking so many times more."""


def nodes_to_win(position, guide):
    spent = 0
    for beam in beams(position, lambda _: guide, 2**28):
        if beam.run(NODES - spent)[0] == WON:
            return spent + beam.nodes
        if (spent := spent + beam.nodes) >= NODES:
            break
    return FOR_NO_WIN * NODES


def fit(kind, rng, rounds):
    games = [rules for rules in cw.CATALOGUE.values() if troubles.kind_of(rules) == kind]
    logs = np.log(FIRST_COSTS)
    for number in range(rounds):
        picks = rng.integers(len(games), size=DEALS)
        deals = [cw.Position.deal(games[pick], rng.integers(1, LAST_DEAL)) for pick in picks]
        steps = rng.normal(0, SPREAD, (TRIED // 2, troubles.TROUBLES))
        tried = logs + np.concatenate([steps, -steps])
        guides = [by_thumb(kind, np.array(whole(costs), np.int16).data) for costs in tried]
        efforts = [np.mean([math.log(nodes_to_win(deal, g)) for deal in deals]) for g in guides]
        logs = tried[np.argsort(efforts)[:KEPT]].mean(axis=0)
        print(f"{kind}, round {number + 1}: {math.exp(np.mean(efforts)):,.0f} nodes", flush=True)
    return whole(logs)


def whole(logs):
    """Costs as whole numbers, which are small enough that no score passes a beam's limit."""
    return np.rint(100 * np.exp(logs - logs.max())).astype(int).tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    rounds = parser.parse_args().rounds
    kinds = sorted({troubles.kind_of(rules) for rules in cw.CATALOGUE.values()})
    costs = {kind: fit(kind, np.random.default_rng(1), rounds) for kind in kinds}
    troubles.COSTS_FILE.write_text(json.dumps(costs) + "\n", "utf-8")


if __name__ == "__main__":
    main()
