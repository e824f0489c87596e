"""A `Game` from a file or a line of moves, and a `Position` from a `Game`."""

from collections.abc import Sequence

from .._support import files
from ..errors import CourtyardError, quoted
from ..moves import Move
from ..position import Position, partial
from ..record import Record
from ..record.main_line import standing_at
from .game import Game
from .reading import saved


def load(path: files.FilePath, index: int | None = None) -> Game:
    """A saved game. If the file holds several, `index` says which; of a journal, the newest."""
    return Game(saved(path, index))


def as_position(given: object, needs: str) -> Position:
    """A position, given as one or as the `Game` that stands at it. `needs` opens the refusal."""
    position = given.position if isinstance(given, Game) else given
    if not isinstance(position, Position):
        raise CourtyardError(f"{needs} a Position or a Game, not {quoted(given)}.")
    if isinstance(position, partial.PartialPosition):
        partial.refuse(position, needs)
    return position


def ready_to_redo(start: Record, moves: Sequence[Move]) -> Game:
    """A game at its start, with a line of moves that Redo plays and that saving keeps."""
    start.add(*moves)
    return Game(standing_at(start, start))
