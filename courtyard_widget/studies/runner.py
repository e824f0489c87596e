"""The one runner of studies: it hands out deals in batches, here, to workers or to a cluster."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent import futures
from typing import Any

from .._support.checks import as_int
from .._support.scheduler import HAS_THREADS
from ..errors import CourtyardError, quoted
from .job import BATCH_SECONDS, Batch, Job
from .pickling import CannotSend
from .store import Block

WORKER_START_SECONDS = 2.0
"""Roughly what new workers need to load the compiled code. Less work than this stays here."""

Count = Callable[[int], object]


def check_n_jobs(n_jobs: object) -> int | None:
    if n_jobs is not None and not as_int(n_jobs):
        raise CourtyardError(
            f"n_jobs must be a number of workers, or -1 for every core, not {quoted(n_jobs)}."
        )
    return as_int(n_jobs)


def run(jobs: Sequence[Job], n_jobs: int | None, progress: bool) -> None:
    """Finish the jobs. If this is interrupted, their stores keep what was found."""
    for job in jobs:
        if job.waiting and job.trial.is_built_in:
            job.trial.prepare()  # compiles once, and not in every worker
    total, left = sum(len(job.store.deals) for job in jobs), sum(job.waiting for job in jobs)
    with _progress_bar(total - left, total, progress) as bar:
        if HAS_THREADS:  # a browser has neither those nor processes
            _use_workers(jobs, n_jobs, bar.update)
        _work_here(jobs, bar.update, until_worth_sharing=False)


def _progress_bar(done: int, total: int, is_wanted: bool) -> Any:
    from tqdm.auto import tqdm  # late, like joblib, as every worker imports this module

    class Bar(tqdm):  # type: ignore[misc]
        monitor_interval = 0  # or it would start a thread

    Bar.set_lock(threading.RLock())  # in place of a semaphore, which a killed process would leak
    hidden = None if is_wanted else True  # with None, tqdm draws nothing into a pipe or a log
    return Bar(total=total, initial=done, unit=" deals", delay=0.5, leave=False, disable=hidden)


def _use_workers(jobs: Sequence[Job], n_jobs: int | None, count: Count) -> None:
    import joblib

    backend, configured = joblib.parallel.get_active_backend()  # see joblib.parallel_config
    cluster = getattr(backend, "client", None)
    n_jobs = n_jobs or configured or (-1 if cluster else None)
    worker_count = joblib.effective_n_jobs(n_jobs or -1)
    if limited := [job for job in jobs if job.trial.is_limited]:
        for job in limited:
            _ = job.packed  # refuses a bot that can't be sent, before any work
        _share_out(limited, count, worker_count, cluster)
    if worker_count > 1:
        if n_jobs is None:
            _work_here(jobs, count, until_worth_sharing=True)
        try:
            _share_out(jobs, count, worker_count, cluster)
        except CannotSend:
            if n_jobs is not None:
                raise


def _next_job(jobs: Sequence[Job], worker_count: int) -> Job | None:
    """A few jobs go on at once, so that each keeps its workers; and two keep roughly in step."""
    current = [job for job in jobs if job.waiting][: max(2, worker_count)]
    return min(current, key=lambda job: (job.batches_out, -job.waiting), default=None)


def _work_here(jobs: Sequence[Job], count: Count, *, until_worth_sharing: bool) -> None:
    judge_at = time.monotonic() + 2 * BATCH_SECONDS
    while job := _next_job(jobs, 1):
        batch, rows, end = job.take(1), {}, time.monotonic() + 2 * BATCH_SECONDS
        try:
            for deal in batch:
                rows[deal] = job.trial.run(deal)
                if time.monotonic() > end:
                    break
        finally:
            count(job.keep(batch, Block.of(rows)))
        judging = until_worth_sharing and time.monotonic() > judge_at
        if judging and sum(job.seconds_left for job in jobs) > WORKER_START_SECONDS:
            return


def _share_out(jobs: Sequence[Job], count: Count, worker_count: int, cluster: Any) -> None:
    if not (going := [job for job in jobs if job.waiting]):
        return
    from . import workers

    def end(job: Job) -> None:
        cluster.run(workers.end, job.token) if cluster else workers.end(job.token)
        going.remove(job)

    # Whether these threads are here or on a cluster, each has a worker of its own do the playing.
    threads = (
        cluster.get_executor(pure=False) if cluster else futures.ThreadPoolExecutor(worker_count)
    )
    out: dict[futures.Future[Any], tuple[Job, Batch]] = {}
    try:
        while going:
            while len(out) < worker_count and (job := _next_job(going, worker_count)):
                packed, batch = job.packed, job.take(worker_count)
                out[threads.submit(workers.play, packed, list(batch))] = job, batch
                job.batches_out += 1
            for done in futures.wait(out, BATCH_SECONDS, futures.FIRST_COMPLETED).done:
                answer = done.result()
                job, batch = out.pop(done)
                job.batches_out -= 1
                count(job.keep(batch, answer))
                if not (job.waiting or job.batches_out):
                    end(job)
    finally:
        threads.shutdown(wait=False)
        for job, batch in out.values():
            job.keep(batch, None)
        for job in going.copy():
            end(job)
