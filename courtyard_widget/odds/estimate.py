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
from ..rules import Rules

CLEARLY = 2.5
"""A gap is clear when it is this many standard errors."""
SMALLEST_MISTAKE, SMALLEST_SHARE, SMALLEST_EVER = 0.03, 0.1, 0.01
"""A mistake costs 3 points, or a tenth of a chance that was small, but never under 1 point."""
MISJUDGEMENT = 0.06
"""The error of the network's judgement alone, for each unit of a result's standard deviation."""
HORIZON = 8
"""Cards that a playout turns up, before the network judges the rest."""
_NUDGE = 0.02  # for measuring the calibration's slopes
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

    def is_mistake(self, chance: float) -> bool:
        """Tell whether giving up this much of a chance is both clear and large enough to matter."""
        smallest = max(min(SMALLEST_MISTAKE, SMALLEST_SHARE * chance), SMALLEST_EVER)
        return self.size >= max(smallest, CLEARLY * self.error)


class Sample(NamedTuple):
    """An estimate, and what it can be compared by."""

    estimate: Estimate
    deviations: Sequence[float] = ()
    """For each shuffle, how far it was from the mean."""
    doubt: float = 0.0
    """An error that more shuffles would not lessen."""

    @classmethod
    def between(cls, floor: float, ceiling: float) -> Sample:
        """Take the chance that a known plan secures. A better plan might reach the ceiling."""
        doubt = (ceiling - floor) / 2
        return cls(Estimate(floor, doubt, playouts=int(floor < ceiling)), doubt=doubt)

    @classmethod
    def glanced(cls, chance: float) -> Sample:
        """Take the network's judgement, with no playout."""
        doubt = MISJUDGEMENT * math.sqrt(chance * (1 - chance))
        return cls(Estimate(chance, doubt, playouts=1), doubt=doubt)

    @classmethod
    def of(cls, view: View, results: Sequence[float], possible: Sequence[bool]) -> Sample:
        """Take the playouts' results, and whether the solver left each shuffle possible."""
        mean, ceiling = fmean(results), fmean(possible)
        chance = calibrated(view, mean, ceiling)
        step = _NUDGE if mean < _NUDGE else -_NUDGE
        by_mean = (calibrated(view, mean + step, ceiling) - chance) / step
        by_ceiling = (calibrated(view, mean, ceiling + _NUDGE) - chance) / _NUDGE
        deviations = [
            by_mean * (result - mean) + by_ceiling * (is_possible - ceiling)
            for result, is_possible in zip(results, possible, strict=True)
        ]
        # Counting one more win and one more loss keeps a short run of luck from looking certain.
        error = math.hypot(*deviations, chance, 1 - chance) / (len(results) + 2)
        return cls(Estimate(chance, error, len(results)), deviations)

    @property
    def chance(self) -> float:
        return self.estimate.chance

    def with_chance(self, chance: float) -> Sample:
        return self._replace(estimate=self.estimate._replace(chance=chance))

    def above(self, other: Sample) -> Gap:
        """Compare with a sample from the same shuffles, so that their common luck cancels."""
        differences = self.deviations or other.deviations
        if self.deviations and other.deviations:
            differences = [a - b for a, b in zip(self.deviations, other.deviations, strict=True)]
        error = math.hypot(*differences, _SURPRISE) / len(differences) if differences else 0.0
        return Gap(self.chance - other.chance, max(error, other.doubt))


def is_calibrated(rules: Rules) -> bool:
    """Tell whether chances under these rules were fitted to the results of real games."""
    return rules.name in calibrations() and not rules.changes


def is_digging_out(view: View) -> bool:
    """Tell whether the playouts of a two-deck game reach the end, where the waste is dug out.

    The hints then follow the solver, which wins many games that the hurried expert loses.
    """
    return view.rules.decks == 2 and unseen_count(view.state) <= HORIZON


def calibrated(view: View, mean: float, ceiling: float) -> float:
    """Return how often the full expert wins, given how the hurried one fared.

    It plays better, and so gains part of the room between the hurried one and the `ceiling`,
    which is the share of shuffles that the solver did not rule out. It never gains more.
    """
    if not is_calibrated(view.rules):
        return mean
    terms = calibration_terms(view, mean, ceiling)
    return with_gain(mean, ceiling, calibrations()[view.rules.name], terms)


def with_gain(
    mean: float, ceiling: float, weights: Sequence[float], terms: Sequence[float]
) -> float:
    gain = sum(weight * term for weight, term in zip(weights, terms, strict=True))
    return min(max(mean + gain, 0.0), ceiling)


def calibration_terms(view: View, mean: float, ceiling: float) -> tuple[float, ...]:
    """Return the numbers whose weighted sum is the full expert's gain over the hurried one."""
    share = mean / ceiling if mean < ceiling else 1.0
    unseen = unseen_count(view.state) / view.rules.pack_size
    room = max(ceiling - mean, 0.0)
    in_reach = room * math.sqrt(share)
    return in_reach, in_reach * share, in_reach * unseen, room * is_digging_out(view)


@functools.cache
def calibrations() -> dict[str, list[float]]:
    text = (resources.files(__package__) / "calibration.json").read_text("utf-8")
    return dict(json.loads(text))
