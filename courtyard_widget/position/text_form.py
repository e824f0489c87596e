"""A position as a text table: one pile a row, from bottom to top, unseen cards in brackets."""

from __future__ import annotations

import dataclasses
import functools
import re
from collections.abc import Sequence
from typing import Any

from .. import engine
from .._support.source import Source
from ..cards import CARDS, RANKS, SUIT_NAMES, SUITS, Card
from ..errors import InvalidPosition, quoted
from ..rules import Rules, find_rules, house_rules
from . import dict_form
from .piles import Piles

MAX_CHARACTERS = 100_000

_LABEL_WIDTH = len("foundations")
_CARDS_PER_LINE = 13
_TOKEN = re.compile(
    r"""
      (?P<gap>[\s\ufeff,;:=|]+)
    | (?P<phrase_label>game|rules|house[ ]rules)\b[^\S\n]*[:=]?(?P<phrase>[^\n]*)
    | (?P<word_label>pass|base)\b[^\S\n]*[:=]?[^\S\n]*(?P<word>\w*)
    | (?P<pile>foundations?|reserve|waste|stock|(?:t|column)[^\S\n]*\d{1,3})\b
    | (?P<unseen>\?+|\d+\s+unseen)
    | (?P<card>(?:10|[2-9ATJQK])[^\S\n]*(?:[CDHS]\b|[♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?))
    | (?P<empty>[-\u2010-\u2015]+|empty\b)
    | (?P<open>[(\[]) | (?P<close>[)\]])
    | (?P<other>[^\s,;:()\[\]]+)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def write(piles: Piles[Any], *, with_game: bool = True) -> str:
    """The table for a position or a view."""
    rules = piles.rules
    rows = {}
    if with_game:
        rows["game"], rows["rules"] = rules.standard.name, house_rules.write(rules)
    if rules.passes != 1:
        rows["pass"] = str(piles.pass_number)
    if rules.foundation_start == "card":
        rows["base"] = RANKS[piles.base - 1]
    rows = {label: f"  {value}" for label, value in rows.items() if value}
    rows["foundations"] = _cells([pile[-1] if pile else "--" for pile in piles.foundations])
    in_doubt = _columns_in_doubt(piles)
    for number, (column, down) in enumerate(zip(piles.tableau, piles.face_down, strict=True), 1):
        cells = _cells([card or "??" for card in column], down)
        rows[f"t{number}"] = f" () {cells.lstrip()}" if number in in_doubt else cells
    if rules.reserve:
        rows["reserve"] = _stacked_cells(piles.reserve, len(piles.reserve) - 1)
    rows["waste"] = _cells(piles.waste)
    rows["stock"] = _stacked_cells(piles.stock, len(piles.stock) if piles.pass_number == 1 else 0)
    return "\n".join(label.ljust(_LABEL_WIDTH) + cells for label, cells in rows.items())


def _columns_in_doubt(piles: Piles[Any]) -> list[int]:
    """Columns that are all face up, though no deal and no play of this game leaves them so."""
    if not piles.rules.face_down:
        return []
    return [
        index + 1
        for index, (column, down) in enumerate(zip(piles.tableau, piles.face_down, strict=True))
        if not down and engine.run_length(piles.state, engine.COLUMN + index) < len(column)
    ]


def _stacked_cells(cards: Sequence[Card | None], face_down: int) -> str:
    seen = [card for card in cards if card]
    if len(seen) == len(cards):
        return _cells(seen, face_down)
    return " ".join([f" ({len(cards) - len(seen)} unseen)", *seen])


def _cells(cards: Sequence[str], face_down: int = 0) -> str:
    cells = [
        ("(" * (index == 0 < face_down) + card).rjust(4) + (")" if index == face_down - 1 else " ")
        for index, card in enumerate(cards or ["--"])
    ]
    lines = (cells[i : i + _CARDS_PER_LINE] for i in range(0, len(cells), _CARDS_PER_LINE))
    return ("\n" + " " * _LABEL_WIDTH).join("".join(line).rstrip() for line in lines)


@dataclasses.dataclass
class _Row:
    offset: int
    value: str = ""
    cards: list[Card | None] = dataclasses.field(default_factory=list)
    """`None` for each dash."""
    card_offsets: list[int] = dataclasses.field(default_factory=list)
    face_down: int = 0
    has_brackets: bool = False

    @property
    def pile(self) -> list[Card]:
        return [card for card in self.cards if card]


def read(text: str) -> tuple[Rules, bytes, int]:
    """The rules, engine state and pass number of a table."""
    source = Source(text, InvalidPosition, MAX_CHARACTERS)
    return read_span(source, 0, len(source.text), None)


def read_span(
    source: Source, start: int, end: int, rules: Rules | None
) -> tuple[Rules, bytes, int]:
    """The same for part of a text, which need not name its game if `rules` does."""
    with source.at(start):
        if end - start > MAX_CHARACTERS:
            raise InvalidPosition(f"A position has at most {MAX_CHARACTERS:,} characters.")
        rows = _rows(source, start, end)
        piles = _as_dict(source, rows, _rules(source, rows, rules))
    try:
        parts = dict_form.read(piles)
    except InvalidPosition as error:
        raise source.error(
            _offset_of_cause(str(error), rows, start), str(error), InvalidPosition
        ) from None
    # Records of 0.1.0 have every row, and no empty brackets.
    if not (rules and {"foundations", "waste", "stock"} <= rows.keys()):
        for number in _columns_in_doubt(Piles(*parts)):
            if not (row := rows[f"t{number}"]).has_brackets:
                cause = (
                    f"Which cards of t{number} are face down? Put them in brackets, as in "
                    "(5H 9C) 7D, or start the row with () if none is."
                )
                raise source.error(row.offset, cause, InvalidPosition)
    return parts


def _rows(source: Source, start: int, end: int) -> dict[str, _Row]:
    mistake = functools.partial(source.error, kind=InvalidPosition)
    rows: dict[str, _Row] = {}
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
            rows[label] = _Row(offset, (token["phrase"] or token["word"] or "").strip())
            row = rows[label] if token["pile"] else None
        elif kind == "unseen":
            raise mistake(offset, "Every card must be named: print(position) shows them all.")
        elif kind == "other" or row is None:
            raise mistake(
                offset,
                f"Can't read {quoted(token[0])}. A row is a label (game, rules, pass, base, "
                "foundations, t1, reserve, waste, stock), and cards look like AS, 10H or QD.",
            )
        elif kind == "open":
            if row.face_down != len(row.pile) or bracket is not None:
                raise mistake(offset, "Face-down cards come first in a pile, as in (5H 9C) 7D.")
            bracket = offset
        elif kind == "close":
            if bracket is None:
                raise mistake(offset, "This bracket was never opened.")
            row.face_down, row.has_brackets, bracket = len(row.pile), True, None
        elif len(row.cards) > 2 * len(CARDS):
            raise mistake(offset, "This row holds more cards than any pack.")
        else:
            with source.at(offset):
                row.cards.append(Card(token[0]) if kind == "card" else None)
            row.card_offsets.append(offset)
    if bracket is not None:
        raise mistake(bracket, "This bracket is never closed.")
    return rows


def _label(typed: str) -> str:
    if number := re.search(r"\d+", typed):
        return f"t{int(number[0])}"
    label = typed.casefold().split()[-1]
    return "foundations" if label == "foundation" else label


def _rules(source: Source, rows: dict[str, _Row], given: Rules | None) -> Rules:
    rules = given
    if row := rows.get("game"):
        with source.at(row.offset):
            rules = find_rules(row.value)
    if rules is None:
        raise InvalidPosition('A position must name its game, in a row such as "game coyote".')
    if row := rows.get("rules"):
        with source.at(row.offset):
            rules = house_rules.read(rules, row.value)
    if given is None or given == rules:
        return rules
    clash = any(rules.changes.get(field, value) != value for field, value in given.changes.items())
    if clash or rules.standard != given.standard:
        raise InvalidPosition(f"The position is for {rules!r}, and the tags say {given!r}.")
    return rules.replace(**given.changes)


def _as_dict(source: Source, rows: dict[str, _Row], rules: Rules) -> dict[str, Any]:
    columns = [f"t{number}" for number in range(1, rules.columns + 1)]
    for label, row in rows.items():
        if label.startswith("t") and label not in columns:
            cause = f"There is no {label}: {rules.title} has {rules.columns} columns."
            raise source.error(row.offset, cause, InvalidPosition)
    absent = _Row(0)
    piles: dict[str, Any] = {
        "game": rules,
        "tableau": [rows.get(label, absent).pile for label in columns],
        "face_down": [rows.get(label, absent).face_down for label in columns],
        **{label: rows.get(label, absent).pile for label in ("reserve", "waste", "stock")},
    }
    if "pass" in rows:
        typed = rows["pass"].value
        piles["pass"] = int(typed) if re.fullmatch(r"\d{1,12}", typed) else typed
    elif rows.get("stock", absent).face_down:
        piles["pass"] = 1
    if "base" in rows:
        piles["base"] = rows["base"].value
    elif rules.foundation_start == "card":
        raise InvalidPosition(
            f'{rules.title} needs a row such as "base 4": where foundations start.'
        )
    with source.at(rows.get("base", absent).offset):
        base = dict_form.base_rank(rules, piles.get("base"), [])
    piles["foundations"] = _foundations(source, rows.get("foundations", absent), rules, base)
    return piles


def _foundations(source: Source, row: _Row, rules: Rules, base: int) -> list[list[Card]]:
    """Whole foundations from their top cards, which may be listed in any order."""
    piles: list[list[Card]] = [[] for _ in range(4 * rules.decks)]
    for index, top in enumerate(row.cards):
        if top is None:
            continue
        suit = SUITS.index(top.suit)
        free = [i for i in range(suit * rules.decks, (suit + 1) * rules.decks) if not piles[i]]
        if not free or top.rank > rules.ranks:
            cause = f"No {SUIT_NAMES[suit]} foundation is left for {top}. List top cards only."
            raise source.error(row.card_offsets[index], cause, InvalidPosition)
        height = (top.rank - base) % rules.ranks + 1
        ranks = ((base + step - 1) % rules.ranks + 1 for step in range(height))
        place = index if index in free and len(row.cards) == len(piles) else free[0]
        piles[place] = [CARDS[4 * rank + suit] for rank in ranks]
    return piles


def _offset_of_cause(cause: str, rows: dict[str, _Row], otherwise: int) -> int:
    """Where the first card or row that a message names was last written."""
    offsets: dict[str | None, int] = {}
    for label, row in rows.items():
        offsets[label] = row.offset
        offsets.update(zip(row.cards, row.card_offsets, strict=True))
    return next((offsets[word] for word in re.findall(r"\w+", cause) if word in offsets), otherwise)
