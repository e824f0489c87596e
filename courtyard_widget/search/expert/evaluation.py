"""How good a view looks: a small network over its features, in whole numbers.

The rows of weights that describe the view are added up. Half of the lanes of the sum count for it
and half against, each at a discount when negative. Whole numbers give the same choices on every
machine.
"""

import functools
from importlib import resources
from typing import TYPE_CHECKING, Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ...rules import GAMES, KLONDIKE, KLONDIKE3, Rules
from ..common.compiler import jitable
from ..common.pointers import Pointer

LANES = 32
UNIT = 256
"""The score that multiplies the odds of winning by e."""
DISCOUNT = 8

if TYPE_CHECKING:

    def _add_rows(total: Pointer, weights: Pointer, rows: Pointer, count: int) -> None: ...

else:

    @intrinsic
    def _add_rows(_, total, weights, rows, count):
        """One vector addition for each row, which LLVM does not find by itself."""

        def lower(context, builder, call, args):
            vector = ir.VectorType(ir.IntType(16), LANES)
            result, table = (builder.bitcast(arg, vector.as_pointer()) for arg in args[:2])
            running = cgutils.alloca_once_value(builder, vector(None))
            with cgutils.for_range(builder, args[3]) as loop:
                row = builder.load(builder.gep(args[2], [loop.index]))
                lanes = builder.load(builder.gep(table, [row]), align=2)
                builder.store(builder.add(builder.load(running), lanes), running)
            builder.store(builder.load(running), result, align=2)
            return context.get_dummy_value()

        return types.none(total, weights, rows, types.int64), lower


@jitable
def evaluate(weights: Pointer, rows: Pointer, count: int, lanes: Pointer) -> int:
    """The log of the odds of winning, in UNITs, given a view's rows. `lanes` is scratch space."""
    _add_rows(lanes, weights, rows, count)
    score = 0
    for lane in range(LANES):
        value = max(lanes[lane], lanes[lane] // DISCOUNT)
        score += -value if lane & 1 else value
    return score


FITTED = {
    **GAMES,
    "klondike_one_pass": KLONDIKE.replace(passes=1),
    "klondike3_three_passes": KLONDIKE3.replace(passes=3),
}
"""The rules to which each file of weights was fitted."""


def weights_for(rules: Rules) -> Any:
    """The weights fitted to the game that plays most like these rules."""
    return _load(min(FITTED, key=lambda name: _differences(rules, FITTED[name])))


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
def _load(game: str) -> Any:
    with (resources.files(__package__) / "weights" / f"{game}.npz").open("rb") as file:
        return np.load(file)["weights"].astype(np.int16)
