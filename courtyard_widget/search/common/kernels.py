"""What search code is made of, as plain Python. `native` gives each piece its compiled form.

A *kernel* is a function that Python calls, and is compiled with all that it calls in turn. It takes
numbers, pointers and named tuples of them, of the same types at every call, and allocates nothing.
numba cannot compile `:=`.
"""

import functools
from collections.abc import Callable
from typing import Any, Literal, TypeVar, cast

import numpy as np

from .. import HAS_NUMBA, LOADING, compiling

Function = TypeVar("Function", bound=Callable[..., Any])
Pointer = memoryview
"""`items[i]` reads or writes an item, and `items[n:]` points further on. Compiled, it is a bare
address: it has no length, no negative indexes and no check of bounds."""
Kind = Literal["B", "h", "i", "q", "f", "d"]
BYTE: Kind = "B"
INT16: Kind = "h"
INT32: Kind = "i"
INT64: Kind = "q"
LANES, DISCOUNT, END_OF_GROUP = 32, 8, -1
"""See `score_rows`."""


def kernel(function: Function) -> Function:
    """Run a function as compiled code where there is any. With numba, it runs without the GIL."""
    compiled = None

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiling.is_interpreted():
            compiling.check_time()
            return function(*arguments)
        if not compiled:
            with LOADING:
                compiled = compiled or _compile(function, arguments)
        return compiled(*arguments)

    return cast(Function, call)


def _compile(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Callable[..., Any]:
    if HAS_NUMBA:
        from .native import compile_kernel

        return compile_kernel(function, arguments)
    from .wasm import load_kernel

    return load_kernel(function)


def allocate(count: int, kind: Kind) -> Pointer:
    """Room for some items, with anything in it."""
    return np.empty(count, kind).data


def zeros(count: int, kind: Kind) -> Pointer:
    return np.zeros(count, kind).data


def as_words(items: Pointer) -> Pointer:
    """Bytes as 64-bit integers."""
    return items.cast("q")


def copy_bytes(target: Pointer, source: Pointer, count: int) -> None:
    """Copy between two stretches of memory that do not overlap."""
    target[:count] = source[:count]


def wrapped(number: int) -> int:
    """A number cut to 64 bits, as compiled arithmetic leaves it."""
    return (number + 2**63) % 2**64 - 2**63


def count_cards(cards: int) -> int:
    return cards.bit_count()


def score_rows(table: Pointer, rows: Pointer, count: int) -> int:
    """Add up each group of rows from a table of 16-bit numbers, which is LANES wide.

    The even lanes of each sum count for the score and the odd ones against, at a DISCOUNT if
    negative. END_OF_GROUP follows each group.
    """
    listed = np.asarray(rows[:count])
    running = np.asarray(table).reshape(-1, LANES)[listed[listed != END_OF_GROUP]]
    ends = np.flatnonzero(listed == END_OF_GROUP)
    starts = np.append(0, ends[:-1] - np.arange(len(ends) - 1))
    sums = np.add.reduceat(running, starts, dtype=np.int16)
    lanes = np.maximum(sums, sums // DISCOUNT)
    return int(lanes[:, ::2].sum() - lanes[:, 1::2].sum())


def add_scaled(target: Pointer, source: Pointer, scale: float) -> None:
    """Add a multiple of one row of 32-bit floats to another, as fitting weights does."""
    np.asarray(target)[:LANES] += np.float32(scale) * np.asarray(source)[:LANES]
