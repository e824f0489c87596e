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
from .._support.version import version
from ..errors import FileError
from . import runner
from .batch import Played
from .identity import file_digest, identity
from .store import Store
from .trials import BotTrial, Budget, RowData, Trial, moves_in

_FORMAT = "courtyard study 1"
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
    first, *others = (
        {"game": trial.rules.standard.name, "rules": trial.rules.changes, "player": trial.name}
        for trial in trials
    )
    heading = {"format": _FORMAT, **first, "version": version()}
    if others:
        heading["second"] = others[0]
    return [Target(path, heading, side) for side in range(len(trials))]


class Entry(NamedTuple):
    """A line of the file. Version 0.2.0 wrote only `budget` and `rows`."""

    budget: Budget
    rows: str
    """The JSON of each deal with its `RowData`, compressed with zlib, in base 64."""
    side: int = 0
    version: str | None = None
    bot: str | None = None
    """The digest of a user's bot."""
    files: dict[str, str | None] = {}  # noqa: RUF012
    """The digest of each file that the bot was first seen to use in this batch."""

    def unpacked(self) -> list[tuple[int, RowData]]:
        try:
            rows = json.loads(zlib.decompress(base64.b64decode(self.rows)))
            return [(deal, RowData(*row)) for deal, row in rows]
        except (ValueError, TypeError, RecursionError, zlib.error):
            return []  # the deals of a damaged line are played again


class Checkpoint:
    """One study's use of the file. Call `restore`, then `save` for each batch, and then `close`."""

    def __init__(self, target: Target, trial: Trial) -> None:
        self._path, self._heading, self._side = target
        self._trial = trial
        self._digest: str | None = None
        self._files_used: set[str] = set()
        if isinstance(trial, BotTrial) and not trial.is_built_in:
            self._digest, self._files_used = identity(trial.bot)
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
            first_version = self._check_heading()
            if isinstance(self._trial, BotTrial):
                return self._restore_bot(store, first_version, n_jobs)
            for entry in self._entries():
                # A proof holds for ever, but another version may decide what this one could not.
                is_current = entry.version == version()
                rows = self._reusable_rows(entry)
                store.add(pair for pair in rows if is_current or pair[1].result != "unknown")
        return version()

    def _restore_bot(self, store: Store, first_version: str, n_jobs: int | None) -> str:
        """Any change to this package may change how a bot plays, so versions are never mixed."""
        saved = (e for e in self._entries() if any(not row.fault for _, row in e.unpacked()))
        if (first := next(saved, None)) is None:
            return version()
        saved.close()
        is_current = first.version == version()
        if is_current or not self._trial.is_built_in:
            self._check_bot(first, n_jobs)
        for entry in self._entries():
            if entry.version == first.version:
                store.add(self._reusable_rows(entry) if is_current else entry.unpacked())
        made_by = first.version or first_version
        if not is_current and (deal := next(store.missing(), None)):
            raise FileError(
                f"The checkpoint {self._path} was made by version {made_by}, whose bots may play "
                f"differently. It can be read but not added to, and it lacks deal {deal}. "
                "Ask only for the deals that it has, or name another file."
            )
        self._has_own_rows = is_current
        return made_by

    def _check_heading(self) -> str:
        """Refuse a file that is not this study's. Return the version that started it."""
        saved = None
        if self._path.is_file():
            with self._open("rb") as file, contextlib.suppress(ValueError, RecursionError):
                saved = json.loads(file.readline(_LONGEST_HEADING))
        if not isinstance(saved, dict) or saved.get("format") != _FORMAT:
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
        return str(saved.get("version"))

    def _check_bot(self, first: Entry, n_jobs: int | None) -> None:
        """Refuse the file if the bot can be seen to have changed, or plays a sample differently."""
        digests, files = set(), {}
        for entry in self._entries():
            digests.add(entry.bot)
            files.update(entry.files)
        if first.version and self._digest not in digests:
            raise self._refusal("by another player: the bot's code has changed, or a value it uses")
        for file, digest in files.items():
            if file_digest(file) not in (digest, None):  # its folder may have been moved
                raise self._refusal(f"by another player: {file} has changed")
        self._files_saved = set(files)

        count = _DEALS_REPLAYED if first.version else _DEALS_REPLAYED_WITHOUT_DIGEST
        rows = (pair for entry in self._entries() for pair in entry.unpacked() if not pair[1].fault)
        sample = dict(heapq.nsmallest(count, rows, key=lambda pair: zlib.crc32(b"%d" % pair[0])))
        replayed = Store(list(sample))
        runner.run([runner.Job(self._trial, replayed)], n_jobs, progress=False)
        for deal, row in replayed.rows():
            if row.fault:
                raise self._refusal(f"by a bot that played deal {deal}, but now: {row.fault}")
            if moves_in(row.line) != moves_in(sample[deal].line):
                raise self._refusal(
                    f"by another player: the bot now plays deal {deal} differently. It has "
                    "changed, or it has a random generator or a memory that lasts from deal to deal"
                )

    def _refusal(self, reason: str) -> FileError:
        return FileError(
            f"The checkpoint {self._path} was made {reason.rstrip('.')}. "
            "Delete it, or name another file."
        )

    def _entries(self) -> Iterator[Entry]:
        with self._open("rb") as file:
            for line in file:
                try:
                    entry = Entry(**json.loads(line))
                except (ValueError, TypeError, RecursionError):
                    continue  # the heading, or a line that was cut short
                if entry.side == self._side:
                    yield entry

    def _reusable_rows(self, entry: Entry) -> Iterator[tuple[int, RowData]]:
        for deal, row in entry.unpacked():
            if not row.fault and self._trial.can_reuse(row, entry.budget):
                yield deal, row

    def save(self, played: Played) -> None:
        self._files_used |= played.files
        if rows := [pair for pair in played.rows.items() if not pair[1].fault]:
            self._has_own_rows = True
            self._append(rows)

    def close(self) -> None:
        """Finish with the file. A bot that has changed itself, as by filling a cache, is noted."""
        try:
            if self._has_own_rows and self._digest and isinstance(self._trial, BotTrial):
                before, self._digest = self._digest, identity(self._trial.bot).digest
                if self._digest != before:
                    self._append([])
        finally:
            if self._file:
                self._file.close()

    def _append(self, rows: list[tuple[int, RowData]]) -> None:
        text = json.dumps(rows, separators=(",", ":"), check_circular=False)
        packed = base64.b64encode(zlib.compress(text.encode(), level=1)).decode()
        files = {file: file_digest(file) for file in self._files_used - self._files_saved}
        self._files_saved |= files.keys()
        entry = Entry(self._trial.budget, packed, self._side, version(), self._digest, files)
        with explaining("write", self._path):
            self._file = self._file or self._open("ab")
            # The line break goes first, to end any line that was cut short.
            self._file.write(f"\n{json.dumps(entry._asdict())}".encode())
            self._file.flush()
            if time.monotonic() > self._sync_at:
                os.fsync(self._file.fileno())
                self._sync_at = time.monotonic() + _SYNC_SECONDS

    def _open(self, mode: str) -> Any:
        return once_free(self._path, lambda: self._path.open(mode))
