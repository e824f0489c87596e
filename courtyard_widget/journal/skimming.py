"""Opening a long journal quickly: of a plain game only the result is read, until more is asked for.

A game is plain for as long as its lines follow one another, are as we write them, and are the
player's own. Their form is checked at once. Any other line is read in full, and so is its game.
"""

import functools
import re
import threading
from collections.abc import Callable
from typing import Any

from ..errors import CourtyardError
from . import lines
from .ledger import Entry, Ledger
from .scores import Score

_NUMBER, _MOVES, _END = r"[0-9]{1,9}+", r":[-a-z0-9 ]++", r"\.\r?+\n"
_AT, _OWN = rf" at {_NUMBER}s", " by (?:player|finish)"
_GAME = r"game (?P=number) "
_PLAY = rf"play {_NUMBER}(?:{_OWN}{_AT}|){_MOVES}"
_PLAIN_GAME = re.compile(
    rf"game (?P<number>{_NUMBER}) (?:deal|(?P<old>start)) 0: (?P<tags>"
    r'(?P<rules>\[Game "\w++"\](?: \[Rules "[^"\\\r\n]++"\])?)'
    rf' \[Deal "(?P<deal>[1-9][0-9]{{0,19}})"\] \[Date "(?P<date>[-0-9]++)"\]){_END}'
    rf"(?:{_GAME}(?:hint|verdict){_END})*+"
    rf"(?P<played>{_GAME}{_PLAY}{_END}"
    # Most of a journal is this one kind of line, which is quicker to match by itself.
    rf"(?:{_GAME}(?:play {_NUMBER} by player{_AT}{_MOVES}|{_PLAY}|goto {_NUMBER}(?:{_AT}|)"
    rf"|hint|verdict){_END})*+)?"
    rf"(?P<won>{_GAME}(?:play {_NUMBER} won(?:{_OWN} at (?P<seconds>{_NUMBER})s|(?P<untimed>))"
    rf"|(?(played)certain {_NUMBER}|(?!))){_MOVES}{_END})?".encode()
)
_UNREAD_OF_ENTRY = "moves", "author_codes", "played", "history", "win", "replaced"
_UNREAD_OF_SCORE = "tally", "seconds", "is_timed"
_FILLING = threading.Lock()

Blame = Callable[[ValueError, int], CourtyardError]
"""Makes the error for the line at an offset in the file."""


class _SkimmedScore(Score):
    __slots__ = ("entry",)
    entry: "_SkimmedEntry"

    def __getattr__(self, name: str) -> Any:
        if name in _UNREAD_OF_SCORE:
            self.entry.fill_in()
        return object.__getattribute__(self, name)


class _SkimmedEntry(Entry):
    __slots__ = ("blame", "offset", "unread")
    blame: Blame
    offset: int
    unread: bytes

    def __getattr__(self, name: str) -> Any:
        if name in _UNREAD_OF_ENTRY:
            self.fill_in()
        return object.__getattribute__(self, name)

    def fill_in(self) -> None:
        with _FILLING:
            if not self.unread:
                return
            alone, at = Ledger(lines.FORMAT), 0
            while piece := lines.piece_at(self.unread, at):
                try:
                    alone.add(piece.decode())
                except CourtyardError as error:
                    raise self.blame(error, self.offset + at) from None
                at += len(piece)
            whole = alone.entries[self.number]
            for name in _UNREAD_OF_ENTRY:
                setattr(self, name, getattr(whole, name))
            for name in _UNREAD_OF_SCORE:
                setattr(self.score, name, getattr(whole.score, name))
            self.unread = b""


def skim(ledger: Ledger, block: bytes, at: int, offset: int, blame: Blame) -> int:
    """Take in the plain games from `at` on, in a block from `offset` in the file. Returns where
    they end."""
    kind_of = functools.cache(lambda tags: ledger.kind_of(tags.decode() + ' [Deal "1"]'))
    while game := _PLAIN_GAME.match(block, at):
        number = int(game["number"])
        if number <= ledger.last_number:
            break
        try:
            rules, kind = kind_of(game["rules"])
        except (CourtyardError, UnicodeDecodeError):
            break  # reading it in full will say why
        entry, score = object.__new__(_SkimmedEntry), object.__new__(_SkimmedScore)
        entry.unread, entry.offset, entry.blame = game[0], offset + at, blame
        entry.number = entry.first_version = number
        entry.tags, entry.date = game["tags"].decode(), game["date"].decode()
        entry.rules, entry.kind, entry.start, entry.score = rules, kind, int(game["deal"]), score
        score.entry, score.result, score.assisted = entry, "not played", False
        # A clock never runs back, so the best time needs no more than each win's last line.
        if game["seconds"] and not game["old"]:
            score.seconds = int(game["seconds"])
        elif game["old"] and game["untimed"] is not None:
            score.seconds = None
        ledger.add_game(entry, is_played=game.start("played") >= 0, is_won=game.start("won") >= 0)
        at = game.end()
    return at
