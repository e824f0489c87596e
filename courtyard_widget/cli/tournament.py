"""`courtyard tournament`."""

import argparse
import itertools
import json
import os
import sys
from collections.abc import Sequence

import courtyard_widget as cw

from .._support.files import full_path
from .analysis import add_shared_options, deals_in, finished_before, megabytes, rules_of
from .status import INTERRUPTED


def tournament(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="courtyard tournament",
        description="Rank a folder of bots on the same secret deals. This runs their code, with "
        "limits that guard against accidents: it is no sandbox.",
    )
    parser.add_argument("game", help="a game's name")
    parser.add_argument("folder", help="a .py file for each player, with a function called bot")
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
    if given.csv:
        csv = full_path(given.csv)
        if csv.is_dir() or not os.access(csv.parent, os.W_OK):
            raise cw.FileError(f"Can't write {csv}: name a file in a folder that you can write to.")
    else:  # an earlier one may hold a teacher's own marks
        folder = full_path(given.folder)
        names = (f"leaderboard-{n}.csv" if n > 1 else "leaderboard.csv" for n in itertools.count(1))
        csv = next(folder / name for name in names if not (folder / name).exists())
    try:
        result = cw.tournament(
            rules_of(given),
            given.folder,
            deals_in(given.deals),
            seed=given.seed,
            seconds_per_move=given.seconds_per_move,
            memory=megabytes(given.memory),
            n_jobs=given.jobs,
        )
    except KeyboardInterrupt as interrupt:
        result = finished_before(interrupt)
    print(json.dumps(result.to_dict()) if given.json else result)
    if result.seed is not None and given.seed is None:
        print(f"For the same deals again, keep this secret: --seed {result.seed}", file=sys.stderr)
    if result.remaining:
        return INTERRUPTED
    result.to_csv(csv)
    print(f"Wrote {csv}", file=sys.stderr)
    return 0
