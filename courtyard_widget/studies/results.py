"""`Study`, which holds the results for one game and one player, and how one is completed."""

from __future__ import annotations

import contextlib
import functools
import math
import operator
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from .._support.installed import optional, version
from ..errors import CourtyardError, InvalidDeal, as_int, quoted
from ..game import Game
from ..position.deals import deal_number
from ..rules import Rules
from . import display, runner
from .checkpoint import Checkpoint, Target
from .identity import identity
from .intervals import CONFIDENCE, Interval, wilson
from .row import COLUMNS, Row
from .store import ANY, FAULTY, LOST, UNKNOWN, WON, Store
from .trials import RowData, SolverTrial, Trial, is_within

Whole = TypeVar("Whole")
_interrupted: Any = None


class Settings(NamedTuple):
    """How a study was run, which `resume` and `retry` keep to."""

    n_jobs: int | None = None
    checkpoint: Target | None = None
    version: str | None = None
    """The version of this package that played the rows, if they came from a checkpoint."""
    bot_digest: str | None = None
    """What a user's bot was like when the study was interrupted."""


class Study:
    """The results of `cw.study`. Iterate over it for its rows, in the order of the deals."""

    def __init__(
        self,
        trial: Trial,
        deals: Sequence[int],
        rows: Store | Mapping[int, RowData] | None = None,
        settings: Settings | None = None,
    ) -> None:
        # These are for the rest of the package, and not for users. None of them changes.
        self.trial = trial
        self.store = rows if isinstance(rows, Store) else Store(deals, (rows or {}).items())
        self.settings = settings or Settings()
        self.deals_left = len(deals) - self.store.count()

        self.wins = self.store.count(WON)
        """Deals that were won."""
        self.losses = self.store.count(LOST)
        """Deals that the solver proved unwinnable, or that the bot did not win."""
        self.unknown = self.store.count(UNKNOWN)
        """Deals that the solver could not decide within its budget."""

    @functools.cached_property
    def rows(self) -> tuple[Row, ...]:
        """One for each finished deal."""
        return tuple(self._rows())

    @property
    def rules(self) -> Rules:
        """The rules studied."""
        return self.trial.rules

    @property
    def title(self) -> str:
        """The game, any house rules, and the player."""
        return f"{display.game_title(self.rules)}, {self.trial.name}"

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
        return display.summary(self)

    @property
    def faults(self) -> tuple[Row, ...]:
        """The rows where the bot failed, which count as lost."""
        return tuple(self._rows(FAULTY))

    @property
    def remaining(self) -> tuple[int, ...]:
        """The deals that an interrupted study did not finish."""
        return tuple(self.store.missing())

    def resume(self, *, n_jobs: int | None = None, progress: bool = True) -> Study:
        """Return a new study with the `remaining` deals played, by default on as many workers."""
        return complete([self], only, n_jobs, progress)

    def retry(
        self,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        memory: int | None = None,
        n_jobs: int | None = None,
        progress: bool = True,
    ) -> Study:
        """Return a new study, in which the solver has tried the unknown deals with more budget."""
        before = self.trial
        if not isinstance(before, SolverTrial):
            raise CourtyardError("Only the solver leaves unknown deals to retry.")
        if nodes is None and seconds is None:
            nodes, seconds = before.nodes, before.seconds
        memory = before.memory if memory is None else memory
        trial = SolverTrial.checked(self.rules, nodes, seconds, memory)
        if is_within(trial.budget, before.budget):
            raise CourtyardError(
                f"To retry, give a larger budget than this study's: {before.budget}."
            )
        decided = Store(self.store.deals, self.store.rows(f"NOT {UNKNOWN}"))
        unfinished = Study(trial, decided.deals, decided, self.settings)
        return complete([unfinished], only, n_jobs, progress)

    def game(self, deal: int | str) -> Game:
        """Open the row of a deal number: see `Row.game`."""
        number = deal_number(deal)
        if (row := self.store.row(number)) is None:
            raise InvalidDeal(f"This study has no result for deal {number}.")
        return Row(self.trial, number, row).game()

    def to_dict(self) -> dict[str, Any]:
        """Return the rules, budget and version, the summary and the rows, ready for JSON."""
        return {
            **provenance(self),
            "deals": len(self),
            "wins": self.wins,
            "losses": self.losses,
            "unknown": self.unknown,
            "win_rate": self.win_rate if len(self) else None,
            "interval": list(self.interval),
            "rows": [row.to_dict() for row in self],
        }

    def to_pandas(self) -> Any:
        """Return a DataFrame with a row for each deal. Its `attrs` say how it was made."""
        unused = ("move_count", "fault") if isinstance(self.trial, SolverTrial) else ("nodes",)
        columns = [column for column in COLUMNS if column not in unused]
        rows = map(operator.attrgetter(*columns), self)
        frame = optional("pandas").DataFrame(rows, columns=columns)
        frame.insert(1, "won", frame["result"] == "won")
        frame.attrs = provenance(self)
        return frame

    def plot(self, ax: Any = None) -> Any:
        """Draw the win rate and its interval as the deals add up. Returns matplotlib axes."""
        return display.plot([self], ax)

    def _rows(self, condition: str = ANY) -> Iterator[Row]:
        return (Row(self.trial, deal, row) for deal, row in self.store.rows(condition))

    def _notes(self) -> list[str]:
        return display.stopped_notes(self) + display.bot_notes(self)

    def __len__(self) -> int:
        return self.wins + self.losses + self.unknown

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]

    def __iter__(self) -> Iterator[Row]:
        return self._rows()

    def __reduce__(self) -> tuple[Any, ...]:
        settings = Settings(version=self.settings.version)
        return Study, (self.trial, self.store.deals, dict(self.store.rows()), settings)

    def __repr__(self) -> str:
        return "\n".join([self.summary, *self._notes()])

    def _repr_html_(self) -> str:
        return display.html([self], self._notes())


