"""Ctrl-C stops a study as it stops any code. What was finished is kept here."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from ..errors import CourtyardError

_latest: Any = None


@contextlib.contextmanager
def keeping(unfinished: Callable[[], object]) -> Iterator[None]:
    global _latest
    try:
        yield
    except KeyboardInterrupt as interrupt:
        _latest = unfinished()
        interrupt.add_note(
            "cw.interrupted_study() has the deals that were finished, and its resume() plays the "
            "rest."
        )
        raise


def interrupted_study() -> Any:
    """The study, comparison or tournament last interrupted, with the deals that it finished."""
    if _latest is None:
        raise CourtyardError("No study has been interrupted.")
    return _latest
