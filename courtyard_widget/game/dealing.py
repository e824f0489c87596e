"""Choosing deals: those that the solver has won, and the deal of the day."""

import datetime
import time
from collections.abc import Iterable

from .._support.scheduler import Work, finish
from ..errors import CourtyardError, InvalidDeal, quoted
from ..position import Position
from ..position.deals import random_deal
from ..position.partial import PartialPosition, refuse
from ..rules import Rules, find_rules
from ..search import COMPILED, scaled

NODES_EVERYWHERE = 10_000
"""Enough to win a two-deck game, and few enough for a browser, whose day has the same deal."""
NODES_TO_CHOOSE = scaled(300_000, least=NODES_EVERYWHERE)
NODES_TO_CHECK = scaled(10_000_000, least=3 * NODES_EVERYWHERE)
MAX_DEALS = 5000
MAX_SECONDS = 10 if COMPILED else 120

_last_won: Position | None = None  # the table checks a deal in the background, and then deals it


def daily_deal(date: datetime.date | None = None, game: Rules | str | None = None) -> int:
    """Give the deal number of a day, such as 20270103. Today's follows UTC, and so is everyone's.

    Given a `game`, it gives the table's Deal of the day. That is the first deal that the solver
    soon wins, trying the day's number, and then that number followed by 001, 002 and so on.
    """
    if game is not None:
        return finish(winnable_deal(find_rules(game), daily_deals(date)))
    if date is None:
        date = datetime.datetime.now(datetime.UTC)
    if not isinstance(date, datetime.date):
        raise CourtyardError(f"A day is a datetime.date, not {quoted(date)}.")
    return date.year * 10_000 + date.month * 100 + date.day


def daily_deals(date: datetime.date | None = None) -> list[int]:
    day = daily_deal(date)
    return [day, *range(1000 * day + 1, 1000 * day + 1000)]


def winnable_deal(rules: Rules, numbers: Iterable[int] = ()) -> Work[int]:
    """Find the first of these deals that the solver wins on any machine, or else a random one."""
    from ..search.solver import compile_solver

    compile_solver()
    deadline, tried = time.monotonic() + MAX_SECONDS, 0
    nodes = NODES_EVERYWHERE if numbers else NODES_TO_CHOOSE
    for number in numbers or (random_deal() for _ in range(MAX_DEALS)):
        if time.monotonic() > deadline:
            break
        tried += 1
        if (yield from _verdict(Position.deal(rules, number), nodes)) == "winnable":
            return number
        yield None
    raise InvalidDeal(
        f"The solver won none of {tried:,} deals of {rules.title} under these rules. "
        "Ease the rules, or do not ask for a winnable deal."
    )


def require_winnable(position: Position, deal: int | None = None) -> Work[None]:
    """Refuse a start that the player chose, unless the solver wins it."""
    if isinstance(position, PartialPosition):
        refuse(position, "Checking that a deal is winnable takes")
    if (verdict := (yield from _verdict(position, NODES_TO_CHECK))) != "winnable":
        finding = "cannot be won" if verdict == "unwinnable" else "was not won by the solver"
        raise InvalidDeal(
            f"{f'Deal {deal}' if deal else 'This position'} {finding}, "
            "and only winnable deals were asked for."
        )


def _verdict(position: Position, nodes: int) -> Work[str]:
    global _last_won
    from ..search.solver import solving

    if position == _last_won and nodes >= NODES_TO_CHECK:
        return "winnable"
    verdict = (yield from solving(position, nodes=nodes, tidy=False)).verdict
    _last_won = position if verdict == "winnable" else _last_won
    return verdict
