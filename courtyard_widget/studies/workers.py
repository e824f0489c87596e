"""Sharing deals out among cores or a cluster, and keeping whatever gets finished."""

import pickle
import time
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from typing import Any

import joblib
from tqdm.auto import tqdm

from ..errors import CourtyardError, quoted
from .trials import Finding, Trial

BATCH_SECONDS = 0.1
"""Long enough to hide the cost of sending a batch, and short enough to lose little to Ctrl-C."""
WORKER_START_SECONDS = 2.0
"""Roughly what new workers need to load the compiled code. Less work than this stays here."""

Findings = dict[int, tuple[Finding, ...]]
"""For each finished deal, what each trial found."""


def run(trials: Sequence[Trial], deals: Sequence[int], n_jobs: int | None, bar: bool) -> Findings:
    """Put each deal to every trial, until all are done or the run is stopped."""
    if n_jobs is not None and (not isinstance(n_jobs, int) or n_jobs == 0):
        raise CourtyardError(
            f"n_jobs must be a number of workers, or -1 for every core, not {quoted(n_jobs)}."
        )
    if n_jobs is None and joblib.effective_n_jobs(None) > 1:  # inside joblib.parallel_config
        n_jobs = joblib.effective_n_jobs(None)
    job = _Job(trials, deals)
    try:
        for trial in trials:
            trial.prepare()
        # With disable=None, tqdm draws nothing into a pipe or a log.
        with tqdm(
            total=len(deals), unit=" deals", delay=0.5, leave=False, disable=None if bar else True
        ) as progress:
            job.finish(n_jobs, progress)
    except KeyboardInterrupt:
        job.warn_stopped("Interrupted")
    except BrokenExecutor as error:
        job.warn_stopped(f"A worker died ({str(error).splitlines()[0]})")
    return job.findings


def _try_batch(trials: Sequence[Trial], deals: Sequence[int]) -> Findings:
    return {deal: tuple([trial.run(deal) for trial in trials]) for deal in deals}


class _Job:
    def __init__(self, trials: Sequence[Trial], deals: Sequence[int]) -> None:
        self.trials = trials
        self.deals = deals
        self.findings: Findings = {}
        self.seconds = 1e-9

    def finish(self, n_jobs: int | None, progress: Any) -> None:
        workers = joblib.effective_n_jobs(n_jobs or -1)
        if workers > 1:
            if n_jobs is None:
                self._work_here(progress, until_worth_sharing=True)
            try:
                self._share_out(workers, progress)
            except pickle.PicklingError as error:
                if n_jobs is not None:
                    raise CourtyardError(
                        "The bot can't be sent to other processes, because it uses something "
                        "that can't be pickled. Study it with n_jobs=1."
                    ) from error
        self._work_here(progress, until_worth_sharing=False)

    def warn_stopped(self, cause: str) -> None:
        warnings.warn(
            f"{cause}: {len(self.findings):,} of {len(self.deals):,} deals were finished and kept.",
            stacklevel=5,
        )

    def _waiting(self) -> list[int]:
        return [deal for deal in self.deals if deal not in self.findings]

    def _keep(self, findings: Findings, progress: Any) -> None:
        self.findings |= findings
        self.seconds += sum(finding.seconds for found in findings.values() for finding in found)
        progress.update(len(findings))

    def _deals_a_second(self) -> float:
        return len(self.findings) / self.seconds

    def _work_here(self, progress: Any, *, until_worth_sharing: bool) -> None:
        judge_at = time.monotonic() + 2 * BATCH_SECONDS
        for deal in self._waiting():
            self._keep(_try_batch(self.trials, (deal,)), progress)
            if until_worth_sharing and time.monotonic() > judge_at:
                deals_left = len(self.deals) - len(self.findings)
                if deals_left / self._deals_a_second() > WORKER_START_SECONDS:
                    return

    def _batches(self, deals: Sequence[int], workers: int) -> Iterator[Sequence[int]]:
        """Read lazily by joblib, so that each size follows the pace seen so far."""
        start = 0
        while start < len(deals):
            by_pace = int(BATCH_SECONDS * self._deals_a_second())
            fair_share = (len(deals) - start) // (2 * workers)
            size = max(1, min(by_pace, fair_share, len(self.findings)))
            yield deals[start : start + size]
            start += size

    def _share_out(self, workers: int, progress: Any) -> None:
        if not (deals := self._waiting()):
            return
        parallel = joblib.Parallel(workers, batch_size=1, return_as="generator_unordered")
        task = joblib.delayed(_try_batch)
        results = parallel(task(self.trials, batch) for batch in self._batches(deals, workers))
        try:
            for findings in results:
                self._keep(findings, progress)
        except KeyboardInterrupt as interrupt:
            results.throw(interrupt)  # so that joblib stops its workers, wherever Ctrl-C landed
