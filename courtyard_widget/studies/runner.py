"""Handing out deals in batches: to this process, to workers, or to a Dask cluster."""

import itertools
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent import futures
from typing import Any

from .._support import scheduler
from .._support.progress import progress_bar
from ..errors import CourtyardError
from . import batch
from .batch import Answer, Failure, ModuleWanted, Played
from .bot_files import IS_LOADING_NOTEBOOK
from .parcel import CannotSend, Parcel, pack
from .referee import Status, safe_printing
from .store import Store
from .trials import BotTrial, Trial

BATCH_SECONDS = 0.1
"""Long enough to hide the cost of sending a batch, and short enough to lose little to Ctrl-C."""
WORKER_START_SECONDS = 2.0
"""Roughly what new workers need to load the compiled code. Less work than this stays here."""

Count = Callable[[int], object]
"""Tells the progress bar of some more finished deals."""


class Job:
    """The deals that one player has still to play. `save` is given each batch's rows as well."""

    def __init__(
        self, trial: Trial, store: Store, save: Callable[[Played], None] | None = None
    ) -> None:
        self.trial = trial
        self.store = store
        self.name = secrets.token_hex(8)
        self.notes_files = save is not None and not trial.is_built_in
        self.waiting = len(store.deals) - store.count()
        """How many deals are neither played nor handed out."""
        self._save = save
        self._deals = store.missing()
        self._put_back: list[int] = []
        self._deals_played = 0
        self._seconds_played = 1e-9
        self._wanted_modules: list[str] = []
        self._parcel: Parcel | None = None

    def parcel(self) -> Parcel:
        if self._parcel is None:
            self._parcel = pack(self.trial, self.name, self._wanted_modules, self.notes_files)
        return self._parcel

    @property
    def seconds_left(self) -> float:
        return self.waiting * self._seconds_played / max(self._deals_played, 1)

    def next_batch(self, worker_count: int) -> list[int]:
        """Hand out some deals. Batches start small, and then follow the pace so far."""
        by_pace = int(BATCH_SECONDS * self._deals_played / self._seconds_played)
        fair_share = self.waiting // (2 * worker_count)
        return self._take(max(1, min(by_pace, fair_share, self._deals_played)))

    def keep(self, deals: list[int], answer: Answer) -> int:
        """Store a batch's answer and put back its other deals. Return how many were finished."""
        if isinstance(answer, ModuleWanted):
            self._wanted_modules.append(answer.name)
            self._parcel = None
            answer = Played({}, set())
        elif isinstance(answer, Failure):
            row = self.trial.failed(answer.cause, answer.moves)
            lost = deals + self._take(self.waiting) if answer.moves is None else [answer.deal]
            answer = Played(dict.fromkeys(lost, row), set())
        rows = answer.rows
        unfinished = [deal for deal in deals if deal not in rows]
        self._put_back += unfinished
        self.waiting += len(unfinished)
        self._deals_played += len(rows)
        self._seconds_played += sum(row.seconds for row in rows.values())
        self.store.add(rows.items())
        if self._save:
            self._save(answer)
        return len(rows)

    def _take(self, count: int) -> list[int]:
        deals = self._put_back[:count]
        del self._put_back[:count]
        deals += itertools.islice(self._deals, count - len(deals))
        self.waiting -= count
        return deals


def run(jobs: Sequence[Job], n_jobs: int | None, progress: bool) -> None:
    """Finish the jobs. If this is interrupted, their stores keep what was found."""
    if IS_LOADING_NOTEBOOK.get():
        raise CourtyardError("A notebook's own studies are left out when its bot is loaded.")
    for job in jobs:
        if job.waiting and job.trial.is_built_in:
            job.trial.prepare()  # compiles once, and not in every worker
    total = sum(len(job.store.deals) for job in jobs)
    done = total - sum(job.waiting for job in jobs)
    with progress_bar(total, "deals", done=done, is_wanted=progress) as count:
        if scheduler.HAS_THREADS:  # a browser has neither threads nor processes
            _use_workers(jobs, n_jobs, count)
        while _play_here(jobs, count):
            pass


