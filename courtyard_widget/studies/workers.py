"""Processes that play deals. Each is watched, so that its death costs one deal and no more."""

import contextlib
import ctypes
import multiprocessing
import os
import re
import sys
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from concurrent import futures
from multiprocessing.shared_memory import SharedMemory

import loky
import psutil

from ..errors import CourtyardError
from . import in_worker
from .job import Answer
from .pickling import PackedTrial
from .tracker import LOADING, Tracker
from .trials import Failure, too_slow

LOAD_SECONDS = 10.0
"""The least that a limited bot gets for the top level of its file, apart from its imports."""
_IMPORT_SECONDS = 120.0
_IDLE_SECONDS = 300
_LOOK_SECONDS = 0.05
_THREAD_COUNTS = "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"
_SAFE_PATH = "PYTHONSAFEPATH"


@contextlib.contextmanager
def _ignoring_this_folder() -> Iterator[None]:
    """Or a student's random.py would break the processes that look after shared memory and locks.

    Unlike a worker, those can be given no environment of their own.
    """
    before = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ[_SAFE_PATH]
        else:
            os.environ[_SAFE_PATH] = before


class _Worker:
    @_ignoring_this_folder()
    def __init__(self, packed: PackedTrial) -> None:
        # Dask's workers are daemons, which may start nothing lest it be orphaned. Ours never are.
        multiprocessing.current_process().daemon = False
        self.packed = packed
        self.busy = True
        self._has_played = False
        self._memory = SharedMemory(create=True, size=ctypes.sizeof(Tracker))
        weakref.finalize(self, self._memory.unlink)
        arguments = self._memory, sys.path, packed.is_limited, packed.is_quiet
        settings = {name: os.environ.get(name, "1") for name in _THREAD_COUNTS}
        settings["LOKY_MAX_MEMORY_LEAK_SIZE"] = "1e18"  # a bot's cache is no leak
        settings[_SAFE_PATH] = "1"  # it gets the caller's sys.path once it has started
        self._executor = loky.ProcessPoolExecutor(
            1,
            timeout=_IDLE_SECONDS,
            initializer=in_worker.start,
            initargs=arguments,
            env=settings,
        )

    def suits(self, packed: PackedTrial) -> bool:
        return self.packed.job == packed.job or (self.packed.is_built_in and packed.is_built_in)

    def play(self, deals: Sequence[int]) -> Answer:
        Tracker.inside(self._memory).place = 0
        start = time.monotonic()
        try:
            batch = self._executor.submit(in_worker.play, self.packed, deals)
            cause = ""
            while not cause and not futures.wait([batch], _LOOK_SECONDS).done:
                now, tracker = time.monotonic(), Tracker.inside(self._memory).copy()
                cause = self._broken_limit(tracker, now)
            if not cause:
                answer: Answer = batch.result()
                self._has_played = True
                return answer
        except futures.BrokenExecutor as error:
            tracker = Tracker.inside(self._memory).copy()
            code = re.search(r"exit codes of the workers are \{(.+?)\}", str(error))
            cause = "ended its process" + (f" with {code[1]}" if code else "")
        self.close()
        is_stuck_importing = tracker.is_excused and time.monotonic() - start > _IMPORT_SECONDS
        if tracker.place == LOADING or is_stuck_importing:
            return deals[0], Failure(f"could not be loaded: it {cause}")
        if tracker.place:
            failure = Failure(cause, time.monotonic() - start, tracker.codes)
            return deals[tracker.place - 1], failure
        if self._has_played:
            return None  # it died while idle
        raise CourtyardError(f"A new worker {cause} before its first deal.")

    def _broken_limit(self, tracker: Tracker, now: float) -> str:
        seconds, memory = self.packed.seconds_per_move, self.packed.memory
        if not tracker.place:
            return ""
        if seconds and tracker.started:
            spent = now - tracker.started
            if tracker.is_excused:
                seconds = max(seconds, _IMPORT_SECONDS)
            else:
                spent -= tracker.excused
                seconds = max(seconds, LOAD_SECONDS) if tracker.place == LOADING else seconds
            if spent > seconds:
                where = tracker.where.decode(errors="ignore")
                return too_slow(seconds) + (f", and was stopped at {where}" if where else "")
        with contextlib.suppress(psutil.Error):  # it has just died, as the executor will say
            if memory and psutil.Process(tracker.pid).memory_info().rss > memory:
                return f"used more than {memory / 2**20:,.0f} MB of memory"
        return ""

    def close(self) -> None:
        with _lock:
            if self not in _workers:
                return
            _workers.remove(self)
        self._executor.shutdown(kill_workers=True)


_workers: list[_Worker] = []
_ended_jobs: set[str] = set()
_lock = threading.Lock()


def play(packed: PackedTrial, deals: Sequence[int]) -> Answer:
    """Play a batch in a worker on this machine."""
    with _lock:
        if packed.job in _ended_jobs:
            return None
        worker = next((w for w in _workers if not w.busy and w.suits(packed)), None)
        if worker is None:
            _workers.append(worker := _Worker(packed))
        worker.packed, worker.busy = packed, True
    try:
        return worker.play(deals)
    finally:
        worker.busy = False


def end(job: str) -> None:
    """End a job's workers, even in the middle of a deal."""
    with _lock:
        _ended_jobs.add(job)
        own = [w for w in _workers if w.packed.job == job and (w.busy or not w.packed.is_built_in)]
    for worker in own:
        worker.close()


def _leave_to_parent() -> None:
    for worker in _workers:
        worker.busy = True


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_to_parent)
