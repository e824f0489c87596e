"""A trial is some rules, a player and its limits. It plays one deal, and gives a `RowData`.

Saved pickles name this module and its classes.
"""

from __future__ import annotations

import dataclasses
import functools
import math
import numbers
import time
import traceback
from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, Literal, NamedTuple

from ..bots import Bot, BotError, play_out
from ..bots.playing import check_bot, play_move_by_move
from ..errors import CourtyardError, as_int, quoted, whole_number
from ..moves import Move
from ..position import Position
from ..rules import COURTYARD, Rules
from .bot_files import BotFile
from .referee import Referee, Status, seeded_generators, too_slow

Result = Literal["won", "lost", "unknown"]
Budget = Mapping[str, Any]
"""A trial's limits, by name. `None` is no limit."""

DEFAULT_NODES = 1_000_000
_RESULTS: dict[str, Result] = {"winnable": "won", "unwinnable": "lost", "unknown": "unknown"}
_LEAST_BOT_MEMORY = 100 * 2**20
_LONGEST_FAULT, _LONGEST_TRACEBACK = 500, 10_000


class RowData(NamedTuple):
    """What is stored of a row. Checkpoints keep these by position, so a new field goes last."""

    result: Result
    ending: str
    seconds: float
    nodes: int | None = None
    line: str = ""
    """A bot's moves, with spaces between them. Read it with `moves_in`."""
    fault: str | None = None
    traceback: str | None = None
    gave_up_early: bool = False
    """Whether the bot returned `None` while it had useful moves."""
    memory: int | None = None
    """The solver's memory, which steers its search. A retry may have had more than the rest."""


Finding = RowData  # its name in the pickles of version 0.1.0


@dataclasses.dataclass(frozen=True)
class SolverTrial:
    """The solver, with its budget for each deal."""

    rules: Rules
    nodes: int | None
    seconds: float | None
    memory: int
    name: ClassVar[str] = "solver"
    is_built_in: ClassVar[bool] = True
    needs_worker: ClassVar[bool] = False

    @classmethod
    def checked(
        cls, rules: Rules, nodes: int | None, seconds: float | None, memory: int | None
    ) -> SolverTrial:
        """Make one from a user's arguments, with the defaults filled in."""
        from ..search.solver import budget

        if nodes is None and seconds is None:
            nodes = DEFAULT_NODES
        memory = budget.DEFAULT_MEMORY if memory is None else memory
        budget.Budget(seconds, nodes, memory, None)  # refuses a bad one
        return cls(rules, _for_json(nodes), _for_json(seconds), _for_json(memory))

    @property
    def budget(self) -> Budget:
        return {"nodes": self.nodes, "seconds": self.seconds, "memory": self.memory}

    def prepare(self) -> None:
        _solver().compile_solver()

    def run(self, deal: int, status: Status | None = None) -> RowData:
        position = Position.deal(self.rules, deal)
        found = _solver().solve(
            position, nodes=self.nodes, seconds=self.seconds, memory=self.memory, n_jobs=1
        )
        result = _RESULTS[found.verdict]
        return RowData(result, found.verdict, found.seconds, found.nodes, memory=self.memory)

    def failed(self, cause: str, moves: Sequence[Move] | None) -> RowData:
        return RowData("unknown", "fault", 0, fault=f"The solver {cause}")

    def can_reuse(self, row: RowData, budget: Budget) -> bool:
        """Return whether a row that was found with another budget is true of this one."""
        if row.result == "unknown":
            return is_within(self.budget, budget)
        spent = {"nodes": row.nodes, "seconds": row.seconds, "memory": row.memory}
        return is_within(budget, self.budget) or is_within(spent, self.budget)

    def moves(self, deal: int, row: RowData) -> tuple[Move, ...]:
        """Solve the deal again, because tidying every line would take longer than the study."""
        if row.result != "won":
            return ()
        position = Position.deal(self.rules, deal)
        # The search takes the same path under any budget, and this one outlasts that path. But the
        # row may be another version's, whose search was luckier.
        enough = max(self.nodes or 0, 2 * (row.nodes or 1))
        for nodes in (enough, 100 * max(enough, DEFAULT_NODES)):
            found = _solver().solve(position, nodes=nodes, memory=row.memory or self.memory)
            if found.verdict == "winnable":
                return tuple(found.moves)
        raise CourtyardError(f"The solver did not find the win in deal {deal} again.")


