"""The solver and the expert.

One source runs in three ways, with the same results: compiled by numba, as WebAssembly in a
browser, or else as plain Python, which is hundreds of times slower.
"""

import atexit
import hashlib
import importlib.util
import logging  # noqa: F401  Its own fork hook must run after ours, as numba logs while it loads.
import os
import sys
import threading
import warnings
from collections.abc import Iterable
from pathlib import Path

from .._support.scheduler import IN_BROWSER

TESTED_NUMBA = (0, 61), (0, 68)
"""The oldest and newest releases, as in pyproject.toml. `native` uses numba's private names, which
any other may have changed, and compiled code that is wrong can crash the kernel."""
_HERE = Path(__file__).parent
WASM_FILE = _HERE / "kernels.wasm"
KERNEL_FOLDERS = _HERE.parent / "engine", _HERE / "common", _HERE / "expert", _HERE / "solver"
"""All that the package's kernels are made from."""


def digest_of(folders: Iterable[Path]) -> str:
    """Give a name for the source in some folders, which is the same with any line ends."""
    files = (file for folder in folders for file in folder.glob("*.py"))
    sources = sorted(file.read_bytes().replace(b"\r\n", b"\n") for file in files)
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]


def has_current_wasm() -> bool:
    """Tell whether the WebAssembly module was built from the source as it is now."""
    digest = digest_of(KERNEL_FOLDERS).encode()
    return WASM_FILE.exists() and WASM_FILE.read_bytes().endswith(digest)


def _can_use_wasm() -> bool:
    if has_current_wasm():
        return True
    warnings.warn(
        f"Searches will be slow, as {WASM_FILE.name} was not built from this source. "
        "To speed them up, run build_wasm.py and build the site again.",
        stacklevel=2,
    )
    return False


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


HAS_NUMBA = _has_tested_numba()
"""Whether kernels are compiled on this machine, which takes a while the first time."""
COMPILED = _can_use_wasm() if IN_BROWSER else HAS_NUMBA
"""Whether searches run at full speed."""
SPEED = 1.0 if COMPILED else 1 / 600 if IN_BROWSER else 1 / 250
"""About how fast searches run here, against compiled ones. No answer depends on it."""
LOADING = threading.RLock()
"""Held while code is compiled or read from disk."""


def scaled(budget: int, least: int = 1) -> int:
    """Give the amount of work that takes about as long here as this much does when compiled."""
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
