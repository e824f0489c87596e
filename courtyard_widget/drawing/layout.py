"""Where each pile and card lies, in card units, for any rules."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..cards import RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card
from ..position import View
from .art import CARD_HEIGHT, CARD_WIDTH

MARGIN = 24
PITCH = CARD_WIDTH + 14
TOP_ROW = 30
ROW_GAP = 54
MOST_PLACES = 14  # across; more columns go in two rows, so that their cards stay readable
FACE_UP_STEP = 37  # a covered card shows its whole index, however long the column
FACE_DOWN_STEP = 13
FAN_STEP = 52
CARDS_PER_EDGE = 8  # a squared pile shows one more edge for this many cards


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

    def corner(self, count: int = 1) -> tuple[float, float]:
        """The top left corner of the lowest of the top `count` cards, or of the empty slot."""
        _, x, y = self.cards[-count] if self.cards else (None, 0, 0)
        return self.x + x, self.y + y


@dataclass(frozen=True)
class Layout:
    """The size of the felt, and the piles by name, in reading order."""

    width: float
    height: float
    piles: dict[str, Pile]


def lay_out(view: View) -> Layout:
    """Stock, waste and foundations go in the top row; the reserve and the columns below."""
    columns, foundations = view.rules.columns, 4 * view.rules.decks
    beside_columns = 2 if view.rules.reserve else 0
    per_row = columns if beside_columns + columns <= MOST_PLACES else math.ceil(columns / 2)
    # The waste has two places, so that it can fan.
    places = max(3 + foundations, beside_columns + per_row)
    # Beside a reserve the columns line up under the foundations; alone, they are centred.
    first_place = (places - per_row) / (1 if view.rules.reserve else 2)
    # Room for a long column from the start, so that the notebook seldom shifts under the player.
    room = FACE_UP_STEP * (3 if per_row < columns else 7 if places > 8 else 6)

    piles = [_stock(view), _waste(view)]
    piles += [_foundation(view, n, places - foundations + n) for n in range(foundations)]
    top: float = TOP_ROW + CARD_HEIGHT + ROW_GAP
    if view.rules.reserve:
        cards = _squared([None] * (len(view.reserve) - 1) + list(view.reserve[-1:]))
        piles.append(Pile("r", "reserve", "Reserve", _left(0), top, cards))
    for first in range(0, columns, per_row):
        indices = range(first, min(first + per_row, columns))
        row = [_column(view, n, first_place + n - first, top) for n in indices]
        piles += row
        bottom = max(top + room, *(column.corner()[1] for column in row)) + CARD_HEIGHT
        top = bottom + ROW_GAP

    width = _left(places - 1) + CARD_WIDTH + MARGIN
    return Layout(width, bottom + MARGIN, {pile.name: pile for pile in piles})


def _left(place: float) -> float:
    return MARGIN + place * PITCH


def _squared(faces: Sequence[Card | None]) -> list[Placed]:
    edges = (-(index // CARDS_PER_EDGE) * 0.7 for index in range(len(faces)))
    return [Placed(face, edge, edge) for face, edge in zip(faces, edges, strict=True)]


def _stock(view: View) -> Pile:
    passes = view.rules.passes
    if view.waste and (passes is None or view.pass_number < passes):
        slot = Slot("redeal", text="empty, ready to redeal")
    else:
        slot = Slot("spent", text="spent")
    return Pile("s", "stock", "Stock", _left(0), TOP_ROW, _squared([None] * len(view.stock)), slot)


def _waste(view: View) -> Pile:
    first_fanned = max(len(view.waste) - min(view.rules.turn, 3), 0)
    cards = [
        Placed(card, max(index - first_fanned, 0) * FAN_STEP, 0)
        for index, card in enumerate(view.waste)
    ]
    landing = (cards[-1].x if cards else 0, 0)
    return Pile("w", "waste", "Waste", _left(1), TOP_ROW, cards, landing=landing)


def _foundation(view: View, index: int, place: float) -> Pile:
    suit = index // view.rules.decks
    base = RANKS[view.base - 1]
    slot = Slot("foundation", base, SUITS[suit], f"empty, for {SUIT_NAMES[suit]} from {base}")
    name, title = f"f{index + 1}", f"Foundation {index + 1}"
    cards = [Placed(card, 0, 0) for card in view.pile(name)]
    return Pile(name, "foundation", title, _left(place), TOP_ROW, cards, slot)


def _column(view: View, index: int, place: float, top: float) -> Pile:
    name, title = f"t{index + 1}", f"Column {index + 1}"
    cards, y = [], 0
    for card in view.pile(name):
        cards.append(Placed(card, 0, y))
        y += FACE_UP_STEP if card else FACE_DOWN_STEP
    slot = Slot()
    if view.rules.space == "king":
        highest = view.rules.ranks - 1
        slot = Slot("rank", RANKS[highest], text=f"a space for a {RANK_NAMES[highest]}")
    return Pile(name, "column", title, _left(place), top, cards, slot, (0, y), FACE_UP_STEP)
