"""`JournalSync`: writes what happens to a `Game` into its journal, and reads games back out."""

import datetime
import itertools
from collections.abc import Iterator, Sequence
from typing import Literal

from ..errors import CourtyardError, InvalidRecord
from ..journal import Change, Journal, Line, State, Version
from ..journal.games import Start
from ..journal.grammar import Verb
from ..journal.index import Index, read_tags
from ..position import Position, partial
from ..record import Record, writing
from ..rules import Rules
from .finish import finishing_moves
from .snapshot import Bookmark, Snapshot, first_known

_ANY = 0
"""The number of a change until `_append` gives it its version's."""


class JournalSync:
    """Each `on_` method writes a change before the game makes it, and returns the new snapshot.

    A snapshot's `Bookmark` says which version of which game it is. If another notebook has changed
    that version since, the next change made here begins a fork, so neither loses a move.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._not_given_up: set[int] = set()  # The games that were open when this one saw them.

    def rules_played(self) -> list[Rules]:
        """List each set of rules that the journal has a game of, the last played first."""
        with self._journal.reading() as index:
            latest = [scores.latest for scores in index.scores.values() if scores.latest]
        latest.sort(key=lambda version: version.changed, reverse=True)
        return [version.entry.rules for version in latest]

    def waiting(self, rules: Rules, start: Start | None) -> Iterator[Snapshot]:
        """Give the games under some rules that do not stand at a win, the likeliest first."""
        with self._journal.reading() as index:
            versions = index.waiting(rules, start)
        return (game for game in map(self.restore, versions) if not game.position.won)

    def restore(self, version: Version, *, as_won: bool = False) -> Snapshot:
        """Rebuild a game with its clock and its undone moves, or with the line that won it."""
        with self._journal.reading():
            line = version.win if as_won and version.win else version.line
            game = as_dealt(version)
            try:
                game = game.following(line)
            except CourtyardError as error:
                place = f"{self._journal.path}, game {version.number}"
                raise InvalidRecord(f"{place}: {error}") from None
            return self._as_version(game, version)

    def state_of(self, game: Snapshot) -> State:
        with self._journal.reading() as index:
            version = _version_of(game, index)
            return version.entry.state if version else State.DEALT

    def is_behind(self, game: Snapshot) -> bool:
        """Tell whether another notebook has played on from this game since it was last written."""
        with self._journal.reading() as index:
            version = _version_of(game, index)
            return bool(version and _is_behind(game, version))

    def other_version(self, game: Snapshot) -> Version | None:
        """Find the next version of a game to show, if the journal has any but this one."""
        with self._journal.reading() as index:
            version = _version_of(game, index)
            if not version or _is_behind(game, version):
                return version
            versions = version.entry.versions
            following = versions[(versions.index(version) + 1) % len(versions)]
            return None if following is version else following

    def on_deal(self, new: Snapshot, replaced: Snapshot | None) -> Snapshot:
        """Write a new deal. It gives up only the game that it replaces, if that is the player's."""
        with self._journal.writing() as index:
            old = _version_of(replaced, index) if replaced else None
            if old and replaced and (old.is_borrowed or _is_behind(replaced, old)):
                old = None
            number, tags = index.next_number, _tags(new)
            change = Change(number, "deal", 0, replaces=old.number if old else 0, tags=tags)
            new = self._write(new, [change])
            if old:
                self._not_given_up.discard(old.entry.number)
            return new

    def on_open(self, record: Record) -> Snapshot:
        """Open a record. One of the journal's own games is that game again, and scores once."""
        with self._journal.writing() as index:
            start, moves = _start_in_journal(record, index), list[str](record.moves)
            if isinstance(start, partial.PartialPosition):
                moves = list(partial.named_from(record.start, start, record.moves))
            version, authors = index.recognise(record.rules, record.deal or start, moves)
            game = Snapshot.opened(record, authors, start)
            if not version:
                return self._write(game, _beginning(index.next_number, "open", game, _tags(game)))
            game = self._as_version(game, version)
        return self.on_return(game)

    def on_first_sight(self, game: Snapshot) -> Snapshot:
        """Resume a game in a new `Game`. Nothing is written if it is the latest of its rules."""
        with self._journal.reading() as index:
            is_latest = index.scores[game.position.rules].latest is _version_of(game, index)
        return game if is_latest else self.on_return(game)

    def on_return(self, game: Snapshot) -> Snapshot:
        """Write that the player is back. Only a move is reason enough to fork."""
        if game.is_browsing or self.is_behind(game):
            return game
        return self._append(game, [Change(_ANY, "resume", game.move_count)])

    def on_leave(self, game: Snapshot) -> Snapshot:
        """Keep the clock of a game that is left, and win it if Finish is on offer."""
        self.save_clock(game)
        is_own = not (game.has_move_by("bot") or game.has_move_by("other"))
        rest = finishing_moves(game.position.view()) if game.move_count and is_own else ()
        if not rest or self.state_of(game) is State.WON:
            return game
        return self._append(game, [Change(_ANY, "certain", game.move_count, moves=rest)])

    def on_move(self, old: Snapshot, new: Snapshot) -> Snapshot:
        """Write moves, an undo or a redo. A move whose card has been named is written again."""
        if new.is_browsing:
            return new
        changes, seconds = [], int(new.seconds)
        if old.is_browsing:
            changes.append(Change(_ANY, "resume", old.stands_at))
        if old.is_browsing_back:
            changes.append(Change(_ANY, "goto", old.move_count, seconds=seconds))
        if new.move_count < old.move_count or new.ply in old.to_redo():
            changes.append(Change(_ANY, "goto", new.move_count, seconds=seconds))
        else:
            plies = new.made(old.move_count) or [new.ply]
            line = Line([ply.text for ply in plies], [ply.author for ply in plies])
            changes += _moves(_ANY, "play", line, plies[0].number - 1, seconds)
            if new.position.won:
                changes[-1] = changes[-1]._replace(won=True)
        return new._replace(bookmark=self._append(old.as_played(), changes).bookmark)

    def on_correct(self, old: Snapshot, new: Snapshot) -> Snapshot:
        """Write a game again, after a card that was named wrongly has been given another name."""
        changes = _beginning(_ANY, "correct", new, _tags(new))
        return new._replace(bookmark=self._append(old.as_played(), changes).bookmark)

    def on_help(self, game: Snapshot, what: Literal["hint", "verdict"]) -> None:
        """Count a hint or a verdict. It belongs to every version of a game, so it forks none."""
        with self._journal.writing() as index:
            if version := _version_of(game, index):
                self._journal.append([Change(version.number, what)])

    def save_clock(self, game: Snapshot) -> None:
        """Write the time on a game's clock, if it has run on since the last move."""
        seconds = int(game.clock[0])
        with self._journal.reading() as index:
            version = _version_of(game, index)
            entry = version.entry if version else None
            if not entry or entry.state is State.WON or seconds <= (entry.seconds or 0):
                return
        with self._journal.writing() as index:
            if (version := _version_of(game, index)) and version.entry.is_timed:
                self._journal.append([Change(version.number, "pause", seconds=seconds)])

    def _append(self, game: Snapshot, changes: Sequence[Change]) -> Snapshot:
        """Add changes to a game's version, or to a new one if the journal's is no longer this."""
        assert game.bookmark
        with self._journal.writing() as index:
            version, first = _version_of(game, index), []
            is_behind = version and _is_behind(game, version)
            if version and not is_behind and not game.bookmark.is_another_line:
                number = version.number
            else:
                number = index.next_number
                tags = _tags(game, game.bookmark.version.entry.date, version)
                first = _beginning(number, "fork" if is_behind else "open", game, tags)
            is_given_up = version and version.entry.state.result == "given up"
            if version and is_given_up and version.entry.number in self._not_given_up:
                first.append(Change(number, "keep"))
            return self._write(game, first + [each._replace(number=number) for each in changes])

    def _write(self, game: Snapshot, changes: Sequence[Change]) -> Snapshot:
        version = self._journal.append(changes).versions[changes[0].number]
        self._not_given_up.discard(version.entry.number)
        return game._replace(bookmark=self._bookmark(version))

    def _bookmark(self, version: Version, *, is_another_line: bool = False) -> Bookmark:
        if version.entry.state.result != "given up":
            self._not_given_up.add(version.entry.number)
        return Bookmark(version, version.changed, is_another_line)

    def _as_version(self, game: Snapshot, version: Version) -> Snapshot:
        """Give a game the clock, the tally and the bookmark of a version in the journal."""
        line, entry = game.line, version.entry
        is_another_line = (line.moves, line.authors) != (version.moves, version.authors)
        bookmark = self._bookmark(version, is_another_line=is_another_line)
        return game._replace(bookmark=bookmark, tally=entry.tally, seconds=entry.seconds or 0)


