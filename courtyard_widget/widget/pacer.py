"""Keeps a stream of updates within what the Jupyter server will pass on."""

import contextvars
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager


class Pacer:
    """Runs an action under `lock`, at most once an `interval`, and always after the last request.

    The late run comes from a timer thread, so it happens even while the cell sleeps or computes.
    """

    def __init__(
        self, action: Callable[[], None], interval: float, lock: AbstractContextManager[object]
    ) -> None:
        self._action = action
        self._interval = interval
        self._lock = lock
        self._rested_at = 0.0
        self._timer: threading.Timer | None = None

    def request(self) -> None:
        """Run the action now, unless it has only just run; then run it later."""
        with self._lock:
            if self._timer is None and time.monotonic() >= self._rested_at:
                self.run()
            else:
                self.run_later()

    def run_later(self) -> None:
        """Run the action an interval from now, unless a run is already due."""
        with self._lock:
            if self._timer is None:
                # Some versions of ipykernel only send from a thread that has the cell's context.
                context = contextvars.copy_context()
                self._timer = threading.Timer(self._interval, context.run, [self._run_if_due])
                self._timer.daemon = True
                self._timer.start()

    def run(self) -> None:
        """Run the action now, in place of any run that is due."""
        with self._lock:
            self.cancel()
            self._action()
            self._rested_at = time.monotonic() + self._interval

    def flush(self) -> None:
        """If a run is due, make it now."""
        with self._lock:
            if self._timer is not None:
                self.run()

    def cancel(self) -> None:
        """Forget any run that is due."""
        with self._lock:
            if self._timer is not None:
                self._timer.cancel()
                self._timer = None

    def _run_if_due(self) -> None:
        with self._lock:
            if self._timer is threading.current_thread():
                self.run()
