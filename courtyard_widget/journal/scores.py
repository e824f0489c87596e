"""How each game scores, and what those of one kind add up to. `docs/journal.md` has the rules."""

from __future__ import annotations

import dataclasses
import itertools
from typing import Literal, NamedTuple

Result = Literal["not played", "in progress", "won", "given up"]


class Stats(NamedTuple):
    """A player's score in one game."""

    played: int
    """Games in which the player made a move."""
    won: int
    streak: int
    """Wins since the last game that was given up."""


class Tally(NamedTuple):
    """The help that a player has had in a game."""

    hints: int = 0
    verdicts: int = 0
    undos: int = 0

    def plus(self, what: str) -> Tally:
        return self._replace(**{what: getattr(self, what) + 1})


@dataclasses.dataclass(slots=True, eq=False)
class Score:
    """One game's, however many versions of it there are."""

    result: Result = "not played"
    assisted: bool = False
    """Whether it has been won with a bot's moves, and not without."""
    tally: Tally = dataclasses.field(default_factory=Tally)
    seconds: int | None = None
    """It stops at a win."""
    is_timed: bool = True
    """False if any of it was played in a journal of format 1."""


class Scoreboard:
    """The scores under one set of rules."""

    def __init__(self) -> None:
        self.played: list[Score] = []
        self.in_progress: dict[Score, None] = {}  # an ordered set
        self._wins = 0
        self._just_given_up: set[Score] = set()

    def play(self, score: Score) -> None:
        self._just_given_up.clear()
        if score.result == "not played":
            self.played.append(score)
            self._set(score, "in progress")

    def win(self, score: Score) -> None:
        if score.result in ("in progress", "given up"):
            self._wins += 1
            self._set(score, "won")
            score.assisted = False

    def win_with_help(self, score: Score) -> None:
        score.assisted = score.result != "won"
        if score.result == "in progress":
            self._set(score, "given up")

    def give_up_all(self) -> None:
        self._just_given_up.update(self.in_progress)
        for score in list(self.in_progress):
            self._set(score, "given up")

    def come_back(self, score: Score, *, however_late: bool = False) -> None:
        """A new deal was only a slip, if the player comes back before making a move."""
        if score.result == "given up" and (however_late or score in self._just_given_up):
            self._set(score, "in progress")

    def _set(self, score: Score, result: Result) -> None:
        score.result = result
        self.in_progress.pop(score, None)
        if result == "in progress":
            self.in_progress[score] = None

    @property
    def stats(self) -> Stats:
        recent = itertools.takewhile(lambda s: s.result != "given up", reversed(self.played))
        return Stats(len(self.played), self._wins, sum(s.result == "won" for s in recent))

    @property
    def outcomes(self) -> list[bool]:
        """Whether each finished game was won, oldest first."""
        return [score.result == "won" for score in self.played if score.result != "in progress"]

    @property
    def best_streak(self) -> int:
        return max((len([*run]) for won, run in itertools.groupby(self.outcomes) if won), default=0)

    @property
    def best_time(self) -> int | None:
        times = (s.seconds for s in self.played if s.result == "won" and s.seconds is not None)
        return min(times, default=None)