@dataclasses.dataclass(frozen=True)
class BotTrial:
    """A bot, with its limits."""

    rules: Rules
    bot: Bot
    seconds_per_move: float | None = None
    memory: int | None = None
    entrant: str | None = None
    """Its name in a tournament."""

    @classmethod
    def checked(
        cls,
        rules: Rules,
        bot: Bot,
        seconds_per_move: float | None,
        memory: int | None,
        entrant: str | None = None,
    ) -> BotTrial:
        """Make one from a user's arguments."""
        check_bot(bot)
        if (seconds := seconds_per_move) is not None:
            is_number = isinstance(seconds, numbers.Real) and not isinstance(seconds, bool)
            if not (is_number and 0 < seconds < math.inf):
                raise CourtyardError(
                    f"seconds_per_move must be a number above 0, or None, not {quoted(seconds)}."
                )
        if memory is not None:
            least = 1 if cls(rules, bot).is_built_in else _LEAST_BOT_MEMORY
            memory = whole_number("A bot's memory, in bytes,", memory, least)
        return cls(rules, bot, _for_json(seconds), memory, entrant)

    @property
    def name(self) -> str:
        if self.entrant:
            return self.entrant
        if self.is_built_in:
            return repr(self.bot).removeprefix("cw.bots.")
        bot = self.bot.func if isinstance(self.bot, functools.partial) else self.bot
        return str(getattr(bot, "__name__", type(bot).__name__))

    @property
    def budget(self) -> Budget:
        return {"seconds_per_move": self.seconds_per_move, "memory": self.memory}

    @property
    def is_built_in(self) -> bool:
        return type(self.bot).__module__.startswith("courtyard_widget.bots.")

    @property
    def needs_worker(self) -> bool:
        """Whether it must play in a process of its own, which can be stopped."""
        has_limit = bool(self.seconds_per_move or self.memory)
        return isinstance(self.bot, BotFile) or (has_limit and not self.is_built_in)

    def prepare(self) -> None:
        """Compile a built-in bot, or run a bot's file. Doing so again costs nothing."""
        if self.is_built_in:
            _compile(self.bot)
        elif isinstance(self.bot, BotFile):
            with seeded_generators(0):
                self.bot.load()

    def run(self, deal: int, status: Status | None = None) -> RowData:
        start = time.perf_counter()
        position = Position.deal(self.rules, deal)
        referee = Referee(self.bot, self.seconds_per_move, status)
        try:
            if self.is_built_in:
                outcome = play_out(self.bot, position, deal)
            else:
                with seeded_generators(deal):
                    outcome = play_move_by_move(referee, position, warn=False)
        except BotError as error:
            row = _faulty_row(str(error), error.moves, time.perf_counter() - start)
            trace = "".join(traceback.format_exception(error.__cause__ or error))
            trace = trace[:_LONGEST_TRACEBACK].encode(errors="backslashreplace").decode()
            return row._replace(traceback=trace)
        seconds = time.perf_counter() - start
        if referee.was_too_slow:
            return self.failed(too_slow(self.seconds_per_move), outcome.moves, seconds)
        result: Result = "won" if outcome.won else "lost"
        line = " ".join(outcome.moves)
        return RowData(
            result, outcome.ending, seconds, None, line, None, None, referee.gave_up_early
        )

    def failed(self, cause: str, moves: Sequence[Move] | None, seconds: float = 0) -> RowData:
        """Make the row of a fault. `moves` is `None` if the bot never got as far as playing."""
        subject = "The bot" if moves is None else f"At move {len(moves) + 1} the bot"
        return _faulty_row(f"{subject} {cause}", moves or (), seconds)

    def can_reuse(self, row: RowData, budget: Budget) -> bool:
        """Return whether a row that was played under other limits is true of these."""
        return self.is_built_in or is_within(budget, self.budget)

    def moves(self, deal: int, row: RowData) -> tuple[Move, ...]:
        return moves_in(row.line)


Trial = SolverTrial | BotTrial


def is_within(budget: Budget, limits: Budget) -> bool:
    """Return whether no part of a budget is larger than its limit."""
    return all((budget[key] or math.inf) <= (limit or math.inf) for key, limit in limits.items())


def moves_in(line: str) -> tuple[Move, ...]:
    """Read a row's line. Up to version 0.2.0 it had one character, never ASCII, for each move."""
    return tuple(map(_move, line.split() if line.isascii() else line))


@functools.cache
def _move(text: str) -> Move:
    if text.isascii():
        return Move(text)
    piles = ["s", "w", "r", *(f"f{n}" for n in range(1, 9)), *(f"t{n}" for n in range(1, 21))]
    count, both_piles = divmod(ord(text), 32 * 32)
    target, source = (piles[number] for number in divmod(both_piles, 32))
    if "s" in (source, target):
        return Move("draw" if source == "s" else "redeal")
    return Move(f"{source}-{'f' if target == 'f1' else target}x{count}")


def _faulty_row(fault: str, moves: Sequence[Move], seconds: float) -> RowData:
    # The words may be the bot's own, and must be fit for a table or a terminal.
    fault = "".join(c if c.isprintable() else " " for c in fault[:_LONGEST_FAULT])
    return RowData("lost", "fault", seconds, line=" ".join(moves), fault=fault)


def _for_json(limit: float | None) -> Any:
    """Turn a number of any type, such as numpy's, into a plain one."""
    return limit if limit is None else as_int(limit) or float(limit)


@functools.cache
def _solver() -> ModuleType:
    """Import the solver late, so that a bot's workers start without numba."""
    from ..search import solver

    return solver


@functools.cache
def _compile(bot: Bot) -> None:
    play_out(bot, Position.deal(COURTYARD.replace(ranks=4, columns=4), 1))
