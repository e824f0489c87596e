"""`Report`: a player's games taken together."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Sequence
from html import escape
from statistics import stdev
from typing import TYPE_CHECKING, Any, NamedTuple

from .._support import markup
from .._support.chart import GREY, RED, Chart, round_scale
from .._support.progress import progress_bar
from .._support.scheduler import run_now
from .._support.spreadsheet import dated_frame
from .._support.wording import counted
from ..errors import whole_number
from ..odds.estimate import CLEARLY, is_calibrated
from ..rules import Rules, find_rules
from ..rules.wording import full_title
from .grades import grade_in_words, grade_of
from .judged import Judge, JudgedGame, played_games
from .mistakes import ADVICE, Kind
from .story import UNCALIBRATED

if TYPE_CHECKING:
    from ..journal import Journal

MAX_HABITS = 4
FEWEST_FOR_AN_ERROR = 5
FEWEST_FOR_A_TREND = 20
"""Games. With fewer, their spread says too little about what is only chance."""
STEADIER = 0.8
"""Wins without luck are shown only if their error is at most this share of the plain wins'."""
NO_GAMES = "The journal has no game of yours to judge yet."


def report_on(journal: Journal, game: Rules | str | None, last: int) -> Report:
    """Judge the last games of a journal, of one kind or of all."""
    rules = None if game is None else find_rules(game)
    entries = played_games(journal, rules, whole_number("last", last, least=1))
    judge, games = Judge(journal), []
    with progress_bar(len(entries), "games", title="Judging") as count:
        for entry in entries:
            games.append(run_now(judge.judged(entry)))
            count(1)
    return Report(tuple(games))


class Habit(NamedTuple):
    """One kind of mistake, over all the games of a report."""

    kind: Kind
    times: int
    cost: float
    """In all. A cost of 1 is one win."""
    advice: str


class Rate(NamedTuple):
    """The cost for each real decision in some games, with its standard error."""

    size: float
    error: float

    @classmethod
    def of(cls, games: Sequence[JudgedGame]) -> Rate:
        findings = [game.findings for game in games]
        decisions = max(sum(found.decisions for found in findings), 1)
        size = sum(found.cost for found in findings) / decisions
        # A game's decisions stand or fall together, so each game is one observation.
        spread = math.hypot(*(found.cost - size * found.decisions for found in findings))
        return cls(size, spread / decisions * math.sqrt(len(games) / max(len(games) - 1, 1)))


