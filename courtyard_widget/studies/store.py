"""A study's rows, in a temporary SQLite database, so that a long study does not fill memory."""

import functools
import sqlite3
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence

from .trials import Result, RowData

# Conditions on a row, for `rows` and `count`.
ANY, FAULTY, GAVE_UP_EARLY = "TRUE", "fault IS NOT NULL", "gave_up_early"
WON, LOST, UNKNOWN = "result = 'won'", "result = 'lost'", "result = 'unknown'"

# A row's key is its deal's place in the study, because a deal number can be too large for SQLite.
_CREATE = f"CREATE TABLE rows (place INTEGER PRIMARY KEY, {', '.join(RowData._fields)})"
_INSERT = f"INSERT OR IGNORE INTO rows VALUES (?{', ?' * len(RowData._fields)})"


class Store:
    """The rows that have been found so far for some deals. They are read in the deals' order."""

    def __init__(self, deals: Sequence[int], rows: Iterable[tuple[int, RowData]] = ()) -> None:
        self.deals = deals
        # A database with no name is in memory while it is small, and then in a temporary file.
        self._database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.execute(_CREATE)
        self.add(rows)

    def add(self, rows: Iterable[tuple[int, RowData]]) -> None:
        """Keep each deal's row, unless the deal has one already or is not in this study."""
        place_of = self._place_of
        records = ((place, *row) for deal, row in rows if (place := place_of(deal)) is not None)
        with self._database:
            self._database.executemany(_INSERT, records)

    def row(self, deal: int) -> RowData | None:
        place = self._place_of(deal)
        if place is not None:
            for _, row in self.rows(f"place = {place}"):
                return row
        return None

    def rows(self, condition: str = ANY) -> Iterator[tuple[int, RowData]]:
        """Yield each deal whose row meets a condition, with that row."""
        for place, *fields in self._select("*", condition):
            yield self.deals[place], RowData(*fields)

    def results(self) -> Iterator[tuple[int, Result]]:
        """Yield each finished deal with its result. This is quicker than `rows`."""
        for place, result in self._select("place, result"):
            yield self.deals[place], result

    def count(self, condition: str = ANY) -> int:
        [[count]] = self._select("COUNT(*)", condition)
        return int(count)

    def missing(self) -> Iterator[int]:
        """Return the deals that have no row at this moment."""
        has_row = bytearray(len(self.deals))
        for [place] in self._select("place"):
            has_row[place] = True
        return (deal for deal, found in zip(self.deals, has_row, strict=True) if not found)

    def _select(self, columns: str, condition: str = ANY) -> sqlite3.Cursor:
        return self._database.execute(
            f"SELECT {columns} FROM rows WHERE {condition} ORDER BY place"
        )

    @functools.cached_property
    def _place_of(self) -> Callable[[int], int | None]:
        deals = self.deals
        if isinstance(deals, range):
            return lambda deal: deals.index(deal) if deal in deals else None
        return {deal: place for place, deal in enumerate(deals)}.get
