"""Confidence intervals for a win rate, and for the difference of two on the same deals."""

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import NamedTuple

from ..errors import CourtyardError, quoted

CONFIDENCE = 0.95
_BISECTIONS = 50


class Interval(NamedTuple):
    """The ends of a confidence interval."""

    low: float
    high: float


def _z(confidence: float) -> float:
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise CourtyardError(f"confidence must be a fraction like 0.99, not {quoted(confidence)}.")
    return -NormalDist().inv_cdf((1 - confidence) / 2)


def wilson(wins: int, unknown: int, deals: int, confidence: float = CONFIDENCE) -> Interval:
    """Return Wilson's score interval. Unknowns are losses at its low end and wins at its high."""
    z = _z(confidence)

    def lowest_rate(count: int) -> float:
        if not count:
            return 0.0
        spread = z * math.sqrt(count * (deals - count) / deals + z * z / 4)
        return (count + z * z / 2 - spread) / (deals + z * z)

    return Interval(lowest_rate(wins), 1 - lowest_rate(deals - wins - unknown))


def lowest_difference(ahead: int, behind: int, deals: int, confidence: float = CONFIDENCE) -> float:
    """Return the low end of Tango's score interval for a difference between paired win rates.

    One side alone won `ahead` deals, and the other alone won `behind`.
    """
    z = _z(confidence)
    if behind == deals:
        return -1.0

    def is_too_low(lead: float) -> bool:
        # The likeliest chance that the other side alone wins, given this lead: a quadratic's root.
        b = (2 * deals - ahead + behind) * lead - ahead - behind
        c = -behind * lead * (1 - lead)
        chance_behind = (math.sqrt(max(b * b - 8 * deals * c, 0)) - b) / (4 * deals)
        variance = deals * (2 * chance_behind + lead * (1 - lead))
        return ahead - behind - deals * lead > z * math.sqrt(max(variance, 0))

    low, high = -1.0, (ahead - behind) / deals
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        low, high = (middle, high) if is_too_low(middle) else (low, middle)
    return low


def real_leads(won_alone: Mapping[tuple[str, str], int]) -> set[tuple[str, str]]:
    """Return the pairs whose first is better, with at most a 5% chance that any is luck.

    `won_alone[a, b]` counts the deals that a won and b lost. Each pair has McNemar's test, and
    Holm's correction allows for their number: among thirty equal bots, some gaps would look real.
    """

    def chance(pair: tuple[str, str]) -> float:
        ahead, behind = won_alone[pair], won_alone[pair[::-1]]
        return 2 * NormalDist().cdf((behind - ahead + 1) / math.sqrt(ahead + behind))

    leads = sorted((p for p in won_alone if won_alone[p] > won_alone[p[::-1]]), key=chance)
    real: set[tuple[str, str]] = set()
    for pair in leads:
        if chance(pair) > (1 - CONFIDENCE) / (len(won_alone) // 2 - len(real)):
            break
        real.add(pair)
    return real
