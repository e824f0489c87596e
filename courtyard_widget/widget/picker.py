"""`Picker`: a question on the felt, whose answer is a card."""

from collections.abc import Sequence
from dataclasses import dataclass

from .controls import Control

KEYS = "Click, or type: 7H, TS…"


@dataclass(frozen=True)
class Picker:
    """Picking one of the `cards` runs the command `name_card` with it."""

    title: str
    cards: Sequence[str]
    buttons: Sequence[Control] = ()
    text: str = KEYS
    leaves_columns: bool = False
    """Whether it should cover the top row instead, if there is room."""
