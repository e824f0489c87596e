"""Rows for other programs: CSV files that a spreadsheet opens and saves, and DataFrames."""

import contextlib
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import FileError
from .files import (
    PATIENCE,
    FileInUse,
    FilePath,
    explaining,
    hidden_beside,
    lock_for,
    read_text,
    write_atomically,
)
from .installed import optional
from .scheduler import Task, later

MAX_CHARACTERS = 10_000_000
LOCK_SECONDS = 10
CLICK_PATIENCE = 0.2
"""Seconds for which a click may wait for a shared sheet that is held."""
RETRY_SECONDS = 1.0

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
_DELIMITERS = ",;\t"
_DECLARATION = re.compile(r'\s*"?sep=([,;\t|])[",;\t ]*\n', re.IGNORECASE)

Row = dict[str | int, Any]
"""The cells of our own columns by name, and those of the user's columns by position."""


class Sheet:
    """A CSV file of ours that a user may have edited in a spreadsheet.

    Writing it again keeps the user's delimiter, and the columns that they added.
    """

    def __init__(self, path: Path, columns: Sequence[str], patience: float = PATIENCE) -> None:
        """Read the file. One that does not exist has no rows."""
        self.path, self._patience = path, patience
        text = read_text(path, MAX_CHARACTERS, patience) if path.exists() else ""
        if len(text) > MAX_CHARACTERS:
            raise FileError(f"{path} is too long: the limit is {MAX_CHARACTERS:,} characters.")
        declared = _DECLARATION.match(text)
        self._declaration = f"sep={declared[1]}\r\n" if declared else ""
        text = text[declared.end() :] if declared else text
        first_line = text.lstrip().partition("\n")[0]
        self._delimiter = declared[1] if declared else max(_DELIMITERS, key=first_line.count)
        try:
            lines = csv.reader(io.StringIO(text), delimiter=self._delimiter)
            headings, *rows = [cells for cells in lines if "".join(cells).strip()] or [[*columns]]
        except csv.Error as error:
            raise FileError(f"{path} is not a CSV file: {error}.") from None

        headings += [""] * (max(map(len, rows), default=0) - len(headings))
        self._headings: dict[str | int, str] = {}
        for position, heading in enumerate(headings):
            name = heading.strip().lower()
            is_ours = name in columns and name not in self._headings
            self._headings[name if is_ours else position] = heading
        self.missing = [name for name in columns if name not in self._headings]
        """Our columns that the file lacks. Their cells read as empty, and writing adds them."""
        self._headings.update(zip(self.missing, self.missing, strict=True))
        blank = dict.fromkeys(self._headings, "")
        self.rows: list[Row] = [
            blank | dict(zip(self._headings, cells, strict=False)) for cells in rows
        ]

    def write(self) -> None:
        """Replace the file with `rows`. Pass any new text through `as_text` first."""
        rows = ([row.get(key, "") for key in self._headings] for row in self.rows)
        text = self._declaration + _csv([self._headings.values(), *rows], self._delimiter)
        write_atomically(self.path, text.encode("utf-8-sig"), self._patience)


class SharedSheet:
    """A sheet that several kernels add rows to, and that a spreadsheet may be holding open.

    While it is held, new rows wait in a hidden file beside it. They are merged in as soon as they
    can be, by this kernel or by the next.
    """

    def __init__(
        self,
        path: Path,
        read: Callable[[Path, float], Sheet],
        merge: Callable[[Sheet, Iterable[Row]], None],
    ) -> None:
        """`read` opens and checks a file, with some patience. `merge` adds rows to a sheet."""
        self.path, self._read, self._merge = path, read, merge
        self._waiting_path = hidden_beside(path, "waiting")
        self._retry: Task | None = None

    @property
    def is_held(self) -> bool:
        """Whether rows are waiting for another program to let go."""
        return self._retry is not None

    def read(self) -> Sheet:
        """Read the file, together with any rows that wait."""
        if not self.path.exists():
            return self._read(self.path, 0)
        # Under the lock, no row is read both as waiting and as written.
        with self._locked() if self._waiting_path.exists() else contextlib.nullcontext():
            sheet = self._read(self.path, self._patience)
            self._merge(sheet, self._read(self._waiting_path, PATIENCE).rows)
        return sheet

    def add(self, rows: Iterable[Row]) -> None:
        """Merge rows into the file, now or as soon as no other program holds it."""
        with self._locked():
            if not self.path.exists():  # it was deleted, for a fresh start
                self._waiting_path.unlink(missing_ok=True)
            waiting = self._read(self._waiting_path, PATIENCE)
            self._merge(waiting, rows)
            if self._retry:
                self._retry.cancel()
            try:
                sheet = self._read(self.path, self._patience)
                self._merge(sheet, waiting.rows)
                sheet.write()
            except FileInUse:
                waiting.write()
                self._retry = later(RETRY_SECONDS, self._try_again)
            else:
                self._retry = None
                self._waiting_path.unlink(missing_ok=True)

    @property
    def _patience(self) -> float:
        return 0 if self.is_held else CLICK_PATIENCE

    def _try_again(self) -> None:
        with contextlib.suppress(FileError):  # the rows stay waiting, and `add` will report it
            if self.path.exists():
                self.add([])

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        if not self.path.parent.is_dir():  # or the lock would make the folder
            raise FileError(f"Can't write {self.path}: there is no such folder.")
        with explaining("write", self.path), lock_for(self.path, LOCK_SECONDS):
            yield


def write_csv(path: FilePath, rows: Sequence[Mapping[str, object]]) -> None:
    """Write rows to a new CSV file, in which no text is taken for a formula."""
    names = [*dict.fromkeys(name for row in rows for name in row)]
    lines: list[Sequence[object]] = [[row.get(name, "") for name in names] for row in rows]
    text = _csv((map(as_text, cells) for cells in [names, *lines]), ",")
    write_atomically(path, text.encode("utf-8-sig"))  # Excel needs the byte-order mark


def as_text(cell: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell


def number_in(cell: str) -> int | None:
    """Read a whole number from 0 up, which a spreadsheet may have saved as `3.0` or `3,00`."""
    found = re.fullmatch(r"\s*([0-9]{1,9})(?:[.,]00?)?\s*", cell)
    return int(found[1]) if found else None


def dated_frame(rows: Mapping[int, Sequence[object]], columns: Mapping[str, type]) -> Any:
    """Make a DataFrame of labelled rows, with columns of these types. One of them is "date"."""
    pandas = optional("pandas")
    frame = pandas.DataFrame([*rows.values()], [*rows], [*columns], object).astype(columns)
    return frame.assign(date=pandas.to_datetime(frame["date"], errors="coerce"))


def _csv(lines: Iterable[Iterable[object]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
    return text.getvalue()
