"""What the table and the coach do to a game, beyond what its users may."""

from __future__ import annotations

import contextlib
import itertools
import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal

from ..journal import Author
from ..moves import shared_length
from ..position import Position
from ..rules import Rules
from . import keeping
from .snapshot import Snapshot

if TYPE_CHECKING:
    from .game import Game


@contextlib.contextmanager
def holding(game: Game) -> Iterator[Callable[[Callable[[], object]], None]]:
    """Hold a game's lock, and tell its observers only afterwards. Yields a way to tell more."""
    was_held = True
    try:
        with game.lock:
            was_held, game._is_held = game._is_held, True
            try:
                yield game._news.waiting.append
            finally:
                game._is_held = was_held
    finally:
        if not was_held:
            game._news.run()


def play_as(game: Game, author: Author, *moves: str) -> None:
    game._change(lambda now: now.after(moves, author) if moves else now)


def return_to(game: Game, earlier: Snapshot) -> None:
    """Look at a place in some line of this deal. Its moves stay those of whoever made them.

    Only a change of line is played, and so journalled.
    """
    with holding(game):
        now, line = keeping.line_of(game.snapshot), keeping.line_of(earlier)
        pairs = [[*zip(each.moves, each.authors, strict=True)] for each in (now, line)]
        shared = shared_length(*pairs)
        if shared < len(line.moves):
            game.go_to(shared)
            for author, run in itertools.groupby(pairs[1][shared:], operator.itemgetter(1)):
                play_as(game, author, *[move for move, _ in run])
        game._change(lambda now: now.looking().at(line.played))


def count_help(game: Game, what: Literal["hint", "verdict"]) -> None:
    def count(now: Snapshot) -> Snapshot:
        if game._store and now.bookmark:
            game._store.count(now.bookmark, what)
        return now._replace(tally=now.tally.plus(f"{what}s"))

    if not game.position.won:
        game._change(count)


def deal_by_hand(game: Game, start: Position) -> None:
    """A new deal whose cards are the player's own, and so are never checked to be winnable."""
    game._begin(Snapshot.dealt(start))


def waiting(game: Game, rules: Rules, deal: int | None = None) -> Snapshot | None:
    """The game in progress under some rules, and perhaps with a deal number."""
    found = game.snapshot if rules == game.rules else game._left.get(rules)
    if found is not game.snapshot or deal not in (None, game.deal):
        found = next(keeping.waiting(game._store, rules, deal), None) if game._store else found
    is_wanted = found and deal in (None, found.deal.number) and not found.position.won
    return found if is_wanted or (found is game.snapshot and not deal) else None


def take_up(game: Game, other: Snapshot) -> None:
    """Put an earlier game on the table. One that is only looked at leaves the journal as it is."""
    store, other = game._store, other.dealt_again()
    game._replace(lambda: keeping.resumed(store, other) if store else other)
