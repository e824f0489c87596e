"""What a picture is made of: cards, slots and labels, each a piece of SVG with a place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..cards import RANKS, Card
from . import art
from .art import CARD_HEIGHT, CARD_WIDTH
from .layout import Layout, Pile

LABEL_HEIGHT = 36

_FELT = art.FELTS["green"]
_EDGE = '<rect width="100" height="140" rx="9" fill="none" stroke="#000" stroke-opacity=".3"/>'
DEFINITIONS = (
    f'<linearGradient id="felt" x2="0" y2="1"><stop stop-color="{_FELT[0]}"/>'
    f'<stop offset="1" stop-color="{_FELT[1]}"/></linearGradient>'
    f'<g id="back">{art.BACK}<g id="edge">{_EDGE}</g></g>'
) + "".join(f'<path id="{suit}" d="{path}"/>' for suit, path in art.PIPS.items())
"""What the parts refer to."""


class Part(NamedTuple):
    """SVG that is drawn from its own top left corner, and where that lies, in card units."""

    svg: str
    x: float
    y: float
    width: float = CARD_WIDTH
    height: float = CARD_HEIGHT

    def placed(self) -> str:
        return f'<g transform="translate({self.x:g} {self.y:g})">{self.svg}</g>'


class Drawing(NamedTuple):
    """Parts, from the lowest to the topmost, and the size of the felt under them."""

    parts: list[Part]
    width: float
    height: float


def numbered(drawings: Sequence[Drawing], first: int) -> Drawing:
    """Stack drawings one under another, each headed with its number."""
    parts: list[Part] = []
    top: float = 0
    for number, drawing in enumerate(drawings, first):
        heading = f'<text x="0" y="30" font-size="26" fill="#fff">Diagram {number}</text>'
        parts.append(Part(heading, 24, top, 2 * CARD_WIDTH, LABEL_HEIGHT))
        parts += (part._replace(y=part.y + top + LABEL_HEIGHT) for part in drawing.parts)
        top += LABEL_HEIGHT + drawing.height
    return Drawing(parts, drawings[0].width, top)


def pile_parts(layout: Layout, inks: dict[str, str]) -> Iterator[Part]:
    for pile in layout.piles.values():
        yield from _cards(pile, inks)
        if not pile.cards:
            slot = pile.slot
            yield Part(_filled_in(art.SLOTS[slot.picture], slot.rank, slot.suit), pile.x, pile.y)
        if pile.kind in ("stock", "waste", "reserve"):
            label = (
                '<text x="50" y="22" text-anchor="middle" font-size="17" '
                f'fill="#e6f4ec">{pile.title} {len(pile.cards)}</text>'
            )
            yield Part(
                label, pile.x, max(pile.y, pile.corner()[1]) + CARD_HEIGHT, height=LABEL_HEIGHT
            )


def _cards(pile: Pile, inks: dict[str, str]) -> Iterator[Part]:
    # Of the cards that lie in one place, only the last shows.
    showing = {(x, y): face for face, x, y in pile.cards}
    for number, ((x, y), face) in enumerate(showing.items(), 1):
        covered_in = pile.kind if number < len(showing) else None
        yield Part(_card(face, inks, covered_in), pile.x + x, pile.y + y)


def _card(card: Card | None, inks: dict[str, str], covered_in: str | None) -> str:
    if card is None:
        return '<use href="#back"/>'
    rank = RANKS[card.rank - 1]
    template = (art.INDEXES if covered_in else art.FACES)[rank]
    face = _filled_in(template + art.FANNED * (covered_in == "waste"), rank, card.suit)
    return f'<g color="{inks[card.suit]}">{face}</g><use href="#edge"/>'


def _filled_in(template: str, rank: str, suit: str) -> str:
    return template.replace("{rank}", rank).replace("{pip}", f'use href="#{suit}"')
