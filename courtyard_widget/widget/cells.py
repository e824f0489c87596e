"""Closes the boards that a cell made and showed, once it has wiped them and shows others."""

from typing import Any, NamedTuple, Protocol

from IPython.core.getipython import get_ipython

from .internals import capturing_outputs, open_widgets

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Run(NamedTuple):
    """One filling of a place: a cell's output area, or an `Output` widget."""

    place: str
    request: str
    is_guess: bool = False
    """Whether the host names no cells, so that a cell is known only by its source."""


class Shown(Protocol):
    _home: Run | None
    """The run that it belongs to. Once another place has shown it, it belongs to none."""

    def close(self) -> None: ...


_shown: set[Shown] = set()
_last_request = None
_displayed: dict[str, list[str]] = {}
"""The model ids of the widgets that the latest request has displayed, under that request's id."""


def this_run() -> Run | None:
    """None in a callback whose output goes nowhere."""
    if outputs := capturing_outputs():
        return Run(outputs[-1].model_id, "")  # it keeps what it shows until it is cleared
    request = _request()
    metadata = request.get("metadata", {})
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    place = cell or request.get("content", {}).get("code")
    return Run(place, request["header"]["msg_id"], not cell) if place else None


def still_shown_here() -> list[Shown]:
    """The boards of this run, and those that may be on show in another cell of the same source."""
    run = this_run()
    return [board for board in _from(run) if run and (board._home == run or run.is_guess)]


def shown_here_before() -> list[Shown]:
    return _from(this_run())


def is_being_wiped(board: Shown) -> bool:
    return bool(board._home and not board._home.is_guess and board in shown_here_before())


def is_first_of_its_cell() -> bool:
    """True when first asked while a request of a page is being answered."""
    global _last_request
    last, _last_request = _last_request, _request().get("header", {}).get("msg_id")
    return _last_request not in (last, None)


def note_shown(board: Shown) -> None:
    run = this_run()
    if run and board._home and board._home.place == run.place:
        board._home = run
        _shown.add(board)
    else:
        board._home = None
        forget(board)
    # Cells that only name what they show, such as `game`, are too often alike to tell apart.
    if run and not (run.is_guess and "(" not in run.place):
        for other in _from(run):
            if other._home != run:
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


def forget(board: Shown) -> None:
    _shown.discard(board)


def _request() -> dict[str, Any]:
    """The message that is being answered. JupyterLite's shell leaves it with the kernel."""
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
        for board in _from(run):
            board._home = run._replace(request="cleared")
    return message


def _from(run: Run | None) -> list[Shown]:
    return [b for b in _shown.copy() if run and b._home and b._home.place == run.place]
