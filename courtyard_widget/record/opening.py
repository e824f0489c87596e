"""Whatever a player may paste or open, as a record."""

import contextlib
import re

from .._support.source import QUOTES
from ..errors import InvalidPosition
from ..position import Position, parsing
from ..position.partial import PartialPosition, as_known, unnamed
from ..rules import Rules
from .record import Record
from .scanning import JOURNAL_TITLE
from .tags import NAME_PATTERN, SETUP

_TAG = re.compile(
    rf"\[\s{{0,99}}(?:(?:{'|'.join(SETUP)})\b|{NAME_PATTERN}[ :=]{{1,9}}[{QUOTES}])", re.IGNORECASE
)


def record_from(text: str, rules: Rules | None) -> Record:
    """Read a record, or a position or view in any form. `rules` apply if it names no game."""
    if (
        not isinstance(text, str)
        or not text.strip()
        or _TAG.search(text)
        or JOURNAL_TITLE.match(text)
    ):
        return Record.parse(text)
    try:
        parts, deal = parsing.read(text, None, otherwise=rules, as_view=None)
    except InvalidPosition:
        if opening := _opening(text, rules):
            return Record(opening)
        raise
    return Record(as_known(*parts)) if deal is None else Record(parts[0], deal)


def _opening(text: str, rules: Rules | None) -> Position | None:
    """Read the cards that show at the start. With no stock given, missing cards are no slip."""
    with contextlib.suppress(InvalidPosition):
        start = as_known(*parsing.read(text, None, otherwise=rules, as_view=True)[0])
        is_unplayed = start.stock == (None,) * start.rules.stock_size and not unnamed(start)
        if isinstance(start, PartialPosition) and is_unplayed:
            return start
    return None
