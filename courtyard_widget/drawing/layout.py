"""Where each pile and card lies, in card units, for any rules."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..cards import RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card
from ..position import View
from ..rules import Rules
from .art import CARD_HEIGHT, CARD_WIDTH

FACE_UP_STEP = 37
FACE_DOWN_STEP, TIGHTEST_FACE_DOWN_STEP = 13, 6
FEW_COLUMNS = 8  # with no more than these, the cards gather in long columns
FAN_STEP = 52
OPEN_RESERVE_SHOWS, OPEN_RESERVE_STEP = 5, 33  # the rest can be looked through
CARDS_PER_EDGE = 8  # a squared pile shows one more edge for this many cards


class Shape(NamedTuple):
    """How the piles are spread. Those of a kind that exceed their places go in two rows."""

    margin: int
    pitch: int
    top_row: int
    row_gap: int
    places_for_columns: int
    places_for_foundations: int
    gap: int = 1
    """Places left empty after the waste and after the reserve."""
    long_column: int = 7 * FACE_UP_STEP
    """How far a column's top card may lie from its first, before the column closes up."""
    tightest_step: int = 33
    """How close its face-up cards may then lie. At 33, a covered card shows its whole index."""
    places_in_top_row: int = 18
    """Cells that would take the top row past this have a row of their own."""
    spares_top_row: bool = False
    """Whether foundations that would be alone at the top lie beside the columns, as in Yukon."""
    foot: int = 24
    """The margin under a row of columns."""

    def left(self, place: float) -> float:
        return self.margin + place * self.pitch


WIDE = Shape(
    margin=24,
    pitch=CARD_WIDTH + 14,
    top_row=30,
    row_gap=54,
    places_for_columns=14,
    places_for_foundations=8,
)
COMPACT = Shape(
    margin=10,
    pitch=CARD_WIDTH + 6,
    top_row=24,
    row_gap=38,
    places_for_columns=8,
    places_for_foundations=4,
    gap=0,
    places_in_top_row=8,
)
"""For a narrow table."""
LOW = WIDE._replace(
    margin=16,
    top_row=22,
    row_gap=44,
    long_column=165,
    tightest_step=30,
    foot=12,
    spares_top_row=True,
)
"""For a window that is wide but not high, as a laptop's is. Columns close up sooner and further."""


class Placed(NamedTuple):
    """A card, or None for a back, and its offset within its pile."""

    face: Card | None
    x: float
    y: float


@dataclass(frozen=True)
class Slot:
    """The mark on the felt under a pile, and what to say of the pile when it is empty."""

    picture: str = "plain"
    rank: str = ""
    suit: str = ""
    text: str = "empty"


@dataclass(frozen=True)
class Pile:
    """A pile's place and cards. The next card would lie at `landing`, and a run `step` apart."""

    name: str
    kind: Literal["stock", "waste", "reserve", "cell", "foundation", "column"]
    title: str
    x: float
    y: float
    cards: list[Placed]
    slot: Slot = field(default_factory=Slot)
    landing: tuple[float, float] = (0, 0)
    step: float = 0
    face_down_step: float = 0
    next_rank: str = ""
    """The rank that a foundation takes next, unless it is full."""
    is_open: bool = False
    """Whether the player may look through it."""

    def corner(self, count: int = 1) -> tuple[float, float]:
        """Find the top left corner of the lowest of the top `count` cards, or of the empty slot."""
        _, x, y = self.cards[-count] if self.cards else (None, 0, 0)
        return self.x + x, self.y + y


@dataclass(frozen=True)
class Layout:
    """The size of the felt, and the piles by name, in reading order."""

    width: float
    height: float
    piles: dict[str, Pile]
    least_height: float = 0
    """The height while no column is long."""


