"""A file from which a study or a comparison carries on.

It is JSON lines: a heading, and then an `Entry` for each batch. Lines are only ever added, so a
kill can spoil only the last one, whose deals are then played again. Faults are not saved, so those
deals are played again too.
"""

import base64
import contextlib
import heapq
import json
import os
import time
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from .._support.files import explaining, once_free, write_atomically
from .._support.installed import version
from ..errors import FileError
from . import runner
from .batch import Played
from .identity import file_digest, identity
from .store import Store
from .trials import BotTrial, Budget, RowData, Trial, moves_in

_FORMATS = ("courtyard study 1", "courtyard study 2")
_LONGEST_HEADING = 10_000
_SYNC_SECONDS = 2.0
_DEALS_REPLAYED = 30
_DEALS_REPLAYED_WITHOUT_DIGEST = 300


class Target(NamedTuple):
    """Where a study's rows are saved."""

    path: Path
    heading: dict[str, Any]
    side: int
    """0 for a study, or for a comparison's first side; 1 for its second."""


def targets(path: Path, trials: Sequence[Trial]) -> list[Target]:
    """Return a target for a study's one trial, or for each of a comparison's two."""
    sides = [
        {"game": trial.rules.standard.name, "rules": trial.rules.changes, "player": trial.name}
        for trial in trials
    ]
    heading = {"format": _FORMATS[-1], **sides[0]}
    if len(sides) > 1:
        heading["second"] = sides[1]
    return [Target(path, heading, side) for side in range(len(sides))]


class Entry(NamedTuple):
    """A line of the file. In format 1 it had only a budget, and rows that were compressed."""

    budget: Budget
    rows: list[tuple[int, RowData]]
    side: int = 0
    version: str | None = None
    bot: str | None = None
    """The bot's digest."""
    files: dict[str, str | None] | None = None
    """The digest of each file that the bot was first seen to use in this batch."""

    def sound_rows(self) -> list[tuple[int, RowData]]:
        """Leave out the faults, which format 1 saved."""
        return [(deal, row) for deal, row in self.rows if not row.fault]


def read_entry(line: bytes) -> Entry | None:
    """Return `None` for the heading, and for a line that is damaged or was cut short."""
    try:
        entry = Entry(**json.loads(line))
        rows: Any = entry.rows
        if isinstance(rows, str):
            rows = json.loads(zlib.decompress(base64.b64decode(rows)))
        return entry._replace(rows=[(deal, RowData(*row)) for deal, row in rows])
    except (ValueError, TypeError, RecursionError, zlib.error):
        return None


