"""Fitting a table of weights for `score_rows`, one example at a time."""

import math

import numpy as np

from courtyard_widget.search.common.kernels import DISCOUNT, END_OF_GROUP, LANES, add_scaled, zeros

GAMES_A_ROUND, RESTARTS = 100, 60
"""So many games of a round start from positions of the last one. The rest are new deals."""
DEALS_A_REPORT = 4000
MAX_GROUPS = 32
NEGLIGIBLE = 0.002
"""An error too small to learn from."""
LEANS = 50, 6
"""Two running means of the weights, steadier than the last, lean so much to the later ones. The
first plays, and the second is the result."""


def score_and_slopes(weights, features, count, lanes):
    """`score_rows` in floats. It leaves in `lanes` how the score changes with each group's sums."""
    score = 0.0
    for lane in range(LANES):
        lanes[lane] = 0
    for i in range(count):
        if features[i] != END_OF_GROUP:
            add_scaled(lanes, weights[features[i] * LANES :], 1.0)
            continue
        for lane in range(LANES):
            slope = (1 - 2 * (lane & 1)) * (1 + (DISCOUNT - 1) * (lanes[lane] > 0)) / DISCOUNT
            score, lanes[lane], lanes[LANES + lane] = score + slope * lanes[lane], slope, 0
        lanes = lanes[LANES:]
    return score


def nudge(weights, squares, slopes, features, count, target, rate):
    """One step of gradient descent on the log loss, scaled row by row (Adagrad).

    Returns the chance that the weights gave before it.
    """
    chance = 1 / (1 + math.exp(-score_and_slopes(weights, features, count, slopes)))
    error = target - chance
    for i in range(count if abs(error) > NEGLIGIBLE else 0):
        if features[i] == END_OF_GROUP:
            slopes = slopes[LANES:]
        else:
            squares[features[i]] += error * error
            change = np.float32(rate * error) / np.sqrt(np.float32(squares[features[i]]))
            add_scaled(weights[features[i] * LANES :], slopes, change)
    return chance


def fit(name, recipe, trainer):
    """Follow each stage of a recipe, a round at a time, and return the weights.

    A trainer has a `learner`, and `play_round(stage, games)`, which gives the results of new deals.
    """
    results, stage = [], recipe
    while stage:
        for played in range(0, stage.games, GAMES_A_ROUND):
            results += trainer.play_round(stage, min(GAMES_A_ROUND, stage.games - played))
            trainer.learner.end_round()
            if len(results) >= DEALS_A_REPORT:
                games = trainer.learner.rounds * GAMES_A_ROUND
                print(f"{name}: {games:,} games, lately {np.mean(results):.1%} won", flush=True)
                results = []
        stage = stage.then
    return trainer.learner.result()


class Learner:
    """Weights that are being fitted. Whole numbers have so many points to a `unit` of log-odds."""

    def __init__(self, rows, unit, rng):
        # Each pair of lanes starts alike, so that the score is 0, and unlike the other pairs.
        self.weights = rng.normal(0, 0.008, (rows, LANES // 2)).astype("f").repeat(2, axis=1)
        self.means, self.squares = [self.weights.copy() for _ in LEANS], np.ones(rows)
        self.unit, self.rounds = unit, 0
        self.table = self.rounded(self.weights)
        """The weights to play by. Each round changes them in place."""
        self.model = self.weights.ravel().data, self.squares.data, zeros(MAX_GROUPS * LANES, "f")
        """The first arguments of `nudge`."""

    def rounded(self, weights):
        return np.rint(weights * self.unit).astype(np.int16)

    def end_round(self):
        used = np.flatnonzero(self.squares > 1)
        for mean, lean in zip(self.means, LEANS, strict=True):
            mean[used] += (self.weights[used] - mean[used]) * (lean / (self.rounds + lean))
        self.table[used] = self.rounded(self.means[0][used])
        self.rounds += 1

    def result(self):
        """Rows that learned next to nothing are left at 0, which keeps the file small."""
        return self.rounded(self.means[1] * (self.squares > 1.003)[:, None])
