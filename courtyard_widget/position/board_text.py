"""The board text of PySolFC and fc-solve: a line for each column, with <5H> for face down."""

import itertools
import re
from typing import Any

from .._support.source import Source
from ..cards import SUITS, Card, plain
from ..errors import InvalidPosition, quoted
from ..rules import Rules
from . import dict_form
from .piles import Piles

_LABEL = r"[^\S\n]*(talon|foundations?|founds?|freecells?|fc)\b[^\S\n]*:?"
_SIGNS = re.compile(
    r"^[^\S\n]*(?:talon\b|founds?\b|freecells?\b|fc\b|:|foundations?\W+[CDHS]-)|<",
    re.IGNORECASE | re.MULTILINE,
)
_WORD = re.compile(r"==>|<==|<[^<>\n]{0,9}>|[^\s,;:<]+|<")


def is_board(text: str) -> bool:
    return bool(_SIGNS.search(text))


def read(source: Source, start: int, rules: Rules) -> dict[str, Any]:
    """Turn a board into our dict form."""
    if rules.reserve or rules.foundation_start == "card":
        raise InvalidPosition(
            f"A board has no reserve and no base rank, so can't be {rules.title}."
        )
    rows: dict[str, list[re.Match[str]]] = {}
    columns: list[list[re.Match[str]] | None] = []  # None for a blank line
    for line in re.compile(rf"(?i)(?!\Z)(?:{_LABEL})?([^\n]*)\n?").finditer(source.text, start):
        words = list(_WORD.finditer(source.text, *line.span(2)))
        if label := (line[1] or "").lower():
            label = "talon" if label == "talon" else "foundations" if "found" in label else "cells"
            if rows.setdefault(label, words) is not words:
                raise source.error(line.start(), f"There are two lines for the {label}.")
        else:
            columns.append(words if line[2].strip() else None)
    if "cells" in rows and not rules.cells:
        raise InvalidPosition(f"This board has free cells, and {rules.title} has none.")

    # PySolFC writes an empty column as a blank line. People use one to space their text.
    filled = [column for column in columns if column is not None]
    for word in itertools.chain(*filled):
        _card(source, word)  # first, so that a title is not counted as a column
    if rules.columns not in (len(filled), len(columns)):
        raise InvalidPosition(
            f"This board has {len(filled)} columns, and {rules.title} has {rules.columns}. "
            'Write an empty one as ":".'
        )
    tableau = filled if len(filled) == rules.columns else [column or [] for column in columns]
    tops = [_top(source, word) for word in rows.get("foundations", ())]
    # Klondike-Solver prints the waste too, from its top: "Talon: 5H 9C ==> 7D 2S <==".
    talon = [word for word in rows.get("talon", ()) if word[0] != "<=="]
    arrow = next((index for index, word in enumerate(talon) if word[0] == "==>"), None)
    waste, stock = ([], talon) if arrow is None else (talon[:arrow], talon[arrow + 1 :])
    return {
        "tableau": [[_card(source, word) for word in column] for column in tableau],
        "face_down": [_face_down(source, column) for column in tableau],
        "foundations": dict_form.foundations_under(tops, rules, rules.base_rank),
        "cells": [_in_cell(source, word) for word in rows.get("cells", ())],
        "waste": [_card(source, word) for word in reversed(waste)],
        "stock": [_card(source, word) for word in reversed(stock)],
    }


def write(position: Piles[Card]) -> str:
    rules = position.rules
    if rules.reserve or rules.foundation_start == "card" or position.waste:
        raise InvalidPosition("A board has no place for a waste, a reserve or a base rank.")
    lines = [" ".join(["Talon:", *map(_short, position.stock[::-1])])] if position.stock else []
    if tops := [_short(pile[-1]) for pile in position.foundations if pile]:
        lines.append(" ".join(["Foundations:", *(f"{top[1]}-{top[0]}" for top in tops)]))
    if any(position.cells):
        lines.append(" ".join(["Freecells:", *(_short(c) if c else "-" for c in position.cells)]))
    for column, down in zip(position.tableau, position.face_down, strict=True):
        cards = [*(f"<{_short(card)}>" for card in column[:down]), *map(_short, column[down:])]
        lines.append(" ".join(cards) or ":")
    return "\n".join(lines) + "\n"


def _short(card: Card) -> str:
    return card.replace("10", "T")


def _card(source: Source, word: re.Match[str]) -> Card:
    with source.at(word.start()):
        return Card(word[0][1:-1] if word[0].endswith(">") and word[0][0] == "<" else word[0])


def _in_cell(source: Source, word: re.Match[str]) -> Card | None:
    return _card(source, word) if word[0].strip("-*") else None


def _top(source: Source, word: re.Match[str]) -> Card | None:
    """Read a foundation, which is written as `H-5`, `H-0`, `5H` or `-`."""
    suit, dash, rank = plain(word[0]).partition("-")
    if not dash:
        return _card(source, word)
    if (suit, rank) == ("", "") or (suit in SUITS and rank == "0"):
        return None
    if len(suit) != 1 or not re.fullmatch(r"10|[2-9ATJQK]", rank) or suit not in SUITS:
        raise source.error(word.start(), f"{quoted(word[0])} is not a foundation such as H-5.")
    return Card(rank + suit)


def _face_down(source: Source, column: list[re.Match[str]]) -> int:
    count = sum(word[0].startswith("<") for word in column)
    for word in column[min(count, len(column) - 1) :]:
        if word[0].startswith("<"):
            cause = "Face-down cards come first in a column, and its last card is face up."
            raise source.error(word.start(), cause)
    return count
