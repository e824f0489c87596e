"""Choosing deals: winnable ones, easy, medium and hard ones, and the deal of the day."""

import datetime
import time
from collections.abc import Callable, Iterable

from .._support.scheduler import Work, run_now
from ..errors import CourtyardError, InvalidDeal, quoted
from ..position import Position
from ..position.deals import random_deal
from ..position.partial import PartialPosition, refuse
from ..rules import Rules, find_rules
from ..search import COMPILED

NODES_EVERYWHERE = 10_000
"""Enough to win a two-deck game, and few enough for a browser, whose day has the same deal."""
NODES_TO_CHOOSE = 300_000
NODES_TO_CHECK = 10_000_000
MAX_DEALS = 5000
MAX_SECONDS = 10 if COMPILED else 120
DIFFICULTIES = {
    "any": "",
    "easy": "that a simple player wins",
    "medium": "that the expert wins, and no simple player",
    "hard": "that only the solver wins",
}
"""A simple player looks no move ahead: `greedy`, and `textbook` in the games that it knows."""

_last_won: Position | None = None  # the table checks a deal in the background, and then deals it


def daily_deal(date: datetime.date | None = None, game: Rules | str | None = None) -> int:
    """Give the deal number of a day, such as 20270103. Today's follows UTC, and so is everyone's.

    Given a `game`, it gives the table's Deal of the day. That is the first deal that the solver
    soon wins, trying the day's number, and then that number followed by 001, 002 and so on.
    """
    if game is not None:
        return run_now(winnable_deal(find_rules(game), daily_deals(date)))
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
    nodes = NODES_EVERYWHERE if numbers else NODES_TO_CHOOSE

    def is_winnable(start: Position) -> Work[bool]:
        return (yield from _verdict(start, nodes)) == "winnable"

    number, tried = yield from _first_deal(rules, numbers, is_winnable, MAX_SECONDS)
    if not number:
        raise InvalidDeal(
            f"The solver won none of {tried:,} deals of {rules.title} under these rules. "
            "Ease the rules, or do not ask for a winnable deal."
        )
    return number


def deal_of_difficulty(rules: Rules, difficulty: str) -> Work[int]:
    """Find a random deal that is easy, medium or hard. Each can be won."""

    def is_wanted(start: Position) -> Work[bool]:
        is_easy = _is_easy(start)
        if is_easy or difficulty == "easy":
            return is_easy and difficulty == "easy"
        if (yield from _verdict(start, NODES_TO_CHOOSE)) != "winnable":
            return False
        return (yield from _expert_wins(start)) == (difficulty == "medium")

    number, tried = yield from _first_deal(rules, (), is_wanted, 3 * MAX_SECONDS)
    if not number:
        raise InvalidDeal(
            f"None of {tried:,} deals of {rules.title} was {difficulty}, which is one "
            f'{DIFFICULTIES[difficulty]}. Choose another difficulty, or "any".'
        )
    return number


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


def _first_deal(
    rules: Rules, numbers: Iterable[int], test: Callable[[Position], Work[bool]], seconds: float
) -> Work[tuple[int | None, int]]:
    """Find the first of these deals, or of random ones, to pass a test. Count those tried."""
    from ..search.solver import compile_solver

    compile_solver()
    spent, tried = 0.0, 0
    for number in numbers or (random_deal() for _ in range(MAX_DEALS)):
        began, tried = time.monotonic(), tried + 1
        if (yield from test(Position.deal(rules, number))):
            return number, tried
        spent += min(time.monotonic() - began, seconds / 5)  # One deal may have had to compile.
        if spent > seconds:
            break
        yield None
    return None, tried


def _is_easy(start: Position) -> bool:
    from .. import bots

    players = (
        [bots.greedy, bots.textbook] if bots.has_rules_of_thumb(start.rules) else [bots.greedy]
    )
    return any(bots.play_out(bot, start).won for bot in players)


def _expert_wins(position: Position) -> Work[bool]:
    """Let the expert play a move at a time, so that a table stays free. It never circles."""
    from .. import bots

    while move := bots.expert(position.view()):
        position = position.after(move)
        yield None
    return position.won


def _verdict(position: Position, nodes: int) -> Work[str]:
    global _last_won
    from ..search.solver import solving

    if position == _last_won and nodes >= NODES_TO_CHECK:
        return "winnable"
    verdict = (yield from solving(position, nodes=nodes)).verdict
    _last_won = position if verdict == "winnable" else _last_won
    return verdict
