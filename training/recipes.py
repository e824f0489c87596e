"""A recipe for each file of weights. Each starts from nothing, and its seed fixes the result."""

from typing import NamedTuple


class Recipe(NamedTuple):
    games: int
    effort: int
    """The beam's width, or the expert's nodes for each plan."""
    rate: float
    seed: int = 1


RECIPES = {
    "beam": {
        "courtyard": Recipe(games=200_000, effort=8, rate=0.02),
        "busy_aces": Recipe(games=200_000, effort=8, rate=0.02),
        "forty_thieves": Recipe(games=200_000, effort=32, rate=0.02),
    },
    "expert": {
        "courtyard": Recipe(games=500_000, effort=16, rate=0.012),
        "busy_aces": Recipe(games=300_000, effort=16, rate=0.012),
        "forty_thieves": Recipe(games=500_000, effort=16, rate=0.012),
        "coyote": Recipe(games=500_000, effort=16, rate=0.012),
        "acme": Recipe(games=500_000, effort=16, rate=0.012),
        "canfield": Recipe(games=300_000, effort=16, rate=0.012),
        "klondike": Recipe(games=300_000, effort=16, rate=0.012),
        "klondike3": Recipe(games=500_000, effort=16, rate=0.012),
        "klondike_one_pass": Recipe(games=60_000, effort=16, rate=0.012),
        "klondike3_three_passes": Recipe(games=60_000, effort=16, rate=0.012),
    },
}
LAST_DEAL = 1_000_000
"""Training keeps below this. The benchmarks start well above it."""
