"""The journal's lines, and the games and scores that they add up to. No move is played here."""

from __future__ import annotations

import dataclasses
import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .._support.source import Source
from ..errors import InvalidRecord, quoted
from ..position import Position
from ..record import reading, scanning
from ..rules import Rules

FORMAT = 1
HEADING = f"Courtyard journal, format {FORMAT}."

Verb = Literal["start", "play", "goto"]

_HEADING = re.compile(r"courtyard\s+journal,\s*format\s+(\d{1,9})\.", re.IGNORECASE)
# The full stop tells a whole line from one that a kill cut short.
_LINE = re.compile(
    r"game\s+(\d{1,9})\s+(start|play|goto)\s+(\d{1,9})(\s+won)?(?::([-a-z0-9\s]*)(\[.*\])?)?\.",
    re.IGNORECASE,
)
_AS_WRITTEN = re.compile(
    r"game \d+ (start|play|goto) \d+( won)?"
    r'(:( (draw|redeal|(w|r|[tf]\d+)-(f|t\d+)(x\d+)?))*+( \[[A-Za-z]+ "(\\.|[^"\\\n])*+"\])*+)?\.'
)
_SAMPLES = 'game 1 start 0: draw [Game "x"].', "game 1 play 1 won: redeal t1-t2x3.", "goto 1."
_ENDINGS = {sample[start:] for sample in _SAMPLES for start in range(len(sample))}


def is_torn(text: str) -> bool:
    """Whether this is the first part of a line as we write it, and so nobody's own text."""
    return any(_AS_WRITTEN.fullmatch(text + ending) for ending in _ENDINGS)


def line(number: int, verb: Verb, played: int, words: Sequence[str] = (), won: bool = False) -> str:
    """One change. `played` counts the moves on the table after it."""
    details = ": " + " ".join(words) if words else ""
    return f"game {number} {verb} {played}{' won' * won}{details}.\n"


class Stats(NamedTuple):
    """A player's score in one game."""

    played: int
    """Games in which a move was made."""
    won: int
    streak: int
    """Wins since the last game that was given up."""


@dataclasses.dataclass(slots=True)
class Entry:
    """One game, as far as the lines read so far take it."""

    number: int
    first_branch: int
    """The number that it is scored under."""
    tags: str
    rules: Rules
    start: Position | int
    score: _Score
    moves: list[str] = dataclasses.field(default_factory=list)
    """Those that were undone included."""
    played: int = 0
    history: int = 0
    """A hash of its changes."""
    win: tuple[str, ...] = ()
    """The last line that won, which is kept whatever is played afterwards."""


@dataclasses.dataclass(slots=True)
class _Score:
    played: dict[int, None] = dataclasses.field(default_factory=dict)  # an ordered set
    won: set[int] = dataclasses.field(default_factory=set)
    latest: Entry | None = None
    latest_by_start: dict[Position | int, Entry] = dataclasses.field(default_factory=dict)


class Ledger:
    def __init__(self) -> None:
        self.has_heading = False
        self.entries: dict[int, Entry] = {}
        self.last_number = 0
        self._scores: defaultdict[Rules, _Score] = defaultdict(_Score)

    def latest(self, rules: Rules, start: Position | int | None) -> Entry | None:
        """The game under these rules, and perhaps with this start, that changed last."""
        score = self._scores[rules]
        return score.latest if start is None else score.latest_by_start.get(start)

    def stats(self, rules: Rules) -> Stats:
        score, streak = self._scores[rules], 0
        in_play = score.latest and score.latest.first_branch
        for number in reversed(score.played):
            if number in score.won:
                streak += 1
            elif number != in_play:
                break
        return Stats(len(score.played), len(score.won), streak)

    def add(self, text: str) -> None:
        """Take in a line, or refuse it and stay the same."""
        if not (text := text.strip()):
            return
        if not self.has_heading:
            _check_heading(text)
            self.has_heading = True
            return
        if not (change := _LINE.fullmatch(text)):
            raise InvalidRecord(f"Can't read {quoted(text)}.")
        number, verb, played = int(change[1]), change[2].casefold(), int(change[3])
        moves = list(map(sys.intern, (change[5] or "").split()))
        entry = self._new(number, change[6] or "") if verb == "start" else self.entries.get(number)
        if entry is None:
            raise InvalidRecord(f"Game {number} has no start.")
        kept = played - len(moves) if verb == "play" else len(entry.moves)
        if not 0 <= kept <= len(entry.moves) or played > kept + len(moves):
            raise InvalidRecord(f"Moves of game {number} before move {played} are missing.")

        entry.moves[kept:] = moves
        entry.played = played
        entry.history = hash((entry.history, played, *moves))
        self.entries[number] = entry
        self.last_number = max(number, self.last_number)
        score = entry.score
        score.latest = score.latest_by_start[entry.start] = entry
        if verb == "play":  # so opening someone's finished game wins nothing
            score.played[entry.first_branch] = None
            if change[4]:
                score.won.add(entry.first_branch)
                entry.win = tuple(entry.moves)

    def _new(self, number: int, tags: str) -> Entry:
        if number in self.entries:
            raise InvalidRecord(f"Game {number} starts twice.")
        source = Source(tags, InvalidRecord, scanning.MAX_CHARACTERS)
        game = next(scanning.games(source), scanning.GameText(0))
        rules, start = reading.read_setup(source, game)
        branch = game.tags.get("branchof")
        first = int(branch.typed) if branch and re.fullmatch(r"\d{1,9}", branch.typed) else number
        return Entry(number, first, tags, rules, start, self._scores[rules])


def _check_heading(text: str) -> None:
    heading = _HEADING.fullmatch(text)
    if not heading:
        raise InvalidRecord("This is not a journal. Give the name of a journal, or of a new file.")
    if int(heading[1]) > FORMAT:
        raise InvalidRecord(scanning.too_new("journal", int(heading[1]), FORMAT))
