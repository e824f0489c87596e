"""How good a view looks: a small network over its features, in whole numbers.

`score_rows` is the whole of its arithmetic. Whole numbers give the same choices on every machine.
"""

import functools
from pathlib import Path

from ... import engine
from ...position import Position
from ...rules import GAMES, KLONDIKE, KLONDIKE3, Rules
from ..common import troubles
from ..common.kernels import LANES, Pointer
from ..common.network import MAX_SCORE, read_weights, score_of
from .features import describe
from .rows import ROWS
from .suit_features import describe_by_suit
from .tree import BY_CARD, BY_SUIT, BY_THUMB, Network, Tree, new_tree

WEIGHTS_FOLDER = Path(__file__).with_name("weights")
FITTED = {
    **GAMES,
    "klondike_one_pass": KLONDIKE.replace(passes=1),
    "klondike3_three_passes": KLONDIKE3.replace(passes=3),
}
"""The rules to which each file of weights was fitted."""


def list_rows(tree: Tree, state: Pointer) -> int:
    """Write the rows that describe the state of a view into `tree.features`; return how many."""
    if tree.network.judge == BY_SUIT:
        return describe_by_suit(state, tree.timetable, tree.features)
    return describe(state, tree.features)


def evaluate(tree: Tree, state: Pointer) -> int:
    """The log of the odds of winning from the state of a view, in UNITs."""
    if tree.network.judge == BY_THUMB:
        return max(-troubles.cost_of(state, 0, tree.network.weights), -MAX_SCORE)
    return score_of(tree.network.weights, tree.features, list_rows(tree, state))


@functools.lru_cache(maxsize=256)
def network_for(rules: Rules) -> Network:
    """The network fitted to the game that plays most like these rules, or else rules of thumb."""
    if not _has_a_like_network(rules):
        return Network(BY_THUMB, troubles.costs_for(troubles.kind_of(rules)))
    return load_network(min(FITTED, key=lambda name: _differences(rules, FITTED[name])))


def _has_a_like_network(rules: Rules) -> bool:
    """Whether the nearest network plays a game better than rules of thumb do, as trials found."""
    if rules.runs == "group":
        return not rules.stock_size
    if not rules.stock_size or rules.build not in ("suit", "alternate"):
        return False
    if rules.decks == 2 and rules.build == "suit":
        return not rules.reserve
    return not rules.cells and (rules.passes is None or (rules.decks == 1 and not rules.wraps))


def _differences(rules: Rules, game: Rules) -> tuple[bool, ...]:
    """The weightiest first."""
    is_double_klondike = rules.decks == 2 and rules.passes is None and bool(rules.face_down)
    return (
        is_double_klondike and game.passes is not None,
        (rules.build == "suit") != (game.build == "suit"),
        (rules.passes is None) != (game.passes is None),
        bool(rules.reserve) != bool(game.reserve),
        (rules.passes == 1) != (game.passes == 1),
        (rules.column_heights[0] > 1) != (game.column_heights[0] > 1),
        rules.fill != game.fill,
        (rules.turn > 1) != (game.turn > 1),
    )


@functools.cache
def load_network(name: str) -> Network:
    file = WEIGHTS_FOLDER / f"{name}.npz"
    return as_network(name, read_weights(file, ROWS * LANES, fingerprint(name)))


def as_network(name: str, weights: Pointer) -> Network:
    family = engine.family_of(Position.deal(FITTED[name], 1).state)
    return Network(BY_SUIT if family == engine.FORTY_THIEVES_FAMILY else BY_CARD, weights)


def fingerprint(name: str) -> int:
    """A number that changes with the features: the sum of their rows, in one view."""
    state = Position.deal(FITTED[name], 1).after("draw", "draw", "draw").view().state
    tree = new_tree(FITTED[name], state, 0, as_network(name, memoryview(b"")))
    return sum(tree.features[: list_rows(tree, memoryview(state))])
