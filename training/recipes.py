"""A recipe for each file of weights. Each starts from nothing, and its seed fixes the result."""

from typing import NamedTuple


class Recipe(NamedTuple):
    games: int
    effort: int
    """The beam's width, or the expert's nodes for each plan."""
    rate: float
    seed: int = 1
    then: "Recipe | None" = None
    """A further stage for the expert, which goes on from this one's weights and seed."""


def staged(first, *later):
    """Each stage is its games, effort and rate."""
    return Recipe(*first, then=staged(*later) if later else None)


OPENING = 100_000, 16, 0.02
RECIPES = {
    "beam": {
        "courtyard": Recipe(games=240_000, effort=4, rate=0.018),
        "busy_aces": Recipe(games=100_000, effort=4, rate=0.018),
        "forty_thieves": Recipe(games=300_000, effort=12, rate=0.018),
    },
    "expert": {
        "courtyard": staged((300_000, 16, 0.02), (100_000, 64, 0.015), (100_000, 128, 0.012)),
        "busy_aces": staged(OPENING),
        "forty_thieves": staged((200_000, 16, 0.02), (200_000, 64, 0.02), (240_000, 128, 0.015)),
        "coyote": staged(OPENING, (100_000, 48, 0.015)),
        "acme": staged(OPENING, (100_000, 48, 0.015)),
        # A second stage rates its own games ever higher, and the expert then wins half as many.
        "canfield": staged(OPENING),
        "klondike": staged(OPENING, (60_000, 48, 0.015)),
        "klondike3": staged(OPENING, (160_000, 48, 0.015)),
        "klondike_one_pass": staged(OPENING),
        "klondike3_three_passes": staged(OPENING),
    },
}
LAST_DEAL = 1_000_000
"""Training keeps below this. The benchmarks start well above it."""
