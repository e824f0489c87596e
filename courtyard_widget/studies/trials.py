"""Putting one deal to the solver or to a bot."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import math
import random
import threading
import time
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

import numpy as np

from ..bots import Bot, BotError, BuiltInBot, play_out
from ..bots.playing import play_move_by_move
from ..errors import CourtyardError
from ..moves import Move, move_from_code
from ..position import Position, View
from ..position.position import SAMPLER
from ..rules import COURTYARD, Rules
from .bot_files import BotFile

if TYPE_CHECKING:
    from .tracker import Tracker

Result = Literal["won", "lost", "unknown"]

_RESULTS: dict[str, Result] = {"winnable": "won", "unwinnable": "lost", "unknown": "unknown"}
_TINY_GAME = COURTYARD.replace(ranks=4, columns=4)
_GLOBAL_GENERATORS = threading.RLock()
_LONGEST_FAULT, _LONGEST_TRACEBACK = 500, 10_000


class RowData(NamedTuple):
    """What is stored of a row."""

    result: Result
    ending: str
    seconds: float
    nodes: int | None = None
    line: str = ""
    """A bot's moves, each as the character with the move's code."""
    fault: str | None = None
    traceback: str | None = None
    gave_up_early: bool = False
    """Whether the bot returned `None` while it had useful moves."""
    memory: int | None = None
    """The solver's, which steers its search. A retry may have had more than the rest."""


Finding = RowData  # its name in the pickles of version 0.1.0


class Failure(NamedTuple):
    """What is known of a deal that a worker could not finish."""

    cause: str
    seconds: float = 0
    codes: Sequence[int] | None = None
    """The moves made; `None` if the bot never got as far as playing."""


@dataclasses.dataclass(frozen=True)
class SolverTrial:
    rules: Rules
    nodes: int | None
    seconds: float | None
    memory: int
    name: ClassVar[str] = "solver"
    uses_solver: ClassVar[bool] = True
    is_built_in: ClassVar[bool] = True
    is_limited: ClassVar[bool] = False

    @property
    def budget(self) -> dict[str, Any]:
        return {"nodes": self.nodes, "seconds": self.seconds, "memory": self.memory}

    def prepare(self) -> None:
        _solver().compile_solver()

    def run(self, deal: int, tracker: Tracker | None = None) -> RowData:
        position = Position.deal(self.rules, deal)
        found = _solver().solve(position, **self.budget)
        result = _RESULTS[found.verdict]
        return RowData(result, found.verdict, found.seconds, found.nodes, memory=self.memory)

    def failed(self, failure: Failure) -> RowData:
        return RowData("unknown", "fault", failure.seconds, fault=f"The solver {failure.cause}")

    def has_more_than(self, budget: Mapping[str, Any]) -> bool:
        """Whether some limit is higher than it is in another budget."""
        return not _is_within(self.budget, budget)

    def can_reuse(self, row: RowData, budget: Mapping[str, Any]) -> bool:
        """Whether a row that was found with another budget is true of this one."""
        if row.result == "unknown":
            return not self.has_more_than(budget)
        spent = {"nodes": row.nodes, "seconds": row.seconds, "memory": row.memory}
        return _is_within(budget, self.budget) or _is_within(spent, self.budget)

    def moves(self, deal: int, row: RowData) -> tuple[Move, ...]:
        """Solved again, because tidying every line would take longer than the study."""
        if row.result != "won":
            return ()
        position = Position.deal(self.rules, deal)
        # The search takes the same path under any budget, and this one outlasts that path.
        nodes = max(self.nodes or 0, 2 * (row.nodes or 1))
        return tuple(_solver().solve(position, nodes=nodes, memory=row.memory or self.memory).moves)


def _is_within(budget: Mapping[str, Any], limits: Mapping[str, Any]) -> bool:
    return all((budget[key] or math.inf) <= (limit or math.inf) for key, limit in limits.items())


def _solver() -> ModuleType:
    """Imported late, so that a bot's workers start without numba."""
    from ..search import solver

    return solver


