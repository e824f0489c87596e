"""Fit the calibration that turns the playouts' mean result into the full expert's chance.

    python -m training.calibrate [GAME ...]

Run it after any change to the expert or its weights. It takes about ten minutes in all.
"""

import argparse
import json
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
from training.outcomes import some_of, turns_of

FILE = Path(estimate.__file__).with_name("calibration.json")
FIRST_DEAL = 7_000_001
GAMES = {"courtyard": 720, "coyote": 2400, "acme": 1200, "canfield": 300}
GAMES |= {"klondike": 240, "klondike3": 240, "busy_aces": 150, "forty_thieves": 150}
TURNS_A_GAME = 10
PLAYOUTS = range(16)
UNCALIBRATED = np.array([1.0, 0, 0, 0])
PRIOR = 4.0
"""How hard the weights are pulled towards those, which matters only where games are few."""


def examples(name: str) -> Iterator[tuple[float, ...]]:
    """What a position was worth to the expert, and then the terms of the calibration."""
    for number in range(GAMES[name]):
        forecaster = Forecaster(seed=number)
        for turn in some_of(turns_of(name, FIRST_DEAL, number), TURNS_A_GAME, number):
            if turn.end:
                mean = fmean(finish(forecaster.results(turn.end, PLAYOUTS)))
                if 0 < mean < 1:
                    yield turn.worth, *estimate.calibration_terms(turn.end, mean)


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
        weights = fitted(np.array(list(examples(name))))
        print(name, weights)
        write_atomically(FILE, json.dumps(json.loads(FILE.read_text()) | {name: weights}) + "\n")


if __name__ == "__main__":
    main()
