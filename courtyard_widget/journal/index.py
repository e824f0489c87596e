"""`Index`: what a journal's lines add up to. It turns each change into the events of `states`."""

import functools
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import assert_never

from .._support.source import Source
from ..errors import InvalidRecord
from ..moves import shared_length
from ..record import reading, scanning
from ..rules import Rules
from . import grammar
from .games import Entry, Line, Start, Version
from .grammar import Author, Change, Setting
from .scores import Scoreboard
from .states import Event, State

_DEAL_TAG = re.compile(r'\[Deal "([1-9][0-9]{0,19})"\]')


class Index:
    """Holds every game, score and setting that has been read so far."""

    def __init__(self) -> None:
        self.format = 0
        """The journal's format, or 0 until its heading has been read."""
        self.lines_read = 0
        self.settings: dict[str, str | bool] = {}
        self.entries: list[Entry] = []
        self.versions: dict[int, Version] = {}
        self.scores: defaultdict[Rules, Scoreboard] = defaultdict(Scoreboard)
        self.next_number = 1
        self._by_start: defaultdict[tuple[Rules, Start], list[Version]] = defaultdict(list)
        self._change_count = 0

    def versions_from(self, rules: Rules, start: Start) -> list[Version]:
        """List the versions that have this start, the last changed first."""
        found = {each for each in self._by_start.get((rules, start), ()) if each.start == start}
        return sorted(found, key=lambda version: version.changed, reverse=True)

    def waiting(self, rules: Rules, start: Start | None) -> list[Version]:
        """List the versions that a player might carry on with, the likeliest first."""
        scores = self.scores[rules]
        latest = [scores.latest] if start is None else self.versions_from(rules, start)[:1]
        in_progress = reversed(scores.games_in(State.WAITING, State.FORKED))
        versions = [*latest, *(entry.version for entry in in_progress)]
        return [version for version in versions if version and start in (None, version.start)]

    def recognise(
        self, rules: Rules, start: Start, moves: Sequence[str]
    ) -> tuple[Version | None, list[Author]]:
        """Find the version that a record is of, if any, and who made each of the record's moves."""
        matches = [
            (version, _known_authors(moves, line))
            for version in self.versions_from(rules, start)
            for line in version.lines()
        ]
        version, known = max(matches, key=lambda each: _closeness(each[1]), default=(None, []))
        unknown: list[Author] = ["other"] * (len(moves) - len(known))
        return version, known + unknown

    def read(self, text: str) -> None:
        """Take in more lines. After an error, `lines_read` counts the lines before the bad one."""
        for piece in grammar.split(text):
            count = piece.count("\n")
            if count > 1 and self.format and (series := grammar.read_series(piece)):
                self._apply(series)
                self.lines_read += count
                continue
            for line in piece.split("\n", max(count - 1, 0)):
                self._read_line(line.strip())
                self.lines_read += bool(count)

    def _read_line(self, line: str) -> None:
        if line and not self.format:
            self.format = grammar.read_heading(line)
        elif line and not line.startswith("#"):
            change = grammar.read_line(line)
            if isinstance(change, Setting):
                self.settings[change.name] = change.value
            else:
                self._apply(change)

    def _apply(self, change: Change) -> None:
        is_new = change.verb in ("deal", "open", "fork", "start")
        version = self._begin(change) if is_new else self.versions.get(change.number)
        if version is None:
            raise InvalidRecord(f"Game {change.number} has no start.")
        entry = version.entry
        scores = self.scores[entry.rules]
        _keep_time(entry, change)
        if change.is_format_1 and not (scores.latest and scores.latest.entry is entry):
            # In format 1, going to any other game gave up the one before, and took up this one.
            _replace_all(scores)
            _sit_down(scores, version, Event.KEEP)

        match change.verb:
            case "deal" if change.replaces is None:
                _replace_all(scores)
            case "deal":
                if replaced := self.versions.get(change.replaces or 0):
                    _get_up(self.scores[replaced.entry.rules], replaced, Event.REPLACE)
            case "open" | "fork":
                _come_back(scores, version)
            case "correct":
                version.begin_again(read_tags(change.tags)[1])
                self._by_start[entry.rules, version.start].append(version)
            case "start" | "copy" | "play":
                version.add(change.moves, change.author or "player", change.played)
                if change.won:
                    version.win = version.line
                if change.verb == "play":
                    _score_move(scores, version, change)
            case "goto":
                if (change.played or 0) < version.played:
                    _count_help(entry, "undos")
                version.go_to(change.played)
                if not change.is_format_1 and entry.state.result in ("won", "given up"):
                    return  # Going through a game that is over leaves the latest one waiting.
            case "resume":
                version.go_to(change.played)
                _come_back(scores, version)
            case "keep":
                _sit_down(scores, version, Event.KEEP)
            case "certain":
                _finish(scores, version, change)
            case "hint" | "verdict":
                return _count_help(entry, f"{change.verb}s")
            case "pause":
                return
            case _:
                assert_never(change.verb)

        self._change_count += 1
        version.changed = self._change_count
        scores.latest = version

    def _begin(self, change: Change) -> Version:
        """Make a version. A `BranchOf` tag makes it another version of an earlier game."""
        number = change.number
        if number in self.versions:
            raise InvalidRecord(f"Game {number} starts twice.")
        rules, start, date, branch_of = read_tags(change.tags)
        parent = self.versions.get(branch_of)
        if parent and parent.entry.rules == rules:
            entry, seat = parent.entry, number if change.verb == "fork" else parent.seat
        else:
            entry, seat = Entry(number, rules, date), number
            self.entries.append(entry)
        version = self.versions[number] = Version(number, len(self.versions), entry, seat, start)
        entry.versions.append(version)
        self._by_start[rules, start].append(version)
        self.next_number = max(self.next_number, number + 1)
        return version


