"""Playing a user's bot fairly: timing its moves, noting them, and seeding its random numbers."""

import contextlib
import ctypes
import io
import random
import sys
import threading
import time
from collections.abc import Iterator

import numpy as np

from ..bots import Bot
from ..errors import CourtyardError
from ..moves import Move, move_from_code
from ..position import View
from ..position.position import SAMPLER

LOADING = -1
_MOVES_KEPT = 2**14
_GLOBAL_GENERATORS = threading.RLock()


class Status(ctypes.Structure):
    """What a bot is doing. A worker shares it with its caller, who can read it after a crash."""

    _fields_ = (
        ("pid", ctypes.c_int),
        ("turn", ctypes.c_int),  # which deal of the batch, from 1; or LOADING; or 0 when idle
        ("allowed", ctypes.c_double),  # the seconds that the clock was started with
        ("deadline", ctypes.c_double),  # when they run out; 0 while the clock is stopped
        ("is_excused", ctypes.c_bool),  # whether it is importing or compiling
        ("move_count", ctypes.c_int),
        ("move_codes", ctypes.c_int * _MOVES_KEPT),
    )

    def start_clock(self, seconds: float | None) -> None:
        """Allow some seconds from now. `None` allows any time."""
        if seconds:
            # perf_counter is the same in every process. On Windows the other clocks tick in 16 ms.
            self.allowed, self.deadline = seconds, time.perf_counter() + seconds

    def stop_clock(self) -> bool:
        """Stop the clock, and return whether the time had run out."""
        was_late = self.is_late()
        self.deadline = 0
        return was_late

    def is_late(self) -> bool:
        return bool(time.perf_counter() > self.deadline > 0)

    def note_move(self, move: Move) -> None:
        if self.move_count < _MOVES_KEPT:
            self.move_codes[self.move_count] = move.code
            self.move_count += 1

    def moves(self) -> list[Move]:
        """Return the moves that the bot has made in this deal."""
        return [move_from_code(code) for code in self.move_codes[: self.move_count]]


class Referee:
    """Stands in for a bot during one deal. With a `Status`, it times and notes each move."""

    def __init__(self, bot: Bot, seconds_per_move: float | None, status: Status | None) -> None:
        self._bot = bot
        self._seconds_per_move = seconds_per_move
        self._status = status
        self.was_too_slow = False
        self.gave_up_early = False

    def __call__(self, view: View) -> str | None:
        choice = self._timed_choice(view, self._status) if self._status else self._bot(view)
        if choice is None:
            self.gave_up_early = bool(view.useful_moves) and not view.stuck
        return choice

    def _timed_choice(self, view: View, status: Status) -> str | None:
        status.start_clock(self._seconds_per_move)
        try:
            choice = self._bot(view)
        finally:
            self.was_too_slow = status.stop_clock()
        if choice is None or self.was_too_slow:
            return None
        try:
            move = view.parse_move(choice)
        except CourtyardError:
            return choice  # the play-out explains what is wrong with it
        status.note_move(move)
        return move


def too_slow(seconds: float | None) -> str:
    return f"took more than {seconds:g} s"


@contextlib.contextmanager
def seeded_generators(deal: int) -> Iterator[None]:
    """Seed the global random generators for one deal, and then put them back as they were.

    A bot that calls `random.choice` then plays a deal the same way in whichever process gets it.
    """
    with _GLOBAL_GENERATORS:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        random.seed(f"bot {deal}")  # the bare number would replay the shuffle's own stream
        np.random.seed(random.getrandbits(32))
        token = SAMPLER.set(random.Random(random.getrandbits(64)))
        try:
            yield
        finally:
            SAMPLER.reset(token)
            random.setstate(python_state)
            np.random.set_state(numpy_state)


@contextlib.contextmanager
def safe_printing(*, is_dropped: bool) -> Iterator[None]:
    """Drop what a bot prints, or else escape what the output cannot encode, such as ♥ in cp1252."""
    with contextlib.ExitStack() as stack:
        if is_dropped:
            stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
            stack.enter_context(contextlib.redirect_stderr(io.StringIO()))
        elif isinstance(sys.stdout, io.TextIOWrapper):
            stack.callback(sys.stdout.reconfigure, errors=sys.stdout.errors)
            sys.stdout.reconfigure(errors="backslashreplace")
        yield