def lay_out(view: View, shape: Shape = WIDE) -> Layout:
    """Place the stock, waste, cells and foundations above the reserve and the columns."""
    rules, left = view.rules, shape.left
    columns, dealt = rules.columns, _longest_dealt(rules, shape)
    if columns <= FEW_COLUMNS:
        shape = shape._replace(long_column=max(shape.long_column, 6 * FACE_UP_STEP))
    beside_columns = 1 + shape.gap if rules.reserve else 0
    fits = beside_columns + columns <= shape.places_for_columns
    per_row = columns if fits else math.ceil(columns / 2)
    if shape.spares_top_row and _has_only_foundations_above(view) and columns <= FEW_COLUMNS:
        piles, places = _foundations_at_side(view, shape, beside_columns + per_row + shape.gap)
        top: float = shape.top_row
        first_place: float = beside_columns
        shape = shape._replace(long_column=shape.long_column + CARD_HEIGHT + shape.row_gap)
    else:
        piles, places = _top_rows(view, shape, least_places=beside_columns + per_row)
        top = max(pile.y for pile in piles) + CARD_HEIGHT + shape.row_gap
        # Beside a reserve the columns line up under the foundations; alone, they are centred.
        first_place = (places - per_row) / (1 if rules.reserve else 2)
    if rules.reserve:
        piles.append(_reserve(view, left(0), top))

    # Room for a long column from the start, so that the cards seldom shift under the player.
    room = max(shape.long_column if fits else FACE_UP_STEP * 4, dealt + shape.tightest_step)
    grown: float = 0
    for first in range(0, columns, per_row):
        indices = range(first, min(first + per_row, columns))
        row = [_column(view, n, left(first_place + n - first), top, shape) for n in indices]
        piles += row
        length = max(room, *(column.corner()[1] - top for column in row))
        grown += length - room
        top += length + CARD_HEIGHT + shape.foot

    width = left(places - 1) + CARD_WIDTH + shape.margin
    return Layout(width, top, {pile.name: pile for pile in piles}, top - grown)


def _longest_dealt(rules: Rules, shape: Shape) -> int:
    """Measure the longest column of a new deal, when it is closed up."""
    return max(
        backs * TIGHTEST_FACE_DOWN_STEP + (height - backs - 1) * shape.tightest_step
        for height, backs in zip(rules.column_heights, rules.face_down_counts, strict=True)
    )


def _has_stock(view: View) -> bool:
    return bool(view.rules.stock_size or view.stock or view.waste)


def _has_only_foundations_above(view: View) -> bool:
    return view.rules.decks == 1 and not (view.rules.cells or _has_stock(view))


def _foundations_at_side(view: View, shape: Shape, first_place: int) -> tuple[list[Pile], int]:
    """Place four foundations in a square, and count the places across the felt."""
    piles = []
    for index in range(4):
        level, place = divmod(index, 2)
        y = shape.top_row + level * (CARD_HEIGHT + shape.top_row)
        piles.append(_foundation(view, index, shape.left(first_place + place), y))
    return piles, first_place + 2


