"""The story of a game on the table: its slider and move list."""

from typing import Any

from ..cards import with_symbols
from ..game.snapshot import Snapshot

MAX_LISTED = 400


def history(now: Snapshot, *, listed: bool) -> dict[str, Any]:
    """Moves that can be redone are not named by their cards, which may never have been seen."""
    at, undone = now.move_count, now.undone
    first = max(0, at - MAX_LISTED)
    moves = None
    if listed:
        made = (ply.before.position.describe(ply.move) for ply in now.made(first))
        moves = [*map(with_symbols, made), *undone[:MAX_LISTED]]
    return {"at": at, "last": at + len(undone), "first": first + 1, "moves": moves}