class Checkpoint:
    """One study's use of the file. Call `restore`, then `save` for each batch, and then `close`."""

    def __init__(self, target: Target, trial: Trial) -> None:
        self._path, self._heading, self._side = target
        self._trial = trial
        self._digest, self._files_used = identity(trial)
        self._files_saved: set[str] = set()
        self._file: BinaryIO | None = None
        self._has_own_rows = False
        self._sync_at = time.monotonic() + _SYNC_SECONDS

    def restore(self, store: Store, n_jobs: int | None) -> str:
        """Add the file's rows to a store, or start the file. Another player's file is refused.

        Return the version of this package that the study's rows are true of.
        """
        with explaining("use the checkpoint", self._path):
            if not self._path.exists() or (self._path.is_file() and not self._path.stat().st_size):
                write_atomically(self._path, json.dumps(self._heading) + "\n")
            self._check_heading()
            first = next((entry for entry in self._entries() if entry.sound_rows()), None)
            if first and isinstance(self._trial, BotTrial):
                if first.version != version():
                    return self._read_only(first, store, n_jobs)
                self._check_identity()
                self._check_by_replaying(_DEALS_REPLAYED, n_jobs)
                self._has_own_rows = True
            for entry in self._entries():
                store.add(pair for pair in entry.sound_rows() if self._holds(pair[1], entry))
        return version()

    def _holds(self, row: RowData, entry: Entry) -> bool:
        # A proof holds for ever, but this version may decide what another could not.
        if row.result == "unknown" and entry.version != version():
            return False
        return self._trial.can_reuse(row, entry.budget)

    def _read_only(self, first: Entry, store: Store, n_jobs: int | None) -> str:
        """Take a bot's rows from another version. None may be added, as it may play differently."""
        if first.version:
            self._check_identity()
        if not self._trial.is_built_in:
            count = _DEALS_REPLAYED if first.version else _DEALS_REPLAYED_WITHOUT_DIGEST
            self._check_by_replaying(count, n_jobs)
        for entry in self._entries():
            store.add(entry.rows)
        made_by = first.version or "0.2.0"
        if deal := next(store.missing(), None):
            raise FileError(
                f"The checkpoint {self._path} was made by version {made_by}, whose bots may play "
                f"differently. It can be read but not added to, and it lacks deal {deal}. "
                "Ask only for the deals that it has, or name another file."
            )
        return made_by

    def _check_heading(self) -> None:
        saved = None
        if self._path.is_file():
            with self._open("rb") as file, contextlib.suppress(ValueError, RecursionError):
                saved = json.loads(file.readline(_LONGEST_HEADING))
        if not isinstance(saved, dict) or saved.get("format") not in _FORMATS:
            raise FileError(f"{self._path} is not a study's checkpoint. Name another file.")
        reasons = {
            "game": f"for the game {saved.get('game')}",
            "rules": f"with other rules ({saved.get('rules') or 'the standard ones'})",
            "player": f"by another player, {saved.get('player')}",
            "second": "for another comparison" if "second" in saved else "for a single study",
        }
        for key, reason in reasons.items():
            if saved.get(key) != self._heading.get(key):
                raise self._refusal(reason)

    def _check_identity(self) -> None:
        digests, files = set(), {}
        for entry in self._entries():
            digests.add(entry.bot)
            files.update(entry.files or {})
        if self._digest not in digests:
            raise self._refusal("by another player: the bot's code has changed, or a value it uses")
        for file, digest in files.items():
            if file_digest(file) not in (digest, None):  # its folder may have been moved
                raise self._refusal(f"by another player: {file} has changed")
        self._files_saved = set(files)

    def _check_by_replaying(self, count: int, n_jobs: int | None) -> None:
        """Play a sample from all over the file again, for a change that could not be seen."""
        rows = (pair for entry in self._entries() for pair in entry.sound_rows())
        sample = dict(heapq.nsmallest(count, rows, key=lambda pair: zlib.crc32(b"%d" % pair[0])))
        replayed = Store(list(sample))
        runner.run([runner.Job(self._trial, replayed)], n_jobs, progress=False)
        for deal, row in replayed.rows():
            if row.fault:
                raise FileError(
                    f"The bot now fails in deal {deal}, which it finished for the checkpoint "
                    f"{self._path}. {row.fault}"
                )
            if moves_in(row.line) != moves_in(sample[deal].line):
                raise self._refusal(
                    f"by another player: the bot now plays deal {deal} differently. It has "
                    "changed, or it has a random generator or a memory that lasts from deal to deal"
                )

    def _refusal(self, reason: str) -> FileError:
        return FileError(
            f"The checkpoint {self._path} was made {reason}. Delete it, or name another file."
        )

    def _entries(self) -> Iterator[Entry]:
        with self._open("rb") as file:
            for entry in map(read_entry, file):
                if entry and entry.side == self._side:
                    yield entry

    def save(self, played: Played) -> None:
        self._files_used |= played.files
        if rows := [pair for pair in played.rows.items() if not pair[1].fault]:
            self._has_own_rows = True
            self._append(rows)

    def close(self) -> None:
        """Finish with the file. A bot that has changed itself, as by filling a cache, is noted."""
        try:
            before, self._digest = self._digest, identity(self._trial).digest
            if self._has_own_rows and self._digest != before:
                self._append([])
        finally:
            if self._file:
                self._file.close()

    def _append(self, rows: list[tuple[int, RowData]]) -> None:
        files = {file: file_digest(file) for file in self._files_used - self._files_saved}
        self._files_saved |= files.keys()
        entry = Entry(self._trial.budget, rows, self._side, version(), self._digest, files)
        line = json.dumps(entry._asdict(), separators=(",", ":"), check_circular=False)
        with explaining("write", self._path):
            self._file = self._file or self._open("ab")
            self._file.write(f"\n{line}".encode())  # the break ends any line that was cut short
            self._file.flush()
            if time.monotonic() > self._sync_at:
                os.fsync(self._file.fileno())
                self._sync_at = time.monotonic() + _SYNC_SECONDS

    def _open(self, mode: str) -> Any:
        return once_free(self._path, lambda: self._path.open(mode))
