"""The story of a game on the table: its slider and move list, and its clock."""

from time import monotonic
from typing import Any

from ..cards import with_symbols
from ..game.snapshot import Snapshot

MAX_LISTED = 400
LONGEST_THOUGHT = 120
"""Seconds without a move after which the clock takes the player to be away."""


def history(now: Snapshot, *, listed: bool) -> dict[str, Any]:
    """Moves that can be redone are not named by their cards, which may never have been seen."""
    at, undone = now.move_count, now.undone
    first = max(0, at - MAX_LISTED)
    moves = None
    if listed:
        made = (ply.before.position.describe(ply.move) for ply in now.made(first))
        moves = [*map(with_symbols, made), *undone[:MAX_LISTED]]
    return {"at": at, "last": at + len(undone), "first": first + 1, "moves": moves}


class Clock:
    """Time spent on a deal. It starts with the first move, and rests once the game is over."""

    def __init__(self) -> None:
        self._seconds = 0.0
        self._since: float | None = None

    def follow(self, now: Snapshot, *, new_deal: bool) -> None:
        self._seconds = 0.0 if new_deal else self._seconds + self._thought()
        is_on = (now.move_count or now.ahead) and now.position.status == "playing"
        self._since = monotonic() if is_on else None

    def reading(self) -> dict[str, float]:
        """The time now, and how far the browser may count on from it."""
        until = self._seconds + LONGEST_THOUGHT * (self._since is not None)
        return {"seconds": self._seconds + self._thought(), "until": until}

    def _thought(self) -> float:
        return 0 if self._since is None else min(monotonic() - self._since, LONGEST_THOUGHT)
