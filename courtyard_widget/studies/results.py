"""`Study`: the results for one game and one player."""

from __future__ import annotations

import functools
import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from .._support import markup
from ..errors import InvalidDeal
from ..game import Game
from ..position.deals import deal_number
from ..rules import Rules
from . import charts, interruption, runner
from .intervals import CONFIDENCE, Interval, wilson
from .row import COLUMNS, Row
from .trials import RowData, Trial

_POINTS_PLOTTED = 100
_FAULTS_SHOWN = 3
HEADINGS = ("Study", "Deals", "Won", "Lost", "Unknown", "Win rate", "95% interval")
Whole = TypeVar("Whole")


class Study:
    """The results of `cw.study`. Iterate over it for its rows, in the order of the deals."""

    def __init__(self, trial: Trial, deals: Sequence[int], data: Mapping[int, RowData]) -> None:
        self._trial = trial
        self._deals = deals
        self._data = data
        self._n_jobs: int | None = None
        results = Counter(row.result for row in data.values())
        self.wins = results["won"]
        """Deals that were won."""
        self.losses = results["lost"]
        """Deals that the solver proved unwinnable, or that the bot did not win."""
        self.unknown = results["unknown"]
        """Deals that the solver could not decide within its budget."""

    @functools.cached_property
    def rows(self) -> tuple[Row, ...]:
        """One for each finished deal."""
        finished = (deal for deal in self._deals if deal in self._data)
        return tuple(Row(self._trial, deal, self._data[deal]) for deal in finished)

    @property
    def rules(self) -> Rules:
        """The rules studied."""
        return self._trial.rules

    @property
    def title(self) -> str:
        """The game, any house rules, and the player."""
        changed = [change for change in self.rules.changes.items() if change[0] != "name"]
        changes = "".join(f", {rule}={value!r}" for rule, value in changed)
        return f"{self.rules.title}{changes}, {self._trial.name}"

    @property
    def win_rate(self) -> float:
        """The share of finished deals that were won. Unknowns count as not won."""
        return self.wins / len(self) if self._data else math.nan

    @property
    def interval(self) -> Interval:
        """The 95% Wilson interval: unknowns are losses at its low end and wins at its high end."""
        return self.interval_at(CONFIDENCE)

    def interval_at(self, confidence: float) -> Interval:
        """`interval` at another confidence, such as 0.99."""
        return wilson(self.wins, self.unknown, len(self), confidence)

    @property
    def summary(self) -> str:
        """The counts, the win rate and its interval, in words."""
        title, deals, wins, losses, unknown, rate, interval = self._cells()
        return (
            f"{title}: {wins} won, {losses} lost, {unknown} unknown of {deals} deals. "
            f"Win rate {rate} (95% interval {interval})."
        )

    @property
    def faults(self) -> tuple[Row, ...]:
        """The rows where the bot failed, which count as lost."""
        if not any(row.fault for row in self._data.values()):
            return ()  # without making every row
        return tuple(row for row in self.rows if row.fault)

    @property
    def remaining(self) -> tuple[int, ...]:
        """The deals that an interrupted study did not finish."""
        return tuple(deal for deal in self._deals if deal not in self._data)

    def resume(self, *, n_jobs: int | None = None, progress: bool = True) -> Study:
        """A new study, with the `remaining` deals finished too; by default, on as many workers."""
        return finish([self], only, n_jobs, progress)

    def game(self, deal: int | str) -> Game:
        """Open the row of a deal number: see `Row.game`."""
        number = deal_number(deal)
        if number not in self._data:
            raise InvalidDeal(f"This study has no result for deal {number}.")
        return Row(self._trial, number, self._data[number]).game()

    def to_dict(self) -> dict[str, Any]:
        """The summary and the rows, ready for JSON."""
        return {
            "game": self.rules.standard.name,
            "rules": self.rules.changes,
            "player": self._trial.name,
            "deals": len(self),
            "remaining": len(self._deals) - len(self),
            "wins": self.wins,
            "losses": self.losses,
            "unknown": self.unknown,
            "win_rate": self.win_rate if self._data else None,
            "interval": list(self.interval),
            "rows": [row.to_dict() for row in self.rows],
        }

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each deal, and a boolean column `won`."""
        unused = ("move_count", "fault") if self._trial.uses_solver else ("nodes",)
        columns = {c: [getattr(row, c) for row in self.rows] for c in COLUMNS if c not in unused}
        frame = charts.import_optional("pandas").DataFrame(columns)
        frame.insert(1, "won", frame["result"] == "won")
        frame.attrs["remaining"] = len(self._deals) - len(self)
        return frame

    def plot(self, ax: Any = None) -> Any:
        """Draw the win rate and its interval as the deals add up. Returns matplotlib axes."""
        return charts.plot([self._curve()], ax)

    def _with(self, data: Mapping[int, RowData], n_jobs: int | None) -> Study:
        study = Study(self._trial, self._deals, data)
        study._n_jobs = n_jobs
        return study

    @property
    def _label(self) -> str:
        if len(self) == len(self._deals):
            return self.title
        return f"{self.title} (unfinished: {len(self):,} of {len(self._deals):,} deals)"

    def _curve(self) -> tuple[str, list[charts.Point]]:
        step = max(1, len(self) // _POINTS_PLOTTED)
        points, wins, unknown = [], 0, 0
        for deals, row in enumerate(self.rows, 1):
            wins += row.result == "won"
            unknown += row.result == "unknown"
            if deals % step == 0 or deals == len(self):
                points.append(charts.Point(deals, wins / deals, wilson(wins, unknown, deals)))
        return self._label, points

    def _cells(self) -> tuple[str, ...]:
        counts = (f"{count:,}" for count in (len(self), self.wins, self.losses, self.unknown))
        rate = f"{self.win_rate:.2%}" if self._data else "none"
        return self._label, *counts, rate, "{:.2%} to {:.2%}".format(*self.interval)

    def _fault_notes(self) -> list[str]:
        if not (faults := self.faults):
            return []
        return [
            f"{self._trial.name} failed in {len(faults):,} of {len(self):,} deals, which count as "
            f"{faults[0].result}. The study's game({faults[0].deal}) opens one at that point.",
            *(f"Deal {row.deal}: {row.fault}" for row in faults[:_FAULTS_SHOWN]),
        ]

    def _stopped_notes(self) -> list[str]:
        left = len(self._deals) - len(self)
        return [f"Stopped with {left:,} deals to go; resume() finishes them."] if left else []

    def __len__(self) -> int:
        return len(self._data)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return Study, (self._trial, self._deals, self._data)

    def __repr__(self) -> str:
        return "\n".join([self.summary, *self._stopped_notes(), *self._fault_notes()])

    def _repr_html_(self) -> str:
        notes = markup.paragraphs(self._stopped_notes() + self._fault_notes())
        picture = charts.html_chart([self._curve()]) if self._data else ""
        return markup.table(HEADINGS, [self._cells()]) + notes + picture


def only(study: Study) -> Study:
    return study


def finish(
    studies: Sequence[Study], combine: Callable[..., Whole], n_jobs: int | None, progress: bool
) -> Whole:
    """Play what the studies lack, and `combine` the new studies that result."""
    n_jobs = studies[0]._n_jobs if n_jobs is None else n_jobs
    jobs = [runner.Job(study._trial, study._deals, dict(study._data)) for study in studies]

    def so_far() -> list[Study]:
        return [s._with(job.data, n_jobs) for s, job in zip(studies, jobs, strict=True)]

    with interruption.keeping(lambda: combine(*so_far())):
        runner.run(jobs, n_jobs, progress)
    finished = so_far()
    for study in finished:
        if notes := study._fault_notes():
            warnings.warn("\n".join(notes), stacklevel=3)
    return combine(*finished)
