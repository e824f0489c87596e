"""Fit the weights that steer the solver's beam: python -m benchmarks.fit_beam GAME --deals N

A narrow beam plays training deals. The score of each position on its best line is then nudged
towards the log-odds of how that line ended (temporal-difference learning, by Adagrad). A run goes
on from the weights in the package, and writes its own back.
"""

import argparse
import json
import operator
from typing import NamedTuple

import numba
import numpy as np
from numba.extending import overload

import courtyard_widget as cw
from courtyard_widget.engine import CARDS_LEFT, HEIGHT, STOCK
from courtyard_widget.search.common.pointers import pointer
from courtyard_widget.search.solver.beam import Beam
from courtyard_widget.search.solver.evaluation import (
    WEIGHTS_FILE,
    evaluate,
    fitted_weights,
    write_forecast,
)
from courtyard_widget.search.solver.steps import SCRATCH, take_step

POINTS = 400  # of score, for one unit of log-odds
TRACE = 0.85  # how much a target leans on the ending, and not on the next position's score
MAX_FEATURES = 1024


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
def learn(states, steps, shortcuts, scratch, read, weights, squares, rate):
    """`states` starts with the deal, and has a row for each step."""
    for i, step in enumerate(steps):
        states[i + 1] = states[i]
        take_step(pointer(states[i + 1]), np.int64(step), shortcuts, pointer(scratch))
    left = states[-1, CARDS_LEFT]
    target = 0.5 * (1 - left / states[0, CARDS_LEFT]) if left else 1.0  # near misses count a little
    for i in range(len(steps) - (left == 0), 0, -1):
        stock = states[i, HEIGHT + STOCK]
        if stock and i < len(steps) and stock == states[i + 1, HEIGHT + STOCK]:
            continue  # a score stands for stopping here and turning the next card
        read[0] = 0
        write_forecast(pointer(states[i]), pointer(scratch))
        evaluate(pointer(states[i]), pointer(scratch), Recorder(pointer(read), 0))
        features = read[1 : read[0] + 1]
        estimate = 1 / (1 + np.exp(-weights[features].sum()))
        error = target - estimate
        for feature in features:
            squares[feature] += error * error
            weights[feature] += rate * error / np.sqrt(squares[feature])
        target = TRACE * target + (1 - TRACE) * estimate


def fit(game, deals, width, rate):
    weights = fitted_weights(game) / POINTS
    squares, mean = np.full(len(weights), 10.0), weights.copy()
    scratch, read = np.empty(SCRATCH, np.int32), np.empty(MAX_FEATURES, np.int32)
    wins, tenth = 0, len(deals) // 10
    for done, deal in enumerate(deals, 1):
        beam = Beam(cw.Position.deal(game, deal), (weights * POINTS).astype(np.int16), width)
        beam.run(10**9)
        steps = beam.best_steps()
        states = np.tile(beam.start, (len(steps) + 1, 1))
        learn(states, steps, beam.shortcuts, scratch, read, weights, squares, rate)
        wins += states[-1, CARDS_LEFT] == 0
        mean += (weights - mean) * 5 / (done + 4)  # steadier than the last; leans to the later ones
        if done % tenth == 0:
            print(f"{game}, {done} deals: won {wins / tenth:.1%} at width {width}", flush=True)
            wins = 0
    return np.round(mean * POINTS).astype(int).tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["courtyard", "busy_aces", "forty_thieves"])
    parser.add_argument("--first", type=int, default=1_000_001, help="benchmarks use 5,000,001 up")
    parser.add_argument("--deals", type=int, default=40_000)
    parser.add_argument("--width", type=int, default=8)
    parser.add_argument("--rate", type=float, default=0.02)
    options = parser.parse_args()
    deals = range(options.first, options.first + options.deals)
    weights = fit(options.game, deals, options.width, options.rate)
    games = json.loads(WEIGHTS_FILE.read_text()) | {options.game: weights}
    WEIGHTS_FILE.write_text(json.dumps(games, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
