"""A journal's games, each judged once. The findings are kept in a file beside the journal."""

import contextlib
import hashlib
import json
from typing import NamedTuple

from .._support.scheduler import Work
from ..journal import Entry, Journal, Line
from ..odds.estimate import calibrations
from ..position.partial import unnamed
from ..rules import Rules, house_rules
from .budgets import budget
from .decisions import judge, worst_first
from .mistakes import ADVICE, Kind

SUFFIX = "judged"


class Findings(NamedTuple):
    decisions: int
    """How many were real."""
    cost: float
    luck: float
    is_over: bool
    mistakes: tuple[tuple[Kind, float], ...]


class JudgedGame(NamedTuple):
    place: int
    """Its index in the journal."""
    date: str
    rules: Rules
    deal: int | None
    won: bool
    counts_for_wins: bool
    """Whether it is over, and the player made every move."""
    findings: Findings


class Judge:
    """The file only saves time, so whatever can't be read from it or written to it is let go."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._path = journal, journal.hidden_file(SUFFIX)
        self._known: dict[str, Findings] = {}
        with contextlib.suppress(OSError), self._path.open("rb") as lines:
            for line in lines:
                with contextlib.suppress(
                    ValueError, TypeError, KeyError, RecursionError, OverflowError
                ):
                    key, decisions, cost, luck, is_over, mistakes = json.loads(line)
                    costs = tuple((kind, float(cost)) for kind, cost in mistakes if ADVICE[kind])
                    figures = int(decisions), float(cost), float(luck), bool(is_over)
                    self._known[key] = Findings(*figures, costs)

    def judged(self, entry: Entry) -> Work[JudgedGame]:
        line = entry.own_line()
        moves, authors = line.moves, line.authors
        others = [number for number, author in enumerate(authors, 1) if author in ("bot", "other")]
        # The calibration is fitted again whenever the expert changes, and so stands for it.
        method = calibrations(), budget()
        start = entry.deal or str(entry.version.start)
        case = method, house_rules.write(entry.rules), entry.rules.name, start, moves, others
        key = hashlib.sha256(json.dumps(case, default=repr).encode()).hexdigest()[:32]
        if not (findings := self._known.get(key)):
            findings = self._known[key] = yield from self._findings(entry, line, others)
            with contextlib.suppress(OSError), self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, *findings]))  # after any line that was cut short
        result, deal = entry.state.result, entry.deal
        counts = not others and (findings.is_over or result != "in progress")
        return JudgedGame(
            entry.place, entry.date, entry.rules, deal, result == "won", counts, findings
        )

    def _findings(self, entry: Entry, line: Line, others: list[int]) -> Work[Findings]:
        record = self._journal.record_of(entry, line)
        views = [node.position.view() for node in record if not unnamed(node.position)]
        made = record.moves[: len(views) - 1]
        decisions, chances, cost = yield from judge(views, made, set(others))
        end = chances[len(decisions)]
        return Findings(
            sum(decision.real for decision in decisions),
            round(cost, 4),
            round(sum(decision.luck for decision in decisions), 4),
            views[-1].won or (end.exact and not end.chance),
            tuple((m.kind, round(m.cost, 4)) for m in worst_first(decisions) if m.kind),
        )
