"""`Store`: the journal's file, which a `Game` writes each change to, before it makes it."""

from __future__ import annotations

import contextlib
import datetime
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .._support import files
from ..errors import CourtyardError, InvalidRecord
from ..position import Position
from ..record import Record, writing
from ..record.main_line import standing_at
from ..rules import Rules
from .ledger import HEADING, Entry, Ledger, Verb, is_torn, line
from .log import Log

_BRANCH_TAG = r' \[BranchOf "\d+"\]$'


class Bookmark(NamedTuple):
    """Which of the journal's games a `Game` is, and the changes to it that this `Game` knows."""

    number: int
    first_branch: int
    tags: str
    history: int


class Resumed(NamedTuple):
    record: Record
    """With the moves that were undone."""
    played: int
    bookmark: Bookmark


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._log = Log(path)
        self._ledger = Ledger()
        self._lock = threading.RLock()
        self._reading = False
        self._current()

    @contextlib.contextmanager
    def reading(self) -> Iterator[Ledger]:
        with self._lock:
            yield self._current()

    def unfinished(self, rules: Rules, start: Position | int | None) -> Resumed | None:
        """The game to carry on with, if the latest is neither won nor stuck."""
        with self._lock:
            if not (entry := self._current().latest(rules, start)):
                return None
            record = self._record(entry, entry.moves)
            position = record[entry.played].position
            if position.won or position.stuck:
                return None
            return Resumed(record, entry.played, _bookmark(entry))

    def begin(self, start: Position, deal: int | None, moves: Sequence[str], at: int) -> Bookmark:
        """Add a game."""
        tags = [" ".join(t.split()) if "\n" in t else t for t in writing.setup_tags(start, deal)]
        tags.append(writing.tag("Date", datetime.date.today().isoformat()))
        with self._writing() as ledger:
            number = ledger.last_number + 1
            return self._append(number, line(number, "start", at, [*moves, *tags]))

    def change(
        self,
        bookmark: Bookmark,
        before: Callable[[], tuple[Sequence[str], int]],
        played: int,
        moves: Sequence[str] = (),
        *,
        won: bool = False,
    ) -> Bookmark:
        """Add moves, or without any an undo or redo.

        If another `Game` has changed this game meanwhile, both versions are kept: this one goes on
        under a new number, from the moves and the place among them that `before` gives.
        """
        verb: Verb = "play" if moves else "goto"
        with self._writing() as ledger:
            number, text = bookmark.number, ""
            entry = ledger.entries.get(number)
            if entry is None or _bookmark(entry) != bookmark:
                number, tags = ledger.last_number + 1, re.sub(_BRANCH_TAG, "", bookmark.tags)
                if entry and entry.tags == bookmark.tags:
                    tags += " " + writing.tag("BranchOf", str(bookmark.first_branch))
                known, at = before()
                text = line(number, "start", at, [*known, tags])
            return self._append(number, text + line(number, verb, played, moves, won))

    @contextlib.contextmanager
    def _writing(self) -> Iterator[Ledger]:
        with self._lock, files.explaining("write the journal", self.path), self._log.locked():
            yield self._current()

    def _append(self, number: int, text: str) -> Bookmark:
        self._log.append(text if self._ledger.has_heading else f"{HEADING}\n{text}")
        return _bookmark(self._current().entries[number])

    def _current(self) -> Ledger:
        """The ledger, brought up to date with the file."""
        with self._lock, files.explaining("read the journal", self.path):
            # An interrupt may have come between taking a line in and counting it as read.
            if self._reading or self._log.was_rewritten():
                self._log.rewind()
                self._ledger = Ledger()
            self._reading = True
            for data in self._log.unread():
                try:
                    self._ledger.add(data.decode().removeprefix("\ufeff"))
                except (CourtyardError, UnicodeDecodeError) as error:
                    if self._was_cut_short(data):
                        break
                    raise self._damaged(error) from None
            self._reading = False
            return self._ledger

    def _was_cut_short(self, data: bytes) -> bool:
        text = data.rstrip(b"\0").decode(errors="replace")  # a power cut may leave zeros
        return is_torn(text) if self._ledger.has_heading else HEADING.startswith(text)

    def _damaged(self, error: ValueError) -> InvalidRecord:
        number = self._log.line_count + 1
        cause = re.sub(r"^Line \d+, column \d+: ", "", str(error))  # counted within the tags
        if isinstance(error, UnicodeDecodeError):
            cause = "This is not UTF-8 text."
        damaged = InvalidRecord(f"{self.path}, line {number}: {cause}")
        damaged.line = number
        return damaged

    def record(self, entry: Entry) -> Record:
        return self._record(entry, entry.moves[: entry.played], entry.win)

    def _record(self, entry: Entry, moves: Sequence[str], win: Sequence[str] = ()) -> Record:
        """A record that opens after `moves`, and holds the line of `win` too."""
        try:
            record = Record.parse(entry.tags)
            record.add(*win)
            return standing_at(record, record.add(*moves))
        except CourtyardError as error:
            raise InvalidRecord(f"{self.path}, game {entry.number}: {error}") from None


def _bookmark(entry: Entry) -> Bookmark:
    return Bookmark(entry.number, entry.first_branch, entry.tags, entry.history)
