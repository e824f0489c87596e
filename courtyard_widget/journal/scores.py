"""The games under one set of rules, and what they add up to."""

import itertools
from typing import NamedTuple

from .games import Entry, Version
from .states import TRANSITIONS, Event, State


class Stats(NamedTuple):
    """A player's score in one game."""

    played: int
    """Games in which the player made a move."""
    won: int
    streak: int
    """Wins since the last game that was given up."""


class Scoreboard:
    """Moves each game under one set of rules from state to state, and keeps the score."""

    def __init__(self) -> None:
        self.latest: Version | None = None
        """The version that was last played."""
        self.old_slips: set[Entry] = set()
        """The games that a deal of format 1 or 2 has given up, since the player last moved."""
        self._played: list[Entry] = []
        self._by_state: dict[State, dict[Entry, None]] = {state: {} for state in State}

    def send(self, event: Event, entry: Entry) -> None:
        """Let an event happen to a game. Nothing else changes a game's state."""
        before = entry.state
        if after := TRANSITIONS.get((before, event)):
            entry.state = after
            self._by_state[before].pop(entry, None)
            self._by_state[after][entry] = None
            if before.result == "not played" != after.result:
                self._played.append(entry)

    def games_in(self, *states: State) -> list[Entry]:
        """List the games in these states. Those of each state are in the order that they came."""
        return [entry for state in states for entry in self._by_state[state]]

    @property
    def stats(self) -> Stats:
        results = (entry.state.result for entry in reversed(self._played))
        recent = list(itertools.takewhile(lambda result: result != "given up", results))
        return Stats(len(self._played), len(self._by_state[State.WON]), recent.count("won"))

    @property
    def outcomes(self) -> list[bool]:
        """Whether each finished game was won, oldest first."""
        results = (entry.state.result for entry in self._played)
        return [result == "won" for result in results if result != "in progress"]

    @property
    def best_streak(self) -> int:
        streaks = (len(list(run)) for won, run in itertools.groupby(self.outcomes) if won)
        return max(streaks, default=0)

    @property
    def best_time(self) -> int | None:
        times = (entry.seconds for entry in self.games_in(State.WON))
        return min((time for time in times if time is not None), default=None)
