"""The games that a journal's lines add up to. No move is played here."""

from __future__ import annotations

import dataclasses
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from .._support.source import Source
from ..errors import InvalidRecord
from ..moves import shared_length
from ..position import Position
from ..record import reading, scanning
from ..rules import Rules
from . import lines
from .lines import AUTHORS, Author, Change, Setting
from .scores import Score, Scoreboard
from .scores import Stats as Stats  # where older pickles look for it

Start = Position | int
_BOT, _OTHER = AUTHORS.index("bot"), AUTHORS.index("other")


@dataclasses.dataclass(slots=True, eq=False)
class Entry:
    """One version of a game, as far as the lines read so far take it."""

    number: int
    first_version: int
    tags: str
    rules: Rules
    start: Start
    date: str
    score: Score
    kind: Kind
    moves: list[str] = dataclasses.field(default_factory=list)
    """Those that were undone included."""
    author_codes: bytearray = dataclasses.field(default_factory=bytearray)
    played: int = 0
    history: int = 0
    """A checksum of its changes."""
    win: tuple[str, ...] = ()
    """The last line that won, which is kept whatever is played afterwards."""
    replaced: list[tuple[int, list[str], bytearray]] = dataclasses.field(default_factory=list)
    """Each time that other moves were played after an undo: where, and what they replaced."""

    @property
    def authors(self) -> list[Author]:
        return [AUTHORS[code] for code in self.author_codes]

    @property
    def standing(self) -> tuple[bool, bool]:
        """Of a game's versions, the player's own come first, and of those a win."""
        return _OTHER not in self.author_codes, bool(self.win)

    def lines(self) -> Iterator[tuple[list[str], bytearray]]:
        """Each line that it has had, the latest first."""
        moves, codes = self.moves, self.author_codes
        yield moves, codes
        for kept, old_moves, old_codes in reversed(self.replaced):
            moves, codes = moves[:kept] + old_moves, codes[:kept] + old_codes
            yield moves, codes


@dataclasses.dataclass(slots=True)
class Kind:
    """The games under one set of rules."""

    scores: Scoreboard = dataclasses.field(default_factory=Scoreboard)
    latest: Entry | None = None
    by_start: dict[Start, dict[Entry, None]] = dataclasses.field(default_factory=dict)
    """Each an ordered set, the last changed last."""


