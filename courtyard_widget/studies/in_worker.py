"""What runs inside a worker process."""

import functools
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from multiprocessing.shared_memory import SharedMemory
from pathlib import Path

import psutil

from ..errors import explained
from .job import Answer
from .pickling import CannotSend, PackedTrial, is_library
from .store import Block
from .tracker import LOADING, WHERE_BYTES, Tracker
from .trials import Failure, Trial

_LONGEST_BATCH_SECONDS = 1.0
_LOOK_SECONDS = 0.02
_memory: SharedMemory


def start(memory: SharedMemory, path: list[str], is_limited: bool, is_quiet: bool) -> None:
    global _memory
    _memory, sys.path[:] = memory, path
    Tracker.inside(memory).pid = os.getpid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to act on
    if is_quiet:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):
            os.dup2(nowhere, stream)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if is_limited:
        threading.Thread(target=_watch_bot, args=(threading.get_ident(),), daemon=True).start()


def play(packed: PackedTrial, deals: Sequence[int]) -> Answer:
    try:
        trial = _unpacked(packed)
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        if not packed.is_limited:
            raise CannotSend.because(packed.name, error) from error
        return deals[0], Failure(f"could not be loaded: {explained(error)}")
    tracker, end = Tracker.inside(_memory), time.monotonic() + _LONGEST_BATCH_SECONDS
    rows = {}
    for place, deal in enumerate(deals, 1):
        tracker.started, tracker.move_count, tracker.place = 0, 0, place
        try:
            rows[deal] = trial.run(deal, tracker)
        except BaseException as error:
            if not packed.is_limited:
                raise
            rows[deal] = trial.failed(Failure(f"raised {type(error).__name__}", 0, tracker.codes))
        if time.monotonic() > end:
            break
    tracker.started = 0
    return Block.of(rows)


@functools.lru_cache(maxsize=1)
def _unpacked(packed: PackedTrial) -> Trial:
    if not packed.is_built_in:
        Tracker.inside(_memory).place = LOADING
        Tracker.inside(_memory).start_clock()
    trial: Trial = pickle.loads(packed.pickled)
    trial.prepare()
    return trial


def _end_with_parent() -> None:
    parent = psutil.Process(os.getppid())
    while parent.is_running() and os.getppid() == parent.pid:  # one for Windows, one for zombies
        time.sleep(1)
    os._exit(1)


def _watch_bot(thread: int) -> None:
    """Note where the bot is, and stop its clock while it imports or compiles.

    Otherwise a bot that asks the expert would be stopped at its first move in every new worker.
    """
    while True:
        before = time.monotonic()
        time.sleep(_LOOK_SECONDS)
        stack = list(traceback.walk_stack(sys._current_frames()[thread]))
        modules = [str(frame.f_globals.get("__name__")) for frame, _ in stack]
        tracker = Tracker.inside(_memory)
        is_excused = any(module.startswith(("importlib.", "numba.")) for module in modules)
        if is_excused or tracker.is_excused:
            tracker.excused += time.monotonic() - max(before, tracker.started)
        tracker.is_excused = is_excused
        own = (at for at, module in zip(stack, modules, strict=True) if not is_library(module))
        frame, line = next(own, (None, 0))
        where = f"{Path(frame.f_code.co_filename).name} line {line}" if frame else ""
        tracker.where = where.encode(errors="replace")[:WHERE_BYTES]
        del tracker, stack, frame, own