def _top_rows(view: View, shape: Shape, least_places: int) -> tuple[list[Pile], int]:
    """Place the piles that lie above the columns, and count the places across the felt."""
    rules, left, top = view.rules, shape.left, shape.top_row
    row_pitch = CARD_HEIGHT + shape.top_row
    foundations = 4 * rules.decks
    across = min(foundations, shape.places_for_foundations)
    piles: list[Pile] = []
    for_stock = 0
    if _has_stock(view):
        piles += _stock(view, left(0), top), _waste(view, left(1), top)
        for_stock = 3 if rules.turn > 1 else 2 + shape.gap  # the waste needs room to fan

    for_cells = rules.cells + shape.gap if rules.cells else 0
    if for_stock + for_cells + across <= shape.places_in_top_row or not rules.cells:
        places = max(least_places, for_stock + for_cells + across)
        first_cell, cell_top = for_stock, top
    else:
        places = max(least_places, for_stock + across, rules.cells)
        first_cell, cell_top = 0, top + foundations // across * row_pitch
    piles += (_cell(view, n, left(first_cell + n), cell_top) for n in range(rules.cells))

    for index in range(foundations):
        place, level = divmod(index, foundations // across)
        x, y = left(places - across + place), top + level * row_pitch
        piles.append(_foundation(view, index, x, y))
    return piles, places


def _squared(faces: Sequence[Card | None]) -> list[Placed]:
    edges = (-(index // CARDS_PER_EDGE) * 7 / 10 for index in range(len(faces)))
    return [Placed(face, edge, edge) for face, edge in zip(faces, edges, strict=True)]


def _stock(view: View, x: float, y: float) -> Pile:
    passes = view.rules.passes
    if view.waste and (passes is None or view.pass_number < passes):
        slot = Slot("redeal", text="empty, ready to redeal")
    else:
        slot = Slot("spent", text="spent")
    return Pile("s", "stock", "Stock", x, y, _squared([None] * len(view.stock)), slot)


def _waste(view: View, x: float, y: float) -> Pile:
    first_fanned = max(len(view.waste) - min(view.rules.turn, 3), 0)
    cards = [
        Placed(card, max(index - first_fanned, 0) * FAN_STEP, 0)
        for index, card in enumerate(view.waste)
    ]
    landing = (cards[-1].x if cards else 0, 0)
    return Pile("w", "waste", "Waste", x, y, cards, landing=landing, is_open=True)


def _reserve(view: View, x: float, y: float) -> Pile:
    if not view.rules.open_reserve:
        cards = _squared([None] * (len(view.reserve) - 1) + list(view.reserve[-1:]))
    else:
        first_spread = max(len(view.reserve) - OPEN_RESERVE_SHOWS, 0)
        cards = [
            Placed(card, 0, max(index - first_spread, 0) * OPEN_RESERVE_STEP)
            for index, card in enumerate(view.reserve)
        ]
    return Pile("r", "reserve", "Reserve", x, y, cards, is_open=view.rules.open_reserve)


def _cell(view: View, index: int, x: float, y: float) -> Pile:
    name, title = f"c{index + 1}", f"Cell {index + 1}"
    cards = [Placed(card, 0, 0) for card in view.pile(name)]
    return Pile(name, "cell", title, x, y, cards, Slot("cell", text="free"))


def _foundation(view: View, index: int, x: float, y: float) -> Pile:
    suit = index // view.rules.decks
    base = RANKS[view.base - 1]
    slot = Slot("foundation", base, SUITS[suit], f"empty, for {SUIT_NAMES[suit]} from {base}")
    name, title = f"f{index + 1}", f"Foundation {index + 1}"
    cards = [Placed(card, 0, 0) for card in view.pile(name)]
    is_full = len(cards) == view.rules.ranks
    next_rank = "" if is_full else RANKS[(view.base - 1 + len(cards)) % view.rules.ranks]
    return Pile(name, "foundation", title, x, y, cards, slot, next_rank=next_rank)


def _steps(faces: Sequence[Card | None], shape: Shape) -> tuple[int, int]:
    """Choose how far apart a column's face-down and face-up cards lie. Backs close up first."""
    backs = faces.count(None)
    covered = max(len(faces) - backs - 1, 0)
    down = (shape.long_column - covered * FACE_UP_STEP) // max(backs, 1)
    down = min(max(down, TIGHTEST_FACE_DOWN_STEP), FACE_DOWN_STEP)
    up = (shape.long_column - backs * down) // max(covered, 1)
    return down, min(max(up, shape.tightest_step), FACE_UP_STEP)


def _column(view: View, index: int, x: float, top: float, shape: Shape) -> Pile:
    name, title = f"t{index + 1}", f"Column {index + 1}"
    faces = view.pile(name)
    down, up = _steps(faces, shape)
    cards, y = [], 0
    for card in faces:
        cards.append(Placed(card, 0, y))
        y += up if card else down
    slot = Slot()
    if view.rules.space == "none":
        slot = Slot("spent", text="a space, which takes nothing")
    elif view.rules.space == "king":
        highest = view.rules.ranks - 1
        slot = Slot("rank", RANKS[highest], text=f"a space for a {RANK_NAMES[highest]}")
    return Pile(name, "column", title, x, top, cards, slot, (0, y), up, down)
