"""A position as a text table, written and read.

Each pile has a row, from bottom to top, with its face-down cards in brackets.
"""

import re
from collections.abc import Sequence
from typing import Any

from .. import engine
from .._support.source import Source
from ..cards import RANKS, Card
from ..engine.state import face_down_in, with_cards
from ..errors import InvalidPosition
from ..rules import Rules, find_rules, house_rules
from . import dict_form, unseen
from .dict_form import Parts
from .piles import Piles
from .rows import DASH, UNSEEN, Row, read_rows

MAX_CHARACTERS = 100_000
NO_GAME = (
    'A position must name its game, in a first row such as "game klondike", or in code with game=.'
)
_LABEL_WIDTH = len("foundations")
_CARDS_PER_LINE = 13


def write(piles: Piles[Any], *, with_game: bool = True) -> str:
    """Write the table for a position or a view."""
    rules = piles.rules
    rows = {}
    if with_game:
        rows["game"], rows["rules"] = rules.standard.name, house_rules.write(rules)
    if rules.passes != 1:
        rows["pass"] = str(piles.pass_number)
    if rules.foundation_start == "card":
        rows["base"] = RANKS[piles.base - 1]
    rows = {label: f"  {value}" for label, value in rows.items() if value}
    rows["foundations"] = _cells([pile[-1] if pile else DASH for pile in piles.foundations])
    if rules.cells:
        rows["cells"] = _cells([card or DASH for card in piles.cells])
    in_doubt = columns_in_doubt(piles)
    for number, (column, down) in enumerate(zip(piles.tableau, piles.face_down, strict=True), 1):
        cells = _cells([card or UNSEEN for card in column], down)
        rows[f"t{number}"] = f" () {cells.lstrip()}" if number in in_doubt else cells
    if rules.reserve:
        rows["reserve"] = _stacked_cells(piles.reserve, face_down_in(piles.state, engine.RESERVE))
    if rules.stock_size or piles.stock or piles.waste:
        face_down = len(piles.stock) if piles.pass_number == 1 else 0
        rows["waste"] = _cells([card or UNSEEN for card in piles.waste])
        rows["stock"] = _stacked_cells(piles.stock, face_down)
    return "\n".join(label.ljust(_LABEL_WIDTH) + cells for label, cells in rows.items())


def columns_in_doubt(piles: Piles[Any]) -> list[int]:
    """List the columns that are all face up, though no deal or play leaves them so."""
    rules = piles.rules
    if rules.face_down is not True or rules.runs == "group":
        # A column in disorder may be all face up here, so only an opening is in doubt.
        is_opening = list(map(len, piles.tableau)) == rules.column_heights
        counts = enumerate(rules.face_down_counts, 1) if is_opening else ()
        return [] if any(piles.face_down) else [number for number, down in counts if down]
    return [
        index + 1
        for index, (column, down) in enumerate(zip(piles.tableau, piles.face_down, strict=True))
        if not down and engine.run_length(piles.state, engine.COLUMN + index) < len(column)
    ]


def _stacked_cells(cards: Sequence[Card | None], face_down: int) -> str:
    seen = [card for card in cards if card]
    if len(seen) == len(cards) or any(cards[:face_down]) or not face_down:
        return _cells([card or UNSEEN for card in cards], face_down)
    return " ".join([f" ({len(cards) - len(seen)} unseen)", *seen])


def _cells(cards: Sequence[str], face_down: int = 0) -> str:
    cells = [
        ("(" * (index == 0 < face_down) + card).rjust(4) + (")" if index == face_down - 1 else " ")
        for index, card in enumerate(cards or [DASH])
    ]
    lines = (cells[i : i + _CARDS_PER_LINE] for i in range(0, len(cells), _CARDS_PER_LINE))
    return ("\n" + " " * _LABEL_WIDTH).join("".join(line).rstrip() for line in lines)