@dataclasses.dataclass(frozen=True)
class BotTrial:
    rules: Rules
    bot: Bot
    seconds_per_move: float | None = None
    memory: int | None = None
    entrant: str | None = None
    """Its name in a tournament."""
    uses_solver: ClassVar[bool] = False

    @property
    def name(self) -> str:
        if self.entrant:
            return self.entrant
        if isinstance(self.bot, BuiltInBot):
            return repr(self.bot).removeprefix("cw.bots.")
        bot = self.bot.func if isinstance(self.bot, functools.partial) else self.bot
        return str(getattr(bot, "__name__", type(bot).__name__))

    @property
    def budget(self) -> dict[str, Any]:
        return {"seconds_per_move": self.seconds_per_move, "memory": self.memory}

    @property
    def is_built_in(self) -> bool:
        return type(self.bot).__module__ == BuiltInBot.__module__

    @property
    def is_limited(self) -> bool:
        """Whether it must play in a worker, which can be stopped."""
        return not self.is_built_in and bool(self.seconds_per_move or self.memory)

    def prepare(self) -> None:
        if self.is_built_in:
            _compile(self.bot)
        elif isinstance(self.bot, BotFile):
            with _seeded_generators(0):
                self.bot.load()

    def run(self, deal: int, tracker: Tracker | None = None) -> RowData:
        if isinstance(self.bot, BuiltInBot):
            return self._play(self.bot, deal)
        referee = _Referee(self.bot, self.seconds_per_move, tracker)
        with _seeded_generators(deal):
            row = self._play(referee, deal)
        if referee.was_too_slow:
            cause = too_slow(self.seconds_per_move)
            return self.failed(Failure(cause, row.seconds, list(map(ord, row.line))))
        return row._replace(gave_up_early=referee.gave_up_early)

    def failed(self, failure: Failure) -> RowData:
        cause, seconds, codes = failure
        fault = f"The bot {cause}" if codes is None else f"At move {len(codes) + 1} the bot {cause}"
        line = "".join(map(chr, codes or ()))
        return RowData("lost", "fault", seconds, None, line, _one_line(fault))

    def can_reuse(self, row: RowData, budget: Mapping[str, Any]) -> bool:
        """Whether a row that was played under other limits is true of these."""
        return _is_within(self.budget, budget) if row.fault else _is_within(budget, self.budget)

    def moves(self, deal: int, row: RowData) -> tuple[Move, ...]:
        return tuple(map(move_from_code, map(ord, row.line)))

    def _play(self, bot: Bot, deal: int) -> RowData:
        start, position = time.perf_counter(), Position.deal(self.rules, deal)
        try:
            if isinstance(bot, BuiltInBot):
                outcome = play_out(bot, position, deal)
            else:
                outcome = play_move_by_move(bot, position, warn=False)  # the study says it once
        except BotError as error:
            seconds, line = time.perf_counter() - start, _line(error.moves)
            trace = "".join(traceback.format_exception(error.__cause__ or error))
            fault = _one_line(str(error))
            return RowData("lost", "fault", seconds, None, line, fault, trace[:_LONGEST_TRACEBACK])
        result: Result = "won" if outcome.won else "lost"
        seconds = time.perf_counter() - start
        return RowData(result, outcome.ending, seconds, None, _line(outcome.moves))


Trial = SolverTrial | BotTrial


class _Referee:
    """A user's bot for one deal, timed and reported on."""

    def __init__(self, bot: Bot, seconds_per_move: float | None, tracker: Tracker | None) -> None:
        self._bot, self._limit, self._tracker = bot, seconds_per_move, tracker
        self.was_too_slow = self.gave_up_early = False

    def __call__(self, view: View) -> str | None:
        tracker, start = self._tracker, time.monotonic()
        if tracker:
            tracker.start_clock()
        choice = self._bot(view)
        seconds = tracker.stop_clock() if tracker else time.monotonic() - start
        if self._limit and seconds > self._limit:
            self.was_too_slow = True
            return None
        if choice is None:
            self.gave_up_early = bool(view.useful_moves) and not view.stuck
        elif tracker:
            try:
                choice = view.parse_move(choice)
            except CourtyardError:
                return choice  # for play_out to explain
            tracker.add(choice.code)
        return choice


def too_slow(seconds: float | None) -> str:
    return f"took more than {seconds:g} s"


@functools.cache
def _compile(bot: Bot) -> None:
    play_out(bot, Position.deal(_TINY_GAME, 1))


def _line(moves: Iterable[Move]) -> str:
    return "".join([chr(move.code) for move in moves])


def _one_line(fault: str) -> str:
    """A bot's own words, made fit for a table or a terminal."""
    return "".join(c if c.isprintable() else " " for c in fault[:_LONGEST_FAULT])


@contextlib.contextmanager
def _seeded_generators(deal: int) -> Iterator[None]:
    """Seed the global generators for one deal, and then put them back as they were.

    A bot that calls `random.choice` then plays a deal the same way in whichever process gets it.
    """
    with _GLOBAL_GENERATORS:
        before = random.getstate(), np.random.get_state()
        random.seed(f"bot {deal}")  # the bare number would replay the shuffle's own stream
        np.random.seed(random.getrandbits(32))
        token = SAMPLER.set(random.Random(random.getrandbits(64)))
        try:
            yield
        finally:
            SAMPLER.reset(token)
            random.setstate(before[0])
            np.random.set_state(before[1])
