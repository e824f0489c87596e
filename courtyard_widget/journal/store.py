"""`Store`: the journal's file, which a `Game` writes each change to before it makes it."""

from __future__ import annotations

import contextlib
import datetime
import itertools
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .._support import files
from ..errors import CourtyardError, InvalidRecord
from ..position import Position
from ..position.partial import PartialPosition, combined, with_hindsight
from ..record import Record, writing
from ..record.main_line import standing_at
from . import lines
from .ledger import Entry, Ledger
from .lines import Author, Change, Note, Setting
from .log import Log
from .skimming import skim

SKIMMED_ABOVE = 500_000
"""Bytes of news. Less is soon read in full."""
_BRANCH_TAG = r' \[BranchOf "\d+"\]$'


class Bookmark(NamedTuple):
    """Which of the journal's games a `Game` is, and the changes to it that this `Game` knows."""

    number: int
    first_version: int
    tags: str
    history: int

    @classmethod
    def of(cls, entry: Entry) -> Bookmark:
        return cls(entry.number, entry.first_version, entry.tags, entry.history)


class Line(NamedTuple):
    """A game's moves, those that were undone included."""

    moves: Sequence[str] = ()
    authors: Sequence[Author] = ()
    played: int = 0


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

    def begin(self, verb: str, start: Position, deal: int | None, line: Line) -> Bookmark:
        """Add a game, by a new `"deal"` or from a record that was `"open"`ed."""
        tags = [" ".join(t.split()) if "\n" in t else t for t in writing.setup_tags(start, deal)]
        tags.append(writing.tag("Date", datetime.date.today().isoformat()))
        with self._writing() as ledger:
            return self._append(_copied(ledger.last_number + 1, verb, " ".join(tags), line))

    def change(self, bookmark: Bookmark, before: Callable[[], Line], change: Change) -> Bookmark:
        """Add a change to a game, under the bookmark's number.

        If another `Game` has changed this game meanwhile, both versions are kept: this one goes on
        under a new number, from the line that `before` gives.
        """
        with self._writing() as ledger:
            number, changes = bookmark.number, []
            entry = ledger.entries.get(number)
            if entry is None or Bookmark.of(entry) != bookmark:
                number, tags = ledger.last_number + 1, re.sub(_BRANCH_TAG, "", bookmark.tags)
                if entry and entry.tags == bookmark.tags:
                    tags += " " + writing.tag("BranchOf", str(bookmark.first_version))
                changes = _copied(number, "open", tags, before())
            return self._append([*changes, change._replace(number=number)])

    def count(self, bookmark: Bookmark, what: Note) -> None:
        """Note some help, which is the same for every version of a game."""
        with self._writing() as ledger:
            if (entry := ledger.entries.get(bookmark.number)) and entry.tags == bookmark.tags:
                self._append([Change(entry.number, what)])

    def keep(self, name: str, value: str | bool) -> None:
        """Note a setting."""
        with self._writing() as ledger:
            if ledger.settings.get(name) != value:
                self._write(str(Setting(name, value)))

    def record(self, entry: Entry, moves: Sequence[str] | None = None) -> Record:
        """A record that opens where the game stands, or after `moves`, and holds its win too."""
        win: Sequence[str] = entry.win
        line = moves or entry.moves[: entry.played]
        try:
            record = Record.parse(entry.tags)
            if isinstance(record.start, PartialPosition):
                record, win, line = _played_along(record, win, line)
            record.add(*win)
            return standing_at(record, record.add(*line))
        except CourtyardError as error:
            raise InvalidRecord(f"{self.path}, game {entry.number}: {error}") from None

    @contextlib.contextmanager
    def _writing(self) -> Iterator[Ledger]:
        with self._lock, files.explaining("write the journal", self.path), self._log.locked():
            yield self._current()

    def _append(self, changes: Sequence[Change]) -> Bookmark:
        self._write("".join(map(str, changes)))
        return Bookmark.of(self._current().entries[changes[0].number])

    def _write(self, text: str) -> None:
        if not self._ledger.format:
            self._log.append(f"{lines.HEADING}\n{text}")
        elif self._ledger.format < lines.FORMAT:
            self._log.rewrite(lines.migrated, text)
            self._ledger.format = lines.FORMAT
        else:
            self._log.append(text)

    def _current(self) -> Ledger:
        """The ledger, brought up to date with the file."""
        with self._lock, files.explaining("read the journal", self.path):
            # An interrupt may have come between taking a line in and counting it as read.
            if self._reading or self._log.was_rewritten():
                self._log.rewind()
                self._ledger = Ledger()
            self._reading = True
            for block in self._log.unread():
                self._log.count_as_read(block, length := self._take_in(block))
                if length < len(block):
                    break
            self._reading = False
            return self._ledger

    def _take_in(self, block: bytes) -> int:
        """Returns how much of it was read: all, unless its last line is torn."""
        ledger, offset, at = self._ledger, self._log.offset, 0
        while True:
            if ledger.format and len(block) > SKIMMED_ABOVE:
                at = skim(ledger, block, at, offset, self._damaged)
            if not (piece := lines.piece_at(block, at)):
                return at
            try:
                ledger.add(piece.decode().removeprefix("\ufeff"))
            except (CourtyardError, UnicodeDecodeError) as error:
                if self._was_cut_short(piece):
                    return at
                raise self._damaged(error, offset + at) from None
            at += len(piece)

    def _was_cut_short(self, data: bytes) -> bool:
        text = data.rstrip(b"\0").decode(errors="replace")  # a power cut may leave zeros
        if self._ledger.format:
            return lines.is_torn(text)
        return lines.HEADING.startswith(re.sub(r"\d$", "", text))

    def _damaged(self, error: ValueError, offset: int) -> InvalidRecord:
        number = self._log.line_number(offset) + (getattr(error, "line", None) or 1) - 1
        cause = re.sub(r"^Line \d+, column \d+: ", "", str(error))  # counted within the tags
        if isinstance(error, UnicodeDecodeError):
            cause = "This is not UTF-8 text."
        damaged = InvalidRecord(f"{self.path}, line {number}: {cause}")
        damaged.line = number
        return damaged


def _played_along(
    tagged: Record, win: Sequence[str], line: Sequence[str]
) -> tuple[Record, tuple[str, ...], Sequence[str]]:
    """A record with the named cards in its start. A win that had other cards is left out."""
    start, moves = with_hindsight(tagged.start, line)
    start_of_win, winning_moves = with_hindsight(tagged.start, win)
    both = combined(start, start_of_win)
    record = Record(both or start)
    record.tags.update(tagged.tags)
    return record, tuple(winning_moves) if both else (), moves


def _copied(number: int, verb: str, tags: str, line: Line) -> list[Change]:
    changes, made = [Change(number, verb, tags=tags)], 0
    for author, run in itertools.groupby(line.authors):
        first, made = made, made + len([*run])
        changes.append(Change(number, "copy", made, author=author, moves=line.moves[first:made]))
    if line.played != made:
        changes.append(Change(number, "resume", line.played))
    return changes
