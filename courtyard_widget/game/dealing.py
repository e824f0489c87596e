"""Choosing deals: winnable ones, easy, medium and hard ones, and the deal of the day."""

import datetime
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from .._support.scheduler import Work, run_now
from ..errors import CourtyardError, InvalidDeal, quoted
from ..position import Position
from ..position.deals import random_deal
from ..position.partial import PartialPosition, refuse
from ..rules import Rules, find_rules

if TYPE_CHECKING:
    from ..search.solver import Solution

NODES_FOR_THE_DAY = 10_000
"""Enough to win a two-deck game. With another number, some days would have another deal."""
NODES_TO_CHOOSE = 300_000
NODES_TO_CHECK = 10_000_000
MAX_DEALS, MAX_NODES = 5000, 10_000_000
"""A search for a deal gives up after either. They are not seconds, so every machine agrees."""
TEXTBOOK_MOVE, EXPERT_MOVE = 100, 1000
"""About how many nodes take as long as one move by each bot."""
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
    """Find the first of these deals that the solver soon wins, or else a random one."""
    finder = _Finder(NODES_FOR_THE_DAY if numbers else NODES_TO_CHOOSE, MAX_NODES)
    if number := (yield from finder.first(rules, numbers, finder.is_winnable)):
        return number
    raise InvalidDeal(
        f"The solver won none of {finder.tried:,} deals of {rules.title} under these rules. "
        "Ease the rules, or do not ask for a winnable deal."
    )


def deal_of_difficulty(rules: Rules, difficulty: str) -> Work[int]:
    """Find a random deal that is easy, medium or hard. Each can be won."""
    finder = _Finder(NODES_TO_CHOOSE, 3 * MAX_NODES)

    def is_wanted(start: Position) -> Work[bool]:
        is_easy = finder.is_easy(start)
        if is_easy or difficulty == "easy":
            return is_easy and difficulty == "easy"
        if not (yield from finder.is_winnable(start)):
            return False
        return (yield from finder.expert_wins(start)) == (difficulty == "medium")

    if number := (yield from finder.first(rules, (), is_wanted)):
        return number
    raise InvalidDeal(
        f"None of {finder.tried:,} deals of {rules.title} was {difficulty}, which is one "
        f'{DIFFICULTIES[difficulty]}. Choose another difficulty, or "any".'
    )


def require_winnable(position: Position, deal: int | None = None) -> Work[None]:
    """Refuse a start that the player chose, unless the solver wins it."""
    if isinstance(position, PartialPosition):
        refuse(position, "Checking that a deal is winnable takes")
    if position == _last_won:
        return
    if (verdict := (yield from _solving(position, NODES_TO_CHECK)).verdict) != "winnable":
        finding = "cannot be won" if verdict == "unwinnable" else "was not won by the solver"
        raise InvalidDeal(
            f"{f'Deal {deal}' if deal else 'This position'} {finding}, "
            "and only winnable deals were asked for."
        )


class _Finder:
    """Tries one deal after another, and counts the work that their tests take."""

    def __init__(self, nodes_a_deal: int, nodes_in_all: int) -> None:
        self._nodes_a_deal, self._nodes_left = nodes_a_deal, nodes_in_all
        self.tried = 0

    def first(
        self, rules: Rules, numbers: Iterable[int], test: Callable[[Position], Work[bool]]
    ) -> Work[int | None]:
        """Find the first of these deals, or of random ones, to pass a test."""
        for number in numbers or (random_deal() for _ in range(MAX_DEALS)):
            self.tried += 1
            if (yield from test(Position.deal(rules, number))):
                return number
            if self._nodes_left < 0:
                break
            yield None
        return None

    def is_winnable(self, start: Position) -> Work[bool]:
        solution = yield from _solving(start, self._nodes_a_deal)
        self._nodes_left -= solution.nodes
        return solution.verdict == "winnable"

    def is_easy(self, start: Position) -> bool:
        from .. import bots

        if bots.play_out(bots.greedy, start).won:
            return True
        if not bots.has_rules_of_thumb(start.rules):
            return False
        outcome = bots.play_out(bots.textbook, start)
        self._nodes_left -= TEXTBOOK_MOVE * len(outcome.moves)
        return outcome.won

    def expert_wins(self, position: Position) -> Work[bool]:
        """Let the expert play a move at a time, so that a table stays free. It never circles."""
        from .. import bots

        while move := bots.expert(position.view()):
            position = position.after(move)
            self._nodes_left -= EXPERT_MOVE
            yield None
        return position.won


def _solving(position: Position, nodes: int) -> "Work[Solution]":
    global _last_won
    from ..search.solver import solving

    solution = yield from solving(position, nodes=nodes)
    if solution.verdict == "winnable":
        _last_won = position
    return solution
