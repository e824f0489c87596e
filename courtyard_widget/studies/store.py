"""A study's rows. Only a byte of each stays in memory, so a long study does not fill it."""

from __future__ import annotations

import copy
import itertools
import json
import tempfile
import threading
import weakref
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, get_args

from .trials import Result, RowData

# A row's kind is its result, counted from 1, with these flags added. 0 is a deal not yet played.
FAULT, GAVE_UP_EARLY = 4, 8
_RESULTS: tuple[Result, ...] = get_args(Result)
_BYTES_IN_MEMORY = 2**20
_BLOCKS_CACHED = 8
_ROWS_IN_A_BLOCK = 1_000


class Block(NamedTuple):
    """Some rows, compressed. Workers make these, so that their caller has little to do."""

    data: bytes
    kinds: dict[int, int]
    """By deal number."""
    seconds: float

    @classmethod
    def of(cls, rows: Mapping[int, RowData]) -> Block:
        data = zlib.compress(json.dumps(list(rows.items())).encode(), level=1)
        kinds = {deal: kind_of(row) for deal, row in rows.items()}
        return cls(data, kinds, sum(row.seconds for row in rows.values()))


def decode(block: bytes) -> dict[int, RowData]:
    return {deal: RowData(*row) for deal, row in json.loads(zlib.decompress(block))}


def kind_of(row: RowData) -> int:
    flags = FAULT * bool(row.fault) + GAVE_UP_EARLY * row.gave_up_early
    return 1 + _RESULTS.index(row.result) + flags


def _result(kind: int) -> Result:
    return _RESULTS[kind % FAULT - 1]


class _BlockFile:
    """Blocks in a temporary file. They are only ever added, so copies of a store share them."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._ends = array("Q", [0])
        self._cache: dict[int, dict[int, RowData]] = {}
        self._lock = threading.Lock()

    def add(self, block: bytes) -> int:
        with self._lock:
            self._file.seek(self._ends[-1])
            self._ends.append(self._ends[-1] + self._file.write(block))
            return len(self._ends) - 2

    def read(self, number: int) -> dict[int, RowData]:
        with self._lock:
            rows = self._cache.pop(number, None)
            if rows is None:
                self._file.seek(self._ends[number])
                rows = decode(self._file.read(self._ends[number + 1] - self._ends[number]))
            self._cache[number] = rows
            if len(self._cache) > _BLOCKS_CACHED:
                del self._cache[next(iter(self._cache))]
            return rows


class Store:
    """The rows found so far. A deal's *place* is its index in `deals`."""

    def __init__(self, deals: Sequence[int]) -> None:
        self.deals = deals
        self.kinds = bytearray(len(deals))
        # From each start to the next, the rows lie in one block.
        self._starts, self._numbers = array("I", [0]), array("I", [0])
        self._blocks = _BlockFile()

    @classmethod
    def of(cls, deals: Sequence[int], rows: Mapping[int, RowData]) -> Store:
        store = cls(deals)
        store.add_rows({place: rows[deal] for place, deal in enumerate(deals) if deal in rows})
        return store

    def add_rows(self, rows: Mapping[int, RowData]) -> None:
        """Keep rows, given by place, in blocks that can be read in order."""
        places = iter(sorted(rows))
        while some := list(itertools.islice(places, _ROWS_IN_A_BLOCK)):
            block = Block.of({self.deals[place]: rows[place] for place in some})
            self.add(dict(zip(some, block.kinds.values(), strict=True)), block.data)

    def add(self, kinds: Mapping[int, int], block: bytes) -> None:
        """Keep the rows of a block that have these places and kinds."""
        number = self._blocks.add(block)
        for _, pairs in itertools.groupby(enumerate(sorted(kinds)), lambda p: p[1] - p[0]):
            run = [place for _, place in pairs]
            first, end = run[0], run[-1] + 1
            covered = slice(bisect_left(self._starts, first), bisect_right(self._starts, end))
            starts, numbers = array("I", [first, end]), array("I", [number, self._block_at(end)])
            self._starts[covered], self._numbers[covered] = starts, numbers
        for place, kind in kinds.items():
            self.kinds[place] = kind

    def _block_at(self, place: int) -> int:
        return self._numbers[bisect_right(self._starts, place) - 1]

    def row(self, place: int) -> RowData:
        return self._blocks.read(self._block_at(place))[self.deals[place]]

    def rows(self, flag: int = ~0) -> Iterator[tuple[int, RowData]]:
        """Each finished deal and its row, in order; or just those with a flag."""
        return ((self.deals[p], self.row(p)) for p, kind in enumerate(self.kinds) if kind & flag)

    def results(self) -> Iterator[tuple[int, Result]]:
        pairs = zip(self.deals, self.kinds, strict=True)
        return ((deal, _result(kind)) for deal, kind in pairs if kind)

    def counts(self) -> Counter[Result | int]:
        """How many rows have each result, and each flag."""
        counts: Counter[Result | int] = Counter()
        for kind, count in Counter(self.kinds).items():
            if kind:
                counts[_result(kind)] += count
                counts.update({flag: count for flag in (FAULT, GAVE_UP_EARLY) if kind & flag})
        return counts

    def copy(self) -> Store:
        twin = copy.copy(self)
        twin.kinds, twin._starts, twin._numbers = self.kinds[:], self._starts[:], self._numbers[:]
        return twin

    def without(self, result: Result) -> Store:
        twin = self.copy()
        twin.kinds = bytearray(0 if k and _result(k) == result else k for k in self.kinds)
        return twin

    def shared_with(self, other: Store) -> Store:
        """The rows of the deals that another store has finished too."""
        twin = self.copy()
        twin.kinds = bytearray(b and a for a, b in zip(self.kinds, other.kinds, strict=True))
        return twin
