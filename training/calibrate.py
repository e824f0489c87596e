"""Fit the calibration that turns the playouts' mean result into the full expert's chance.

    python -m training.calibrate [GAME ...]

Run it after any change to the expert or its weights. It takes about ten minutes in all.
It prints how far off the chances are in each fifth of their range, in games left out of the fit.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

import courtyard_widget as cw
from courtyard_widget._support.files import write_atomically
from courtyard_widget._support.scheduler import finish
from courtyard_widget.odds import estimate
from courtyard_widget.odds.forecasts import Forecaster
from training.outcomes import gaps_by_fifth, some_of, turns_of

FILE = Path(estimate.__file__).with_name("calibration.json")
FIRST_DEAL = 7_000_001
GAMES = {"courtyard": 720, "coyote": 2400, "acme": 1200, "canfield": 300}
GAMES |= {"klondike": 240, "klondike3": 240, "busy_aces": 150, "forty_thieves": 150}
TURNS_A_GAME = 10
FOLDS = 5
PLAYOUTS = range(16)
UNCALIBRATED = np.array([1.0, 0, 0, 0])
PRIOR = 4.0
"""How hard the weights are pulled towards those, which matters only where games are few."""


class Example(NamedTuple):
    game: int
    worth: float
    mean: float
    """Of the playouts."""
    terms: tuple[float, ...]
    """Empty if they were all won or all lost, which the curve leaves as it is."""


def examples(name: str) -> Iterator[Example]:
    for number in range(GAMES[name]):
        forecaster = Forecaster(seed=number)
        for turn in some_of(turns_of(name, FIRST_DEAL, number), TURNS_A_GAME, number):
            if turn.end:
                mean = fmean(finish(forecaster.results(turn.end, PLAYOUTS)))
                terms = estimate.calibration_terms(turn.end, mean) if 0 < mean < 1 else ()
                yield Example(number, turn.worth, mean, terms)


def curve(known: Iterable[Example]) -> list[float]:
    return fitted(np.array([(each.worth, *each.terms) for each in known if each.terms]))


def held_out(known: list[Example]) -> Iterator[tuple[int, float, float]]:
    """Each example's game, its chance by a curve that was fitted to other games, and its worth."""
    for fold in range(FOLDS):
        weights = curve(each for each in known if each.game % FOLDS != fold)
        for game, worth, mean, terms in known:
            if game % FOLDS == fold:
                yield game, estimate.curve_at(weights, terms) if terms else mean, worth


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
        weights = curve(known := list(examples(name)))
        print(name, weights, "chance less wins:", gaps_by_fifth(held_out(known)), flush=True)
        write_atomically(FILE, json.dumps(json.loads(FILE.read_text()) | {name: weights}) + "\n")


if __name__ == "__main__":
    main()
