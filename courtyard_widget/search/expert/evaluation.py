"""How good a view looks: a small network over its features, in whole numbers.

The rows of weights that describe the view are added up. Half of the lanes of the sum count for it
and half against, each at a discount when negative. Whole numbers give the same choices on every
machine.
"""

import functools
import math
from pathlib import Path

from ...position import Position
from ...rules import GAMES, KLONDIKE, KLONDIKE3, Rules
from ..common.kernels import END_OF_GROUP, LANES, Pointer, score_rows
from ..common.weights import read_weights
from .features import describe
from .rows import ROWS
from .tree import Tree

UNIT = 256
"""The score that multiplies the odds of winning by e."""

WEIGHTS_FOLDER = Path(__file__).with_name("weights")
FITTED = {
    **GAMES,
    "klondike_one_pass": KLONDIKE.replace(passes=1),
    "klondike3_three_passes": KLONDIKE3.replace(passes=3),
}
"""The rules to which each file of weights was fitted."""


def evaluate(tree: Tree, state: Pointer) -> int:
    """The log of the odds of winning from the state of a view, in UNITs."""
    count = describe(state, tree.features)
    tree.features[count] = END_OF_GROUP
    return score_rows(tree.weights, tree.features, count + 1)


def chance_of(score: int) -> float:
    return 1 / (1 + math.exp(-score / UNIT))


@functools.lru_cache(maxsize=256)
def weights_for(rules: Rules) -> Pointer:
    """The weights fitted to the game that plays most like these rules."""
    return load_weights(min(FITTED, key=lambda name: _differences(rules, FITTED[name])))


def _differences(rules: Rules, game: Rules) -> tuple[bool, ...]:
    """The weightiest first."""
    return (
        (rules.build == "suit") != (game.build == "suit"),
        (rules.passes is None) != (game.passes is None),
        bool(rules.reserve) != bool(game.reserve),
        (rules.passes == 1) != (game.passes == 1),
        (rules.cards_per_column > 1) != (game.cards_per_column > 1),
        rules.fill != game.fill,
        (rules.turn > 1) != (game.turn > 1),
    )


@functools.cache
def load_weights(name: str) -> Pointer:
    return read_weights(WEIGHTS_FOLDER / f"{name}.npz", ROWS * LANES, fingerprint(name))


def fingerprint(name: str) -> int:
    """A number that changes with the features: the sum of their rows, in one view."""
    features: dict[int, int] = {}
    describe(Position.deal(FITTED[name], 1).after("draw", "draw", "draw").view().state, features)
    return sum(features.values())
