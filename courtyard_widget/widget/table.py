"""`Table`: the board that plays a `Game`."""

from typing import Any

import traitlets

from ..coach.review import Review
from ..errors import CourtyardError, quoted
from ..game import Game
from ..position import View
from .board import Board
from .game_stage import GameStage


class Table(Board):
    """The live table of a game, as a widget for any ipywidgets layout.

    Evaluating a `Game` shows one. Keyword arguments set the usual `layout`, and the settings
    below, which you can also `observe`.
    """

    autoplay = traitlets.Bool(False).tag(label="Autoplay safe cards")
    """Whether each move on the table is followed by the moves home that cannot cost the game."""
    move_list = traitlets.Bool(False).tag(label="Move list")
    """Whether the moves are listed under the table."""
    timer = traitlets.Bool(True).tag(label="Timer")
    """Whether the time spent on the deal is shown."""

    _stage: GameStage

    def __init__(self, game: Game, **traits: Any) -> None:
        if not isinstance(game, Game):
            raise CourtyardError(f"A Table shows a Game, such as cw.Game(), not {quoted(game)}.")
        super().__init__(GameStage(game, self), **traits)

    @property
    def game(self) -> Game:
        """The game on this table."""
        return self._stage.game

    def play(self, move: str) -> None:
        """Make a move as a click would, so that `autoplay` follows it."""
        self._stage.play(move)

    def show_review(self, review: Review) -> None:
        """Put a review of this table's game under it."""
        self._stage.in_turn(lambda: self._stage.review.open(review))

    def _view(self) -> View:
        return self.game.view()

    def __repr__(self) -> str:
        return f"<Table: {self.game.rules.title}>"