def read(
    source: Source,
    start: int,
    end: int,
    given: Rules | None,
    *,
    in_record: bool = False,
    as_view: bool | None = False,
) -> Parts:
    """Read a table, which need not name its game if that is `given`.

    With `as_view`, cards may be unseen, and so missing from the state. If it is `None`, they may
    be only if the text marks some card as unseen.
    """
    with source.at(start):
        if end - start > MAX_CHARACTERS:
            raise InvalidPosition(f"A position has at most {MAX_CHARACTERS:,} characters.")
        rows = read_rows(source, start, end)
        rules = read_rules(source, rows, given)
    try:
        piles = _as_dict(source, rows, rules)
        is_marked = any(UNSEEN in row.cells for row in rows.values())
        if is_marked and as_view is False:
            raise _at_first_unseen(source, rows)
        printed = {"foundations", "waste", "stock"} if rules.stock_size else {"foundations"}
        is_as_printed = printed <= rows.keys()
        made_up = []
        if as_view or is_marked:
            may_lack_names = bool(as_view) and is_as_printed
            made_up = unseen.make_up(piles, rows, rules, may_lack_names=may_lack_names)
        _, state, pass_number = parts = dict_form.read(piles)
        # Records of 0.1.0 have every row, and no empty brackets.
        if not (in_record and is_as_printed):
            _check_brackets(parts, rows)
    except InvalidPosition as error:
        with source.at(_offset_of_cause(str(error), rows, start)):
            raise
    return rules, with_cards(state, dict.fromkeys(made_up, engine.UNSEEN)), pass_number


def read_rules(source: Source, rows: dict[str, Row], given: Rules | None) -> Rules:
    """Read the rows "game" and "rules", which must agree with any game that was `given`."""
    rules = given
    if row := rows.get("game"):
        with source.at(row.offset):
            rules = find_rules(row.value)
    if rules is None:
        raise InvalidPosition(NO_GAME)
    if row := rows.get("rules"):
        with source.at(row.offset):
            rules = house_rules.read(rules, row.value)
    return agreed(rules, given)


def agreed(written: Rules, given: Rules | None) -> Rules:
    """Combine the house rules of both, if they are of one game and do not clash."""
    if given is None or given == written:
        return written
    clash = any(written.changes.get(rule, value) != value for rule, value in given.changes.items())
    if clash or written.standard != given.standard:
        raise InvalidPosition(f"The position is for {written!r}, not {given!r}.")
    return written.replace(**given.changes)


def _as_dict(source: Source, rows: dict[str, Row], rules: Rules) -> dict[str, Any]:
    columns = [f"t{number}" for number in range(1, rules.columns + 1)]
    for label in rows:
        if label.startswith("t") and label not in columns:
            raise InvalidPosition(
                f"There is no {label}: {rules.title} has {rules.columns} columns."
            )
    absent = Row(0)
    piles: dict[str, Any] = {
        "game": rules,
        "tableau": [rows.get(label, absent).pile for label in columns],
        "face_down": [rows.get(label, absent).face_down for label in columns],
        **{label: rows.get(label, absent).pile for label in ("reserve", "waste", "stock")},
    }
    if "cells" in rows:
        if UNSEEN in rows["cells"].cells:
            raise InvalidPosition("No card in the cells is unseen.")
        piles["cells"] = [None if cell == DASH else cell for cell in rows["cells"].cells]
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
    base = dict_form.base_rank(rules, piles.get("base"), [])
    row = rows.get("foundations", absent)
    try:
        if UNSEEN in row.cells:
            raise InvalidPosition("No card on the foundations is unseen.")
        tops = [None if cell == DASH else Card(cell) for cell in row.cells]
        return piles | {"foundations": dict_form.foundations_under(tops, rules, base)}
    except InvalidPosition as error:
        with source.at(_offset_of_cause(str(error), {"foundations": row}, row.offset)):
            raise


def _at_first_unseen(source: Source, rows: dict[str, Row]) -> Exception:
    row = next(row for row in rows.values() if UNSEEN in row.cells)
    cause = "Every card must be named: print(position) shows them all. Or use View.parse."
    return source.error(row.cell_offsets[row.cells.index(UNSEEN)], cause, InvalidPosition)


def _check_brackets(parts: Parts, rows: dict[str, Row]) -> None:
    for number in columns_in_doubt(Piles(*parts)):
        if not rows[f"t{number}"].has_brackets:
            raise InvalidPosition(
                f"Which cards of t{number} are face down? Put them in brackets, as in "
                "(5H 9C) 7D, or start the row with () if none is."
            )


def _offset_of_cause(cause: str, rows: dict[str, Row], otherwise: int) -> int:
    """Find where the first card or row that a message names was last written."""
    offsets: dict[str, int] = {}
    for label, row in rows.items():
        offsets[label] = row.offset
        offsets.update(zip(row.cells, row.cell_offsets, strict=True))
    return next((offsets[word] for word in re.findall(r"\w+", cause) if word in offsets), otherwise)
