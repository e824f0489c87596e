"""Playing a batch of deals, in the caller's process or in a worker, and what can come of it."""

import contextlib
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from .._support.scheduler import IN_BROWSER
from ..errors import explained
from ..moves import Move
from .identity import noting_files
from .referee import Status
from .trials import RowData, Trial

_LONGEST_SECONDS = 1.0


class Played(NamedTuple):
    """The rows of some of a batch's deals. The others are still to be played."""

    rows: dict[int, RowData]
    files: set[str]
    """The files that the bot read, if they were asked for."""

    def __reduce__(self) -> tuple[Any, ...]:
        # Plain tuples pickle several times faster than named ones.
        return _played, ([*self.rows], [*map(tuple, self.rows.values())], self.files)


def _played(deals: list[int], rows: list[tuple[Any, ...]], files: set[str]) -> Played:
    return Played(dict(zip(deals, map(RowData._make, rows), strict=True)), files)


class Failure(NamedTuple):
    """A deal that could not be finished. The batch's other deals are still to be played."""

    deal: int
    cause: str
    moves: Sequence[Move] | None = None
    """The moves made. `None` means that the bot cannot be loaded, and so loses every deal."""


class ModuleWanted(NamedTuple):
    """The bot imports one of the user's modules, which must be sent before it can play."""

    name: str


Answer = Played | Failure | ModuleWanted


def load(trial: Trial, deal: int) -> Failure | None:
    """Get a player ready for its first deal. Return the failure, if it is a bot's own."""
    try:
        trial.prepare()
    except BaseException as error:
        if trial.is_built_in or (isinstance(error, KeyboardInterrupt) and IN_BROWSER):
            raise
        return Failure(deal, f"could not be loaded: {explained(error)}")
    return None


def play(
    trial: Trial, deals: Sequence[int], played: Played, status: Status | None, notes_files: bool
) -> None:
    """Add the deals' rows to `played`, but stop early if they prove slow."""
    end = time.perf_counter() + _LONGEST_SECONDS
    with noting_files(played.files) if notes_files else contextlib.nullcontext():
        for turn, deal in enumerate(deals, 1):
            if status:
                status.move_count, status.turn = 0, turn
            played.rows[deal] = trial.run(deal, status)
            if time.perf_counter() > end:
                break