def _use_workers(jobs: Sequence[Job], n_jobs: int | None, count: Count) -> None:
    """Have workers finish whichever jobs must or should be theirs."""
    import joblib  # late, as a browser lacks it and a worker does not need it

    backend, configured = joblib.parallel.get_active_backend()  # see joblib.parallel_config
    cluster = getattr(backend, "client", None)
    n_jobs = n_jobs or configured or (-1 if cluster else None)
    worker_count = joblib.effective_n_jobs(n_jobs or -1)
    _share_out([job for job in jobs if job.trial.needs_worker], count, worker_count, cluster)
    if n_jobs == 1 or (worker_count == 1 and not cluster):
        return
    if n_jobs is None:
        judge_at = time.monotonic() + 2 * BATCH_SECONDS
        while _play_here(jobs, count):
            is_long = sum(job.seconds_left for job in jobs) > WORKER_START_SECONDS
            if is_long and time.monotonic() > judge_at:
                break
    try:
        _share_out(jobs, count, worker_count, cluster)
    except CannotSend:
        if n_jobs is not None:
            raise  # otherwise nobody asked for workers, and the rest is played here


def _play_here(jobs: Sequence[Job], count: Count) -> bool:
    """Play one batch in this process. Return whether there was one."""
    unfinished = [job for job in jobs if job.waiting]
    if not unfinished:
        return False
    trial = unfinished[0].trial
    in_tournament = isinstance(trial, BotTrial) and bool(trial.entrant)
    # A comparison's two sides keep in step, so that stopping it leaves pairs of rows.
    job = unfinished[0] if in_tournament else max(unfinished, key=lambda job: job.waiting)
    deals = job.next_batch(1)
    played, failure = Played({}, set()), None
    status = Status() if job.trial.needs_worker else None
    try:
        with safe_printing(is_dropped=in_tournament):
            failure = batch.load(job.trial, deals[0])
            if not failure:
                batch.play(job.trial, deals, played, status, job.notes_files)
    finally:
        finished = job.keep(deals, failure or played)
    count(finished)
    return True


def _share_out(jobs: Sequence[Job], count: Count, worker_count: int, cluster: Any) -> None:
    """Keep `worker_count` batches going until the jobs are finished.

    Each batch is given to a thread, here or on the cluster, which waits for a worker to play it.
    """
    jobs = [job for job in jobs if job.waiting]
    if not jobs:
        return
    from . import workers  # late, as a browser lacks psutil

    for job in jobs:
        job.parcel()  # refuses a bot that can't be sent, before any work
    threads = (
        cluster.get_executor(pure=False) if cluster else futures.ThreadPoolExecutor(worker_count)
    )
    going: dict[futures.Future[Answer], tuple[Job, list[int]]] = {}

    def batches_out(job: Job) -> int:
        return sum(owner is job for owner, _ in going.values())

    def hand_out(job: Job) -> None:
        parcel, deals = job.parcel(), job.next_batch(worker_count)
        going[threads.submit(workers.play, parcel, deals)] = job, deals

    def end(job: Job) -> None:
        if cluster:
            cluster.run(workers.end_job, job.name)
        else:
            workers.end_job(job.name)

    try:
        while jobs:
            while len(going) < worker_count and (waiting := [j for j in jobs if j.waiting]):
                hand_out(min(waiting, key=batches_out))
            # On Windows, Ctrl-C cannot break a wait that has no timeout.
            for future in futures.wait(going, BATCH_SECONDS, futures.FIRST_COMPLETED).done:
                answer = future.result()
                job, deals = going.pop(future)
                count(job.keep(deals, answer))
                if job.waiting:
                    hand_out(job)  # to the worker that has its bot loaded
                elif not batches_out(job):
                    end(job)
                    jobs.remove(job)
    finally:
        threads.shutdown(wait=False)
        for job in jobs:
            end(job)
        for job, deals in going.values():
            job.keep(deals, Played({}, set()))
