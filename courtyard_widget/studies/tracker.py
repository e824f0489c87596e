"""How far a worker has got, in shared memory: its caller can read that even after it has died."""

from __future__ import annotations

import ctypes
import time
from multiprocessing.shared_memory import SharedMemory

LOADING = -1
_MOVES_KEPT = 2**14
WHERE_BYTES = 200


class Tracker(ctypes.Structure):
    _fields_ = (
        ("pid", ctypes.c_int),
        ("place", ctypes.c_int),  # of the deal in its batch, from 1; or LOADING; or 0 before both
        ("started", ctypes.c_double),  # when the bot was called; 0 while it is not running
        ("excused", ctypes.c_double),  # seconds since then that went on importing or compiling
        ("is_excused", ctypes.c_bool),
        ("where", ctypes.c_char * WHERE_BYTES),  # the line that the bot was last seen at
        ("move_count", ctypes.c_int),
        ("moves", ctypes.c_int * _MOVES_KEPT),
    )

    @classmethod
    def inside(cls, memory: SharedMemory) -> Tracker:
        """Never kept for long, because memory that has one in it cannot be closed."""
        assert memory.buf
        return cls.from_buffer(memory.buf)

    def copy(self) -> Tracker:
        return Tracker.from_buffer_copy(self)

    def start_clock(self) -> None:
        self.excused, self.started = 0.0, time.monotonic()

    def stop_clock(self) -> float:
        seconds: float = time.monotonic() - self.started - self.excused
        self.started = 0.0
        return seconds

    def add(self, code: int) -> None:
        if self.move_count < _MOVES_KEPT:
            self.moves[self.move_count] = code
        self.move_count += 1

    @property
    def codes(self) -> list[int] | None:
        return None if self.place == LOADING else list(self.moves[: self.move_count])
