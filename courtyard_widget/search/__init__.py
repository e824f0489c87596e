"""The solver and the expert: compiled with numba, or the same source run as plain Python."""

import atexit
import importlib.util
import logging  # noqa: F401  Its own fork hook must run after ours, as numba logs while it loads.
import os
import sys
import threading
import warnings

from .._support.scheduler import IN_BROWSER

TESTED_NUMBA = (0, 61), (0, 68)
"""The oldest and newest releases, as in pyproject.toml. `native` uses numba's private names, which
any other may have changed, and compiled code that is wrong can crash the kernel."""


def _has_tested_numba() -> bool:
    if importlib.util.find_spec("numba") is None:
        return False
    from importlib.metadata import version  # slow to import, but far quicker than numba

    oldest, newest = TESTED_NUMBA
    if oldest <= tuple(map(int, version("numba").split(".")[:2])) <= newest:
        return True
    warnings.warn(
        f"Searches will be slow, as they have not been tested with numba {version('numba')}. "
        f'To speed them up: pip install "numba=={newest[0]}.{newest[1]}.*"',
        stacklevel=2,
    )
    return False


COMPILED = _has_tested_numba()
SPEED = 1.0 if COMPILED else 1 / 600 if IN_BROWSER else 1 / 250
"""How fast searches run here, against compiled ones. It is fixed, so that results repeat."""
LOADING = threading.RLock()
"""Held while code is compiled or read from disk."""


def scaled(budget: int, least: int = 1) -> int:
    """The budget that takes about as long here as this one does when compiled."""
    return max(round(budget * SPEED), least)


def _finish_loading() -> None:
    """A child forked halfway would wait for ever on the locks of a thread that it lacks."""
    LOADING.acquire()
    for name in list(sys.modules):
        if name.startswith(__name__):
            importlib.import_module(name)  # waits for any thread that is importing it


atexit.register(LOADING.acquire)  # stopping LLVM halfway can crash the interpreter
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_finish_loading, after_in_parent=LOADING.release, after_in_child=LOADING.release
    )
