"""`Table`: the board that plays a `Game`."""

import contextlib
from typing import Any

import traitlets

from ..coach.review import Review
from ..errors import CourtyardError, quoted
from ..game import Game
from ..journal import store_of
from ..position import View
from . import cells
from .board import Board
from .controls import Place, switch
from .game_stage import GameStage
from .panels import PANELS
from .panels.review import ReviewPanel

# A base class with the traits that the panels declare.
_PanelTraits: Any = type(
    "_PanelTraits",
    (traitlets.HasTraits,),
    {name: trait for panel in PANELS for name, trait in panel.traits.items()},
)


class Table(Board, _PanelTraits):  # type: ignore[misc]
    """The live table of a game, as a widget for any ipywidgets layout.

    Evaluating a `Game` shows one. Keyword arguments set the usual `layout`, and the settings. Each
    switch in the menus is a setting that you can `observe` and link: those below, and `chances`,
    `tutor`, `move_list` and `timer`. A setting that is changed is kept in the game's journal, or
    without one for the next table of the same cell.
    """

    autoplay = switch(
        "Autoplay safe cards", "Sends home cards that you cannot need.", Place.OPTIONS
    )
    """Whether each move on the table is followed by the moves home that cannot cost the game."""

    _stage: GameStage

    def __init__(self, game: Game, **traits: Any) -> None:
        if not isinstance(game, Game):
            raise CourtyardError(f"A Table shows a Game, such as cw.Game(), not {quoted(game)}.")
        stage = GameStage(game, self)
        if game.journal:
            with contextlib.suppress(CourtyardError), store_of(game.journal).reading() as ledger:
                stage.chosen |= ledger.settings  # if it can't be read, the table will say so
        else:
            for table in cells.shown_here_before():
                stage.chosen |= table._stage.chosen if isinstance(table, Table) else {}
            game.winnable = game.winnable or stage.chosen.get("winnable") is True
        settings = self.trait_names(label=bool)
        for name in stage.chosen.keys() & settings:
            with contextlib.suppress(traitlets.TraitError):  # a later version's choice, perhaps
                setattr(self, name, stage.chosen[name])
        super().__init__(stage, **traits)
        self.observe(lambda change: stage.remember(change.name, change.new), settings)
        self.observe(lambda change: stage.in_turn(lambda: stage.switched(change.name)), settings)

    @property
    def game(self) -> Game:
        """The game on this table."""
        return self._stage.game

    def play(self, move: str) -> None:
        """Make a move as a click would, so that `autoplay` follows it."""
        self._stage.play(move)

    def show_review(self, review: Review) -> None:
        """Put a review of this table's game under it."""
        self._stage.in_turn(lambda: self._stage.panel(ReviewPanel).open(review))

    def _view(self) -> View:
        return self.game.view()

    def __repr__(self) -> str:
        return f"<Table: {self.game.rules.title}>"
