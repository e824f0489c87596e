"""Shows a game in a cell, on one table however often the cell asks."""

from IPython.display import display

from ..coach.review import Review
from ..game import Game
from .cells import still_shown_here
from .table import Table


def show(game: Game, review: Review | None = None) -> None:
    """Display a table of the game, with perhaps a review under it."""
    tables = (board for board in still_shown_here() if isinstance(board, Table))
    table = next((table for table in tables if table.game is game), None) or Table(game)
    if review:
        table.show_review(review)
    display(table)  # type: ignore[no-untyped-call]
