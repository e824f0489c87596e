"""The story of a game on the table: its slider and move list, and its clock."""

from time import monotonic
from typing import Any

from ..cards import with_symbols
from ..game import Game
from ..position import Position

MAX_LISTED = 400
LONGEST_THOUGHT = 120
"""Seconds without a move after which the clock takes the player to be away."""


def history(game: Game, *, listed: bool) -> dict[str, Any]:
    """Moves that can be redone are not named by their cards, which may never have been seen."""
    at, undone = game.move_count, game.undone
    first = max(0, at - MAX_LISTED)
    moves = None
    if listed:
        made = map(Position.describe, game.positions[first:], game.moves[first:])
        moves = [*map(with_symbols, made), *undone[:MAX_LISTED]]
    return {"at": at, "last": at + len(undone), "first": first + 1, "moves": moves}


class Clock:
    """Time spent on a deal. It starts with the first move, and rests once the game is over."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._start = game.start
        self._seconds = 0.0
        self._since: float | None = None

    def follow(self) -> None:
        game = self._game
        self._seconds += self._thought()
        if game.start != self._start:
            self._start, self._seconds = game.start, 0.0
        is_on = (game.can_undo or game.can_redo) and not game.position.won
        self._since = monotonic() if is_on else None

    def reading(self) -> dict[str, float]:
        """The time now, and how far the browser may count on from it."""
        if self._since is not None and self._game.status == "stuck":
            self._since = None  # found here, as it is too dear to ask after every scripted move
        until = self._seconds + LONGEST_THOUGHT * (self._since is not None)
        return {"seconds": self._seconds + self._thought(), "until": until}

    def _thought(self) -> float:
        return 0 if self._since is None else min(monotonic() - self._since, LONGEST_THOUGHT)
