"""`study` and `compare`."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence

from .._support.checks import as_int
from ..bots import Bot
from ..bots.playing import check_bot
from ..errors import CourtyardError, InvalidDeal, quoted
from ..position.deals import deal_number
from ..rules import Rules, find_rules
from .comparison import Comparison, paired
from .results import Study, finish, only
from .trials import BotTrial, SolverTrial, Trial

DEFAULT_DEALS = 1_000
MAX_DEALS = 10_000_000
DEFAULT_NODES = 1_000_000


def study(
    game: Rules | str,
    deals: Iterable[int | str] | int = DEFAULT_DEALS,
    *,
    player: Bot | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    memory: int | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Study:
    """How often a game is won: by the solver, which sees every card, or by a bot as `player`.

    `deals` is deal numbers, or a count of them from 1. `nodes`, `seconds` and `memory` are the
    solver's budget for each deal, as in `solve`; only `seconds` makes results depend on the
    machine. `n_jobs` is the number of workers: by default every core, once there is enough work.
    If it is interrupted, `interrupted_study` has the deals that were finished.
    """
    trial = _trial(game, player, nodes, seconds, memory)
    _check_budget_is_used([trial], nodes, seconds, memory)
    return finish([Study(trial, _deal_numbers(deals), {})], only, n_jobs, progress)


def compare(
    game: Rules | str,
    other: Rules | str | None = None,
    deals: Iterable[int | str] | int = DEFAULT_DEALS,
    *,
    player: Bot | None = None,
    players: Sequence[Bot | None] | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    memory: int | None = None,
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
    sides = zip((game, game if other is None else other), players, strict=True)
    trials = [_trial(rules, player, nodes, seconds, memory) for rules, player in sides]
    _check_budget_is_used(trials, nodes, seconds, memory)
    numbers = _deal_numbers(deals)
    return finish([Study(trial, numbers, {}) for trial in trials], paired, n_jobs, progress)


def _trial(
    game: Rules | str,
    player: Bot | None,
    nodes: int | None,
    seconds: float | None,
    memory: int | None,
) -> Trial:
    rules = find_rules(game)
    if player is None:
        from ..search.solver.budget import DEFAULT_MEMORY, Budget

        if nodes is None and seconds is None:
            nodes = DEFAULT_NODES
        memory = DEFAULT_MEMORY if memory is None else memory
        Budget(seconds, nodes, memory, None)  # refuses a bad one before any work
        return SolverTrial(rules, nodes, seconds, memory)
    check_bot(player)
    return BotTrial(rules, player)


def _check_budget_is_used(trials: Sequence[Trial], *limits: float | None) -> None:
    if any(limit is not None for limit in limits) and not any(t.uses_solver for t in trials):
        raise CourtyardError("nodes, seconds and memory limit the solver, and not a bot.")


def _deal_numbers(deals: Iterable[int | str] | int) -> Sequence[int]:
    if (count := as_int(deals)) is not None:
        deals = range(1, count + 1)
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise InvalidDeal(f"deals must be like range(1, 1001), or a count, not {quoted(deals)}.")
    given = deals if isinstance(deals, range) else list(itertools.islice(deals, MAX_DEALS + 1))
    if not given:
        raise InvalidDeal("A study needs at least one deal.")
    if given[MAX_DEALS:]:
        raise InvalidDeal(f"A study takes at most {MAX_DEALS:,} deals.")
    if isinstance(given, range):
        deal_number(given[0]), deal_number(given[-1])
        return given
    numbers = [deal_number(deal) for deal in given]
    [(commonest, times)] = Counter(numbers).most_common(1)
    if times > 1:
        raise InvalidDeal(f"Deal {commonest} is listed {times} times, which would skew the rate.")
    return numbers
