"""`Journal`: the games in a journal file, and their scores."""

from __future__ import annotations

import contextlib
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from .. import upward
from .._support import files
from .._support.spreadsheet import dated_frame
from ..errors import CourtyardError, InvalidRecord
from ..position import Position
from ..position.partial import PartialPosition, combined, with_hindsight
from ..record import Record
from ..record.main_line import standing_at
from ..rules import Rules, find_rules, house_rules
from . import grammar
from .games import Entry, Line, Version
from .grammar import Change, Setting
from .index import Index
from .log import Log, RewrittenError
from .scores import Stats
from .states import State

if TYPE_CHECKING:
    from ..coach import Report

_COLUMNS: dict[str, tuple[type, Callable[[Entry], object]]] = {
    "date": (str, lambda entry: entry.date),
    "game": (str, lambda entry: entry.rules.standard.name),
    "rules": (str, lambda entry: house_rules.write(entry.rules)),
    "deal": (object, lambda entry: entry.deal),  # Twenty digits fit no type of number.
    "result": (str, lambda entry: entry.state.result),
    "won": (bool, lambda entry: entry.state is State.WON),
    "assisted": (bool, lambda entry: entry.has_bot_win and entry.state is not State.WON),
    "moves": (int, lambda entry: entry.length),
    "seconds": (float, lambda entry: entry.seconds),
    "hints": (int, lambda entry: entry.tally.hints),
    "verdicts": (int, lambda entry: entry.tally.verdicts),
    "undos": (int, lambda entry: entry.tally.undos),
    "state": (str, lambda entry: entry.state.label),
}
"""The columns of `to_pandas`, each with its type and the way to find its value."""


