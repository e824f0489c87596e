"""Fit the calibration that turns the playouts' mean result into the full expert's chance.

    python -m training.calibrate [GAME ...]

Run it after any change to the expert or its weights. Most of its games are begun by a weak bot, as
the games that are reviewed will be, and the expert finishes them. The deals are the seeds.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

import courtyard_widget as cw
from courtyard_widget._support.files import write_atomically
from courtyard_widget._support.scheduler import finish
from courtyard_widget.odds import estimate
from courtyard_widget.odds.forecasts import Forecaster

FILE = Path(estimate.__file__).with_name("calibration.json")
FIRST_DEAL = 7_000_001
WEAK_GAMES = dict.fromkeys(cw.GAMES, 400) | {"busy_aces": 300, "forty_thieves": 300}
WEAK_GAMES |= {"courtyard": 1800, "coyote": 3000, "acme": 1500}
"""The expert plays a third as many again from the start."""
LATER_VIEWS = 2
PLAYOUTS = range(16)
UNCALIBRATED = np.array([1.0, 0, 0, 0])
PRIOR = 4.0
"""How hard the weights are pulled towards those, which matters only where games are few."""


def labelled_views(name: str, deal: int, *, weak: bool) -> tuple[list[cw.View], bool]:
    """Where the expert took a game over, some of its later views, and whether it won."""
    rng, start = random.Random(deal), cw.Position.deal(name, deal)
    if weak:
        bot = rng.choice([cw.bots.greedy] * 3 + [cw.bots.random])
        opening = cw.bots.play_out(bot, start, seed=deal).moves
        start = start.after(*opening[: rng.randint(0, len(opening) * 3 // 4)])
    outcome = cw.bots.play_out(cw.bots.expert, start, seed=deal)
    views = [start.view()]
    for move in outcome.moves:
        start = start.after(move)
        views.append(start.view())
    open_views = [view for view in views if view.unseen] or views
    return [views[0], *rng.choices(open_views, k=LATER_VIEWS)], outcome.won


def examples(name: str, weak_games: int) -> Iterator[tuple[float, ...]]:
    """Whether the expert won, and then the terms of the calibration."""
    for index in range(weak_games + weak_games // 3):
        views, won = labelled_views(name, FIRST_DEAL + index, weak=index < weak_games)
        forecaster = Forecaster(seed=index, nodes=10_000)
        for view in views:
            if end := finish(forecaster.forecast(view)).end:
                mean = fmean(finish(forecaster.results(end, PLAYOUTS)))
                if 0 < mean < 1:
                    yield won, *estimate.calibration_terms(end, mean)


def fitted(rows: Any) -> list[float]:
    """Logistic regression, by Newton's method."""
    won, terms, weights = rows[:, 0], rows[:, 1:], UNCALIBRATED
    for _ in range(25):
        chance = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T @ (won - chance) - PRIOR * (weights - UNCALIBRATED)
        curvature = (terms.T * chance * (1 - chance)) @ terms + PRIOR * np.eye(len(weights))
        weights = weights + np.linalg.solve(curvature, slope)
    return [round(float(weight), 3) for weight in weights]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(cw.GAMES))
    for name in parser.parse_args().games:
        weights = fitted(np.array(list(examples(name, WEAK_GAMES[name]))))
        print(name, weights)
        write_atomically(FILE, json.dumps(json.loads(FILE.read_text()) | {name: weights}) + "\n")


if __name__ == "__main__":
    main()
