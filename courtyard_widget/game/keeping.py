"""Between a game's snapshots and its journal."""

import itertools
from collections.abc import Container, Iterator

from ..journal import Bookmark, Change, Entry, Line, Store
from ..position import Position, partial
from ..record import Record
from ..rules import Rules
from .finish import finishing_moves
from .snapshot import Snapshot, first_known

_UNLIKE_ANY = -1  # no checksum is this, so the next change begins another version of the game


def line_of(game: Snapshot) -> Line:
    return game.line


def restored(store: Store, entry: Entry, *, as_won: bool = False) -> Snapshot:
    """A game as the journal has it, with its clock and the moves that were undone.

    With `as_won` it has the line that won, if one did, even if another was played afterwards.
    """
    moves, authors, bookmark = entry.moves, entry.authors, Bookmark.of(entry)
    if as_won and entry.win and list(entry.win) != moves:
        with store.reading() as ledger:
            _, authors = ledger.recognise(entry.rules, entry.start, moves := list(entry.win))
        bookmark = bookmark._replace(history=_UNLIKE_ANY)
    record = store.record(entry, moves)
    if isinstance(entry.start, partial.PartialPosition):
        game = Snapshot.dealt(entry.start).replaying(moves, authors)
    else:
        game = Snapshot.dealt(record.start, record.deal).following(record, authors)
    return _as_scored(game.at(min(entry.played, len(moves))), entry)._replace(bookmark=bookmark)


def as_last_left(store: Store | None) -> tuple[Rules | None, bool]:
    """The rules that were last played, and whether the table dealt only winnable games."""
    if not store:
        return None, False
    with store.reading() as ledger:
        latest = ledger.latest
        return latest.rules if latest else None, ledger.settings.get("winnable") is True


def waiting(store: Store, rules: Rules, start: Position | int | None) -> Iterator[Snapshot]:
    """The games of this kind that have not been won on the table, the likeliest first."""
    with store.reading() as ledger:
        entries = ledger.waiting(rules, start)
    return itertools.filterfalse(lambda g: g.position.won, (restored(store, e) for e in entries))


def left(store: Store, game: Snapshot) -> None:
    """Leaving a game wins it, if Finish is on offer."""
    if game.move_count and not game.is_looking:
        rest = finishing_moves(game.position.view())
        if rest:
            written(store, game, game, Change(0, "certain", game.move_count, moves=rest))


def dealt(store: Store, game: Snapshot, just_left: Snapshot | None) -> Snapshot:
    """A new deal gives up the games of its kind, so each is `left` first, and only once."""
    seen_to = just_left.bookmark if just_left and not just_left.is_looking else None
    with store.reading() as ledger:
        scores = ledger.kinds[game.position.rules].scores
        to_give_up = [ledger.games[score] for score in scores.in_progress]
    for entry in to_give_up:
        if Bookmark.of(entry) != seen_to:
            left(store, restored(store, entry))
    return game._replace(bookmark=store.begin("deal", game.deal.start, game.deal.number, Line()))


def opened(store: Store, record: Record) -> Snapshot:
    """A record of one of the journal's own games is that game again, and so scores only once."""
    with store.reading() as ledger:
        start = _start_among(ledger.kinds[record.rules].by_start, record)
        moves = list[str](record.moves)
        if isinstance(start, partial.PartialPosition):
            moves = list(partial.named_from(record.start, start, record.moves))
        entry, authors = ledger.recognise(record.rules, record.deal or start, moves)
        game = Snapshot.opened(record, authors, start)
        if entry is None:
            bookmark = store.begin("open", start, record.deal, line_of(game))
            return game._replace(bookmark=bookmark)
        bookmark = Bookmark.of(entry)
        if (entry.moves, entry.authors) != (moves, authors):
            bookmark = bookmark._replace(history=_UNLIKE_ANY)
        return resumed(store, _as_scored(game, entry)._replace(bookmark=bookmark))


def _start_among(starts: Container[object], record: Record) -> Position:
    """A game that was played along is in the journal under the cards that first showed."""
    start = first_known(record)
    if record.deal or start in starts or (seen := partial.from_view(start.view())) not in starts:
        return start
    ends = (partial.from_view(node.position.view()) for node in record.walk() if not node.next)
    is_partial = isinstance(start, partial.PartialPosition)
    # A whole start is that game's only if play has shown its cards. Otherwise it knows more.
    return seen if is_partial or any(type(end) is Position for end in ends) else start


def come_back(store: Store, game: Snapshot) -> Snapshot:
    """`resumed`, unless it is the latest of its kind already."""
    with store.reading() as ledger:
        latest = ledger.kinds[game.position.rules].latest
    return game if latest and Bookmark.of(latest) == game.bookmark else resumed(store, game)


def resumed(store: Store, game: Snapshot) -> Snapshot:
    if game.is_looking:
        return game
    return written(store, game, game, Change(0, "resume", game.move_count))


def written(store: Store, old: Snapshot, new: Snapshot, change: Change) -> Snapshot:
    assert old.bookmark
    return new._replace(bookmark=store.change(old.bookmark, lambda: line_of(old), change))


def moved(store: Store, old: Snapshot, new: Snapshot) -> Snapshot:
    """After moves, an undo or a redo. A move whose card has been named is written again."""
    if new.is_looking:
        return new
    if old.is_looking_back:
        old = written(store, old, old, Change(0, "goto", old.move_count, seconds=int(old.seconds)))
    change = Change(0, "goto", new.move_count, seconds=int(new.seconds))
    if new.move_count >= old.move_count and new.ply not in old.to_redo():
        plies = new.made(old.move_count) or [new.ply]
        if plies[0].author != new.ply.author:
            middle = moved(store, old, new.at(plies[0].number)._replace(ahead=None))
            return moved(store, middle, new)
        moves = [ply.text for ply in plies]
        won, author = new.position.won, new.ply.author
        change = change._replace(verb="play", won=won, author=author, moves=moves)
    return written(store, old, new, change)


def _as_scored(game: Snapshot, entry: Entry) -> Snapshot:
    return game._replace(tally=entry.score.tally, seconds=entry.score.seconds or 0, ticking=None)
