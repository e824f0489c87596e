"""`Report`: a player's games taken together."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from .._support import markup
from .._support.checks import whole_number
from .._support.scheduler import finish
from .._support.spreadsheet import dated_frame
from .._support.wording import counted
from ..journal import Journal
from ..rules import Rules, find_rules
from ..rules.wording import full_title
from .budgets import SMALL, budget
from .chart import trend_svg
from .judged import Judge, JudgedGame
from .mistakes import ADVICE, Kind

MAX_HABITS = 4
SMOOTHED_OVER = 10
"""Games, for the chart's line."""
FEWEST_FOR_A_TREND = 10
NO_GAMES = "The journal has no game of yours to judge yet."


def report_on(journal: Journal, game: Rules | str | None, last: int) -> Report:
    from tqdm.auto import tqdm

    rules, last = None if game is None else find_rules(game), whole_number("last", last, least=1)
    played = [entry for entry in journal.entries() if entry.state.result != "not played"]
    chosen = [entry for entry in played if rules in (None, entry.rules)][-last:]
    judge = Judge(journal)
    # With disable=None, tqdm draws nothing into a pipe or a log.
    with tqdm(chosen, "Judging", unit=" games", delay=0.5, leave=False, disable=None) as entries:
        return Report(tuple(finish(judge.judged(entry)) for entry in entries))


class Habit(NamedTuple):
    """One kind of mistake, over all the games of a report."""

    kind: Kind
    times: int
    cost: float
    """In all. A cost of 1 is one win."""
    advice: str


@dataclasses.dataclass(frozen=True, repr=False)
class Report:
    """Trends and habits. It shows itself with a part for each game, such as Courtyard."""

    _games: tuple[JudgedGame, ...]

    @property
    def cost_per_decision(self) -> float:
        """The chance of winning given up for each real decision."""
        return _cost_per_decision(self._games)

    @property
    def habits(self) -> tuple[Habit, ...]:
        """The kinds of mistake that were made, costliest first."""
        costs: dict[Kind, list[float]] = {}
        for game in self._games:
            for kind, cost in game.findings.mistakes:
                costs.setdefault(kind, []).append(cost)
        habits = (Habit(kind, len(each), sum(each), ADVICE[kind]) for kind, each in costs.items())
        return tuple(sorted(habits, key=lambda habit: -habit.cost))

    @property
    def finished(self) -> int:
        """How many games are over, and had every move made by the player."""
        return len(self._finished)

    @property
    def wins(self) -> int:
        """Among those."""
        return sum(game.won for game in self._finished)

    @property
    def wins_without_luck(self) -> float:
        """`wins`, less what the cards turned up gave, and plus what they took."""
        luck = sum(game.findings.luck for game in self._finished)
        return min(max(self.wins - luck, 0.0), self.finished)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each game, labelled with its index in the journal."""
        rows = {}
        for game in self._games:
            found = game.findings
            rows[game.place] = (
                *(game.date, game.rules.title, game.deal, game.won),
                *(found.decisions, found.cost, _cost_per_decision([game]), found.luck),
                *(len(found.mistakes), next((cost for _, cost in found.mistakes), 0.0)),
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
        kinds = dict.fromkeys(game.rules for game in self._games)
        return [Report(tuple(g for g in self._games if g.rules == rules)) for rules in kinds]

    def _title(self) -> str:
        return f"{full_title(self._games[0].rules)}, {counted(len(self._games), 'game')}"

    def _sentences(self) -> list[str]:
        games, half = self._games, len(self._games) // 2
        cost = (
            "Where you had a real choice, a move lowered your chance of winning by "
            f"{100 * self.cost_per_decision:.2f} percentage points on average"
        )
        if len(games) >= FEWEST_FOR_A_TREND:
            earlier, later = (100 * _cost_per_decision(g) for g in (games[:half], games[half:]))
            cost += f": {earlier:.2f} in the earlier half of the games, and {later:.2f} since"
        sentences = [f"{cost}." if self.cost_per_decision else "No move measurably cost you."]
        if self.finished:
            wins = f"You won {self.wins} of {self.finished} finished or proved lost"
            sentences.append(
                f"{wins}; with the luck taken out, about {self.wins_without_luck:.1f}."
            )
        if budget() is SMALL:
            sentences.append("Without numba these are rough, and the costs tend to be too high.")
        return sentences + ["No mistake was clear."] * (not self.habits)

    def _habit_rows(self) -> list[tuple[str, ...]]:
        return [
            (kind.capitalize(), str(times), f"{100 * cost / len(self._games):.1f}", advice)
            for kind, times, cost, advice in self.habits[:MAX_HABITS]
        ]

    def _chart(self) -> str:
        games = self._games
        costs = [_cost_per_decision([game]) for game in games]
        ends = range(1, len(games) + 1)
        averages = [_cost_per_decision(games[max(0, end - SMOOTHED_OVER) : end]) for end in ends]
        most = max(0.001, *costs)
        legend = (
            f"The cost for each real decision, from 0 to {100 * most:.1f} points: a dot for each "
            f"game, oldest first, and a line for the last {SMOOTHED_OVER}. Lower is better."
        )
        picture = markup.image(trend_svg(costs, averages, most), legend, width=720, height=110)
        return f"{picture}<p><small>{legend}</small></p>"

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
            page += part._chart() if len(part._games) > 1 else ""
            if rows := part._habit_rows():
                page += markup.table(
                    ("Habit", "Times", "Points a game", "Advice"), rows, prose=True
                )
        return markup.without_maths(page or markup.paragraphs([NO_GAMES]))


def _cost_per_decision(games: Sequence[JudgedGame]) -> float:
    decisions = sum(game.findings.decisions for game in games)
    return sum(game.findings.cost for game in games) / max(decisions, 1)
