"""Knows which cell shows each board, so as to close a board when its cell is run again.

Jupyter leaves a cell's old widgets alive. A board belongs to the place that made it: a cell, or an
`Output` widget. It is closed once a later run of that place shows another board. A board that some
other place has shown too belongs to none, and stays open.
"""

from typing import Any, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from IPython.core.getipython import get_ipython

from .internals import capturing_outputs, open_widgets

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Run(NamedTuple):
    """One run of a place, which is a cell or an `Output` widget, known by the kernel's request."""

    place: str
    request: str
    is_guess: bool = False
    """Whether the host names no cells, so that a cell is known only by its source."""


class Closable(Protocol):
    def close(self) -> None: ...


_made_in: WeakKeyDictionary[Closable, Run] = WeakKeyDictionary()
"""The boards that belong to a place, with its run that made or last showed them."""
_shown: set[Closable] = set()
"""Those of them that are on show."""
_last_request = None
_displayed: dict[str, list[str]] = {}
"""The model ids of the widgets that the latest request has displayed, under that request's id."""


def this_run() -> Run | None:
    """Find where output now goes. In a callback it may go nowhere, which gives `None`."""
    if outputs := capturing_outputs():
        return Run(outputs[-1].model_id, "")  # it keeps what it shows until it is cleared
    request = _request()
    metadata = request.get("metadata", {})
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    place = cell or request.get("content", {}).get("code")
    return Run(place, request["header"]["msg_id"], not cell) if place else None


def note_made(board: Closable) -> None:
    if run := this_run():
        _made_in[board] = run


def still_shown_here() -> list[Closable]:
    """List the boards of this run, and any that another cell of the same source may be showing."""
    run = this_run()
    return [
        board for board in _shown_in(run) if run and (_made_in.get(board) == run or run.is_guess)
    ]


def shown_here_before() -> list[Closable]:
    """List the boards that this run of the cell, or an earlier one, has shown."""
    return _shown_in(this_run())


def is_being_wiped(board: Closable) -> bool:
    """Say whether the cell that is starting to run is the only one that shows a board."""
    home = _made_in.get(board)
    return bool(home and not home.is_guess and board in shown_here_before())


def is_first_of_its_cell() -> bool:
    """Say whether this is the first time of asking since a cell began to run."""
    global _last_request
    last, _last_request = _last_request, _request().get("header", {}).get("msg_id")
    return _last_request not in (last, None)


def note_shown(board: Closable) -> None:
    """Note that a board has been displayed, and close those of earlier runs of this cell."""
    run, home = this_run(), _made_in.pop(board, None)
    if run and home and home.place == run.place:
        _made_in[board] = run
        _shown.add(board)
    else:
        forget(board)
    # Cells that only name what they show, such as `game`, are too often alike to tell apart.
    if run and not (run.is_guess and "(" not in run.place):
        for other in _shown_in(run):
            if _made_in.get(other) != run:
                other.close()
    watch_outputs()


def layouts_shown(result: Any) -> list[object]:
    """List what the cell that has just run has shown: its value, and the widgets it displayed."""
    ids = _displayed.get(_request().get("header", {}).get("msg_id"), [])
    return [getattr(result, "result", None), *map(open_widgets().get, ids)]


def watch_outputs() -> None:
    """Begin to hear of what this thread displays and clears."""
    publisher: Any = getattr(get_ipython(), "display_pub", None)
    if hasattr(publisher, "register_hook"):  # ipykernel's, which keeps a list for each thread
        publisher.unregister_hook(_note_output)
        publisher.register_hook(_note_output)


def forget(board: Closable) -> None:
    _shown.discard(board)


def _request() -> dict[str, Any]:
    """Find the message that is being answered. JupyterLite's shell leaves it with the kernel."""
    shell: Any = get_ipython()
    if hasattr(shell, "parent_header"):
        return shell.parent_header or {}
    return shell.kernel.get_parent() if hasattr(shell, "kernel") else {}


def _note_output(message: dict[str, Any]) -> dict[str, Any]:
    view = message["content"].get("data", {}).get(WIDGET_VIEW)
    if view and not capturing_outputs():
        request = message["parent_header"].get("msg_id")
        ids = [*_displayed.get(request, []), view["model_id"]]
        _displayed.clear()
        _displayed[request] = ids
    if message["msg_type"] == "clear_output" and (run := this_run()):
        for board in _shown_in(run):
            _made_in[board] = run._replace(request="cleared")
    return message


def _shown_in(run: Run | None) -> list[Closable]:
    """List the boards that are on show in a run's place."""
    homes = {board: _made_in.get(board) for board in _shown.copy()}
    return [board for board, home in homes.items() if run and home and home.place == run.place]
