"""Putting one deal to the solver or to a bot."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import random
import threading
import time
import traceback
from collections.abc import Iterable, Iterator, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

import numpy as np

from ..bots import Bot, BotError, BuiltInBot, play_out
from ..errors import CourtyardError
from ..moves import Move, move_from_code
from ..position import Position, View
from ..position.position import SAMPLER
from ..rules import COURTYARD, Rules

if TYPE_CHECKING:
    from .workers import Tracker

Result = Literal["won", "lost", "unknown"]

_RESULTS: dict[str, Result] = {"winnable": "won", "unwinnable": "lost", "unknown": "unknown"}
_TINY_GAME = COURTYARD.replace(ranks=4, columns=4)
_GLOBAL_GENERATORS = threading.RLock()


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


Finding = RowData  # its name in the pickles of version 0.1.0


@dataclasses.dataclass(frozen=True)
class SolverTrial:
    rules: Rules
    nodes: int | None
    seconds: float | None
    memory: int
    name: ClassVar[str] = "solver"
    uses_solver: ClassVar[bool] = True
    is_built_in: ClassVar[bool] = True

    def prepare(self) -> None:
        _solver().warm_up()

    def run(self, deal: int, tracker: Tracker | None = None) -> RowData:
        position = Position.deal(self.rules, deal)
        found = _solver().decide(
            position, nodes=self.nodes, seconds=self.seconds, memory=self.memory
        )
        return RowData(_RESULTS[found.verdict], found.verdict, found.seconds, found.nodes)

    def died(self, cause: str, seconds: float, codes: Sequence[int]) -> RowData:
        return RowData("unknown", "fault", seconds, fault=f"The solver {cause}")

    def moves(self, deal: int, row: RowData) -> tuple[Move, ...]:
        """Solved again, because tidying every line would take longer than the study."""
        if row.result != "won":
            return ()
        position = Position.deal(self.rules, deal)
        # The search takes the same path under any budget, and this one outlasts that path.
        nodes = self.nodes or 2 * (row.nodes or 1)
        return tuple(_solver().solve(position, nodes=nodes, memory=self.memory).moves)


def _solver() -> ModuleType:
    """Imported late, so that a bot's workers start without numba."""
    from ..search import solver

    return solver


@dataclasses.dataclass(frozen=True)
class BotTrial:
    rules: Rules
    bot: Bot
    uses_solver: ClassVar[bool] = False

    @property
    def name(self) -> str:
        if isinstance(self.bot, BuiltInBot):
            return repr(self.bot).removeprefix("cw.bots.")
        bot = self.bot.func if isinstance(self.bot, functools.partial) else self.bot
        return str(getattr(bot, "__name__", type(bot).__name__))

    @property
    def is_built_in(self) -> bool:
        return type(self.bot).__module__ == BuiltInBot.__module__

    def prepare(self) -> None:
        if self.is_built_in:
            _compile(self.bot)

    def run(self, deal: int, tracker: Tracker | None = None) -> RowData:
        if isinstance(self.bot, BuiltInBot):
            return self._play(self.bot, deal)
        with _seeded_generators(deal):
            return self._play(_reporting(self.bot, tracker) if tracker else self.bot, deal)

    def died(self, cause: str, seconds: float, codes: Sequence[int]) -> RowData:
        fault = f"At move {len(codes) + 1} the bot {cause}"
        return RowData("lost", "fault", seconds, None, "".join(map(chr, codes)), fault)

    def _play(self, bot: Bot, deal: int) -> RowData:
        start = time.perf_counter()
        try:
            outcome = play_out(bot, Position.deal(self.rules, deal), deal)
        except BotError as error:
            seconds, line = time.perf_counter() - start, _line(error.moves)
            trace = "".join(traceback.format_exception(error.__cause__ or error))
            return RowData("lost", "fault", seconds, None, line, str(error), trace)
        result: Result = "won" if outcome.won else "lost"
        seconds = time.perf_counter() - start
        return RowData(result, outcome.ending, seconds, None, _line(outcome.moves))

    def moves(self, deal: int, row: RowData) -> tuple[Move, ...]:
        return tuple(move_from_code(ord(character)) for character in row.line)


Trial = SolverTrial | BotTrial


@functools.cache
def _compile(bot: Bot) -> None:
    play_out(bot, Position.deal(_TINY_GAME, 1))


def _reporting(bot: Bot, tracker: Tracker) -> Bot:
    def play(view: View) -> str | None:
        choice = bot(view)
        if choice is not None:
            with contextlib.suppress(CourtyardError):  # play_out explains a bad move
                choice = view.parse_move(choice)
                tracker.add(choice.code)
        return choice

    return play


def _line(moves: Iterable[Move]) -> str:
    return "".join([chr(move.code) for move in moves])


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
