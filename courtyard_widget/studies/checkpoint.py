"""A file from which a study carries on.

It is JSON lines: a heading, then a block of rows on each line. Lines are only ever added, so a kill
can spoil only the last, and the deals of a spoilt line are played again.
"""

import base64
import contextlib
import itertools
import json
import os
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from .._support.files import explaining, write_atomically
from ..errors import FileError
from . import runner
from .fingerprint import fingerprint
from .job import Job
from .provenance import provenance
from .store import Store, decode, kind_of
from .trials import BotTrial, RowData, Trial

_FORMAT = "courtyard study 1"
_LONGEST_HEADING = 10_000
_SYNC_SECONDS = 2.0
_DEALS_REPLAYED = 30


def restore(path: Path, trial: Trial, store: Store, n_jobs: int | None) -> None:
    """Add the file's rows to a store, or start the file. Another study's file is refused."""
    heading = {"format": _FORMAT, **provenance(trial)}
    del heading["budget"]  # each line has its own
    if isinstance(trial, BotTrial):
        heading |= fingerprint(trial.bot)._asdict()
    with explaining("use the checkpoint", path):
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            write_atomically(path, json.dumps(heading) + "\n")
        _check_is_ours(path, heading, trial, n_jobs)
        place_of, to_sort = _places(store), dict[int, RowData]()
        for budget, block, rows in _blocks(path):
            wanted = {
                place: row
                for deal, row in rows.items()
                if (place := place_of(deal)) is not None
                and not (store.kinds[place] or place in to_sort)
                and trial.can_reuse(row, budget)
            }
            if wanted and max(wanted) - min(wanted) > 2 * len(rows):
                to_sort |= wanted  # or going through the rows would unpack a block for each
            elif wanted:
                store.add({place: kind_of(row) for place, row in wanted.items()}, block)
        store.add_rows(to_sort)


@contextlib.contextmanager
def appending(path: Path, trial: Trial) -> Iterator[Callable[[bytes], None]]:
    """A function that adds a block to the file."""
    with explaining("write", path):
        file = path.open("ab", buffering=0)
    sync_at = time.monotonic() + _SYNC_SECONDS

    def append(block: bytes) -> None:
        nonlocal sync_at
        line = json.dumps({"budget": trial.budget, "rows": base64.b64encode(block).decode()})
        with explaining("write", path):
            file.write(f"\n{line}".encode())  # the break goes first, to end any torn line
            if time.monotonic() > sync_at:
                os.fsync(file.fileno())
                sync_at = time.monotonic() + _SYNC_SECONDS

    with file:
        yield append


def _check_is_ours(path: Path, heading: dict[str, Any], trial: Trial, n_jobs: int | None) -> None:
    saved = None
    if path.is_file():
        with path.open("rb") as file, contextlib.suppress(ValueError, RecursionError):
            saved = json.loads(file.readline(_LONGEST_HEADING))
    if not isinstance(saved, dict) or saved.get("format") != _FORMAT:
        raise FileError(f"{path} is not a study's checkpoint. Name another file.")
    differences = {
        "game": f"for the game {saved.get('game')}",
        "rules": f"with other rules ({saved.get('rules') or 'the standard ones'})",
        "player": f"by another player, {saved.get('player')}",
        "version": f"by version {saved.get('version')}",
        "code": "by another player: the bot's code has changed since",
    }
    how = next((how for key, how in differences.items() if saved.get(key) != heading.get(key)), "")
    if not how and saved.get("data") != heading.get("data") and not _replays(path, trial, n_jobs):
        how = "by another player: the bot now plays its deals differently"
    if how:
        raise FileError(f"The checkpoint {path} was made {how}. Delete it, or name another file.")


def _replays(path: Path, trial: Trial, n_jobs: int | None) -> bool:
    """Whether the bot plays the file's first deals as it did, which tells a cache from a change."""
    saved = itertools.chain.from_iterable(rows.items() for _, _, rows in _blocks(path))
    first = dict(itertools.islice(((d, row) for d, row in saved if not row.fault), _DEALS_REPLAYED))
    if not first:
        return not any(_blocks(path))
    store = Store(list(first))
    runner.run([Job(trial, store)], n_jobs, progress=False)
    return all(row.line == first[deal].line for deal, row in store.rows())


def _blocks(path: Path) -> Iterator[tuple[dict[str, Any], bytes, dict[int, RowData]]]:
    with path.open("rb") as file:
        for line in file:
            try:
                entry = json.loads(line)
                block = base64.b64decode(entry["rows"])
                found = entry["budget"], block, decode(block)
            except (ValueError, KeyError, TypeError, RecursionError, zlib.error):
                continue
            yield found


def _places(store: Store) -> Callable[[int], int | None]:
    deals = store.deals
    if isinstance(deals, range):
        return lambda deal: deals.index(deal) if deal in deals else None
    return {deal: place for place, deal in enumerate(deals)}.get
