"""Compiling with numba: `jitable` for a helper, `kernel` for a function that Python calls."""

import hashlib
import inspect
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

from ... import engine
from ...engine import safety, shortcuts, tactics
from .. import LOADING

Function = TypeVar("Function", bound=Callable[..., Any])

_SHARED = engine, safety, shortcuts, tactics  # plain Python that is compiled as it stands

# Compiled code allocates nothing (Python owns all memory) and never divides by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def jitable(function: Function) -> Function:
    """Let kernels call a function, which stays plain Python."""
    register_jitable(**_OPTIONS)(function)
    return function


def kernel(function: Function) -> Function:
    """Compile a function on its first call, and keep it on disk. It runs without the GIL.

    It may call the engine, and jitable functions from this folder or from its own.
    """
    # numba's cache notices changes to the kernel's own file only. Naming the cached code after all
    # that it is made from keeps it from ever running old rules.
    function.__qualname__ += "_" + _digest(function)
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder to keep it in is writable
        dispatcher._cache = _Cache(function)

    def call(*arguments: Any) -> Any:
        if not dispatcher.overloads:
            with LOADING:
                dispatcher.compile(tuple(map(numba.typeof, arguments)))
        return dispatcher(*arguments)

    return cast(Function, call)


class _Cache(FunctionCache):  # type: ignore[misc]
    """A cache only saves time, so a damaged file or a full disk costs only a compilation."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def announcing(what: str) -> AbstractContextManager[object]:
    """Within this, say so once if a kernel has to be compiled while the user waits."""
    return cast(
        "AbstractContextManager[object]", event.install_listener("numba:compile", _Notice(what))
    )


class _Notice(event.Listener):  # type: ignore[misc]
    def __init__(self, what: str) -> None:
        self._what = what
        self._due = threading.current_thread() is threading.main_thread()

    def on_start(self, _: object) -> None:
        if self._due:
            self._due = False
            message = f"Compiling {self._what}. This takes about ten seconds, the first time only."
            print(message, file=sys.stderr, flush=True)

    def on_end(self, _: object) -> None:
        pass


def _digest(function: Callable[..., Any]) -> str:
    """Of the engine, and the Python files beside this one and beside the function's own."""
    folders = Path(__file__).parent, Path(inspect.getfile(function)).parent
    files = {Path(inspect.getfile(module)) for module in _SHARED}
    files |= {file for folder in folders for file in folder.glob("*.py")}
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()[:16]


for _module in _SHARED:
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        jitable(_function)
