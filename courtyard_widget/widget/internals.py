"""All that uses a private name of ipywidgets, because no public one serves."""

from typing import Any

from ipywidgets import Output
from ipywidgets.widgets import widget


def capturing_outputs() -> list[Any]:
    """The `Output` widgets that now take what is displayed, as the one of `interact` does."""
    # Version 7, which Colab has, lists them on the class.
    made = widget._instances if hasattr(widget, "_instances") else widget.Widget.widgets
    return [w for w in list(made.values()) if isinstance(w, Output) and w.msg_id]


def forget_closing(closed: Any) -> None:
    """Let a widget open again, as a new model in the page."""
    closed._model_id = None
    vars(closed).pop("_repr_mimebundle_", None)


def keep_showable(closed: Any) -> None:
    """On closing, version 7 hides the method that shows a widget."""
    vars(closed).pop("_ipython_display_", None)
