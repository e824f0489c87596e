"""What the table and the coach do to a game, beyond what its users may."""

import itertools
import operator
from typing import Literal

from ..journal import Author
from ..moves import shared_length
from ..position import Position
from ..rules import Rules
from . import keeping
from .core import GameCore, holding
from .snapshot import Snapshot


def play_as(game: GameCore, author: Author, *moves: str) -> None:
    game._change(lambda now: now.after(moves, author) if moves else now)


def return_to(game: GameCore, earlier: Snapshot) -> None:
    """Look at a place in some line of this deal. Its moves stay those of whoever made them.

    Only a change of line is played, and so journalled.
    """
    with holding(game):
        now, line = keeping.line_of(game.snapshot), keeping.line_of(earlier)
        pairs = [[*zip(each.moves, each.authors, strict=True)] for each in (now, line)]
        shared = shared_length(*pairs)
        if shared < len(line.moves):
            game._change(lambda now: now.at(shared))
            for author, run in itertools.groupby(pairs[1][shared:], operator.itemgetter(1)):
                play_as(game, author, *[move for move, _ in run])
        game._change(lambda now: now.looking().at(line.played))


def count_help(game: GameCore, what: Literal["hint", "verdict"]) -> None:
    def count(now: Snapshot) -> Snapshot:
        if game._store and now.bookmark:
            game._store.count(now.bookmark, what)
        return now._replace(tally=now.tally.plus(f"{what}s"))

    if not game.position.won:
        game._change(count)


def deal_by_hand(game: GameCore, start: Position) -> None:
    """A new deal whose cards are the player's own, and so are never checked to be winnable."""
    game._begin(Snapshot.dealt(start))


def waiting(game: GameCore, rules: Rules) -> Snapshot | None:
    """The game to go to under some rules: the one on the table, or else one left unfinished."""
    if rules == game.position.rules:
        return game.snapshot
    if game._store:
        return next(keeping.waiting(game._store, rules, None), None)
    left = game._left.get(rules)
    return left if left and not left.position.won else None


def begun(game: GameCore, deal: int) -> Snapshot | None:
    """The unfinished game of a deal, under the rules in force."""
    now = game.snapshot
    if deal == now.deal.number:
        return None if now.position.won else now
    if game._store:
        return next(keeping.waiting(game._store, now.position.rules, deal), None)
    return None


def take_up(game: GameCore, other: Snapshot) -> None:
    """Put an earlier game on the table, unless it is there.

    One that is only looked at leaves the journal as it is.
    """
    if other.deal is not game.snapshot.deal:
        store, other = game._store, other.dealt_again()
        game._replace(lambda _: keeping.resumed(store, other) if store else other)
