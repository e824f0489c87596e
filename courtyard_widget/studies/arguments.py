"""Checking what a study is asked to do, before any work."""

import hashlib
import math
import numbers
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from .._support.checks import as_int, whole_number
from ..bots import Bot
from ..bots.playing import check_bot
from ..errors import CourtyardError, InvalidDeal, quoted
from ..position.deals import deal_numbers
from ..rules import Rules
from ..search import scaled
from .trials import BotTrial, SolverTrial

Deals = Iterable[int | str] | int

MAX_DEALS = 10_000_000
DEFAULT_NODES = 1_000_000
_LEAST_BOT_MEMORY = 100 * 2**20
_FIRST_SECRET_DEAL = 10**18
_SECRET_DEALS = 8 * 10**18  # so that the last still fits in a DataFrame's 64 bits


def distinct_deals(deals: Deals) -> Sequence[int]:
    numbers = deal_numbers(deals)
    if len(numbers) > MAX_DEALS:
        raise InvalidDeal(f"A study takes at most {MAX_DEALS:,} deals.")
    if not isinstance(numbers, range):
        [(deal, times)] = Counter(numbers).most_common(1)
        if times > 1:
            raise InvalidDeal(f"Deal {deal} is listed {times} times, which would skew the rate.")
    return numbers


def secret_deals(seed: int | str, count: int) -> Sequence[int]:
    """Numbers too large to search through, of which none gives away another, or the seed."""
    if not isinstance(seed, str) and as_int(seed) is None:
        raise CourtyardError(f"seed must be a whole number or a phrase, not {quoted(seed)}.")
    texts = (f"{seed} {index}".encode(errors="replace") for index in distinct_deals(count))
    digests = (int.from_bytes(hashlib.sha256(text).digest()) for text in texts)
    return [_FIRST_SECRET_DEAL + digest % _SECRET_DEALS for digest in digests]


def solver_trial(
    rules: Rules, nodes: int | None, seconds: float | None, memory: int | None
) -> SolverTrial:
    from ..search.solver.budget import DEFAULT_MEMORY, Budget

    if nodes is None and seconds is None:
        nodes = scaled(DEFAULT_NODES)
    memory = DEFAULT_MEMORY if memory is None else memory
    Budget(seconds, nodes, memory, None)  # refuses a bad one
    return SolverTrial(rules, _plain(nodes), _plain(seconds), _plain(memory))


def _plain(limit: float | None) -> Any:
    """A number of any type, such as numpy's, as one that JSON takes."""
    return limit if limit is None else as_int(limit) or float(limit)


def bot_trial(
    rules: Rules,
    bot: Bot,
    seconds_per_move: float | None,
    memory: int | None,
    entrant: str | None = None,
) -> BotTrial:
    check_bot(bot)
    if (seconds := seconds_per_move) is not None:
        is_number = isinstance(seconds, numbers.Real) and not isinstance(seconds, bool)
        if not (is_number and 0 < seconds < math.inf):
            raise CourtyardError(
                f"seconds_per_move must be a number above 0, or None, not {quoted(seconds)}."
            )
        seconds = float(seconds)
    if memory is not None:
        memory = whole_number("A bot's memory, in bytes,", memory, _LEAST_BOT_MEMORY)
    return BotTrial(rules, bot, seconds, memory, entrant)
