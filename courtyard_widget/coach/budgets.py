"""How much work the coach does. A slow machine does less, and so has wider errors."""

from typing import NamedTuple

from ..odds.forecasts import HORIZON
from ..search import COMPILED, scaled


class Look(NamedTuple):
    """One round of a review. No two share a shuffle."""

    shuffles: range
    decisions: int = 0
    """How many of the costliest it takes up. The first round takes all."""
    horizon: int = HORIZON
    neighbours: int = 5
    """The most other decisions of the same turn that are taken up with each."""

    @property
    def playouts(self) -> tuple[range, int]:
        return self.shuffles, self.horizon


class Budget(NamedTuple):
    looks: tuple[Look, ...]
    solver_nodes: int
    """For each position that has few unseen cards, and each step of the search for a proof."""
    rankings: tuple[Look, ...]
    """Ever finer, for ranking the moves of one position."""


FULL = Budget(
    looks=(
        Look(range(12)),
        Look(range(12, 44), decisions=12),
        # By now the network's misjudgement outweighs the noise, so longer playouts beat more.
        Look(range(44, 108), decisions=4, horizon=24),
    ),
    solver_nodes=50_000,
    rankings=(Look(range(16)), Look(range(64)), Look(range(200)), Look(range(800))),
)
SMALL = Budget(
    looks=(Look(range(1), horizon=0), Look(range(1, 13), decisions=3, neighbours=0)),
    solver_nodes=scaled(100_000),
    rankings=(Look(range(1), horizon=0), Look(range(6)), Look(range(24))),
)
"""With a horizon of 0 there are no playouts, but only the network's judgement."""


def budget() -> Budget:
    return FULL if COMPILED else SMALL
