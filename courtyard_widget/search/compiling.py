"""Compiling in another process, which leaves this one free for clicks and for plain Python."""

import atexit
import contextlib
import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from .. import search

_FOLDER = Path(__file__).parent
_PROGRAM = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is meant for the user's cell
if hasattr(os, "nice"):
    os.nice(15)
sys.path[:] = sys.argv[1:]
import courtyard_widget as cw
"""
# Windows has no `nice`, and would open a console for the process if this one has none.
_WINDOWS_FLAGS = sum(
    getattr(subprocess, flag, 0) for flag in ("BELOW_NORMAL_PRIORITY_CLASS", "CREATE_NO_WINDOW")
)
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class OutOfTime(Exception):
    """Plain Python has had its seconds."""


@contextlib.contextmanager
def interpreted(seconds: float = math.inf) -> Iterator[None]:
    """Run kernels as plain Python, for the same results. One begun too late raises `OutOfTime`."""
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def is_interpreted() -> bool:
    """Tell whether kernels run as plain Python. That may change how long they take, and no more."""
    return _deadline.get() is not None or not search.COMPILED


def is_hurried() -> bool:
    """Tell whether a rough answer is wanted within seconds, while the compiler is at work."""
    return _deadline.get() not in (None, math.inf)


def check_time() -> None:
    if (deadline := _deadline.get()) is not None and time.monotonic() > deadline:
        raise OutOfTime


class Compiler:
    """Gets one search's code onto the disk. If that fails, its first use compiles it as ever."""

    def __init__(self, name: str, first_use: str, kernels: tuple[str, ...]) -> None:
        self._folder, self._kernels = _FOLDER / name, kernels
        self._program = _PROGRAM + first_use
        self._forget()
        atexit.register(self._stop)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget)

    def _forget(self) -> None:
        self._guard, self._is_due = threading.Lock(), True
        self._process: subprocess.Popen[bytes] | None = None

    def _stop(self) -> None:
        if self._process:
            self._process.terminate()

    def start(self) -> bool:
        """Begin, unless there is no need or it has begun before. Returns whether it is at work."""
        with self._guard:
            if self._is_due and search.HAS_NUMBA and not self.is_on_disk():
                with contextlib.suppress(OSError):
                    self._process = subprocess.Popen(
                        [sys.executable, "-c", self._program, *map(str, sys.path)],
                        stdin=subprocess.DEVNULL,
                        stdout=subprocess.DEVNULL,
                        stderr=subprocess.DEVNULL,
                        creationflags=_WINDOWS_FLAGS,
                    )
            self._is_due = False
        return self._process is not None and self._process.poll() is None

    def hand_over(self) -> None:
        """The code is needed here and now: wait for the other process, and start no new one."""
        with self._guard:
            self._is_due = False
        if self._process:
            self._process.wait()

    def is_on_disk(self) -> bool:
        """A guess from the names and dates of files, as numba is slow to import. Only time hangs
        on it: numba itself decides which files to trust."""
        folders = self._folder, _FOLDER / "common", _FOLDER.parent / "engine"
        elsewhere = os.environ.get("NUMBA_CACHE_DIR")
        cache = Path(elsewhere) if elsewhere else self._folder
        try:
            edited = max(file.stat().st_mtime for each in folders for file in each.glob("*.py"))
            return all(
                any(file.stat().st_mtime >= edited for file in cache.glob(f"*/*.{name}_*.nbc"))
                for name in self._kernels
            )
        except OSError:
            return False


SOLVER = Compiler("solver", "cw.solve(cw.Game('coyote', 1))", ("sweep", "descend", "cut_detours"))
EXPERT = Compiler(
    "expert",
    "cw.bots.warm_up(); cw.bots.play_out(cw.bots.greedy, cw.Game('coyote', 1))",
    ("play_on",),
)


def start() -> None:
    SOLVER.start()
    EXPERT.start()
