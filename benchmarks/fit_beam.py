"""Fit the weights that steer the solver's beam: python -m benchmarks.fit_beam GAME --deals N

The beam plays training deals with the weights so far. After each win, in every layer, the weights
are nudged so that the position on the winning line outranks others that the beam kept (a softmax
loss, by Adagrad). A run goes on from the weights in the package, and writes its own back.
"""

import argparse
import json
import operator
from typing import NamedTuple

import numba
import numpy as np
from numba.extending import overload

import courtyard_widget as cw
from courtyard_widget.engine import HEIGHT, STOCK
from courtyard_widget.search.pointers import pointer
from courtyard_widget.search.solver.beam import PARENT, STEP, Beam, beam_shortcuts
from courtyard_widget.search.solver.depth_first import Ending
from courtyard_widget.search.solver.evaluation import WEIGHTS_FILE, evaluate, fitted_weights
from courtyard_widget.search.solver.steps import SCRATCH, take_step

POINTS = 100  # of score, for one unit of log-odds
RIVALS = 12  # positions in a layer that the winning one is compared with
MAX_FEATURES = 512


class Recorder(NamedTuple):
    """Stands in for the weights, and lists the ones that are read: a count, then the indexes."""

    read: object
    unused: int


@overload(operator.getitem)
def _record_reading(recorder, index):
    if getattr(recorder, "instance_class", None) is Recorder:

        def record(recorder, index):
            read = recorder.read
            read[0] += 1
            read[read[0]] = index
            return 0

        return record
    return None


@numba.njit
def learn(start, trail, shortcuts, weights, squares, rate):
    states = np.empty((len(trail), len(start)), np.int8)
    scratch = np.empty(SCRATCH, np.int32)
    for node in range(len(trail)):
        states[node] = states[trail[node, PARENT]] if node else start
        take_step(pointer(states[node]), np.int64(trail[node, STEP]), shortcuts, pointer(scratch))
    stock = states[:, HEIGHT + STOCK].copy()
    features = np.zeros((RIVALS + 1, MAX_FEATURES), np.int32)
    slopes = np.zeros(len(weights))
    child = len(trail) - 1
    while child:
        winner = trail[child, PARENT]
        if stock[winner] != stock[child]:
            first, end = np.searchsorted(-stock, np.array([-stock[winner], 1 - stock[winner]]))
            others = np.random.permutation(end - first)[: RIVALS + 1] + first
            rivals = np.append(np.array([np.int64(winner)]), others[others != winner][:RIVALS])
            scores = np.zeros(len(rivals))
            for row, node in enumerate(rivals):
                features[row, 0] = 0
                evaluate(pointer(states[node]), Recorder(pointer(features[row]), 0))
                scores[row] = weights[features[row, 1 : features[row, 0] + 1]].sum()
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            for row in range(len(rivals)):
                for feature in features[row, 1 : features[row, 0] + 1]:
                    slopes[feature] += (row == 0) - chances[row]
        child = winner
    squares += slopes**2
    weights += rate * slopes / np.sqrt(squares)
    return len(states) + len(scratch)  # keeps both alive while pointers to them are in use


@numba.njit
def seed(number):
    np.random.seed(number)


def fit(game, deals, widths, rate):
    weights = fitted_weights(game) / POINTS
    squares, mean = np.full(len(weights), 10.0), weights.copy()
    seed(deals.start)
    wins = np.zeros(len(widths), int)
    for done, deal in enumerate(deals, 1):
        position = cw.Position.deal(game, deal)
        start, shortcuts = np.frombuffer(position.state, np.int8), beam_shortcuts(position)
        for attempt, width in enumerate(widths):
            beam = Beam(start, shortcuts, np.round(weights * POINTS).astype(np.int16), width)
            if beam.run(10**9) == Ending.WON:
                learn(start, beam.trail, shortcuts, weights, squares, rate)
                wins[attempt:] += 1
                break
        mean += (weights - mean) * 5 / (done + 4)  # leans to the later ones
        if done % (len(deals) // 10) == 0:
            shares = ", ".join(f"{count / (len(deals) // 10):.1%}" for count in wins)
            print(f"{game}, {done} deals: won {shares} by widths {widths}", flush=True)
            wins[:] = 0
    return np.round(mean * POINTS).astype(int).tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["courtyard", "busy_aces", "forty_thieves"])
    parser.add_argument("--first", type=int, default=100_001, help="stay below 500,000")
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--widths", type=int, nargs="+", default=[16, 128])
    parser.add_argument("--rate", type=float, default=0.1)
    options = parser.parse_args()
    deals = range(options.first, options.first + options.deals)
    weights = fit(options.game, deals, options.widths, options.rate)
    games = json.loads(WEIGHTS_FILE.read_text()) | {options.game: weights}
    WEIGHTS_FILE.write_text(json.dumps(games, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
