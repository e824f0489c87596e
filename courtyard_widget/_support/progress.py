"""A progress bar for a terminal or a notebook. It leaves nothing behind when the work ends."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

DELAY_SECONDS = 0.5
"""Work that is quicker than this shows no bar."""


@contextlib.contextmanager
def progress_bar(
    total: int, unit: str, *, done: int = 0, title: str = "", is_wanted: bool = True
) -> Iterator[Callable[[int], object]]:
    """Give a function that counts finished items, and show their progress meanwhile."""
    from tqdm import tqdm  # slow to import

    class Bar(tqdm):  # type: ignore[misc]
        monitor_interval = 0  # or it would start a thread, which a browser cannot

    Bar.set_lock(threading.RLock())  # in place of a semaphore, which a killed process would leak
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    in_notebook = hasattr(shell, "kernel")
    options = {"file": _CellOutput(), "ncols": 80, "ascii": False} if in_notebook else {}
    # With None, tqdm draws nothing into a pipe or a log.
    options["disable"] = None if is_wanted else True
    with Bar(
        total=total,
        initial=done,
        desc=title,
        unit=f" {unit}",
        delay=DELAY_SECONDS,
        leave=False,
        **options,
    ) as bar:
        yield bar.update


class _CellOutput:
    """A stream that shows only its last line, below the running cell.

    tqdm's own bar for notebooks is a widget, which a saved notebook shows as an error.
    """

    def __init__(self) -> None:
        self._output: Any = None

    def write(self, text: str) -> None:
        shown = {"text/plain": text.strip()} if text.strip() else {}
        if self._output:
            self._output.update(shown, raw=True)
        elif shown:
            self._output = sys.modules["IPython"].display.display(shown, raw=True, display_id=True)