def as_dealt(version: Version) -> Snapshot:
    """Give a version's game before its first move."""
    start = version.start
    if isinstance(start, int):
        return Snapshot.dealt(Position.deal(version.entry.rules, start), start)
    return Snapshot.dealt(start)


def _version_of(game: Snapshot, index: Index) -> Version | None:
    """Find a game's version. The file may have been edited or replaced, and so read again."""
    assert game.bookmark
    known = game.bookmark.version
    found = index.versions.get(known.number)
    is_same = found and (found.entry.rules, found.start) == (known.entry.rules, known.start)
    return found if is_same else None


def _is_behind(game: Snapshot, version: Version) -> bool:
    assert game.bookmark
    known, changed, is_another_line = game.bookmark
    if is_another_line or (version is known and version.changed == changed):
        return False
    is_same_start = version.start == (game.deal.number or game.deal.start)
    return not is_same_start or version.line != game.as_played().line


def _tags(game: Snapshot, date: str = "", branch_of: Version | None = None) -> str:
    """Write a game's tags on one line."""
    tags = list(writing.setup_tags(game.deal.start, game.deal.number))
    tags.append(writing.tag("Date", date or datetime.date.today().isoformat()))
    if branch_of:
        tags.append(writing.tag("BranchOf", str(branch_of.number)))
    line = " ".join(" ".join(tag.split()) if "\n" in tag else tag for tag in tags)
    read_tags(line)  # One line that can't be read back would close the whole journal.
    return line


