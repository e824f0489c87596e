"""`Comparison`: two studies of the same deals."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..errors import CourtyardError
from . import display
from .intervals import CONFIDENCE, Interval, lowest_difference
from .results import Study, complete, provenance
from .store import Store
from .trials import Result


def _lowest_difference(pairs: Counter[tuple[Result, Result]], confidence: float) -> float:
    """Return the interval's low end, with the first's unknowns lost and the second's won."""
    behind = sum(n for (own, other), n in pairs.items() if own != "won" and other != "lost")
    return lowest_difference(pairs["won", "lost"], behind, pairs.total(), confidence)


class Comparison:
    """The results of `cw.compare`, or any two studies of the same deals."""

    def __init__(self, first: Study, second: Study) -> None:
        if not (isinstance(first, Study) and isinstance(second, Study)):
            raise CourtyardError("A Comparison takes two studies. For games, use cw.compare.")
        results = itertools.zip_longest(first.store.results(), second.store.results())
        if any(not (a and b and a[0] == b[0]) for a, b in results):
            raise CourtyardError("Studies can be compared only on the same deals, in one order.")
        self.first = first
        """The study of the first rules or player."""
        self.second = second
        """The study of the second."""
        self._pairs = Counter(results for _, results in self._results())

    @property
    def difference(self) -> float:
        """The first win rate minus the second."""
        return self.first.win_rate - self.second.win_rate

    @property
    def interval(self) -> Interval:
        """Tango's 95% interval for the difference, with unknowns counted against each end."""
        return self.interval_at(CONFIDENCE)

    def interval_at(self, confidence: float) -> Interval:
        """`interval` at another confidence, such as 0.99."""
        swapped = Counter({(b, a): count for (a, b), count in self._pairs.items()})
        return Interval(
            _lowest_difference(self._pairs, confidence), -_lowest_difference(swapped, confidence)
        )

    @property
    def only_first(self) -> tuple[int, ...]:
        """The deals that the first won and the second lost."""
        return self._deals_where("won", "lost")

    @property
    def only_second(self) -> tuple[int, ...]:
        """The deals that the second won and the first lost."""
        return self._deals_where("lost", "won")

    def resume(self, *, n_jobs: int | None = None, progress: bool = True) -> Comparison:
        """Return a new comparison, in which the deals that an interruption left are played."""
        return complete([self.first, self.second], paired, n_jobs, progress)

    def to_pandas(self) -> Any:
        """Return a DataFrame, a row to a deal, with columns ending `_first` and `_second`."""
        first, second = self.first.to_pandas(), self.second.to_pandas().drop(columns="deal")
        first = first.add_suffix("_first").rename(columns={"deal_first": "deal"})
        frame = first.join(second.add_suffix("_second"))
        frame.attrs = {"first": provenance(self.first), "second": provenance(self.second)}
        return frame

    def plot(self, ax: Any = None) -> Any:
        """Draw both win rates as the deals add up. Returns matplotlib axes."""
        return display.plot([self.first, self.second], ax)

    def _results(self) -> Iterator[tuple[int, tuple[Result, Result]]]:
        pairs = zip(self.first.store.results(), self.second.store.results(), strict=True)
        return ((deal, (first, second)) for (deal, first), (_, second) in pairs)

    def _deals_where(self, *wanted: str) -> tuple[int, ...]:
        return tuple(deal for deal, results in self._results() if results == wanted)

    def _notes(self) -> list[str]:
        difference, low, high = (100 * rate for rate in (self.difference, *self.interval))
        return [
            f"First minus second: {difference:+.2f} points (95% interval {low:+.2f} to "
            f"{high:+.2f}). Deals won by the first and lost by the second: "
            f"{self._pairs['won', 'lost']:,}. The other way round: {self._pairs['lost', 'won']:,}.",
            *display.stopped_notes(self.first),
            *display.bot_notes(self.first),
            *display.bot_notes(self.second),
        ]

    def __repr__(self) -> str:
        return "\n".join([self.first.summary, self.second.summary, *self._notes()])

    def _repr_html_(self) -> str:
        return display.html([self.first, self.second], self._notes())


def paired(first: Study, second: Study) -> Comparison:
    """Compare the deals that both studies have finished."""
    if first.deals_left or second.deals_left:
        first, second = _shared_part(first, second), _shared_part(second, first)
    return Comparison(first, second)


def _shared_part(study: Study, other: Study) -> Study:
    shared = {deal for deal, _ in other.store.results()}
    store = Store(study.store.deals, (pair for pair in study.store.rows() if pair[0] in shared))
    return Study(study.trial, store.deals, store, study.settings)
