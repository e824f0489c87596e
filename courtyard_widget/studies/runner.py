"""The one runner of studies: it hands out deals in batches, here, to workers or to a cluster."""

import concurrent.futures as futures
import functools
import secrets
import time
from collections.abc import Callable, Sequence
from typing import Any

import joblib
from tqdm.auto import tqdm

from .._support.checks import as_int
from ..errors import CourtyardError, quoted
from . import pickling, workers
from .trials import RowData, Trial

BATCH_SECONDS = 0.1
"""Long enough to hide the cost of sending a batch, and short enough to lose little to Ctrl-C."""
WORKER_START_SECONDS = 2.0
"""Roughly what new workers need to load the compiled code. Less work than this stays here."""


class Job:
    """A trial's deals, and what has been found of them."""

    def __init__(self, trial: Trial, deals: Sequence[int], data: dict[int, RowData]) -> None:
        self.trial = trial
        self.data = data
        self.waiting = [deal for deal in reversed(deals) if deal not in data]
        self.batches_out = 0
        self._played = 0
        self._seconds = 1e-9
        self.token = secrets.token_hex(8)

    @functools.cached_property
    def packed(self) -> workers.PackedTrial:
        trial = self.trial
        pickled = pickling.pack(trial, trial.name)
        return workers.PackedTrial(self.token, trial.is_built_in, trial.name, pickled)

    @property
    def seconds_left(self) -> float:
        return len(self.waiting) * self._seconds / max(self._played, 1)

    def take(self, worker_count: int) -> list[int]:
        """The next batch, whose size follows the pace so far."""
        by_pace = int(BATCH_SECONDS * self._played / self._seconds)
        fair_share = len(self.waiting) // (2 * worker_count)
        size = max(1, min(by_pace, fair_share, self._played))
        return [self.waiting.pop() for _ in range(size)]

    def keep(self, deals: Sequence[int], answers: dict[int, Any]) -> None:
        """Note a batch's answers, and put back the deals that have none."""
        for deal, answer in answers.items():
            row = self.trial.died(*answer) if isinstance(answer, workers.Death) else answer
            self.data[deal] = row
            self._seconds += row.seconds
        self._played += len(answers)
        self.waiting += [deal for deal in reversed(deals) if deal not in answers]


def run(jobs: Sequence[Job], n_jobs: int | None, progress: bool) -> None:
    """Finish the jobs. If this is interrupted, they keep what was found."""
    if n_jobs is not None and not as_int(n_jobs):
        raise CourtyardError(
            f"n_jobs must be a number of workers, or -1 for every core, not {quoted(n_jobs)}."
        )
    n_jobs = as_int(n_jobs)
    if n_jobs is None and joblib.effective_n_jobs(None) > 1:  # inside joblib.parallel_config
        n_jobs = joblib.effective_n_jobs(None)
    worker_count = joblib.effective_n_jobs(n_jobs or -1)
    for job in jobs:
        job.trial.prepare()  # compiles once, and not in every worker
    total = sum(len(job.waiting) for job in jobs)
    # With disable=None, tqdm draws nothing into a pipe or a log.
    hidden = None if progress else True
    with tqdm(total=total, unit=" deals", delay=0.5, leave=False, disable=hidden) as bar:
        if worker_count > 1:
            if n_jobs is None:
                _work_here(jobs, bar.update, until_worth_sharing=True)
            try:
                _share_out(jobs, bar.update, worker_count)
            except pickling.CannotSend:
                if n_jobs is not None:
                    raise
        _work_here(jobs, bar.update, until_worth_sharing=False)


def _next_job(jobs: Sequence[Job], worker_count: int) -> Job | None:
    """A few jobs go on at once, so that each keeps its workers; and two keep roughly in step."""
    current = [job for job in jobs if job.waiting][: max(2, worker_count)]
    return min(current, key=lambda job: (job.batches_out, -len(job.waiting)), default=None)


def _work_here(
    jobs: Sequence[Job], count: Callable[[int], object], *, until_worth_sharing: bool
) -> None:
    judge_at = time.monotonic() + 2 * BATCH_SECONDS
    while job := _next_job(jobs, 1):
        deals, data = job.take(1), {}
        try:
            for deal in deals:
                data[deal] = job.trial.run(deal)
        finally:
            job.keep(deals, data)
        count(len(deals))
        judging = until_worth_sharing and time.monotonic() > judge_at
        if judging and sum(job.seconds_left for job in jobs) > WORKER_START_SECONDS:
            return


def _share_out(jobs: Sequence[Job], count: Callable[[int], object], worker_count: int) -> None:
    # Whether its threads are here or on a cluster, each has a worker of its own do the playing.
    cluster = getattr(joblib.parallel.get_active_backend()[0], "client", None)
    threads = (
        cluster.get_executor(pure=False) if cluster else futures.ThreadPoolExecutor(worker_count)
    )
    out: dict[futures.Future[Any], tuple[Job, list[int]]] = {}
    try:
        while True:
            while len(out) < worker_count and (job := _next_job(jobs, worker_count)):
                packed, deals = job.packed, job.take(worker_count)
                out[threads.submit(workers.play, packed, deals)] = job, deals
                job.batches_out += 1
            if not out:
                return
            for batch in futures.wait(out, BATCH_SECONDS, futures.FIRST_COMPLETED).done:
                answers = batch.result()
                job, deals = out.pop(batch)
                job.batches_out -= 1
                job.keep(deals, answers)
                count(len(answers))
    finally:
        threads.shutdown(wait=False)
        for job, deals in out.values():
            job.keep(deals, {})
        for job in jobs:
            if cluster:
                cluster.run(workers.end, job.token)
            else:
                workers.end(job.token)
