"""Rows for other programs: CSV files that a spreadsheet opens and saves, and DataFrames."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import FileError
from .files import PATIENCE, FilePath, read_text, write_atomically
from .optional import optional

MAX_CHARACTERS = 10_000_000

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


def dated_frame(rows: Mapping[int, Sequence[object]], columns: Mapping[str, type]) -> Any:
    """Make a DataFrame of labelled rows, with columns of these types. One of them is "date"."""
    pandas = optional("pandas")
    frame = pandas.DataFrame([*rows.values()], [*rows], [*columns], object).astype(columns)
    return frame.assign(date=pandas.to_datetime(frame["date"], errors="coerce"))


def _csv(lines: Iterable[Iterable[object]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
    return text.getvalue()
