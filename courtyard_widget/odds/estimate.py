"""From the results of playouts to a chance of winning, and to the gap between two chances."""

from __future__ import annotations

import functools
import json
import math
from collections.abc import Sequence
from importlib import resources
from statistics import fmean
from typing import NamedTuple

from ..engine.state import unseen_count
from ..position import View

_NUDGE = 0.02  # for measuring the calibration's slope
_SURPRISE = 0.5
"""One more pair that differs by this much is counted, so that a few alike do not look certain."""


class Estimate(NamedTuple):
    """A chance of winning, from games played on with the unseen cards shuffled."""

    chance: float
    error: float
    """The standard error of `chance` that comes of trying only some shuffles."""
    playouts: int

    @property
    def exact(self) -> bool:
        """Whether the chance is proved, for the best play. It then has no error."""
        return not self.playouts

    def __repr__(self) -> str:
        return f"{self.chance:.1%} " + ("exactly" if self.exact else f"± {self.error:.1%}")


class Gap(NamedTuple):
    """How much likelier a win is one way than another."""

    size: float
    error: float


class Sample(NamedTuple):
    """An estimate, and what it can be compared by."""

    estimate: Estimate
    deviations: Sequence[float] = ()
    """For each shuffle, how far it was from the mean."""
    doubt: float = 0.0
    """An error that more shuffles would not lessen."""

    @classmethod
    def proved(cls, chance: float) -> Sample:
        return cls(Estimate(chance, 0.0, 0))

    @classmethod
    def of(cls, view: View, results: Sequence[float], ceiling: float | None) -> Sample:
        """From playouts. Even with hindsight, no more than the `ceiling` could be won."""
        mean = fmean(results)
        low, high = max(mean - _NUDGE, 0), min(mean + _NUDGE, 1)
        at_low, chance, at_high = calibrated(view, low, mean, high)
        slope = (at_high - at_low) / (high - low)
        doubt = 0.0
        if ceiling is not None:
            chance = min(chance, ceiling)
            doubt = (ceiling - chance) / 2
        deviations = [slope * (result - mean) for result in results]
        # Counting one more win and one more loss keeps a short run of luck from looking certain.
        error = math.hypot(*deviations, chance, 1 - chance) / (len(results) + 2)
        return cls(Estimate(chance, max(error, doubt), len(results)), deviations, doubt)

    @property
    def chance(self) -> float:
        return self.estimate.chance

    def above(self, other: Sample) -> Gap:
        """Both must come from the same shuffles, so that what those have in common cancels."""
        differences = self.deviations or other.deviations
        if self.deviations and other.deviations:
            differences = [a - b for a, b in zip(self.deviations, other.deviations, strict=True)]
        error = math.hypot(*differences, _SURPRISE) / len(differences) if differences else 0.0
        return Gap(self.chance - other.chance, max(error, other.doubt))


def calibration_terms(view: View, mean: float) -> tuple[float, ...]:
    """What the log of the expert's odds is a weighted sum of, given the playouts' mean result."""
    log_odds, unseen = math.log(mean / (1 - mean)), unseen_count(view.state) / view.rules.pack_size
    return log_odds, log_odds * unseen, unseen, 1.0


def curve_at(weights: Sequence[float], terms: Sequence[float]) -> float:
    return 1 / (1 + math.exp(-sum(map(float.__mul__, weights, terms))))


def calibrated(view: View, *means: float) -> list[float]:
    """How often the full expert wins where playouts have each of these mean results."""
    if view.rules.changes:
        return list(means)
    weights = calibrations()[view.rules.name]
    return [curve_at(weights, calibration_terms(view, m)) if 0 < m < 1 else m for m in means]


@functools.cache
def calibrations() -> dict[str, list[float]]:
    text = (resources.files(__package__) / "calibration.json").read_text("utf-8")
    return dict(json.loads(text))
