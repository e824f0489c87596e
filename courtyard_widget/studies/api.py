"""`study`, `compare` and `tournament`. Each checks its arguments before any work."""

import hashlib
import os
import secrets
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from .._support.files import FilePath, full_path
from ..bots import Bot
from ..errors import CourtyardError, InvalidDeal, as_int, quoted
from ..position.deals import deal_numbers
from ..rules import Rules, find_rules
from .bot_files import submissions_in
from .checkpoint import targets
from .comparison import Comparison, paired
from .results import Settings, Study, complete, only
from .tournaments import Tournament, printable
from .trials import BotTrial, SolverTrial, Trial

Deals = Iterable[int | str] | int

DEFAULT_DEALS = 1_000
MAX_DEALS = 10_000_000
DEFAULT_BOT_MEMORY = 2**30
_LONGEST_NAME = 255
_FIRST_SECRET_DEAL = 10**18
_SECRET_DEALS = 8 * 10**18  # so that the last still fits in a DataFrame's 64 bits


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
    """Find how often a game is won: by the solver, which sees every card, or by a bot as `player`.

    `deals` is deal numbers, or a count of them from 1. `nodes`, `seconds` and `memory` are the
    solver's budget for each deal, as in `solve`; only `seconds` makes results depend on the
    machine. A bot loses any deal in which it goes over `seconds_per_move` or `memory`. Results are
    added to the file `checkpoint` as they come, and the same call carries on from there. `n_jobs`
    is the number of workers: by default every core, once there is enough work. If the study is
    interrupted, `interrupted_study` has the deals that were finished.
    """
    trials = _trials([(game, player)], nodes, seconds, memory, seconds_per_move)
    return complete(_empty_studies(trials, deals, checkpoint), only, n_jobs, progress)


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
    checkpoint: FilePath | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Study two games, or two `players`, on the same deals, with an interval for the difference.

    A player of `None` is the solver. The other arguments are as in `study`. `memory` limits both
    sides, and one `checkpoint` holds both.
    """
    if other is None and players is None:
        raise CourtyardError("Give two games to compare, or one game and players=(first, second).")
    if players is None:
        players = player, player
    elif player is not None or not isinstance(players, list | tuple) or len(players) != 2:
        raise CourtyardError("Give either one player for both games, or players=(first, second).")
    sides = [(game, players[0]), (game if other is None else other, players[1])]
    trials = _trials(sides, nodes, seconds, memory, seconds_per_move)
    return complete(_empty_studies(trials, deals, checkpoint), paired, n_jobs, progress)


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
    """Rank bots on the same deals. `players` is bots by name, or a folder of students' work.

    In a folder, each Python file, notebook or subfolder is a player. A count of `deals` is that
    many secret ones, made from `seed`: by default a new one, which the result keeps. Each bot plays
    in a process of its own, and loses any deal in which it fails or goes over `seconds_per_move` or
    `memory`. That guards against accidents, and is no sandbox.
    """
    rules = find_rules(game)
    left_out: dict[str, str] = {}
    if isinstance(players, str | os.PathLike):
        players, left_out = submissions_in(players)
    if not isinstance(players, Mapping) or not players:
        raise CourtyardError(
            f'players must be like {{"ann": bot, "bo": other}}, or a folder, not {quoted(players)}.'
        )
    if (count := as_int(deals)) is not None:
        seed = secrets.randbits(64) if seed is None else seed
        numbers = _secret_deals(seed, count)
    elif seed is None:
        numbers = _distinct_deals(deals)
    else:
        raise CourtyardError("A seed makes the deals, so give a count of deals with it.")
    studies = {}
    for given, bot in players.items():
        if not (isinstance(given, str) and given.strip() and len(given) <= _LONGEST_NAME):
            raise CourtyardError(f"A player's name must be a short text, not {quoted(given)}.")
        name = printable(given)
        if name in studies:
            raise CourtyardError(f"Two players would both be shown as {name}.")
        studies[name] = Study(BotTrial.checked(rules, bot, seconds_per_move, memory, name), numbers)
    if unexpected := [printable(name) for name in left_out if not name.startswith("_")]:
        warnings.warn(f"Left out of the tournament: {', '.join(unexpected)}.", stacklevel=2)
    return Tournament(studies, seed, left_out).resume(n_jobs=n_jobs, progress=progress)


def _trials(
    sides: Sequence[tuple[Rules | str, Bot | None]],
    nodes: int | None,
    seconds: float | None,
    memory: int | None,
    seconds_per_move: float | None,
) -> list[Trial]:
    is_solver = [player is None for _, player in sides]
    if not any(is_solver) and (nodes is not None or seconds is not None):
        raise CourtyardError(
            "nodes and seconds limit the solver, and not a bot. For a bot, use seconds_per_move."
        )
    if all(is_solver) and seconds_per_move is not None:
        raise CourtyardError("seconds_per_move limits a bot. For the solver, use seconds.")
    return [
        SolverTrial.checked(find_rules(game), nodes, seconds, memory)
        if player is None
        else BotTrial.checked(find_rules(game), player, seconds_per_move, memory)
        for game, player in sides
    ]


def _empty_studies(trials: list[Trial], deals: Deals, checkpoint: FilePath | None) -> list[Study]:
    numbers = _distinct_deals(deals)
    if checkpoint is None:
        return [Study(trial, numbers) for trial in trials]
    return [
        Study(trial, numbers, settings=Settings(checkpoint=target))
        for trial, target in zip(trials, targets(full_path(checkpoint), trials), strict=True)
    ]


def _distinct_deals(deals: Deals) -> Sequence[int]:
    numbers = deal_numbers(deals)
    if len(numbers) > MAX_DEALS:
        raise InvalidDeal(f"A study takes at most {MAX_DEALS:,} deals.")
    if not isinstance(numbers, range):
        [(deal, times)] = Counter(numbers).most_common(1)
        if times > 1:
            raise InvalidDeal(f"Deal {deal} is listed {times} times, which would skew the rate.")
    return numbers


def _secret_deals(seed: int | str, count: int) -> Sequence[int]:
    """Make numbers too large to search through, of which none gives away another, or the seed."""
    if not isinstance(seed, str) and as_int(seed) is None:
        raise CourtyardError(f"seed must be a whole number or a phrase, not {quoted(seed)}.")
    texts = (f"{seed} {index}".encode(errors="replace") for index in _distinct_deals(count))
    digests = (int.from_bytes(hashlib.sha256(text).digest()) for text in texts)
    return [_FIRST_SECRET_DEAL + digest % _SECRET_DEALS for digest in digests]
