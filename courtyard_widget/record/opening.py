"""Whatever a player may paste or open, as a record."""

import re

from .._support.source import QUOTES
from ..position import Position, parsing
from ..rules import Rules
from .record import Record
from .scanning import JOURNAL_TITLE
from .tags import NAME_PATTERN, SETUP

_TAG = re.compile(
    rf"\[\s{{0,99}}(?:(?:{'|'.join(SETUP)})\b|{NAME_PATTERN}[ :=]{{1,9}}[{QUOTES}])", re.IGNORECASE
)


def record_from(text: str, rules: Rules) -> Record:
    """A record, or any text that `Position.parse` reads. `rules` apply if it names no game."""
    if (
        not isinstance(text, str)
        or not text.strip()
        or _TAG.search(text)
        or JOURNAL_TITLE.match(text)
    ):
        return Record._parse(text, None, "Open one game at a time.")
    parts, deal = parsing.read(text, None, otherwise=rules)
    return Record(Position(*parts)) if deal is None else Record(parts[0], deal)
