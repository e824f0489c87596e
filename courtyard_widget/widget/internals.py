"""All that uses a private name of ipywidgets, because no public one serves."""

from typing import Any

from ipywidgets import Output
from ipywidgets.widgets import widget


def open_widgets() -> dict[str, Any]:
    """Give every widget that is open, by its model's id."""
    # Version 7, which Colab has, lists them on the class.
    return dict(widget._instances if hasattr(widget, "_instances") else widget.Widget.widgets)


def capturing_outputs() -> list[Any]:
    """List the `Output` widgets that now take what is displayed, as that of `interact` does."""
    return [w for w in open_widgets().values() if isinstance(w, Output) and w.msg_id]


def forget_closing(closed: Any) -> None:
    """Let a widget open again, as a new model in the page."""
    closed._model_id = None
    vars(closed).pop("_repr_mimebundle_", None)


def keep_showable(closed: Any) -> None:
    """Bring back the method that shows a widget, which version 7 hides on closing."""
    vars(closed).pop("_ipython_display_", None)
