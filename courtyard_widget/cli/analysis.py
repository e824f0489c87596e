"""`courtyard solve` and `courtyard study`."""

import argparse
import contextlib
import json
import os
import pkgutil
import re
import sys
import textwrap
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import courtyard_widget as cw

from .._support.files import full_path
from .._support.installed import version
from ..errors import explained, whole_number
from ..game.reading import read_record
from ..position.deals import deal_number, typed_opening
from ..record.record import text_of
from ..rules import find_rules, house_rules

BOT_FAULT, BAD_INPUT, INTERRUPTED = 1, 2, 130
"""The command's exit statuses, besides 0."""

_PLAYERS = "solver, random, greedy, textbook, expert, FILE.py, FILE.ipynb or MODULE:FUNCTION"


def solve(arguments: Sequence[str]) -> int:
    parser = _parser("solve", "Decide a deal, or the position that a saved game has reached.")
    parser.add_argument("game", help="a game's name, or the file of a saved game or position")
    parser.add_argument("deal", nargs="?", help="a deal number, or the file of a position")
    given = parser.parse_intermixed_args(arguments)
    game = _game(given)
    result = cw.solve(game, **_budget(given))
    if given.json:
        report = {
            "game": game.rules.standard.name,
            "rules": game.rules.changes,
            "deal": game.deal,
            "budget": _budget(given),
            "version": version(),
            "verdict": result.verdict,
            "moves": result.moves,
            "nodes": result.nodes,
            "seconds": result.seconds,
        }
        print(json.dumps(report))
    else:
        print(result)
        for line in textwrap.wrap(" ".join(result.moves), 80, break_on_hyphens=False):
            print(line)
    return 0


def study(arguments: Sequence[str]) -> int:
    from ..studies.display import gave_up_notes  # late, as the other commands need no numpy

    parser = _parser("study", "Find how often a game is won, by the solver or by a bot.")
    parser.add_argument("game", help="a game's name")
    parser.add_argument("--deals", default="1000", help="FIRST-LAST, or a count from 1 (1000)")
    parser.add_argument("--player", help=_PLAYERS)
    parser.add_argument("--jobs", type=int, help="workers (every core)")
    parser.add_argument("--seconds-per-move", type=float, help="a bot's time limit (none)")
    parser.add_argument("--checkpoint", help="a file that keeps results, and carries on from them")
    given = parser.parse_intermixed_args(arguments)
    rules, deals = rules_of(given), deals_in(given.deals)
    options = {name: getattr(given, name) for name in ("seconds_per_move", "checkpoint")}
    result = run_until_stopped(
        lambda: cw.study(
            rules,
            deals,
            player=_player(given.player),
            n_jobs=given.jobs,
            **options,
            **_budget(given),
        )
    )
    print(json.dumps(result.to_dict()) if given.json else result.summary)
    for note in gave_up_notes(result):
        print(note, file=sys.stderr)
    return INTERRUPTED if result.remaining else BOT_FAULT if result.faults else 0


def _parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"courtyard {command}", description=description)
    parser.add_argument("--nodes", type=int, help="the solver's budget for a deal, in positions")
    parser.add_argument("--seconds", type=float, help="the solver's budget for a deal, in time")
    parser.add_argument("--memory", type=int, help="the player's memory cap, in MB")
    add_shared_options(parser)
    return parser


def add_shared_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule", action="append", default=[], help="a house rule, such as passes=3; repeatable"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run_until_stopped(play: Callable[[], Any]) -> Any:
    """Return a study or a tournament, or what Ctrl-C left of it.

    Warnings, and whatever a bot prints, go to standard error, so that they cannot spoil `--json`.
    """
    with warnings.catch_warnings(), contextlib.redirect_stdout(sys.stderr):
        warnings.showwarning = lambda message, *_: print(message, file=sys.stderr)
        try:
            return play()
        except KeyboardInterrupt as interrupt:
            try:
                return cw.interrupted_study()
            except cw.CourtyardError:  # it had not begun
                raise interrupt from None


def megabytes(memory: int | None) -> int | None:
    return None if memory is None else whole_number("--memory", memory, 1) * 2**20


def _budget(given: argparse.Namespace) -> dict[str, Any]:
    limits = {"nodes": given.nodes, "seconds": given.seconds, "memory": megabytes(given.memory)}
    return {name: limit for name, limit in limits.items() if limit is not None}


def _game(given: argparse.Namespace) -> cw.Game:
    if given.deal is not None:
        rules = rules_of(given)
        if not given.deal.isdigit() and os.path.isfile(given.deal):  # noqa: PTH113
            return cw.Game(cw.Position.parse(text_of(given.deal), rules))
        state, number = typed_opening(rules, given.deal)
        return cw.Game(rules, number) if number else cw.Game(cw.Position(rules, state))
    if not Path(given.game).exists():
        raise cw.CourtyardError(
            f"There is no file {given.game!r}. For a deal, give its number too: solve coyote 617."
        )
    if given.rule:
        raise cw.CourtyardError("A saved game brings its own rules, so --rule can't be used.")
    return cw.Game(read_record(Path(given.game), None))


def rules_of(given: argparse.Namespace) -> cw.Rules:
    return house_rules.read(find_rules(given.game), ", ".join(given.rule))


def deals_in(text: str) -> range | int:
    ends = [deal_number(end) for end in re.split(r"-|\u2013|\.\.", text, maxsplit=1)]
    return range(ends[0], ends[1] + 1) if len(ends) == 2 else ends[0]


def _player(name: str | None) -> Any:
    if name is None or name.lower() == "solver":
        return None
    if isinstance(built_in := getattr(cw.bots, name.lower(), None), cw.bots.BuiltInBot):
        return built_in
    sys.path.insert(0, str(Path.cwd()))  # as `python -m` does; workers inherit it
    try:
        if name.lower().endswith((".py", ".ipynb")):
            from ..studies.bot_files import BotFile

            return BotFile(full_path(name)).load()
        return pkgutil.resolve_name(name.replace(".py:", ":"))
    except (Exception, SystemExit) as error:  # importing runs the user's own code
        raise cw.CourtyardError(
            f"Can't load the player {name!r} ({explained(error)}). Give {_PLAYERS}."
        ) from None