def _beginning(number: int, verb: Verb, game: Snapshot, tags: str) -> list[Change]:
    """Make the changes that begin a version, and bring it to where a game stands."""
    line = game.line
    changes = [Change(number, verb, 0, tags=tags), *_moves(number, "copy", line, 0)]
    if game.can_redo:
        changes.append(Change(number, "resume", line.played))
    return changes


def _moves(
    number: int, verb: Verb, line: Line, played: int, seconds: int | None = None
) -> list[Change]:
    """Make a change for each series of moves by one author. They follow move number `played`."""
    changes = []
    pairs = zip(line.moves, line.authors, strict=True)
    for author, series in itertools.groupby(pairs, lambda pair: pair[1]):
        moves = [move for move, _ in series]
        played += len(moves)
        changes.append(Change(number, verb, played, author=author, seconds=seconds, moves=moves))
    return changes


def _start_in_journal(record: Record, index: Index) -> Position:
    """Find the start under which the journal would have a record's game.

    A game that was played along is there under the cards that first showed, though its record has
    every card that was named later. A record that knows cards which none of its moves turned up,
    such as a whole pasted position, is another game.
    """
    start = first_known(record)
    if record.deal or index.versions_from(record.rules, start):
        return start
    first_seen = partial.from_view(start.view())
    if not index.versions_from(record.rules, first_seen):
        return start
    ends = (partial.from_view(node.position.view()) for node in record.walk() if not node.next)
    has_shown_all = any(type(end) is Position for end in ends)
    return first_seen if isinstance(start, partial.PartialPosition) or has_shown_all else start
