"""Rows for other programs: CSV files that a spreadsheet opens safely, and DataFrames."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from .files import FilePath, write_atomically
from .optional import optional

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def write_csv(path: FilePath, rows: Sequence[Mapping[str, object]]) -> None:
    """Text that would be taken for a formula gets an apostrophe before it."""
    text, names = io.StringIO(), [*dict.fromkeys(name for row in rows for name in row)]
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    lines: list[Sequence[object]] = [[row.get(name, "") for name in names] for row in rows]
    for cells in [names, *lines]:
        writer.writerow(f"'{cell}" if _is_formula(cell) else cell for cell in cells)
    write_atomically(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark


def dated_frame(rows: Mapping[int, Sequence[object]], columns: Mapping[str, type]) -> Any:
    """A DataFrame of labelled rows, with columns of these types. One of them is "date"."""
    pandas = optional("pandas")
    frame = pandas.DataFrame([*rows.values()], [*rows], [*columns], object).astype(columns)
    return frame.assign(date=pandas.to_datetime(frame["date"], errors="coerce"))


def _is_formula(cell: object) -> bool:
    return isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
