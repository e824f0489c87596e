"""`courtyard tournament`."""

import argparse
import itertools
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import courtyard_widget as cw

from .._support.files import FileInUse, full_path, names_beside
from .analysis import (
    INTERRUPTED,
    add_shared_options,
    deals_in,
    megabytes,
    rules_of,
    run_until_stopped,
)


def tournament(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="courtyard tournament",
        description="Rank a folder of bots on the same secret deals. This runs their code, with "
        "limits that guard against accidents: it is no sandbox.",
    )
    parser.add_argument("game", help="a game's name")
    parser.add_argument("folder", help="a .py file, a notebook or a folder for each player")
    parser.add_argument(
        "--deals", default="200", help="a count of secret deals (200), or FIRST-LAST"
    )
    parser.add_argument("--seed", help="a number or phrase that gives the same secret deals again")
    parser.add_argument("--seconds-per-move", type=float, default=1, help="a bot's time limit (1)")
    parser.add_argument("--memory", type=int, default=1024, help="a bot's memory, in MB (1024)")
    parser.add_argument("--csv", help="the file to write (a new FOLDER/leaderboard.csv)")
    parser.add_argument("--jobs", type=int, help="workers (every core)")
    add_shared_options(parser)
    given = parser.parse_intermixed_args(arguments)
    csv = _csv_path(given)
    result = run_until_stopped(
        lambda: cw.tournament(
            rules_of(given),
            given.folder,
            deals_in(given.deals),
            seed=given.seed,
            seconds_per_move=given.seconds_per_move,
            memory=megabytes(given.memory),
            n_jobs=given.jobs,
        )
    )
    # The seed and the file come first, so that they are kept even if the printing fails.
    if result.seed is not None and given.seed is None:
        print(f"For the same deals again, keep this secret: --seed {result.seed}", file=sys.stderr)
    try:
        if not result.remaining:
            print(f"Wrote {_write(result, csv)}", file=sys.stderr)
    finally:
        print(json.dumps(result.to_dict()) if given.json else result)
    return INTERRUPTED if result.remaining else 0


def _csv_path(given: argparse.Namespace) -> Path:
    if given.csv:
        csv = full_path(given.csv)
        if csv.is_dir() or not os.access(csv.parent, os.W_OK):
            raise cw.FileError(f"Can't write {csv}: name a file in a folder that you can write to.")
        return csv
    # An earlier leaderboard may hold a teacher's own marks, so it is never replaced.
    folder = full_path(given.folder)
    names = (f"leaderboard-{n}.csv" if n > 1 else "leaderboard.csv" for n in itertools.count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def _write(result: "cw.Tournament", csv: Path) -> Path:
    """Write the leaderboard, under another name if a spreadsheet has the file open."""
    try:
        result.to_csv(csv)
    except FileInUse:
        csv = next(path for path in names_beside(csv) if not path.exists())
        result.to_csv(csv)
    return csv
