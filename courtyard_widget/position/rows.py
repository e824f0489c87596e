"""Cutting a position's table into labelled rows of cards."""

import dataclasses
import functools
import re

from .._support.source import Source
from ..cards import CARDS, Card
from ..errors import InvalidPosition, quoted

DASH, UNSEEN = "--", "??"
CARD = r"(?:10|[2-9ATJQK])[^\S\n]*(?:[CDHS]\b|[♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?)"

_UNSEEN_WORDS = r"(?:cards?[^\S\n]+)?(?:unseen|unknown|hidden|face[ -]?down)(?:[^\S\n]+cards?)?"
_TOKEN = re.compile(
    rf"""
      (?P<gap>[\s\ufeff,;:=|]+)
    | (?P<phrase_label>game|rules|house[ ]rules)\b[^\S\n]*[:=]?(?P<phrase>[^\n]*)
    | (?P<word_label>pass|base)\b[^\S\n]*[:=]?[^\S\n]*(?P<word>\w*)
    | (?P<pile>foundations?|(?:free[ ]?)?cells?|reserve|waste|stock|(?:t|column)[^\S\n]*\d{{1,3}})\b
    | (?P<unseen>\?+|\d{{1,3}}[^\S\n]*{_UNSEEN_WORDS})
    | (?P<card>{CARD})
    | (?P<number>\d{{1,3}}(?:[^\S\n]+cards?)?\b)
    | (?P<empty>[-\u2010-\u2015]+|empty\b)
    | (?P<open>[(\[]) | (?P<close>[)\]])
    | (?P<other>[^\s,;:()\[\]]+)
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclasses.dataclass
class Row:
    """What follows one label, and where in the text each part of it was written."""

    offset: int
    value: str = ""
    """What follows a label that is not a pile's."""
    cells: list[str] = dataclasses.field(default_factory=list)
    """Each a `Card`, DASH or UNSEEN."""
    cell_offsets: list[int] = dataclasses.field(default_factory=list)
    face_down: int = 0
    has_brackets: bool = False

    @property
    def pile(self) -> list[str]:
        return [cell for cell in self.cells if cell != DASH]


def read_rows(source: Source, start: int, end: int) -> dict[str, Row]:
    """Read rows by label: game, rules, pass, base, foundations, t1, reserve, waste and so on."""
    mistake = functools.partial(source.error, kind=InvalidPosition)
    rows: dict[str, Row] = {}
    row = bracket = None
    for token in _TOKEN.finditer(source.text, start, end):
        kind, offset = token.lastgroup, token.start()
        if kind == "gap":
            continue
        if label := token["phrase_label"] or token["word_label"] or token["pile"]:
            if bracket is not None:
                break
            if (label := _label(label)) in rows:
                raise mistake(offset, f"There are two rows for {label}.")
            rows[label] = Row(offset, (token["phrase"] or token["word"] or "").strip())
            row = rows[label] if token["pile"] else None
        elif kind == "other" or row is None:
            raise mistake(
                offset,
                f"Can't read {quoted(token[0])}. A row is a label (game, rules, pass, base, "
                "foundations, cells, t1, reserve, waste, stock), "
                "and cards look like AS, 10H or QD.",
            )
        elif kind == "number" and bracket is None and row is not rows.get("stock"):
            cause = f"Can't read {quoted(token[0])}. A count is written as (12 unseen)."
            raise mistake(offset, cause)
        elif kind == "open":
            if row.face_down != len(row.pile) or bracket is not None:
                raise mistake(offset, "Face-down cards come first in a pile, as in (5H 9C) 7D.")
            bracket = offset
        elif kind == "close":
            if bracket is None:
                raise mistake(offset, "This bracket was never opened.")
            row.face_down, row.has_brackets, bracket = len(row.pile), True, None
        elif len(row.cells) > 2 * len(CARDS):
            raise mistake(offset, "This row holds more cards than any pack.")
        else:
            with source.at(offset):
                cells = _cells(token)
            row.cells += cells
            row.cell_offsets += [offset] * len(cells)
    if bracket is not None:
        raise mistake(bracket, "This bracket is never closed.")
    return rows


def _label(typed: str) -> str:
    if number := re.search(r"\d+", typed):
        return f"t{int(number[0])}"
    label = typed.casefold().split()[-1]
    return "cells" if "cell" in label else "foundations" if label == "foundation" else label


def _cells(token: re.Match[str]) -> list[str]:
    if token["card"]:
        return [Card(token[0])]
    if count := re.match(r"\d+", token[0]):
        return [UNSEEN] * int(count[0]) or [DASH]
    if len(token["unseen"] or "") > len(UNSEEN):
        raise InvalidPosition("Write ?? for each unseen card, with spaces between.")
    return [DASH if token["empty"] else UNSEEN]
