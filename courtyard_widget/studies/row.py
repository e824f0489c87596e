"""`Row`: one deal of a study."""

from typing import Any

from ..game import Game, ready_to_redo
from ..moves import Move
from ..record import Record
from ..rules import dealt_home
from .trials import RowData, SolverTrial, Trial

COLUMNS = ("deal", "result", "ending", "move_count", "nodes", "seconds", "fault")


class Row:
    """How one deal of a study went."""

    def __init__(self, trial: Trial, deal: int, data: RowData) -> None:
        self._trial, self._data = trial, data
        self._is_solvers = isinstance(trial, SolverTrial)
        self.deal = deal
        """The deal number."""
        self.result = data.result
        """`"won"`, `"lost"` or `"unknown"`."""
        self.ending = data.ending
        """The verdict; or, for a bot, `"won"`, `"gave up"`, `"stuck"`, `"looped"` or `"fault"`."""
        self.nodes = data.nodes
        """How many positions the solver searched; `None` for a bot."""
        self.seconds = data.seconds
        """The time that the deal took."""
        self.fault = data.fault
        """What the bot did wrong, such as raising an error or playing an illegal move."""
        self.traceback = data.traceback
        """Where the fault arose, as Python would print it."""

    @property
    def move_count(self) -> int | None:
        """How many moves the bot played; `None` for the solver."""
        return None if self._is_solvers else len(self.moves)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The solver's winning line, or all that the bot played."""
        return self._trial.moves(self.deal, self._data)

    @property
    def cards_home(self) -> int | None:
        """How many cards were on the foundations when the bot stopped; `None` for the solver."""
        if self._is_solvers:
            return None
        gains = (move.to_foundation - move.source.startswith("f") for move in self.moves)
        return dealt_home(self._trial.rules) + sum(gains)

    def game(self) -> Game:
        """Open the deal as a game: where the bot stopped, or at the start with a win to redo."""
        if self._is_solvers:
            return ready_to_redo(Record(self._trial.rules, self.deal), self.moves)
        game = Game(self._trial.rules, self.deal)
        game.play(*self.moves)
        return game

    def to_dict(self) -> dict[str, Any]:
        """Return the row without its moves, leaving out what does not apply."""
        return {name: value for name in COLUMNS if (value := getattr(self, name)) is not None}

    def __eq__(self, other: object) -> bool:
        """Compare by value, as a study makes its rows anew each time that it is gone through."""
        if not isinstance(other, Row):
            return NotImplemented
        return (self.deal, self._data, self._trial) == (other.deal, other._data, other._trial)

    def __hash__(self) -> int:
        return hash((self.deal, self._data))

    def __reduce__(self) -> tuple[Any, ...]:
        return Row, (self._trial, self.deal, self._data)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        """Open a pickle of version 0.1.0."""
        _, saved = state
        Row.__init__(self, saved["_trial"], saved["deal"], saved["_finding"])

    def __repr__(self) -> str:
        return f"<Deal {self.deal}: {self.fault or self.ending}>"
