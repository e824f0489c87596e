"""A position as a text table: one pile a row, from bottom to top, unseen cards in brackets."""

from collections.abc import Sequence
from typing import Any

from .. import engine
from ..cards import RANKS, Card
from ..rules import house_rules
from .piles import Piles
from .rows import DASH, UNSEEN

_LABEL_WIDTH = len("foundations")
_CARDS_PER_LINE = 13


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
    rows["foundations"] = _cells([pile[-1] if pile else DASH for pile in piles.foundations])
    in_doubt = columns_in_doubt(piles)
    for number, (column, down) in enumerate(zip(piles.tableau, piles.face_down, strict=True), 1):
        cells = _cells([card or UNSEEN for card in column], down)
        rows[f"t{number}"] = f" () {cells.lstrip()}" if number in in_doubt else cells
    if rules.reserve:
        rows["reserve"] = _stacked_cells(piles.reserve, len(piles.reserve) - 1)
    rows["waste"] = _cells([card or UNSEEN for card in piles.waste])
    rows["stock"] = _stacked_cells(piles.stock, len(piles.stock) if piles.pass_number == 1 else 0)
    return "\n".join(label.ljust(_LABEL_WIDTH) + cells for label, cells in rows.items())


def columns_in_doubt(piles: Piles[Any]) -> list[int]:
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