class Ledger:
    def __init__(self, format: int = 0) -> None:
        self.format = format
        """0 until the heading is read."""
        self.entries: dict[int, Entry] = {}
        self.games: dict[Score, Entry] = {}
        """The version that stands for each game: the last changed of the highest standing."""
        self.kinds: defaultdict[Rules, Kind] = defaultdict(Kind)
        self.latest: Entry | None = None
        self.last_number = 0
        self.settings: dict[str, str | bool] = {}

    def waiting(self, rules: Rules, start: Start | None) -> list[Entry]:
        """The games that a player might carry on with, the likeliest first."""
        kind = self.kinds[rules]
        latest = [kind.latest] if start is None else [*kind.by_start.get(start, ())][-1:]
        others = [self.games[score] for score in reversed(kind.scores.in_progress)]
        return [entry for entry in (*latest, *others) if entry and start in (None, entry.start)]

    def recognise(
        self, rules: Rules, start: Start, moves: Sequence[str]
    ) -> tuple[Entry | None, list[Author]]:
        """The game that a record is of, if it is one of ours, and who made each of its moves."""
        found, known = None, bytearray()
        for entry in reversed(self.kinds[rules].by_start.get(start, {})):
            for line, codes in entry.lines():
                shared = shared_length(moves, line)
                shared = (codes[:shared] + bytes([_OTHER])).index(_OTHER)
                helped, least = codes.count(_BOT, 0, shared), known.count(_BOT)
                if found is None or (shared, -helped) > (len(known), -least):
                    found, known = entry, codes[:shared]
        return found, [AUTHORS[code] for code in known.ljust(len(moves), bytes([_OTHER]))]

    def add(self, text: str) -> None:
        """Take in a line or a streak. An error's `line` is counted within it."""
        if not (text := text.strip()) or (self.format and text.startswith("#")):
            return
        if not self.format:
            self.format = lines.read_heading(text)
            return
        changes = lines.read_streak(text) if "\n" in text else [lines.read(text)]
        for line, change in enumerate(changes, 1):
            try:
                if isinstance(change, Setting):
                    self.settings[change.name] = change.value
                else:
                    self._apply(change)
            except InvalidRecord as error:
                error.line = line
                raise

    def add_game(self, entry: Entry, *, is_played: bool, is_won: bool) -> None:
        """Take in a new deal, and all that its player alone made of it."""
        self.entries[entry.number] = self.games[entry.score] = entry
        self.last_number = max(entry.number, self.last_number)
        self._make_latest(entry)
        scores = entry.kind.scores
        scores.give_up_all()
        if is_played or is_won:
            scores.play(entry.score)
        if is_won:
            scores.win(entry.score)

    def kind_of(self, tags: str) -> tuple[Rules, Kind]:
        rules = _read_tags(tags)[0]
        return rules, self.kinds[rules]

    def _apply(self, change: Change) -> None:
        is_new = change.verb in ("deal", "open", "start")
        entry = self._new(change) if is_new else self.entries.get(change.number)
        if entry is None:
            raise InvalidRecord(f"Game {change.number} has no start.")
        went_back = change.verb == "goto" and change.played < entry.played
        if is_new or change.verb in ("play", "copy", "goto", "resume"):
            _move(entry, change)
        elif change.verb == "certain" and not entry.win:
            entry.win = (*entry.moves[: change.played], *change.moves)
        if change.verb in ("hint", "verdict") or went_back:
            _count(entry.score, "undos" if went_back else f"{change.verb}s")
        if change.verb not in ("hint", "verdict"):
            self._take_up(entry, change)
            _score(entry, change)

    def _take_up(self, entry: Entry, change: Change) -> None:
        self.entries[entry.number] = entry
        self.last_number = max(entry.number, self.last_number)
        kind, score = entry.kind, entry.score
        if change.is_format_1 and not (kind.latest and kind.latest.score is score):
            kind.scores.give_up_all()
            kind.scores.come_back(score, however_late=True)
        is_whole = change.verb not in ("open", "copy")  # else more of its moves may follow
        if entry.standing >= self.games.setdefault(score, entry).standing and is_whole:
            self.games[score] = entry
        # Looking through a game that is over leaves the one in progress waiting.
        if change.is_format_1 or change.verb != "goto" or score.result not in ("won", "given up"):
            self._make_latest(entry)

    def _make_latest(self, entry: Entry) -> None:
        self.latest = entry.kind.latest = entry
        versions = entry.kind.by_start.setdefault(entry.start, {})
        versions[entry] = versions.pop(entry, None)

    def _new(self, change: Change) -> Entry:
        if change.number in self.entries:
            raise InvalidRecord(f"Game {change.number} starts twice.")
        rules, start, branch, date = _read_tags(change.tags)
        first = self.entries.get(int(branch)) if re.fullmatch(r"\d{1,9}", branch) else None
        first = first if first and first.rules == rules else None
        number, score = (first.number, first.score) if first else (change.number, Score())
        return Entry(
            change.number, number, change.tags, rules, start, date, score, self.kinds[rules]
        )


def _read_tags(tags: str) -> tuple[Rules, Start, str, str]:
    """The rules, the start, and the BranchOf and Date tags."""
    source = Source(tags, InvalidRecord, scanning.MAX_CHARACTERS)
    game = next(scanning.games(source), scanning.GameText(0))
    branch, date = (tag.typed if (tag := game.tags.get(n)) else "" for n in ("branchof", "date"))
    return *reading.read_setup(source, game), branch, date


def _move(entry: Entry, change: Change) -> None:
    moves, played = change.moves, change.played
    kept = played - len(moves) if change.verb in ("play", "copy") else len(entry.moves)
    if not 0 <= kept <= len(entry.moves) or played > kept + len(moves):
        raise InvalidRecord(f"Moves of game {entry.number} before move {played} are missing.")
    if kept < len(entry.moves):
        entry.replaced.append((kept, entry.moves[kept:], entry.author_codes[kept:]))
    entry.moves[kept:] = map(sys.intern, moves)
    entry.author_codes[kept:] = [AUTHORS.index(change.author or "player")] * len(moves)
    # The same whether moves are read one by one or as a streak.
    at = kept if moves else played
    news = f"@{at} " * (at != entry.played) + " ".join([*moves, ""])
    entry.played, entry.history = played, zlib.crc32(news.encode(), entry.history)
    if change.won:
        entry.win = tuple(entry.moves)


def _count(score: Score, what: str) -> None:
    if score.result != "won":
        score.tally = score.tally.plus(what)


def _score(entry: Entry, change: Change) -> None:
    scores, score, codes = entry.kind.scores, entry.score, entry.author_codes
    score.is_timed &= not (change.is_format_1 and change.moves)
    if change.seconds is not None and score.is_timed and score.result != "won":
        score.seconds = max(change.seconds, score.seconds or 0)
    if change.verb == "deal":
        scores.give_up_all()
    elif change.verb in ("resume", "open"):
        scores.come_back(score)
    elif change.verb in ("play", "certain") and codes.find(_OTHER, 0, entry.played) < 0:
        if change.verb == "play" and change.author != "bot":
            scores.play(score)
        if codes.find(_BOT, 0, entry.played) >= 0:
            if change.won:
                scores.win_with_help(score)
        elif change.won or change.verb == "certain":
            scores.win(score)
