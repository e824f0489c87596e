"""Where each pile and card lies, in card units, for any rules."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..cards import RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card
from ..position import View
from .art import CARD_HEIGHT, CARD_WIDTH

FACE_UP_STEP = 37
FACE_DOWN_STEP, TIGHTEST_FACE_DOWN_STEP = 13, 6
FEW_COLUMNS = 8  # with no more than these, the cards gather in long columns
FAN_STEP = 52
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
    places_for_columns=7,
    places_for_foundations=4,
    gap=0,
)
"""For a narrow table."""
LOW = WIDE._replace(margin=16, top_row=22, row_gap=44, long_column=165, tightest_step=30, foot=12)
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
    kind: Literal["stock", "waste", "reserve", "foundation", "column"]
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
    """Place the stock, waste and foundations at the top, and the reserve and columns below."""
    rules, left = view.rules, shape.left
    columns, foundations = rules.columns, 4 * rules.decks
    gap = shape.gap
    if columns <= FEW_COLUMNS:
        shape = shape._replace(long_column=max(shape.long_column, 6 * FACE_UP_STEP))
    beside_columns = 1 + gap if rules.reserve else 0
    fits = beside_columns + columns <= shape.places_for_columns
    per_row = columns if fits else math.ceil(columns / 2)
    across = min(foundations, shape.places_for_foundations)
    for_waste = 2 if rules.turn > 1 else 1 + gap  # two places let it fan
    places = max(1 + for_waste + across, beside_columns + per_row)
    # Beside a reserve the columns line up under the foundations; alone, they are centred.
    first_place = (places - per_row) / (1 if rules.reserve else 2)
    # Room for a long column from the start, so that the cards seldom shift under the player.
    room = shape.long_column if fits else FACE_UP_STEP * 4

    piles = [_stock(view, left(0), shape.top_row), _waste(view, left(1), shape.top_row)]
    for index in range(foundations):
        place, level = divmod(index, foundations // across)
        top: float = shape.top_row + level * (CARD_HEIGHT + shape.top_row)
        piles.append(_foundation(view, index, left(places - across + place), top))
    top += CARD_HEIGHT + shape.row_gap
    if rules.reserve:
        cards = _squared([None] * (len(view.reserve) - 1) + list(view.reserve[-1:]))
        piles.append(Pile("r", "reserve", "Reserve", left(0), top, cards))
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
    return Pile("w", "waste", "Waste", x, y, cards, landing=landing)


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
    if view.rules.space == "king":
        highest = view.rules.ranks - 1
        slot = Slot("rank", RANKS[highest], text=f"a space for a {RANK_NAMES[highest]}")
    return Pile(name, "column", title, x, top, cards, slot, (0, y), up, down)