class Journal:
    """The games in a journal file, oldest first: `journal[-1]` is the newest, as a `Record`.

    It follows the file, so it shows what other kernels have played too.
    """

    def __init__(self, path: files.FilePath) -> None:
        self._log = Log(files.full_path(path))
        self._index = Index()
        self._lock = threading.RLock()
        self._is_half_read = False
        self._catch_up()

    @property
    def path(self) -> Path:
        """The file."""
        return self._log.path

    def stats(self, rules: Rules | str) -> Stats:
        """Count the games played and won, and the streak. House rules are scored apart."""
        with self.reading() as index:
            return index.scores[find_rules(rules)].stats

    def to_pandas(self) -> Any:
        """Make a DataFrame with a row for each game. A row's label is that game's index here."""
        with self.reading() as index:
            rows = {
                entry.place: tuple(find(entry) for _, find in _COLUMNS.values())
                for entry in index.entries
            }
        return dated_frame(rows, {name: kind for name, (kind, _) in _COLUMNS.items()})

    def report(self, game: Rules | str | None = None, *, last: int = 50) -> Report:
        """Judge your own moves in the last games, or in the last of one game: trends and habits."""
        return upward.coach.report_on(self, game, last)

    def __len__(self) -> int:
        with self.reading() as index:
            return len(index.versions)

    def __bool__(self) -> bool:
        return True  # `if game.journal` asks whether there is one.

    @overload
    def __getitem__(self, place: int) -> Record: ...
    @overload
    def __getitem__(self, place: slice) -> list[Record]: ...
    def __getitem__(self, place: int | slice) -> Record | list[Record]:
        with self.reading() as index:
            found = list(index.versions.values())[place]
            if isinstance(found, list):
                return [self.record_of(version) for version in found]
            return self.record_of(found)

    def __iter__(self) -> Iterator[Record]:
        with self.reading() as index:
            return map(self.record_of, list(index.versions.values()))

    def __dir__(self) -> list[str]:
        """Offer for completion only what users call, and not what a `Game` does."""
        return ["path", "report", "stats", "to_pandas"]

    def __repr__(self) -> str:
        return f"Journal({str(self.path)!r})"

    # The game, the table and the coach use the rest. Scripts seldom need it.

    def entries(self) -> list[Entry]:
        """List the games, oldest first."""
        with self.reading() as index:
            return index.entries.copy()

    def record_of(self, game: Entry | Version, line: Line | None = None) -> Record:
        """Make a record that opens where a game stands, or after a line. It holds any win too."""
        version = game.version if isinstance(game, Entry) else game
        line = line or version.line
        try:
            return _record(version, line.moves[: line.played])
        except CourtyardError as error:
            raise InvalidRecord(f"{self.path}, game {version.number}: {error}") from None

    def hidden_file(self, suffix: str) -> Path:
        """Name a hidden file that goes with the journal. One that 0.2.0 left on show is renamed."""
        hidden = files.hidden_beside(self.path, suffix)
        with contextlib.suppress(OSError):
            Path(f"{self.path}.{suffix}").replace(hidden)
        return hidden

    def settings(self) -> dict[str, str | bool]:
        """Give the table's settings, as they were last chosen."""
        with self.reading() as index:
            return index.settings.copy()

    def keep_setting(self, name: str, value: str | bool) -> None:
        """Write down a setting of the table's, if it has changed."""
        with self.writing() as index:
            if index.settings.get(name) != value:
                self.append([Setting(name, value)])

    @contextlib.contextmanager
    def reading(self) -> Iterator[Index]:
        """Give the index, up to date with the file. No other thread changes it meanwhile."""
        with self._lock:
            yield self._catch_up()

    @contextlib.contextmanager
    def writing(self) -> Iterator[Index]:
        """Give the index, as `reading` does, and keep other kernels out of the file too."""
        with self._lock, files.explaining("write the journal", self.path), self._log.lock:
            yield self._catch_up()

    def append(self, lines: Sequence[Change | Setting]) -> Index:
        """Add all of these lines or none, while `writing`. Return the index that has read them."""
        old_format = self._index.format
        heading = "" if old_format else f"{grammar.HEADING}\n"
        texts = list(map(str, lines))
        for text in texts:
            grammar.read_line(text.strip())  # One that can't be read would close the whole journal.
        self._read([self._log.append(heading + "".join(texts))])
        if 0 < old_format < grammar.FORMAT:
            self._upgrade()
        return self._index

    def _upgrade(self) -> None:
        """Change only the heading, as each line of an older format still means what it did."""
        with contextlib.suppress(OSError):  # The change itself has been written.
            self._log.overwrite_first(rb"\d\.", b"%d" % grammar.FORMAT)
            self._index.format = grammar.FORMAT
            Path(f"{self.path}.lock").unlink()  # Older versions left their lock on show.

    def _catch_up(self) -> Index:
        """Read what has been added to the file. The caller holds `_lock`."""
        with files.explaining("read the journal", self.path):
            while True:
                if self._is_half_read:  # An error or an interrupt came, so begin again.
                    self._index = Index()
                    self._log.rewind()
                with contextlib.suppress(RewrittenError):
                    with contextlib.closing(self._log.unread()) as blocks:
                        self._read(blocks)
                    return self._index

    def _read(self, blocks: Iterable[bytes]) -> None:
        self._is_half_read = True
        for block in blocks:
            text = block.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
            if not text.endswith("\n") and self._is_torn(text):
                break
            try:
                self._index.read(text)
            except CourtyardError as error:
                line = self._index.lines_read + 1
                cause = re.sub(r"^Line \d+, column \d+: ", "", str(error))  # within the tags
                damaged = InvalidRecord(f"{self.path}, line {line}: {cause}")
                damaged.line = line
                raise damaged from None
            self._log.count_as_read(block)
        self._is_half_read = False

    def _is_torn(self, last_line: str) -> bool:
        """Tell whether a kill cut the line short. If so, the next change is written over it."""
        line = last_line.rstrip("\0")  # A power cut may leave zeros.
        if self._index.format:
            return grammar.is_torn(line)
        return grammar.HEADING.startswith(re.sub(r"\d$", "", line))


def _record(version: Version, moves: Sequence[str]) -> Record:
    start, entry = version.start, version.entry
    win = version.win.moves if version.win else ()
    if isinstance(start, PartialPosition):
        # The record's start has the cards that were named. A win with other cards is left out.
        start_of_win, win = with_hindsight(start, win)
        start, moves = with_hindsight(start, moves)
        both = combined(start, start_of_win)
        start, win = (both, win) if both else (start, ())
    record = Record(start) if isinstance(start, Position) else Record(entry.rules, start)
    if entry.date:
        record.tags["Date"] = entry.date
    if version.number != entry.number:
        record.tags["BranchOf"] = str(entry.number)
    record.add(*win)
    return standing_at(record, record.add(*moves))
