"""The solver and compiled playouts: the only part of the package that imports numba."""

import importlib
import logging  # noqa: F401  Its own fork hook must run after ours, as numba logs while it loads.
import os
import sys
import threading

LOADING = threading.RLock()
"""Held while code is compiled or read from disk."""


def _finish_loading() -> None:
    """A child forked halfway would wait for ever on the locks of a thread that it lacks."""
    LOADING.acquire()
    for name in list(sys.modules):
        if name.startswith(__name__):
            importlib.import_module(name)  # waits for any thread that is importing it


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_finish_loading, after_in_parent=LOADING.release, after_in_child=LOADING.release
    )
