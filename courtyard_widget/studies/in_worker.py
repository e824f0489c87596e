"""What runs inside a worker. It reads pickled requests, and writes a pickled answer to each."""

import builtins
import contextlib
import functools
import importlib
import mmap
import os
import pickle
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

import psutil

from . import batch
from .batch import Answer, Failure, ModuleWanted, Played
from .parcel import CannotSend, Parcel, unpack
from .referee import LOADING, Status
from .trials import Trial

READY = b"The worker is ready.\n"
# An import may be of a student's endless loop. A compilation always ends, but may be very slow.
_IMPORT_SECONDS, _COMPILE_SECONDS = 120, 1200
_IDLE_SECONDS = 300


def main(status_file: str, caller_pid: str) -> None:
    """Serve the caller until it closes the pipe or ends."""
    # On Windows, a temporary file can be opened again only with the same flag.
    descriptor = os.open(status_file, os.O_RDWR | getattr(os, "O_TEMPORARY", 0))
    status = Status.from_buffer(mmap.mmap(descriptor, 0))
    status.pid = os.getpid()
    requests, answers = _take_over_streams()
    worker = _Worker(status, answers)
    caller = psutil.Process(int(caller_pid))
    threading.Thread(target=worker.end_when_not_needed, args=[caller], daemon=True).start()
    answers.write(READY)
    answers.flush()
    with contextlib.suppress(EOFError):
        while True:
            worker.serve(*pickle.load(requests))
    os._exit(0)  # without waiting for any threads that a bot has started


def _take_over_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes to the caller. A bot then reads nothing, and what it prints is dropped."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    # The old streams may lack some characters, or may expect to write to a Windows console.
    dropped = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    sys.stdout = sys.stderr = sys.__stdout__ = sys.__stderr__ = dropped  # type: ignore[misc]
    return pipes


class _Worker:
    def __init__(self, status: Status, answers: BinaryIO) -> None:
        self._status = status
        self._answers = answers
        self._parcel: Parcel
        self._trial: Trial
        self._last_used = time.monotonic()

    def serve(self, parcel: Parcel | None, deals: Sequence[int]) -> None:
        """Play some deals, and send the answer. A job's first request brings its parcel."""
        try:
            failure = self._load(parcel, deals[0]) if parcel else None
            self._send(failure or self._play(deals))
        except BaseException as error:
            self._send(error)

    def _load(self, parcel: Parcel, deal: int) -> Failure | None:
        self._parcel = parcel
        self._status.turn = LOADING
        if parcel.users_modules:
            sys.meta_path.insert(0, self)
        if parcel.load_seconds:
            _excuse_imports(self._status)
        self._status.start_clock(parcel.load_seconds)
        try:
            self._trial = unpack(parcel)
            return batch.load(self._trial, deal)
        finally:
            self._status.stop_clock()

    def _play(self, deals: Sequence[int]) -> Answer:
        played = Played({}, set())
        try:
            batch.play(self._trial, deals, played, self._status, self._parcel.notes_files)
        except BaseException as error:
            if not self._trial.needs_worker:
                raise  # to the caller, as if it had played the deal itself
            deal = deals[self._status.turn - 1]
            return Failure(deal, f"raised {type(error).__name__}", self._status.moves())
        return played

    def _send(self, answer: Answer | BaseException) -> None:
        self._last_used = time.monotonic()
        self._answers.write(pickle.dumps(answer))
        self._status.turn = 0
        self._answers.flush()

    def find_spec(self, name: str, *_: object) -> None:
        """Python calls this before each import. The user's modules must come from the caller."""
        if name in self._parcel.users_modules:
            if name in self._parcel.sent_modules:
                self._send(CannotSend.because(self._parcel.name, f"{name} can't be pickled"))
            else:
                self._send(ModuleWanted(name))
            os._exit(0)  # the bot might catch an error, and play on without the module

    def end_when_not_needed(self, caller: psutil.Process) -> None:
        """End this process once the caller has died, or has had no work for it for a long time."""
        with contextlib.suppress(psutil.NoSuchProcess):
            while caller.is_running() and caller.status() != psutil.STATUS_ZOMBIE:
                if not self._status.turn and time.monotonic() > self._last_used + _IDLE_SECONDS:
                    break
                time.sleep(1)
        os._exit(1)


def _excuse_imports(status: Status) -> None:
    """Stop a bot's clock while it imports a module, or while numba compiles for it.

    Otherwise a bot that asks the expert would be stopped at its first move in every new worker.
    """

    @contextlib.contextmanager
    def excused(seconds: float) -> Iterator[None]:
        is_the_bot = threading.current_thread() is threading.main_thread()
        if status.is_excused or not (status.deadline and is_the_bot):
            yield
            return
        allowed, left = status.allowed, status.deadline - time.perf_counter()
        status.is_excused = True
        status.start_clock(max(left, seconds))
        try:
            yield
        finally:
            if numba := sys.modules.get("numba.core.dispatcher"):  # it may have just been imported
                excuse_compiling(numba.Dispatcher)
            status.is_excused = False
            status.allowed, status.deadline = allowed, time.perf_counter() + left

    @functools.cache
    def excuse_compiling(dispatcher: Any) -> None:
        dispatcher.compile = excused(_COMPILE_SECONDS)(dispatcher.compile)

    builtins.__import__ = excused(_IMPORT_SECONDS)(builtins.__import__)
    importlib.import_module = excused(_IMPORT_SECONDS)(importlib.import_module)
