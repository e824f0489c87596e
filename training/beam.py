"""Fit the weights that steer the solver's beam.

A narrow beam plays training deals. The score of each position on its best line is then nudged
towards the log-odds of how that line ended (temporal-difference learning, by Adagrad).
"""

import math
import operator
from typing import NamedTuple

import numpy as np
from numba.extending import overload

import courtyard_widget as cw
from courtyard_widget.engine import CARDS_LEFT, HEIGHT, STOCK
from courtyard_widget.search.common.kernels import INT32, allocate, copy_bytes, kernel
from courtyard_widget.search.solver import scoring
from courtyard_widget.search.solver.beam import Beam, beam_shortcuts
from courtyard_widget.search.solver.steps import SCRATCH, take_step
from training.recipes import LAST_DEAL

WEIGHTS_FOLDER, fingerprint = scoring.WEIGHTS_FOLDER, scoring.fingerprint
POINTS = 400  # of score, for one unit of log-odds
TRACE = 0.85  # how much a target leans on the ending, and not on the next position's score
MAX_FEATURES = 1024


class Recorder(NamedTuple):
    """Stands in for the weights, and lists the ones that are read: a count, then the indexes."""

    read: memoryview
    weight: int = 0

    def __getitem__(self, index):
        self.read[0] += 1
        self.read[self.read[0]] = index
        return self.weight


@overload(operator.getitem)
def _compile_recorder(self, index):
    return Recorder.__getitem__ if getattr(self, "instance_class", None) is Recorder else None


@kernel
def learn(states, size, steps, count, shortcuts, scratch, recorder, weights, squares, rate):
    """`states` starts with the deal, and has room for a state after each step."""
    for i in range(count):
        copy_bytes(states[(i + 1) * size :], states[i * size :], size)
        take_step(states[(i + 1) * size :], steps[i], shortcuts, scratch)
    left, read = states[count * size + CARDS_LEFT], recorder.read
    target = 0.5 * (1 - left / states[CARDS_LEFT]) if left else 1.0  # near misses count a little
    for i in range(count - (left == 0), 0, -1):
        state = states[i * size :]
        stock = state[HEIGHT + STOCK]
        if stock and i < count and stock == state[size + HEIGHT + STOCK]:
            continue  # a score stands for stopping here and turning the next card
        read[0], score = 0, 0.0
        scoring.write_forecast(state, scratch)
        scoring.score_of(state, scratch, recorder)
        for j in range(1, read[0] + 1):
            score += weights[read[j]]
        estimate = 1 / (1 + math.exp(-score))
        error = target - estimate
        for j in range(1, read[0] + 1):
            squares[read[j]] += error * error
            weights[read[j]] += rate * error / math.sqrt(squares[read[j]])
        target = TRACE * target + (1 - TRACE) * estimate
    return left


def fit(name, recipe):
    weights, mean = np.zeros((2, scoring.WEIGHTS))
    squares, wins = np.full(len(weights), 10.0), []
    work = allocate(SCRATCH, INT32), Recorder(allocate(MAX_FEATURES, INT32))
    deals = np.random.default_rng(recipe.seed).integers(1, LAST_DEAL, recipe.games)
    for done, deal in enumerate(deals, 1):
        position, table = cw.Position.deal(name, deal), (weights * POINTS).astype(np.int16)
        beam = Beam(position, table.data, recipe.effort, beam_shortcuts(position))
        beam.run(10**9)
        steps, size = np.array(beam.best_steps(), INT32), len(position.state)
        line = (
            memoryview(bytearray(position.state * (len(steps) + 1))),
            size,
            steps.data,
            len(steps),
        )
        wins.append(
            not learn(*line, beam.shortcuts, *work, weights.data, squares.data, recipe.rate)
        )
        mean += (weights - mean) * 5 / (done + 4)  # steadier than the last; leans to the later ones
        if len(wins) >= recipe.games / 10:
            print(f"{name}: {done:,} games, lately {np.mean(wins):.1%} won", flush=True)
            wins = []
    return np.rint(mean * POINTS).astype(np.int16)
