"""Fit the calibration that turns the playouts' mean result into the full expert's chance.

    python -m training.calibrate [GAME ...]

Run it after any change to the expert or its weights. It takes about fifty minutes in all.
It prints how far off the chances are in each fifth of their range, in games left out of the fit.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from courtyard_widget._support.files import write_atomically
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.odds import estimate
from courtyard_widget.odds.analysis import Analyst
from courtyard_widget.odds.endings import is_ending
from courtyard_widget.odds.plans import awaits_card
from courtyard_widget.odds.playouts import play_shuffles
from training.outcomes import Turn, gaps_by_fifth, some_of, turns_of

FILE = Path(estimate.__file__).with_name("calibration.json")
FIRST_DEAL = 7_000_001
GAMES = {"courtyard": 1000, "busy_aces": 600, "forty_thieves": 700}
GAMES |= {"canfield": 1200, "klondike": 1200, "klondike3": 1200}
"""How many to play of each. In Coyote and Acme, playouts run to the end and need no fitting."""
FOLDS = 5
SHUFFLES = range(16)
PRIOR = 0.5
"""How hard the weights are pulled towards 0, which matters only where games are few."""


class Example(NamedTuple):
    game: int
    worth: float
    mean: float
    """Of the playouts."""
    ceiling: float
    terms: tuple[float, ...]


def examples(number: int, turns: Iterable[Turn]) -> Iterator[Example]:
    """Yield an example for each turn of a game whose chance would come from playouts."""
    for start, worth in turns:
        end = None if is_ending(start) else run_now(Analyst().forecast(start)).end
        if end and awaits_card(end):
            playouts = run_now(play_shuffles(end, number, SHUFFLES, None))
            mean, ceiling, _ = map(fmean, zip(*playouts, strict=True))
            terms = estimate.calibration_terms(end, mean, ceiling)
            yield Example(number, worth, mean, ceiling, terms)


def fitted(known: list[Example]) -> list[float]:
    """Fit the weights by ridge regression."""
    terms = np.array([each.terms for each in known])
    gains = np.array([each.worth - min(each.mean, each.ceiling) for each in known])
    weights = np.linalg.solve(terms.T @ terms + PRIOR * np.eye(terms.shape[1]), terms.T @ gains)
    return [round(float(weight), 3) for weight in weights]


def held_out(known: list[Example]) -> Iterator[tuple[int, float, float]]:
    """Yield each example's game, its chance by weights fitted to other games, and its worth."""
    for fold in range(FOLDS):
        weights = fitted([each for each in known if each.game % FOLDS != fold])
        for game, worth, mean, ceiling, terms in known:
            if game % FOLDS == fold:
                yield game, estimate.with_gain(mean, ceiling, weights, terms), worth


def save(name: str, known: list[Example]) -> None:
    weights = fitted(known)
    print(name, weights, "chance less wins:", gaps_by_fifth(held_out(known)), flush=True)
    write_atomically(FILE, json.dumps(json.loads(FILE.read_text()) | {name: weights}) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(GAMES))
    for name in parser.parse_args().games:
        known: list[Example] = []
        for number in range(GAMES[name]):
            turns = some_of(turns_of(name, FIRST_DEAL, number))
            known += examples(number, turns)
        save(name, known)


if __name__ == "__main__":
    main()
