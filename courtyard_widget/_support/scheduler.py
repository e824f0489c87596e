"""Timers and background work: on threads where there are any, and else on the event loop.

Long work is a generator that yields between short slices. So it can be called off at any of them,
and where there is one thread, as in a browser, clicks are answered in between.
"""

import collections
import contextvars
import sys
import threading
import time
from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[float | None, None, Result]
"""It yields `None` to give way, or some seconds to rest for."""

IN_BROWSER = sys.platform == "emscripten"
HAS_THREADS = not IN_BROWSER
_LONGEST_TURN = 0.012  # seconds of slices before the event loop has its turn
_GIVING_WAY = 0.005  # seconds

URGENT = threading.Event()
"""While it is set, work on the event loop waits. The play page sets it while it stores a move."""


def run_now(work: Work[Result]) -> Result:
    """Do all of the work here and now."""
    try:
        while True:
            if rest := next(work):
                time.sleep(rest)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def later(delay: float, action: Callable[[], object]) -> "Task":
    def work() -> Work[None]:
        yield delay
        action()

    return Task(work())


class Task:
    """Work that goes on in the background from now. It must catch its own errors."""

    def __init__(self, work: Work[object]) -> None:
        self._work = work
        self._cancelled, self._ended = threading.Event(), threading.Event()
        if HAS_THREADS:
            # Some versions of ipykernel only send from a thread that has the cell's context.
            in_context = contextvars.copy_context().run
            threading.Thread(target=in_context, args=[self._run], daemon=True).start()
        else:
            self._come_back(0)

    def cancel(self) -> None:
        """No further slice is begun."""
        self._cancelled.set()

    def wait(self, timeout: float | None = None) -> None:
        if HAS_THREADS:
            self._ended.wait(timeout)
        else:  # nothing else could do the work meanwhile
            self._run(time.monotonic() + (float("inf") if timeout is None else timeout))

    def _run(self, deadline: float = float("inf")) -> None:
        while time.monotonic() < deadline and (rest := self._advance()) is not None:
            (self._cancelled.wait if HAS_THREADS else time.sleep)(rest)

    def _come_back(self, rest: float | None) -> None:
        import asyncio  # slow to import

        if rest is not None:
            asyncio.get_event_loop().call_later(rest, self._take_turn)

    def _take_turn(self) -> None:
        self._come_back(_GIVING_WAY if URGENT.is_set() else self._advance())

    def _advance(self) -> float | None:
        """Do some slices. Returns the seconds to rest for, or `None` at the end."""
        rest, deadline = None, time.monotonic() + _LONGEST_TURN
        try:
            while rest is None and not self._cancelled.is_set():
                wanted = next(self._work)
                rest = 0 if wanted is None and time.monotonic() > deadline else wanted
        except StopIteration:
            pass
        finally:
            if rest is None:
                self._work.close()
                self._ended.set()
        return rest


class Serial:
    """Runs actions one at a time and in order, yet no thread ever waits for another.

    An action that comes while one is running, from any thread, is left for the thread that runs it.
    """

    def __init__(self) -> None:
        self.waiting: collections.deque[Callable[[], object]] = collections.deque()
        self._guard = threading.Lock()
        self._is_busy = False

    def run(self, *actions: Callable[[], object]) -> None:
        """Run whatever is waiting, and these. An error is raised once the rest have run."""
        self.waiting.extend(actions)
        is_mine = False
        try:
            with self._guard:
                if self._is_busy:
                    return
                self._is_busy = is_mine = True
            while self.waiting:
                self.waiting.popleft()()
        finally:
            if is_mine:
                self._is_busy = False
                if self.waiting:
                    self.run()