@dataclasses.dataclass(frozen=True, repr=False)
class Report:
    """Habits, and any trend. It shows itself with a part for each game, such as Courtyard."""

    _games: tuple[JudgedGame, ...]

    @property
    def cost_per_decision(self) -> float:
        """The chance of winning given up for each real decision."""
        return Rate.of(self._games).size

    @property
    def habits(self) -> tuple[Habit, ...]:
        """The kinds of mistake that were made, costliest first."""
        costs: dict[Kind, list[float]] = {}
        for game in self._games:
            for mistake in game.findings.mistakes:
                costs.setdefault(mistake.kind, []).append(mistake.cost)
        habits = (Habit(kind, len(each), sum(each), ADVICE[kind]) for kind, each in costs.items())
        return tuple(sorted(habits, key=lambda habit: -habit.cost))

    @property
    def finished(self) -> int:
        """How many games are over, and had every move made by the player."""
        return len(self._finished)

    @property
    def wins(self) -> int:
        """How many of those were won."""
        return sum(game.won for game in self._finished)

    @property
    def wins_without_luck(self) -> float:
        """`wins`, less what the cards gave. It is shown only where it is the steadier figure."""
        wins = sum(game.won - game.findings.luck for game in self._finished)
        return min(max(wins, 0.0), self.finished)

    def to_pandas(self) -> Any:
        """Make a DataFrame with a row for each game, labelled with its index in the journal."""
        rows = {}
        for game in self._games:
            found = game.findings
            worst = found.mistakes[0].cost if found.mistakes else 0.0
            rows[game.place] = (
                *(game.date, game.rules.title, game.deal, game.won),
                *(found.decisions, found.cost, Rate.of([game]).size, found.luck),
                *(len(found.mistakes), worst),
            )
        columns = {
            **{"date": str, "game": str, "deal": object, "won": bool, "decisions": int},
            **{"cost": float, "cost_per_decision": float, "luck": float},
            **{"mistakes": int, "worst": float},
        }
        return dated_frame(rows, columns)

    @property
    def _finished(self) -> list[JudgedGame]:
        return [game for game in self._games if game.counts_for_wins]

    def _parts(self) -> list[Report]:
        """Make a report for each kind of game. The methods below are for such a part."""
        kinds = dict.fromkeys(game.rules for game in self._games)
        return [Report(tuple(g for g in self._games if g.rules == rules)) for rules in kinds]

    def _title(self) -> str:
        return f"{full_title(self._games[0].rules)}, {counted(len(self._games), 'game')}"

    def _habit_rows(self) -> list[tuple[str, ...]]:
        return [
            (kind.capitalize(), str(times), f"{100 * cost / len(self._games):.1f}", advice)
            for kind, times, cost, advice in self.habits[:MAX_HABITS]
        ]

    def _sentences(self) -> list[str]:
        rules, findings = self._games[0].rules, [game.findings for game in self._games]
        cost, stake = sum(each.cost for each in findings), sum(each.stake for each in findings)
        grade = grade_of(rules, cost, stake, sum(habit.times for habit in self.habits))
        sentences = [
            self._wins_in_words() if self.finished else "",
            grade_in_words(grade) if is_calibrated(rules) else UNCALIBRATED,
            _rate_in_words(self._games),
            "" if self.habits else "No mistake was clear.",
        ]
        return list(filter(None, sentences))

    def _wins_in_words(self) -> str:
        games = self._finished
        words = f"You won {self.wins} of {len(games)} finished or proved lost"
        if len(games) < FEWEST_FOR_A_TREND or not is_calibrated(games[0].rules):
            return f"{words}."
        spread = stdev(game.won - game.findings.luck for game in games)
        if spread >= STEADIER * stdev(float(game.won) for game in games):
            return f"{words}."
        error = spread * math.sqrt(len(games))
        return f"{words}; with the luck taken out, {self.wins_without_luck:.1f} ± {error:.1f}."

    def __repr__(self) -> str:
        lines = []
        for part in self._parts():
            lines.append(" ".join([f"{part._title()}.", *part._sentences()]))
            lines += ["  {} ({}x, {} points a game). {}".format(*row) for row in part._habit_rows()]
        return "\n".join(lines) or NO_GAMES

    def _repr_html_(self) -> str:
        page = ""
        for part in self._parts():
            page += f"<h4>{escape(part._title())}</h4>{markup.paragraphs(part._sentences())}"
            if rows := part._habit_rows():
                headings = "Habit", "Times", "Points a game", "Advice"
                page += markup.table(headings, rows, prose=True)
            if len(part._games) >= FEWEST_FOR_AN_ERROR:
                page += _chart(part._games)
        return markup.without_maths(page or markup.paragraphs([NO_GAMES]))


def _rate_in_words(games: Sequence[JudgedGame]) -> str:
    rate = Rate.of(games)
    if not rate.size:
        return "No move measurably cost you."
    if len(games) < FEWEST_FOR_AN_ERROR:
        return ""
    words = f"On average, a real decision cost you {_in_points(rate)} points of your chance."
    if len(games) < FEWEST_FOR_A_TREND:
        return words
    periods = _periods(games)
    if len(periods) == 1:
        return f"{words} These games show no clear trend."
    earlier, later = map(Rate.of, periods)
    change = "fallen" if later.size < earlier.size else "risen"
    return (
        f"{words} That has {change}, from {_in_points(earlier)} in the earlier half of the games "
        f"to {_in_points(later)} since."
    )


def _in_points(rate: Rate) -> str:
    return f"{100 * rate.size:.2f} ± {100 * rate.error:.2f}"


def _periods(games: Sequence[JudgedGame]) -> list[Sequence[JudgedGame]]:
    """Split the games into halves if those clearly differ, and otherwise keep them as one."""
    if len(games) < FEWEST_FOR_A_TREND:
        return [games]
    halves = [games[: len(games) // 2], games[len(games) // 2 :]]
    earlier, later = map(Rate.of, halves)
    is_clear = abs(earlier.size - later.size) > CLEARLY * math.hypot(earlier.error, later.error)
    return halves if is_clear else [games]


def _chart(games: Sequence[JudgedGame]) -> str:
    costs = [100 * Rate.of([game]).size for game in games]
    chart = Chart(round_scale(0, max(costs)))
    chart.dots([((index + 0.5) / len(games), cost) for index, cost in enumerate(costs)], GREY)
    left = 0.0
    for period in _periods(games):
        size, error = (100 * figure for figure in Rate.of(period))
        ends = left, left + len(period) / len(games)
        chart.band([(x, size - error) for x in ends], [(x, size + error) for x in ends], RED)
        chart.line([(x, size) for x in ends], RED)
        left = ends[1]
    legend = (
        "Points lost for each real decision: a dot for each game, "
        "and a line for the average, with its error. Lower is better."
    )
    svg = chart.svg("{:g}", ends=("Oldest", "Latest"))
    return f"{markup.image(svg, legend, width=720, height=130)}<p><small>{legend}</small></p>"
