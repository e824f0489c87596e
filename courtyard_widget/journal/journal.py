"""`Journal`: the games in a journal file, and their scores."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from .. import upward
from .._support import files
from .._support.spreadsheet import dated_frame
from ..record import Record
from ..rules import Rules, find_rules, house_rules
from .scores import Stats, Tally
from .store import Store

if TYPE_CHECKING:
    from ..coach import Report

_COLUMNS = {
    **{"date": str, "game": str, "rules": str, "deal": object},  # 20 digits fit no number type
    **{"result": str, "won": bool, "assisted": bool, "moves": int, "seconds": float},
    **dict.fromkeys(Tally._fields, int),
}


class Journal:
    """The games in a journal file, oldest first: `journal[-1]` is the newest, as a `Record`.

    It follows the file, so it shows what other kernels have played too.
    """

    def __init__(self, path: files.FilePath) -> None:
        self._store = Store(files.full_path(path))

    @property
    def path(self) -> Path:
        """The file."""
        return self._store.path

    def stats(self, rules: Rules | str) -> Stats:
        """Played, won and streak in one game. House rules are scored apart."""
        with self._store.reading() as ledger:
            return ledger.kinds[find_rules(rules)].scores.stats

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each game. A row's label is that game's index here."""
        with self._store.reading() as ledger:
            places = {entry: index for index, entry in enumerate(ledger.entries.values())}
            rows = {
                places[entry]: (
                    *(entry.date, entry.rules.standard.name, house_rules.write(entry.rules)),
                    entry.start if isinstance(entry.start, int) else None,
                    *(score.result, score.result == "won", score.assisted),
                    *(len(entry.win) or entry.played, score.seconds, *score.tally),
                )
                for score, entry in ledger.games.items()
            }
        return dated_frame(rows, _COLUMNS)

    def report(self, game: Rules | str | None = None, *, last: int = 50) -> Report:
        """Judge your own moves in the last games, or in the last of one game: trends and habits."""
        return upward.coach.report_on(self._store, game, last)

    def __len__(self) -> int:
        with self._store.reading() as ledger:
            return len(ledger.entries)

    def __bool__(self) -> bool:
        return True  # `if game.journal` asks whether there is one

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        with self._store.reading() as ledger:
            found, read = list(ledger.entries.values())[index], self._store.record
            return list(map(read, found)) if isinstance(found, list) else read(found)

    def __iter__(self) -> Iterator[Record]:
        with self._store.reading() as ledger:
            return map(self._store.record, list(ledger.entries.values()))

    def __repr__(self) -> str:
        return f"Journal({str(self.path)!r})"


def store_of(journal: Journal) -> Store:
    return journal._store
