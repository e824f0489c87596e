"""Checks on what users pass to bots and odds."""

import operator
from typing import Any

from .errors import CourtyardError, quoted
from .position import View


def as_view(seen: Any) -> View:
    """A view, given as one or as the `Position` or `Game` to take it from."""
    view = seen.view() if callable(getattr(seen, "view", None)) else seen
    if not isinstance(view, View):
        raise CourtyardError(f"This needs a View, a Position or a Game, not {quoted(seen)}.")
    return view


def whole_number(name: str, value: Any, least: int | None = None) -> int:
    if hasattr(value, "__index__") and not isinstance(value, bool):
        number = operator.index(value)
        if least is None or number >= least:
            return number
    wanted = "a whole number" + ("" if least is None else f" from {least} up")
    raise CourtyardError(f"{name} must be {wanted}, not {quoted(value)}.")