def provenance(study: Study) -> dict[str, Any]:
    """Return what every export says of how it was made, so that it can be made again."""
    return {
        "game": study.rules.standard.name,
        "rules": study.rules.changes,
        "player": study.trial.name,
        "budget": study.trial.budget,
        "version": study.settings.version or version(),
        "remaining": study.deals_left,
    }


class _Draft:
    """A copy of a study, to which rows are being added."""

    def __init__(self, study: Study, n_jobs: int | None) -> None:
        self._trial = study.trial
        self._settings = study.settings._replace(n_jobs=n_jobs, bot_digest=None)
        digest = study.settings.bot_digest
        if digest and digest != identity(study.trial).digest:
            raise CourtyardError(
                f"The code or values of the bot {study.trial.name} have changed since the study "
                "was interrupted. Start a new study, so that two bots' results are not mixed."
            )
        self._store = Store(study.store.deals, study.store.rows())
        # It is made before any bot plays, as playing may fill a cache that two sides share.
        target = study.settings.checkpoint
        self._checkpoint = Checkpoint(target, study.trial) if target else None

    def job(self, files: contextlib.ExitStack) -> runner.Job:
        """Take what the checkpoint has, and return the work that is left."""
        if not self._checkpoint:
            return runner.Job(self._trial, self._store)
        files.callback(self._checkpoint.close)
        played_by = self._checkpoint.restore(self._store, self._settings.n_jobs)
        self._settings = self._settings._replace(version=played_by)
        return runner.Job(self._trial, self._store, self._checkpoint.save)

    def study(self, *, is_interrupted: bool = False) -> Study:
        digest = identity(self._trial).digest if is_interrupted else None
        settings = self._settings._replace(bot_digest=digest)
        return Study(self._trial, self._store.deals, self._store, settings)


def only(study: Study) -> Study:
    return study


def complete(
    studies: Sequence[Study],
    combine: Callable[..., Whole],
    n_jobs: int | None,
    progress: bool,
    *,
    warn: bool = True,
) -> Whole:
    """Play the deals that some studies lack, and `combine` the new studies that result."""
    global _interrupted
    if n_jobs is not None and not as_int(n_jobs):
        raise CourtyardError(
            f"n_jobs must be a number of workers, or -1 for every core, not {quoted(n_jobs)}."
        )
    n_jobs = as_int(n_jobs) or studies[0].settings.n_jobs
    drafts = [_Draft(study, n_jobs) for study in studies]
    try:
        with contextlib.ExitStack() as files:
            runner.run([draft.job(files) for draft in drafts], n_jobs, progress)
    except KeyboardInterrupt as interrupt:
        _interrupted = combine(*(draft.study(is_interrupted=True) for draft in drafts))
        interrupt.add_note(
            "cw.interrupted_study() has the deals that were finished, and its resume() plays the "
            "rest."
        )
        raise
    finished = [draft.study() for draft in drafts]
    for study in finished:
        if warn and (notes := display.fault_notes(study)):
            warnings.warn("\n".join(notes), stacklevel=3)
    return combine(*finished)


def interrupted_study() -> Any:
    """Return the study, comparison or tournament last interrupted, with the deals it finished."""
    if _interrupted is None:
        raise CourtyardError("No study has been interrupted.")
    return _interrupted
