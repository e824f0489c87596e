"""Processes that play deals. Each is watched, so that its death costs one deal and no more."""

import ctypes
import functools
import multiprocessing
import os
import pickle
import re
import signal
import sys
import threading
import time
import weakref
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from multiprocessing.shared_memory import SharedMemory
from typing import NamedTuple

import loky
import psutil

from ..errors import CourtyardError
from .pickling import CannotSend
from .trials import RowData, Trial

_IDLE_SECONDS = 300
_MOVES_KEPT = 2**16


class PackedTrial(NamedTuple):
    """A trial, ready to send."""

    job: str
    is_built_in: bool
    """Workers that run only this package's code are kept warm for later jobs. No others are."""
    name: str
    pickled: bytes


class Tracker(ctypes.Structure):
    """How far a worker has got, in memory that outlives it."""

    _fields_ = (
        ("place", ctypes.c_int),  # of the deal in its batch, from 1; 0 between batches
        ("move_count", ctypes.c_int),
        ("moves", ctypes.c_int * _MOVES_KEPT),
    )

    def add(self, code: int) -> None:
        if self.move_count < _MOVES_KEPT:
            self.moves[self.move_count] = code
        self.move_count += 1


class Death(NamedTuple):
    """What is known of the deal that a worker did not survive."""

    cause: str
    seconds: float
    codes: Sequence[int]


class _Worker:
    def __init__(self, packed: PackedTrial) -> None:
        # Dask's workers are daemons, which may start nothing lest it be orphaned. Ours never are.
        multiprocessing.current_process().daemon = False
        self.packed = packed
        self.busy = True
        self.used = False
        self.memory = SharedMemory(create=True, size=ctypes.sizeof(Tracker))
        weakref.finalize(self, self.memory.unlink)
        self.executor = loky.ProcessPoolExecutor(
            1, timeout=_IDLE_SECONDS, initializer=_start, initargs=(self.memory, sys.path)
        )

    def suits(self, packed: PackedTrial) -> bool:
        return self.packed.job == packed.job or (self.packed.is_built_in and packed.is_built_in)

    def play(self, deals: Sequence[int]) -> dict[int, RowData | Death]:
        start = time.perf_counter()
        try:
            data = self.executor.submit(_play, self.packed, deals).result()
        except BrokenExecutor as error:
            self.close()
            tracker = _tracker_in(self.memory, copy=True)
            if tracker.place:
                codes = tracker.moves[: tracker.move_count]
                death = Death(_cause(error), time.perf_counter() - start, codes)
                return {deals[tracker.place - 1]: death}
            if self.used:
                return {}  # it died while idle
            raise CourtyardError(f"A new worker {_cause(error)} before its first deal.") from error
        self.used = True
        return dict(zip(deals, data, strict=True))

    def close(self) -> None:
        with _lock:
            if self not in _workers:
                return
            _workers.remove(self)
        self.executor.shutdown(kill_workers=True)


def _tracker_in(memory: SharedMemory, *, copy: bool) -> Tracker:
    assert memory.buf
    return Tracker.from_buffer_copy(memory.buf) if copy else Tracker.from_buffer(memory.buf)


def _cause(error: BrokenExecutor) -> str:
    code = re.search(r"exit codes of the workers are \{(.+?)\}", str(error))
    return "ended its process" + (f" with {code[1]}" if code else "")


_workers: list[_Worker] = []
_ended_jobs: set[str] = set()
_lock = threading.Lock()


def play(packed: PackedTrial, deals: Sequence[int]) -> dict[int, RowData | Death]:
    """Play deals in a worker on this machine. Any that the answer lacks are still to be played."""
    with _lock:
        if packed.job in _ended_jobs:
            return {}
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


# The rest runs in the worker.

_memory: SharedMemory


def _start(memory: SharedMemory, path: list[str]) -> None:
    global _memory
    _memory, sys.path[:] = memory, path
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to act on
    threading.Thread(target=_end_with, args=(psutil.Process(os.getppid()),), daemon=True).start()


def _end_with(parent: psutil.Process) -> None:
    while parent.is_running() and os.getppid() == parent.pid:
        time.sleep(1)
    os._exit(1)


@functools.lru_cache(maxsize=1)
def _unpacked(packed: PackedTrial) -> Trial:
    try:
        trial: Trial = pickle.loads(packed.pickled)
    except Exception as error:
        raise CannotSend.because(packed.name, error) from error
    trial.prepare()
    return trial


def _play(packed: PackedTrial, deals: Sequence[int]) -> list[RowData]:
    trial, data = _unpacked(packed), []
    tracker = _tracker_in(_memory, copy=False)
    try:
        for place, deal in enumerate(deals, 1):
            tracker.place, tracker.move_count = place, 0
            data.append(trial.run(deal, tracker))
    finally:
        tracker.place = 0
    return data
