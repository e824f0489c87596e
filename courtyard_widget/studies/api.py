"""`study`, `compare` and `tournament`."""

import os
import secrets
from collections.abc import Mapping, Sequence

from .._support.checks import as_int
from .._support.files import FilePath, full_path
from ..bots import Bot
from ..errors import CourtyardError, quoted
from ..rules import Rules, find_rules
from .arguments import Deals, bot_trial, distinct_deals, secret_deals, solver_trial
from .bot_files import bots_in
from .comparison import Comparison, paired
from .results import Settings, Study, finish, only
from .tournaments import Tournament
from .trials import Trial

DEFAULT_DEALS = 1_000
DEFAULT_BOT_MEMORY = 2**30
_LONGEST_NAME = 255


def study(
    game: Rules | str,
    deals: Deals = DEFAULT_DEALS,
    *,
    player: Bot | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    memory: int | None = None,
    seconds_per_move: float | None = None,
    checkpoint: FilePath | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Study:
    """How often a game is won: by the solver, which sees every card, or by a bot as `player`.

    `deals` is deal numbers, or a count of them from 1. `nodes`, `seconds` and `memory` are the
    solver's budget for each deal, as in `solve`; only `seconds` makes results depend on the
    machine. A bot loses any deal in which it goes over `seconds_per_move` or `memory`. Results are
    added to the file `checkpoint` as they come, and the same call carries on from there. `n_jobs`
    is the number of workers: by default every core, once there is enough work. If the study is
    interrupted, `interrupted_study` has the deals that were finished.
    """
    [trial] = _trials([(game, player)], nodes, seconds, memory, seconds_per_move)
    settings = Settings(checkpoint=None if checkpoint is None else full_path(checkpoint))
    return finish([Study(trial, distinct_deals(deals), {}, settings)], only, n_jobs, progress)


def compare(
    game: Rules | str,
    other: Rules | str | None = None,
    deals: Deals = DEFAULT_DEALS,
    *,
    player: Bot | None = None,
    players: Sequence[Bot | None] | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    memory: int | None = None,
    seconds_per_move: float | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Study two games, or two `players`, on the same deals, with an interval for the difference.

    A player of `None` is the solver. The other arguments are as in `study`.
    """
    if other is None and players is None:
        raise CourtyardError("Give two games to compare, or one game and players=(first, second).")
    if players is None:
        players = player, player
    elif player is not None or not isinstance(players, list | tuple) or len(players) != 2:
        raise CourtyardError("Give either one player for both games, or players=(first, second).")
    sides = list(zip((game, game if other is None else other), players, strict=True))
    trials = _trials(sides, nodes, seconds, memory, seconds_per_move)
    numbers = distinct_deals(deals)
    return finish([Study(trial, numbers, {}) for trial in trials], paired, n_jobs, progress)


def tournament(
    game: Rules | str,
    players: Mapping[str, Bot] | FilePath,
    deals: Deals = 200,
    *,
    seed: int | str | None = None,
    seconds_per_move: float | None = 1,
    memory: int | None = DEFAULT_BOT_MEMORY,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Tournament:
    """Rank bots on the same deals. `players` is bots by name, or a folder with a file for each.

    A count of `deals` is that many secret ones, made from `seed`: by default a new one, which the
    result keeps. Each bot plays in a process of its own, and loses any deal in which it fails or
    goes over `seconds_per_move` or `memory`. That guards against accidents, and is no sandbox.
    """
    rules = find_rules(game)
    if isinstance(players, str | os.PathLike):
        players = bots_in(players)
    if not isinstance(players, Mapping) or not players:
        raise CourtyardError(
            f'players must be like {{"ann": bot, "bo": other}}, or a folder, not {quoted(players)}.'
        )
    if (count := as_int(deals)) is not None:
        seed = secrets.randbits(64) if seed is None else seed
        numbers = secret_deals(seed, count)
    elif seed is None:
        numbers = distinct_deals(deals)
    else:
        raise CourtyardError("A seed makes the deals, so give a count of deals with it.")
    studies = {}
    for given, bot in players.items():
        if not (isinstance(given, str) and given.strip() and len(given) <= _LONGEST_NAME):
            raise CourtyardError(f"A player's name must be a short text, not {quoted(given)}.")
        name = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in given)
        if name in studies:
            raise CourtyardError(f"Two players would both be shown as {name}.")
        studies[name] = Study(bot_trial(rules, bot, seconds_per_move, memory, name), numbers, {})
    return Tournament(studies, seed).resume(n_jobs=n_jobs, progress=progress)


def _trials(
    sides: Sequence[tuple[Rules | str, Bot | None]],
    nodes: int | None,
    seconds: float | None,
    memory: int | None,
    seconds_per_move: float | None,
) -> list[Trial]:
    has_solver = any(player is None for _, player in sides)
    if not has_solver and (nodes is not None or seconds is not None):
        raise CourtyardError(
            "nodes and seconds limit the solver, and not a bot. For a bot, use seconds_per_move."
        )
    if seconds_per_move is not None and all(player is None for _, player in sides):
        raise CourtyardError("seconds_per_move limits a bot. For the solver, use seconds.")
    return [
        solver_trial(find_rules(game), nodes, seconds, memory)
        if player is None
        else bot_trial(find_rules(game), player, seconds_per_move, None if has_solver else memory)
        for game, player in sides
    ]
