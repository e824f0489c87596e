"""Toolbars, dialogs and banners as data. The browser draws whatever is listed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

import traitlets


class Place(StrEnum):
    """Where a control goes: on the toolbar, under the Coach button, or in a group of the menu.

    The values are the headings of the groups, which appear in this order.
    """

    TOOLBAR = ""
    COACH = "Coach"
    PLAY = "Play"
    MY_GAMES = "My games"
    OPTIONS = "Options"
    SHOW = "Show"
    LOOKS = "Looks"


@dataclass(frozen=True)
class Control:
    """A button or the like. Using it runs the board's method that is marked as `command`.

    A button passes on its `value`, if it has one, and any other kind its new value. A command such
    as `"rule:passes"` first passes on the word after its colon.

    The `options` of a select, or of a choice, which shows its label too, are values with their
    labels. Those of swatches are values with their colours. `icon` is an SVG path on a 24 by 24
    grid, shown in place of the label. `key` is a lower-case shortcut. In a menu, the `note` is a
    line under the label that says what the control does.
    """

    command: str
    label: str
    kind: Literal["button", "toggle", "select", "choice", "swatches", "field", "gap"] = "button"
    value: str | int | None = None
    options: Sequence[tuple[str, str]] = ()
    icon: str = ""
    key: str = ""
    enabled: bool = True
    place: Place = Place.TOOLBAR
    note: str = ""


GAP = Control("", "", "gap")
UNDO_ICON = "M9 14L4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11"


def switch(
    label: str, note: str, place: Place, *, default: bool = False
) -> traitlets.Bool[bool, bool | int]:
    """Make a setting that is on or off: a trait that has a switch in a menu, and is remembered."""
    return traitlets.Bool(default, help=note).tag(label=label, place=place, sync=True)


@dataclass(frozen=True)
class Row:
    """A line of a list: text `cells`, then perhaps a bar for a `share` of 1, then `buttons`.

    Clicking the row uses `click`, whose label is the row's tooltip. A `current` row stands out.
    """

    cells: Sequence[str]
    share: float | None = None
    buttons: Sequence[Control] = ()
    click: Control | None = None
    current: bool = False
    picture: str = ""
    """SVG of our own making, to show on felt before the cells."""


@dataclass(frozen=True)
class Chart:
    """SVG of our own making, which is stretched to fit, and so leaves all words to its `legend`."""

    svg: str
    legend: str


@dataclass(frozen=True)
class Dialog:
    """A sheet over the felt, which shows whichever of these parts it is given.

    With a `submit` button any `text` can be edited, and is that command's value. Using a row
    closes the sheet. The `controls`, such as a search field, leave it open: their commands return
    the dialog that takes its place.
    """

    title: str
    sections: Mapping[str, str] = field(default_factory=dict)
    text: str | None = None
    submit: Control | None = None
    figures: Mapping[str, str] = field(default_factory=dict)
    chart: Chart | None = None
    controls: Sequence[Control] = ()
    headings: Sequence[str] = ()
    rows: Sequence[Row] = ()
    is_form: bool = False
    """Whether the controls lie beside the rest, with the state's `form_news` under them."""


@dataclass(frozen=True)
class Banner:
    """News: on the felt, where the last button is the one suggested, or in a strip, with rows."""

    title: str
    text: str
    buttons: Sequence[Control] = ()
    rows: Sequence[Row] = ()


@dataclass(frozen=True)
class Picker:
    """A question whose answer is one of the `cards`, which goes to the command `name_card`."""

    title: str
    cards: Sequence[str]
    buttons: Sequence[Control] = ()
    text: str = "Click, or type: 7H, TS…"
    leaves_columns: bool = False
    """Whether it should cover the top row instead, if there is room."""
