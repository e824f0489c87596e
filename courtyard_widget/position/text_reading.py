"""From the rows of a position's table to the position."""

import re
from typing import Any

from .. import engine
from .._support.source import Source
from ..cards import Card
from ..engine.state import with_cards
from ..errors import InvalidPosition
from ..rules import Rules, find_rules, house_rules
from . import dict_form, unseen
from .dict_form import Parts
from .piles import Piles
from .rows import DASH, UNSEEN, Row, read_rows
from .text_form import columns_in_doubt

MAX_CHARACTERS = 100_000
NO_GAME = (
    'A position must name its game, in a first row such as "game klondike", or in code with game=.'
)


def read(
    source: Source,
    start: int,
    end: int,
    given: Rules | None,
    *,
    in_record: bool = False,
    as_view: bool | None = False,
) -> Parts:
    """A table, which need not name its game if that is `given`.

    `as_view` lets cards be unseen, and so missing from the state. `None` does if any is marked so.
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
        is_as_printed = {"foundations", "waste", "stock"} <= rows.keys()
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
    """The house rules of both, if they are of one game and do not clash."""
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
    """Where the first card or row that a message names was last written."""
    offsets: dict[str, int] = {}
    for label, row in rows.items():
        offsets[label] = row.offset
        offsets.update(zip(row.cells, row.cell_offsets, strict=True))
    return next((offsets[word] for word in re.findall(r"\w+", cause) if word in offsets), otherwise)
