"""Kernels in a browser, which has no numba. `build_wasm.py` has compiled them beforehand."""

import ctypes
import functools
import pickle
from collections.abc import Callable
from typing import Any, NoReturn

from .. import WASM_FILE


def load_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Give the compiled form of a kernel. One from outside the package stays plain Python."""
    make = getattr(_module(), name_of(function), None)
    if make is None:
        return function
    make.restype = ctypes.py_object
    compiled: Callable[..., Any] = make(ctypes.py_object(_raise_error))
    return compiled


def name_of(function: Callable[..., Any]) -> str:
    """Give the name that a kernel has in the module."""
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


@functools.cache
def _module() -> ctypes.PyDLL:
    return ctypes.PyDLL(str(WASM_FILE))


def _raise_error(pickled: bytes) -> NoReturn:
    error, arguments = pickle.loads(pickled)
    raise error(*arguments)
