"""Shows a game in a cell, without leaving a table behind each time that the cell is run."""

from dataclasses import dataclass, field

from IPython.core.getipython import get_ipython
from IPython.display import display

from ..assist.review import Review
from ..game import Game
from .table import Table


@dataclass
class _CellRun:
    request: str
    tables: dict[Game, Table] = field(default_factory=dict)


_latest_runs: dict[str, _CellRun] = {}


def show(game: Game, review: Review | None = None) -> None:
    """Display a table that belongs to the running cell, and close those of its earlier run."""
    tables = _tables_of_this_run()
    if game not in tables:
        tables[game] = Table(game)
    if review:
        tables[game].show_review(review)
    display(tables[game])  # type: ignore[no-untyped-call]


def _tables_of_this_run() -> dict[Game, Table]:
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:  # a callback, or a host that does not name its cells
        return {}
    run = _latest_runs.get(cell)
    if run is None or run.request != request["header"]["msg_id"]:
        for table in run.tables.values() if run else ():
            table.close()
        run = _latest_runs[cell] = _CellRun(request["header"]["msg_id"])
    return run.tables
