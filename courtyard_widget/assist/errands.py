"""Work done beside the notebook, so that it never delays a move."""

import contextvars
import threading
from collections.abc import Callable


class Errand:
    """Runs `work(errand)` on a thread. The work asks `is_cancelled` now and then."""

    def __init__(self, work: Callable[["Errand"], object]) -> None:
        self._cancelled = threading.Event()
        # Some versions of ipykernel only send from a thread that has the cell's context.
        run = contextvars.copy_context().run
        self._thread = threading.Thread(target=run, args=(work, self), daemon=True)

    def start(self) -> None:
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def rest(self, seconds: float) -> bool:
        """Sleep, and return whether to go on."""
        return not self._cancelled.wait(seconds)

    def join(self, timeout: float | None = None) -> None:
        self._thread.join(timeout)
