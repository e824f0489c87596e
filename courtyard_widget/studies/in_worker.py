"""What runs inside a worker. It reads pickled requests, and writes a pickled answer to each."""

import builtins
import contextlib
import importlib
import mmap
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import psutil

from . import batch
from .batch import Answer, Failure, ModuleWanted, Played
from .identity import origin
from .parcel import CannotSend, Parcel, unpack
from .referee import LOADING, WHERE_BYTES, Status
from .trials import Trial

READY = b"The worker is ready.\n"
# An import may be of a student's endless loop. A compilation always ends, but may be very slow.
_IMPORT_SECONDS, _COMPILE_SECONDS = 120, 1200
_IDLE_SECONDS = 300
_LOOK_SECONDS = 0.05


def main(status_file: str, caller_pid: str) -> None:
    """Serve the caller until it closes the pipe or ends."""
    # On Windows, a temporary file can be opened again only with the same flag.
    descriptor = os.open(status_file, os.O_RDWR | getattr(os, "O_TEMPORARY", 0))
    status = Status.from_buffer(mmap.mmap(descriptor, 0))
    status.pid = os.getpid()
    requests, answers = _take_over_streams()
    worker = _Worker(status, answers)
    _in_background(worker.end_when_not_needed, psutil.Process(int(caller_pid)))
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


def _in_background(function: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=function, args=arguments, daemon=True).start()


class _Worker:
    def __init__(self, status: Status, answers: BinaryIO) -> None:
        self._status = status
        self._answers = answers
        self._parcel: Parcel
        self._trial: Trial
        self._last_used = time.monotonic()
        sys.meta_path.insert(0, self)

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
        if parcel.load_seconds:
            _Excuse(self._status).install()
            _in_background(_note_slow_lines, self._status)
        self._status.start_clock(parcel.load_seconds)
        try:
            self._trial = unpack(parcel)
            return batch.load(self._trial, deal)
        except KeyboardInterrupt:  # the bot's own, as a worker ignores Ctrl-C
            return Failure(deal, "could not be loaded: it raised KeyboardInterrupt")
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
        if hasattr(self, "_parcel") and name in self._parcel.users_modules:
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


class _Excuse(contextlib.ContextDecorator):
    """Stops a bot's clock while it imports a module, or while numba compiles for it.

    Otherwise a bot that asks the expert would be stopped at its first move in every new worker.
    """

    def __init__(self, status: Status) -> None:
        self._status = status
        self._depth = 0
        self._allowed = self._seconds_left = 0.0
        self._hears_numba = False

    def install(self) -> None:
        builtins.__import__ = self(builtins.__import__)
        importlib.import_module = self(importlib.import_module)

    def __enter__(self, seconds: float = _IMPORT_SECONDS) -> None:
        if threading.current_thread() is not threading.main_thread():
            return
        self._depth += 1
        status = self._status
        if self._depth == 1 and status.deadline:
            self._allowed = status.allowed
            self._seconds_left = status.deadline - time.perf_counter()
            status.is_excused = True
            status.start_clock(max(self._seconds_left, seconds))

    def __exit__(self, *_: object) -> None:
        if threading.current_thread() is not threading.main_thread():
            return
        self._depth -= 1
        status = self._status
        if self._depth == 0 and status.is_excused:
            self._listen_to_numba()
            status.is_excused = False
            status.allowed = self._allowed
            status.deadline = time.perf_counter() + self._seconds_left

    def _listen_to_numba(self) -> None:
        if self._hears_numba or not (events := sys.modules.get("numba.core.event")):
            return
        self._hears_numba = True
        methods = {"on_start": lambda *_: self.__enter__(_COMPILE_SECONDS), "on_end": self.__exit__}
        listener: Any = type("Listener", (events.Listener,), methods)
        events.register("numba:compiler_lock", listener())


def _note_slow_lines(status: Status) -> None:
    """Note the bot's line once a move has had half its time, as it may be in an endless loop."""
    bots_thread = threading.main_thread().ident or 0
    while True:
        time.sleep(_LOOK_SECONDS)
        where = ""
        if 0 < status.deadline < time.perf_counter() + status.allowed / 2:
            for frame, line in traceback.walk_stack(sys._current_frames()[bots_thread]):
                if origin(frame.f_globals.get("__name__")) == "user":
                    where = f"{Path(frame.f_code.co_filename).name} line {line}"
                    break
        status.where = where.encode(errors="replace")[:WHERE_BYTES]
