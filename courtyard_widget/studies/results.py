"""`Study`: the results for one game and one player."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
import operator
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from .._support import markup
from .._support.optional import optional
from .._support.wording import counted
from ..errors import CourtyardError, InvalidDeal
from ..game import Game
from ..position.deals import deal_number
from ..rules import Rules
from . import charts, checkpoint, interruption, runner
from .arguments import solver_trial
from .intervals import CONFIDENCE, Interval, wilson
from .job import Job
from .provenance import provenance
from .row import COLUMNS, Row
from .store import FAULT, GAVE_UP_EARLY, Store
from .trials import RowData, Trial

_POINTS_PLOTTED = 100
_FAULTS_SHOWN = 3
HEADINGS = ("Study", "Deals", "Won", "Lost", "Unknown", "Win rate", "95% interval")
Whole = TypeVar("Whole")


class Settings(NamedTuple):
    """How a study was run, which `resume` and `retry` keep to."""

    n_jobs: int | None = None
    checkpoint: Path | None = None


class Study:
    """The results of `cw.study`. Iterate over it for its rows, in the order of the deals."""

    def __init__(
        self,
        trial: Trial,
        deals: Sequence[int],
        rows: Store | Mapping[int, RowData],
        settings: Settings | None = None,
    ) -> None:
        self._trial = trial
        self._store = rows if isinstance(rows, Store) else Store.of(deals, rows)
        self._settings = settings or Settings()
        results = self._store.counts()
        self._fault_count, self._gave_up_early = results[FAULT], results[GAVE_UP_EARLY]
        self.wins = results["won"]
        """Deals that were won."""
        self.losses = results["lost"]
        """Deals that the solver proved unwinnable, or that the bot did not win."""
        self.unknown = results["unknown"]
        """Deals that the solver could not decide within its budget."""

    @functools.cached_property
    def rows(self) -> tuple[Row, ...]:
        """One for each finished deal."""
        return tuple(self._rows())

    @property
    def rules(self) -> Rules:
        """The rules studied."""
        return self._trial.rules

    @property
    def title(self) -> str:
        """The game, any house rules, and the player."""
        return f"{self._game_title}, {self._trial.name}"

    @property
    def win_rate(self) -> float:
        """The share of finished deals that were won. Unknowns count as not won."""
        return self.wins / len(self) if len(self) else math.nan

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
        title, _, wins, losses, unknown, rate, interval = self._cells()
        deals = counted(len(self), "deal")
        return (
            f"{title}: {wins} won, {losses} lost, {unknown} unknown of {deals}. "
            f"Win rate {rate} (95% interval {interval})."
        )

    @property
    def faults(self) -> tuple[Row, ...]:
        """The rows where the bot failed, which count as lost."""
        return tuple(self._rows(FAULT))

    @property
    def remaining(self) -> tuple[int, ...]:
        """The deals that an interrupted study did not finish."""
        return tuple(
            d for d, kind in zip(self._store.deals, self._store.kinds, strict=True) if not kind
        )

    def resume(self, *, n_jobs: int | None = None, progress: bool = True) -> Study:
        """A new study, with the `remaining` deals finished too; by default, on as many workers."""
        return finish([self], only, n_jobs, progress)

    def retry(
        self,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        memory: int | None = None,
        n_jobs: int | None = None,
        progress: bool = True,
    ) -> Study:
        """A new study, in which the solver has tried the unknown deals with a larger budget."""
        if not self._trial.uses_solver:
            raise CourtyardError("Only the solver leaves unknown deals to retry.")
        before = self._trial.budget
        if nodes is None and seconds is None:
            nodes, seconds = before["nodes"], before["seconds"]
        memory = before["memory"] if memory is None else memory
        trial = solver_trial(self.rules, nodes, seconds, memory)
        if not trial.has_more_than(before):
            raise CourtyardError(f"To retry, give a larger budget than this study's: {before}.")
        decided = Study(trial, self._store.deals, self._store.without("unknown"), self._settings)
        return finish([decided], only, n_jobs, progress)

    def game(self, deal: int | str) -> Game:
        """Open the row of a deal number: see `Row.game`."""
        number = deal_number(deal)
        deals = self._store.deals
        if number not in deals or not self._store.kinds[place := deals.index(number)]:
            raise InvalidDeal(f"This study has no result for deal {number}.")
        return Row(self._trial, number, self._store.row(place)).game()

    def to_dict(self) -> dict[str, Any]:
        """The rules, budget and version, the summary and the rows, ready for JSON."""
        return {
            **self._about,
            "deals": len(self),
            "wins": self.wins,
            "losses": self.losses,
            "unknown": self.unknown,
            "win_rate": self.win_rate if len(self) else None,
            "interval": list(self.interval),
            "rows": [row.to_dict() for row in self],
        }

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each deal. Its `attrs` hold the rules, budget and version."""
        unused = ("move_count", "fault") if self._trial.uses_solver else ("nodes",)
        columns = [column for column in COLUMNS if column not in unused]
        rows = map(operator.attrgetter(*columns), self)
        frame = optional("pandas").DataFrame(rows, columns=columns)
        frame.insert(1, "won", frame["result"] == "won")
        frame.attrs = self._about
        return frame

    def plot(self, ax: Any = None) -> Any:
        """Draw the win rate and its interval as the deals add up. Returns matplotlib axes."""
        return charts.plot([self._curve()], ax)

    def _rows(self, flag: int = ~0) -> Iterator[Row]:
        return (Row(self._trial, deal, row) for deal, row in self._store.rows(flag))

    @property
    def _left(self) -> int:
        return len(self._store.deals) - len(self)

    @property
    def _about(self) -> dict[str, Any]:
        return provenance(self._trial) | {"remaining": self._left}

    @property
    def _game_title(self) -> str:
        changed = [change for change in self.rules.changes.items() if change[0] != "name"]
        return self.rules.title + "".join(f", {rule}={value!r}" for rule, value in changed)

    @property
    def _label(self) -> str:
        unfinished = f" (unfinished: {len(self):,} of {len(self._store.deals):,} deals)"
        return self.title + unfinished * bool(self._left)

    def _curve(self) -> tuple[str, list[charts.Point]]:
        step = max(1, len(self) // _POINTS_PLOTTED)
        points, wins, unknown = [], 0, 0
        for deals, (_, result) in enumerate(self._store.results(), 1):
            wins += result == "won"
            unknown += result == "unknown"
            if deals % step == 0 or deals == len(self):
                points.append(charts.Point(deals, wins / deals, wilson(wins, unknown, deals)))
        return self._label, points

    def _cells(self) -> tuple[str, ...]:
        counts = (f"{count:,}" for count in (len(self), self.wins, self.losses, self.unknown))
        rate = f"{self.win_rate:.2%}" if len(self) else "none"
        return self._label, *counts, rate, "{:.2%} to {:.2%}".format(*self.interval)

    def _share(self, count: int) -> str:
        return f"{count:,} of {counted(len(self), 'deal')}"

    def _fault_notes(self) -> list[str]:
        if not self._fault_count:
            return []
        shown = list(itertools.islice(self._rows(FAULT), _FAULTS_SHOWN))
        deal, result = shown[0].deal, shown[0].result
        return [
            f"{self._trial.name} failed in {self._share(self._fault_count)}, which "
            f"count as {result}. The study's game({deal}) opens one at that point.",
            *(f"Deal {row.deal}: {row.fault}" for row in shown),
        ]

    def _gave_up_note(self) -> str:
        return (
            f"{self._trial.name} returned None, which gives up, in "
            f"{self._share(self._gave_up_early)} while it had useful moves. Is a return missing?"
        )

    def _bot_notes(self) -> list[str]:
        if not self._gave_up_early:
            return self._fault_notes()
        deal = next(self._rows(GAVE_UP_EARLY)).deal
        note = f"{self._gave_up_note()} The study's game({deal}) opens one at that point."
        return [*self._fault_notes(), note]

    def _stopped_notes(self) -> list[str]:
        left = self._left
        return (
            [f"Stopped with {counted(left, 'deal')} to go; resume() finishes them."] if left else []
        )

    def __len__(self) -> int:
        return self.wins + self.losses + self.unknown

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]

    def __iter__(self) -> Iterator[Row]:
        return self._rows()

    def __reduce__(self) -> tuple[Any, ...]:
        return Study, (self._trial, self._store.deals, dict(self._store.rows()))

    def __repr__(self) -> str:
        return "\n".join([self.summary, *self._stopped_notes(), *self._bot_notes()])

    def _repr_html_(self) -> str:
        notes = markup.paragraphs(self._stopped_notes() + self._bot_notes())
        picture = charts.html_chart([self._curve()]) if len(self) else ""
        return markup.table(HEADINGS, [self._cells()]) + notes + picture


def only(study: Study) -> Study:
    return study


def finish(
    studies: Sequence[Study],
    combine: Callable[..., Whole],
    n_jobs: int | None,
    progress: bool,
    *,
    warn: bool = True,
) -> Whole:
    """Play what the studies lack, and `combine` the new studies that result."""
    n_jobs = runner.check_n_jobs(n_jobs) or studies[0]._settings.n_jobs
    stores = [study._store.copy() for study in studies]

    def so_far() -> list[Study]:
        return [
            Study(study._trial, store.deals, store, study._settings._replace(n_jobs=n_jobs))
            for study, store in zip(studies, stores, strict=True)
        ]

    with interruption.keeping(lambda: combine(*so_far())), contextlib.ExitStack() as files:
        jobs = []
        for study, store in zip(studies, stores, strict=True):
            append = None
            if path := study._settings.checkpoint:
                checkpoint.restore(path, study._trial, store, n_jobs)
                append = files.enter_context(checkpoint.appending(path, study._trial))
            jobs.append(Job(study._trial, store, append))
        runner.run(jobs, n_jobs, progress)
    finished = so_far()
    for study in finished:
        if warn and (notes := study._fault_notes()):
            warnings.warn("\n".join(notes), stacklevel=3)
    return combine(*finished)