def _score_move(scores: Scoreboard, version: Version, change: Change) -> None:
    entry = version.entry
    if version.has_move_by("other"):
        scores.send(Event.BORROWED_WIN if change.won else Event.BORROWED_MOVE, entry)
        return
    if change.author != "bot":
        _sit_down(scores, version, Event.MOVE)
        for other in scores.games_in(State.SET_ASIDE):
            scores.send(Event.MOVE_ON, other)
        scores.old_slips.clear()
    if change.won and version.has_move_by("bot"):
        entry.has_bot_win = True
        _get_up(scores, version, Event.BOT_WIN)
    elif change.won:
        scores.send(Event.WIN, entry)


def _finish(scores: Scoreboard, version: Version, change: Change) -> None:
    """Score a game that was left while Finish was on offer, and keep the line that wins it."""
    is_own = not (version.has_move_by("bot") or version.has_move_by("other"))
    if not version.win or (is_own and version.entry.state is not State.WON):
        made, rest = version.played, change.moves
        authors: list[Author] = ["finish"] * len(rest)
        version.win = Line.whole([*version.moves[:made], *rest], version.authors[:made] + authors)
    if is_own:
        scores.send(Event.WIN, version.entry)


def _sit_down(scores: Scoreboard, version: Version, event: Event) -> None:
    """Send an event, and note that this version's notebook plays the game, if it is in progress."""
    entry = version.entry
    scores.send(event, entry)
    if entry.state.result == "in progress":
        entry.seats.add(version.seat)
        if len(entry.seats) > 1:
            scores.send(Event.FORK, entry)


def _come_back(scores: Scoreboard, version: Version) -> None:
    """Return to a game. Before format 3, that undid a slip even if a bot had won the game since."""
    is_old_slip = version.entry in scores.old_slips
    _sit_down(scores, version, Event.KEEP if is_old_slip else Event.COME_BACK)


def _get_up(scores: Scoreboard, version: Version, event: Event) -> None:
    """Send an event that ends the game, unless another notebook is still playing it."""
    entry = version.entry
    entry.seats.discard(version.seat)
    if len(entry.seats) == 1:
        scores.send(Event.UNFORK, entry)
    elif not entry.seats:
        scores.send(event, entry)


def _replace_all(scores: Scoreboard) -> None:
    """Give up every game under some rules, as a new deal did before format 3."""
    for entry in scores.games_in(State.WAITING, State.FORKED, State.REOPENED):
        if entry.state.result == "in progress":
            scores.old_slips.add(entry)
        entry.seats.clear()
        scores.send(Event.REPLACE, entry)


def _keep_time(entry: Entry, change: Change) -> None:
    if change.moves and change.is_format_1:
        entry.is_timed = False
    if change.seconds is not None and entry.is_timed and entry.state is not State.WON:
        entry.seconds = max(change.seconds, entry.seconds or 0)


def _count_help(entry: Entry, what: str) -> None:
    if entry.state is not State.WON:
        entry.tally = entry.tally.plus(what)


def _known_authors(moves: Sequence[str], line: Line) -> list[Author]:
    """Say who made each of a record's first moves, as far as a line of ours has them."""
    authors = list(line.authors[: shared_length(moves, line.moves)])
    return authors[: authors.index("other")] if "other" in authors else authors


def _closeness(known: list[Author]) -> tuple[int, int]:
    """Rank a match by how many moves it explains, and then by how few of them were a bot's."""
    return len(known), -known.count("bot")


def read_tags(tags: str) -> tuple[Rules, Start, str, int]:
    """Read the rules, the start, the date, and the number in the `BranchOf` tag or else 0."""
    if deal := _DEAL_TAG.search(tags):  # Most games differ only in this, so the rest is cached.
        rules, _, date, parent = _read_tags(tags.replace(deal[0], '[Deal "1"]'))
        return rules, int(deal[1]), date, parent
    return _read_tags(tags)


@functools.lru_cache(maxsize=64)
def _read_tags(tags: str) -> tuple[Rules, Start, str, int]:
    source = Source(tags, InvalidRecord, scanning.MAX_CHARACTERS)
    game = next(scanning.games(source), scanning.GameText(0))
    typed = {name: tag.typed for name, tag in game.tags.items()}
    branch_of = typed.get("branchof", "")
    parent = int(branch_of) if branch_of.isdecimal() and len(branch_of) < 10 else 0
    return *reading.read_setup(source, game), typed.get("date", ""), parent
