"""The solver and the expert: compiled with numba, or the same source run as plain Python."""

import atexit
import importlib.util
import logging  # noqa: F401  Its own fork hook must run after ours, as numba logs while it loads.
import os
import sys
import threading

from .._support.scheduler import IN_BROWSER

COMPILED = importlib.util.find_spec("numba") is not None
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
