"""Closes the boards that a cell made and showed, once it is run again and shows others."""

from typing import NamedTuple, Protocol

from IPython.core.getipython import get_ipython


class Run(NamedTuple):
    """One execution of a cell."""

    cell: str
    request: str


class Tenant(Protocol):
    home: Run | None
    """The run that it belongs to. Once another cell has shown it, it belongs to none."""

    def close(self) -> None: ...


_shown: set[Tenant] = set()


def this_run() -> Run | None:
    """None in a callback, and in a host that does not name its cells."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    return None if cell is None else Run(cell, request["header"]["msg_id"])


def shown_by_this_run() -> list[Tenant]:
    run = this_run()
    return [board for board in _shown.copy() if board.home == run]


def note_shown(board: Tenant) -> None:
    run = this_run()
    if run and board.home and board.home.cell == run.cell:
        board.home = run
        _shown.add(board)
    else:
        board.home = None
        forget(board)
    for other in _shown.copy():
        if run and other.home and other.home.cell == run.cell and other.home != run:
            other.close()


def forget(board: Tenant) -> None:
    _shown.discard(board)
