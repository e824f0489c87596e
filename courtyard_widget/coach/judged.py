"""A journal's games, each judged once. The findings are kept in a hidden file beside it."""

from __future__ import annotations

import contextlib
import hashlib
import json
from typing import TYPE_CHECKING, Any, NamedTuple

from .._support.scheduler import Work
from ..moves import Move
from ..odds.estimate import calibrations
from ..odds.playouts import usual_shuffles
from ..position import Position
from ..position.partial import unnamed
from ..rules import Rules, house_rules
from .decisions import judge, worst_first
from .mistakes import ADVICE, Kind
from .proof import fatal_oversights
from .verdicts import Verdicts

if TYPE_CHECKING:
    from ..journal import Entry, Journal, Line

_DAMAGE = ValueError, TypeError, KeyError, RecursionError, OverflowError


class Mistake(NamedTuple):
    """What a report keeps of a mistake."""

    number: int
    kind: Kind
    cost: float
    best: Move


class Findings(NamedTuple):
    """What a report keeps of a judged game."""

    decisions: int
    """How many were real."""
    stake: float
    cost: float
    luck: float
    is_over: bool
    mistakes: tuple[Mistake, ...]
    """Worst first."""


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


class PastMistake(NamedTuple):
    """A mistake from a journal, to be asked again."""

    position: Position
    move: Move
    best: Move
    kind: Kind
    cost: float


def played_games(journal: Journal, rules: Rules | None, last: int) -> list[Entry]:
    """List the latest games in which the player made a move, oldest first."""
    played = [entry for entry in journal.entries() if entry.state.result != "not played"]
    return [entry for entry in played if rules in (None, entry.rules)][-last:]


class Judge:
    """Judges the player's own line of each game.

    Its file only saves time, so whatever can't be read from it or written to it is let go.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal, self._path = journal, journal.hidden_file("judged")
        self._known: dict[str, Findings] = {}
        with contextlib.suppress(OSError), self._path.open("rb") as lines:
            for line in lines:
                with contextlib.suppress(*_DAMAGE):
                    key, *fields = json.loads(line)
                    self._known[key] = _read_findings(*fields)

    def judged(self, entry: Entry) -> Work[JudgedGame]:
        """Judge a game, unless that has been done before."""
        line = entry.own_line()
        key = _key(entry, line)
        if not (findings := self._known.get(key)):
            findings = self._known[key] = yield from self._findings(entry, line)
            with contextlib.suppress(OSError), self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, *findings]))  # after any line that was cut short
        result = entry.state.result
        counts = not _not_own(line) and (findings.is_over or result != "in progress")
        won = result == "won"
        return JudgedGame(entry.place, entry.date, entry.rules, entry.deal, won, counts, findings)

    def is_judged(self, entry: Entry) -> bool:
        """Tell whether `judged` and `mistakes` would answer at once."""
        return _key(entry, entry.own_line()) in self._known

    def mistakes(self, entry: Entry) -> Work[list[PastMistake]]:
        """List a game's mistakes, worst first, each with the position that it was made in."""
        found = (yield from self.judged(entry)).findings.mistakes
        if not found:
            return []
        record = self._journal.record_of(entry, entry.own_line())
        moves = record.moves
        return [
            PastMistake(record[number - 1].position, moves[number - 1], best, kind, cost)
            for number, kind, cost, best in found
        ]

    def _findings(self, entry: Entry, line: Line) -> Work[Findings]:
        record = self._journal.record_of(entry, line)
        positions = [node.position for node in record if not unnamed(node.position)]
        moves = record.moves[: len(positions) - 1]
        overlooked = yield from fatal_oversights(positions, moves, Verdicts())
        views = [position.view() for position in positions]
        judgement = yield from judge(views, moves, set(_not_own(line)), overlooked)
        mistakes = (
            Mistake(each.number, each.kind, round(each.cost, 4), each.best)
            for each in worst_first(judgement.decisions)
            if each.kind
        )
        return Findings(
            decisions=sum(decision.real for decision in judgement.decisions),
            stake=round(judgement.stake, 4),
            cost=round(judgement.cost, 4),
            luck=round(judgement.luck, 4),
            is_over=views[-1].won or judgement.is_lost,
            mistakes=tuple(mistakes),
        )


def _not_own(line: Line) -> list[int]:
    return [number for number, author in enumerate(line.authors, 1) if author in ("bot", "other")]


def _key(entry: Entry, line: Line) -> str:
    """Digest all that the findings depend on."""
    # The calibration is fitted again whenever the expert changes, and so stands for it.
    method = calibrations(), usual_shuffles(entry.rules)
    start = entry.deal or str(entry.version.start)
    game = house_rules.write(entry.rules), entry.rules.name, start, line.moves, _not_own(line)
    return hashlib.sha256(json.dumps([method, game], default=repr).encode()).hexdigest()[:32]


def _read_findings(
    decisions: Any, stake: Any, cost: Any, luck: Any, is_over: Any, mistakes: Any
) -> Findings:
    read = tuple(
        Mistake(int(number), kind, float(size), Move(best))
        for number, kind, size, best in mistakes
        if ADVICE[kind]
    )
    return Findings(int(decisions), float(stake), float(cost), float(luck), bool(is_over), read)
