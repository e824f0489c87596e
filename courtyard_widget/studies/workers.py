"""Processes that play deals. Each is watched, so that a crash or a hang costs one deal and no more.

A worker is a new Python, started in the same way on every system. It runs `in_worker.main`, and
talks over its standard input and output. Nothing is forked, and the user's script is not run again.
"""

import atexit
import contextlib
import ctypes
import mmap
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

from ..errors import CourtyardError
from .batch import Answer, Failure, Played
from .in_worker import READY
from .parcel import Parcel
from .referee import LOADING, Status, too_slow

_PROGRAM = """
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to act on
_, status_file, caller_pid, *sys.path[:] = sys.argv
from courtyard_widget.studies.in_worker import main
main(status_file, caller_pid)
"""
_DEFAULT_ENVIRONMENT = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"
)
_LOOK_SECONDS = 0.05
_MOST_WORKERS_KEPT = 32
"""Beyond this, idle ones make way. Each takes three file descriptors, and macOS allows 256."""


class _Loss(NamedTuple):
    """The end of a worker: what its bot was doing, and why it ended."""

    status: Status
    cause: str


class Worker:
    """One process. Only `stop` may be called while another thread is in `play`."""

    def __init__(self, parcel: Parcel) -> None:
        self.parcel = parcel
        self.is_busy = True
        self._loaded_job = ""
        self._answers: queue.SimpleQueue[Answer | BaseException | None] = queue.SimpleQueue()
        status_file = tempfile.NamedTemporaryFile()  # noqa: SIM115  The reading thread closes it.
        status_file.truncate(ctypes.sizeof(Status))
        self._status = Status.from_buffer(mmap.mmap(status_file.fileno(), 0))
        # With -P, a student's random.py in this folder cannot break Python's start.
        command = [sys.executable, "-P", "-X", f"utf8={sys.flags.utf8_mode}", "-c", _PROGRAM]
        folders = [Path(entry).absolute() if Path(entry).exists() else entry for entry in sys.path]
        self._process = subprocess.Popen(
            [*command, status_file.name, str(os.getpid()), *folders],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=parcel.folder,
            env=_DEFAULT_ENVIRONMENT | os.environ | {"MPLBACKEND": "agg"},  # to open no window
        )
        threading.Thread(target=self._read_answers, args=[status_file], daemon=True).start()

    def _read_answers(self, status_file: contextlib.AbstractContextManager[object]) -> None:
        """Queue the answers, and then `None`. It takes a thread, as Windows can't poll a pipe."""
        assert self._process.stdout
        with contextlib.suppress(Exception), self._process.stdout as pipe:
            with status_file:
                any(line.endswith(READY) for line in pipe)
            while True:
                self._answers.put(pickle.load(pipe))
        self._answers.put(None)

    def suits(self, parcel: Parcel) -> bool:
        """Workers that have run only this package's code are kept warm for later jobs."""
        return self.parcel.job == parcel.job or (self.parcel.is_built_in and parcel.is_built_in)

    def play(self, deals: Sequence[int]) -> Answer:
        """Have the process play some deals, and wait for its answer or its end."""
        is_new = not self._loaded_job
        new_parcel = None if self._loaded_job == self.parcel.job else self.parcel
        self._loaded_job = self.parcel.job
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):  # it has ended, as will be seen below
            self._process.stdin.write(pickle.dumps((new_parcel, deals)))
            self._process.stdin.flush()
        answer = self._wait()
        if isinstance(answer, BaseException):
            raise answer
        if not isinstance(answer, _Loss):
            return answer
        self.stop()
        status, cause = answer
        if status.turn == LOADING or (status.is_excused and status.is_late()):
            return Failure(deals[0], f"could not be loaded: it {cause}")
        if status.turn:
            return Failure(deals[status.turn - 1], cause, status.moves())
        if is_new:
            raise CourtyardError(f"A new worker {cause}, before its first deal.")
        return Played({}, set())  # it ended while it was idle

    def _wait(self) -> Answer | BaseException | _Loss:
        # The process is checked as well as its pipe, which a child of the bot may be holding open.
        while self.is_running or not self._status.turn:
            try:
                answer = self._answers.get(timeout=_LOOK_SECONDS)
            except queue.Empty:
                status = Status.from_buffer_copy(self._status)
                if cause := self._broken_limit(status):
                    return _Loss(status, cause)
            else:
                if answer is None:
                    break
                return answer
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        return _Loss(self._status, f"ended its process, with code {self._process.returncode}")

    def _broken_limit(self, status: Status) -> str:
        """Return the limit that the bot has gone over, in words, or else an empty string."""
        if status.is_late() and status.deadline == self._status.deadline:
            return too_slow(status.allowed)
        memory = self.parcel.memory
        with contextlib.suppress(psutil.Error):  # it has just ended
            # On Windows, the process that we started may be only a launcher of the real one.
            if memory and status.turn and psutil.Process(status.pid).memory_info().rss > memory:
                return f"used more than {memory / 2**20:,.0f} MB of memory"
        return ""

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        """End the process, and any that it has started."""
        if self.is_running:
            with contextlib.suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    with contextlib.suppress(psutil.Error):  # it has just ended by itself
                        child.kill()
            self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()


# The pool. Several threads may call `play` at once, here or in a Dask worker.
_workers: list[Worker] = []
_ended_jobs: set[str] = set()
_lock = threading.Lock()


def play(parcel: Parcel, deals: Sequence[int]) -> Answer:
    """Play a batch in a worker on this machine."""
    with _lock:
        if parcel.job in _ended_jobs:
            return Played({}, set())
        worker = _free_worker(parcel)
        worker.parcel, worker.is_busy = parcel, True
    answer = None
    try:
        answer = worker.play(deals)
        return answer
    finally:
        if not isinstance(answer, Played):
            worker.stop()
        worker.is_busy = False


def _free_worker(parcel: Parcel) -> Worker:
    _drop(worker for worker in _workers if not (worker.is_busy or worker.is_running))
    idle = [worker for worker in _workers if not worker.is_busy]
    for worker in idle:
        if worker.suits(parcel):
            return worker
    if len(_workers) >= _MOST_WORKERS_KEPT:
        _drop(idle[:1])
    _workers.append(Worker(parcel))
    return _workers[-1]


def end_job(job: str) -> None:
    """Stop a job's workers, even in the middle of a deal. Idle built-in players stay warm."""
    with _lock:
        _ended_jobs.add(job)
        own = [worker for worker in _workers if worker.parcel.job == job]
        _drop(worker for worker in own if worker.is_busy or not worker.parcel.is_built_in)


def _drop(workers: Iterable[Worker]) -> None:
    for worker in list(workers):
        _workers.remove(worker)
        worker.stop()


atexit.register(_drop, _workers)
if hasattr(os, "register_at_fork"):  # a forked child must leave its parent's workers alone
    os.register_at_fork(after_in_child=_workers.clear)
