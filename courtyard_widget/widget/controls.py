"""Toolbars, dialogs and banners as data. The browser draws whatever is listed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Control:
    """One thing on a toolbar. Using it runs the board's method that is marked as `command`.

    A toggle, select or field passes on its new `value`. `icon` is an SVG path on a 24 by 24 grid,
    shown in place of the label. `key` is a lower-case shortcut.
    """

    command: str
    label: str
    kind: Literal["button", "toggle", "select", "field", "gap"] = "button"
    value: str | bool | None = None
    options: Sequence[tuple[str, str]] = ()
    icon: str = ""
    key: str = ""
    enabled: bool = True
    in_menu: bool = False


GAP = Control("", "", "gap")
MENU_RULE = Control("", "", "gap", in_menu=True)


@dataclass(frozen=True)
class Dialog:
    """A sheet over the felt: headed sentences, then perhaps some `text` to copy.

    With a `submit` button the text can be edited, and is that command's value.
    """

    title: str
    sections: Mapping[str, str] = field(default_factory=dict)
    text: str | None = None
    submit: Control | None = None


@dataclass(frozen=True)
class Banner:
    """News on the felt, such as a win. The last button is the one suggested."""

    title: str
    text: str
    buttons: Sequence[Control] = ()
