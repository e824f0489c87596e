"""A level of play in a word, on a scale that known players anchor.

The measure is what a player's real decisions cost, for each unit that was at stake in them. Little
can be lost in a game that is nearly sure or nearly hopeless, so neither flatters a poor player.
"""

import math
from typing import Literal

from ..odds.estimate import is_calibrated
from ..rules import Rules

Grade = Literal["expert", "strong", "fair", "beginner", "careless", "ungraded"]

BEGINNERS_RATES = {
    "courtyard": 0.019,
    "busy_aces": 0.031,
    "forty_thieves": 0.019,
    "coyote": 0.016,
    "acme": 0.01,
    "canfield": 0.037,
    "klondike": 0.007,
    "klondike3": 0.017,
}
"""The rate of a player who makes any move in sight, and overlooks one in eight.

`python -m benchmarks.coach reviews` prints it. These are from 40 games each, or 150 of the quick.
"""
LIMITS: dict[Grade, float] = {"expert": 0.1, "strong": 0.4, "fair": 0.6, "beginner": 1.6}
"""The highest rate for each grade, as a multiple of the beginner's. Beyond them is careless."""
LEAST_STAKE, LEAST_COST = 5.0, 0.1
"""With less than both of these in all, there is too little to grade."""


def stake_at(chance: float) -> float:
    """Return how much a decision has at stake: 1 at an even chance, and 0 at a certain result."""
    return 2 * math.sqrt(chance * (1 - chance))


def grade_of(rules: Rules, cost: float, stake: float, mistakes: int) -> Grade:
    """Grade some decisions by the sums of their costs and stakes, and their clear mistakes.

    A low grade needs a mistake to point to, as small costs alone may be noise.
    """
    if not is_calibrated(rules) or (stake < LEAST_STAKE and cost < LEAST_COST):
        return "ungraded"
    beginners_cost = stake * BEGINNERS_RATES[rules.name]
    if not mistakes and cost > LIMITS["fair"] * beginners_cost:
        return "ungraded"
    grades = (grade for grade, limit in LIMITS.items() if cost <= limit * beginners_cost)
    return next(grades, "careless")


def grade_in_words(grade: Grade) -> str:
    if grade == "ungraded":
        return ""
    levels = ["careless", *reversed(LIMITS)]
    return f"Grade: {grade} (level {levels.index(grade) + 1} of {len(levels)})."
