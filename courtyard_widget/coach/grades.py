"""A level of play in a word, on a scale that known players anchor.

The measure is the share of the chance in hand that a player gives up at each real decision. Being
a share, it is not flattered by a hopeless deal, in which there is little to lose.
"""

from typing import Literal

from ..odds.estimate import is_calibrated
from ..rules import Rules

Grade = Literal["expert", "strong", "fair", "beginner", "careless", "ungraded"]

BEGINNERS_RATES = {
    "courtyard": 0.02,
    "busy_aces": 0.02,
    "forty_thieves": 0.02,
    "coyote": 0.035,
    "acme": 0.022,
    "canfield": 0.02,
    "klondike": 0.02,
    "klondike3": 0.02,
}
"""The rate of a player who makes any move in sight, and overlooks one in eight.

`python -m benchmarks.coach reviews` prints it.
"""
LIMITS: dict[Grade, float] = {"expert": 0.1, "strong": 0.3, "fair": 0.6, "beginner": 1.6}
"""The highest rate for each grade, as a multiple of the beginner's. Beyond them is careless."""
LEAST_STAKE = 0.5
"""The chances before the real decisions must add up to this, or there is too little to grade."""


def grade_of(rules: Rules, cost: float, stake: float) -> Grade:
    """Grade the decisions that gave up `cost`, out of chances that add up to `stake`."""
    if not is_calibrated(rules) or stake < LEAST_STAKE:
        return "ungraded"
    multiple = cost / stake / BEGINNERS_RATES[rules.name]
    return next((grade for grade, limit in LIMITS.items() if multiple <= limit), "careless")


def grade_in_words(grade: Grade) -> str:
    if grade == "ungraded":
        return ""
    levels = ["careless", *reversed(LIMITS)]
    return f"Grade: {grade} (level {levels.index(grade) + 1} of {len(levels)})."
