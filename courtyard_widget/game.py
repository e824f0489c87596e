"""`Game`, the one thing that changes."""

from __future__ import annotations

import threading
from typing import Literal, SupportsIndex

import traitlets

from .deals import deal_number, random_deal
from .errors import CourtyardError, InvalidDeal, quoted
from .moves import Move
from .position import Position, View
from .rules import Rules

Status = Literal["playing", "won", "stuck"]


class Game(traitlets.HasTraits):
    """A game in progress, with unlimited undo. Evaluate it in a notebook to get the live table.

    `game` is a name, a `Rules` or a `Position` to start from. Without a `deal` number, one is
    chosen at random. Clicks and code change a game through the same methods, from any thread.
    """

    position = traitlets.Instance(Position, read_only=True)
    """The current position. `game.observe(callback, "position")` fires when it changes."""
    revision = traitlets.Int(0, read_only=True)
    """Rises with every change, even one that leaves the same position."""

    def __init__(
        self, game: Position | Rules | str = "courtyard", deal: SupportsIndex | str | None = None
    ) -> None:
        super().__init__()
        self.lock = threading.RLock()
        """Held during each change and its observers. Hold it to make several steps as one."""
        if not isinstance(game, Position):
            self.new_deal(deal, game)
        elif deal is None:
            self._begin(game, None)
        else:
            raise InvalidDeal("Give a position or a deal number, not both.")

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.position.rules

    @property
    def deal(self) -> int | None:
        """The deal number, or `None` for a game started from a position."""
        return self._deal

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._positions[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that led here."""
        with self.lock:
            return tuple(self._moves[: self._played])

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that `redo` would replay, in order."""
        with self.lock:
            return tuple(self._moves[self._played :])

    @property
    def move_count(self) -> int:
        """`len(game.moves)`, at no cost in a long game."""
        return self._played

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each of `moves`."""
        with self.lock:
            return tuple(self._positions[: self._played + 1])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Each move that the rules allow now."""
        return self.position.legal_moves

    @property
    def status(self) -> Status:
        """`"playing"`, `"won"` or `"stuck"`."""
        position = self.position
        return "won" if position.won else "stuck" if position.stuck else "playing"

    @property
    def can_undo(self) -> bool:
        """Whether a move has been made."""
        return self._played > 0

    @property
    def can_redo(self) -> bool:
        """Whether a move has been undone."""
        return self._played < len(self._moves)

    def view(self) -> View:
        """What the player has seen of the current position."""
        return self.position.view()

    def play(self, *moves: str) -> None:
        """Make moves, given as `Move` objects or text: all of them, or none if one is refused."""
        with self.lock:
            made, positions = [], [self.position]
            for number, text in enumerate(moves, 1):
                try:
                    made.append(positions[-1].parse_move(text))
                except CourtyardError as error:
                    if len(moves) > 1:
                        error.add_note(f"That was move {number} of {len(moves)}; none was played.")
                    raise
                positions.append(positions[-1].after(made[-1]))
            if made:
                self._moves[self._played :] = made
                self._positions[self._played :] = positions
                self._show(len(self._moves))

    def undo(self) -> None:
        """Take back the last move, if there is one."""
        with self.lock:
            if self.can_undo:
                self._show(self._played - 1)

    def redo(self) -> None:
        """Replay the last move that was undone, if there is one."""
        with self.lock:
            if self.can_redo:
                self._show(self._played + 1)

    def go_to(self, move_count: int) -> None:
        """Undo or redo until this many moves have been played."""
        with self.lock:
            if not hasattr(move_count, "__index__") or not 0 <= move_count <= len(self._moves):
                last = len(self._moves)
                raise CourtyardError(f"Can't go to move {quoted(move_count)}: choose 0 to {last}.")
            self._show(int(move_count))

    def restart(self) -> None:
        """Go back to the start. The moves can still be redone."""
        self.go_to(0)

    def new_deal(
        self, deal: SupportsIndex | str | None = None, rules: Rules | str | None = None
    ) -> None:
        """Start again with another deal, random unless numbered, and perhaps another game."""
        number = random_deal() if deal is None else deal_number(deal)
        with self.lock:
            self._begin(Position.deal(self.rules if rules is None else rules, number), number)

    def _begin(self, start: Position, deal: int | None) -> None:
        self._deal = deal
        self._moves: list[Move] = []
        self._positions = [start]
        self._show(0)

    def _show(self, played: int) -> None:
        self._played = played
        try:
            self.set_trait("position", self._positions[played])
        finally:  # tables must follow the game even if a user's observer raises
            self.set_trait("revision", self.revision + 1)

    def __repr__(self) -> str:
        deal = f", deal {self._deal}" if self._deal else ""
        return f"<Game: {self.rules.title}{deal}, move {self._played}, {self.status}>"

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from .widget.table import Table

        display(Table(self))  # type: ignore[no-untyped-call]
