"""`Outcome`: how a bot's game went."""

from typing import Literal, NamedTuple

from ..moves import Move

Ending = Literal["won", "gave up", "stuck", "looped"]


class Outcome(NamedTuple):
    """How a bot's game went."""

    won: bool
    moves: tuple[Move, ...]
    ending: Ending
    """`"won"`, `"gave up"`, `"stuck"` or `"looped"`."""
