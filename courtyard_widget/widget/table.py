"""`Table`: the board that plays a `Game`."""

import contextlib
from typing import Any

import traitlets

from .._support.traits import Derived, announce
from ..coach.review import Review
from ..errors import CourtyardError, quoted
from ..game import Game
from ..position import Position, View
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


class _Step(Derived[int]):
    """A number of moves that follows the game, and moves the game when it is set."""

    def __set__(self, table: Any, step: int) -> None:
        table.game.go_to(step)


class Table(Board, _PanelTraits):  # type: ignore[misc]
    """The live table of a game, as a widget for any ipywidgets layout.

    Evaluating a `Game` shows one. Keyword arguments set the usual `layout`, and the settings. Each
    switch in the menus is a setting that you can `observe` and link: those below, and `chances`,
    `tutor`, `move_list` and `timer`. A setting that is changed is kept in the game's journal, or
    without one for the next table of the same cell.

    The trait `hint` is the `Hint` that the player has asked for in this position, or `None`.
    """

    autoplay = switch(
        "Autoplay safe cards", "Sends home cards that you cannot need.", Place.OPTIONS
    )
    """Whether each move on the table is followed by the moves home that cannot cost the game."""

    position = Derived[Position](lambda table: table._told.position)
    """The game's position. It is a trait that you can `observe`."""
    step = _Step(lambda table: table._told.move_count)
    """How many moves are played. Setting it is the game's `go_to`, so a slider can be linked."""
    last_step = Derived[int](lambda table: table._told.length)
    """The highest `step`: the moves that are played, and those that can be redone."""

    _stage: GameStage

    def __init__(self, game: Game, **traits: Any) -> None:
        if not isinstance(game, Game):
            raise CourtyardError(f"A Table shows a Game, such as cw.Game(), not {quoted(game)}.")
        self._told = game.snapshot  # the game as observers of this table last heard of it
        stage = GameStage(game, self)
        if game.journal:
            with contextlib.suppress(CourtyardError):  # If it can't be read, the table says so.
                stage.chosen |= game.journal.settings()
        else:
            for table in self._shown_here_before():
                stage.chosen |= table._stage.chosen if isinstance(table, Table) else {}
            game.winnable = game.winnable or stage.chosen.get("winnable") is True
            if game.difficulty == "any":
                game.difficulty = str(stage.chosen.get("difficulty", "any"))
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
        """Make a move as a drag would, so that `autoplay` follows it.

        Where cards move singly, a run such as `"t1-t4x3"` is carried through the spaces. The game
        records its single moves, and one undo takes them back.
        """
        self._stage.play(move)

    def show_review(self, review: Review) -> None:
        """Put a review of this table's game under it."""
        self._stage.in_turn(lambda: self._stage.panel(ReviewPanel).open(review))

    def open(self) -> None:
        if not self._is_open:
            self.game.observe(self._tell_observers, "revision")
            self._tell_observers()
        super().open()

    def close(self) -> None:
        """Remove the table from the page. Its still picture stays."""
        if self._is_open:
            self.game.unobserve(self._tell_observers, "revision")
        super().close()

    def _tell_observers(self, _change: object = None) -> None:
        old, new = self._told, self.game.snapshot
        self._told = new
        # A linked slider's value must never pass its maximum, or it would move the game back.
        changes = [
            ("last_step", old.length, new.length),
            ("step", old.move_count, new.move_count),
        ]
        if new.move_count < old.move_count:
            changes.reverse()
        for change in changes:
            announce(self, *change)
        announce(self, "position", old.position, new.position)

    def _view(self) -> View:
        return self.game.view()

    def __repr__(self) -> str:
        return f"<Table: {self.game.rules.title}>"


def show(game: Game, review: Review | None = None) -> None:
    """Display a game, and perhaps a review, on one table however often a cell asks."""
    from IPython.display import display  # The site's play page has no Jupyter.

    from . import cells

    tables = (board for board in cells.still_shown_here() if isinstance(board, Table))
    table = next((table for table in tables if table.game is game), None) or Table(game)
    if review:
        table.show_review(review)
    display(table)  # type: ignore[no-untyped-call]
