"""Pointing at the table: highlights, arrows and a caption."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from ..cards import Card
from ..errors import CourtyardError, InvalidCard, quoted
from ..moves import Move
from ..position import View
from .art import CARD_HEIGHT, CARD_WIDTH
from .layout import FACE_UP_STEP, Layout, Pile, lay_out
from .parts import Part

AMBER, GREY = "#ff9d1c", "#c3c9d1"
HEAD, EDGE = 30, 4


@dataclass(frozen=True)
class Marks:
    """What is pointed at in one position. Make it with `Marks.read`."""

    highlights: tuple[tuple[str, int], ...] = ()
    """Each is a pile, and how far from its top the card lies, from 1; 0 for the whole pile."""
    arrows: tuple[Move, ...] = ()
    caption: str = ""
    played: tuple[Move, ...] = ()
    """Moves that were made in place of the `arrows`. They are drawn thinner, and in grey."""

    @classmethod
    def read(
        cls,
        view: View,
        highlights: str | Iterable[str] = (),
        arrows: str | Iterable[str] = (),
        caption: str = "",
    ) -> "Marks":
        """Read marks from text: highlights are piles or face-up cards, and arrows legal moves."""
        layout = lay_out(view)
        places = [place for name in _as_list(highlights) for place in _places(layout, name)]
        return cls(tuple(places), tuple(map(view.parse_move, _as_list(arrows))), str(caption))

    def svg(self, view: View, layout: Layout) -> str:
        return "".join(part.placed() for part in self.parts(view, layout))

    def parts(self, view: View, layout: Layout) -> list[Part]:
        """Draw the highlights and arrows, to lay over the cards."""
        rings = [_ring(layout.piles[pile], depth) for pile, depth in self.highlights]
        played = [_arrow(view, layout, move, GREY, width=5) for move in self.played]
        return rings + played + [_arrow(view, layout, move) for move in self.arrows]


NO_MARKS = Marks()


def _as_list(texts: str | Iterable[str]) -> Iterable[str]:
    if not isinstance(texts, Iterable):
        raise CourtyardError(
            f"Highlights and arrows are text, or lists of it, not {quoted(texts)}."
        )
    return [texts] if isinstance(texts, str) else texts


def _places(layout: Layout, name: str) -> list[tuple[str, int]]:
    if (pile_name := str(name).strip().lower()) in layout.piles:
        return [(pile_name, 0)]
    try:
        card = Card(name)
    except InvalidCard:
        raise CourtyardError(f"{quoted(name)} is neither a card nor a pile of this game.") from None
    places = [
        (pile.name, depth)
        for pile in layout.piles.values()
        for depth, placed in enumerate(reversed(pile.cards), 1)
        if placed.face == card
    ]
    if not places:
        raise CourtyardError(f"{card} is not face up on the table.")
    return places


def _ring(pile: Pile, depth: int) -> Part:
    left, top = pile.corner(depth) if depth else min((pile.x, pile.y), pile.corner())
    right, bottom = pile.corner(depth or 1)
    covered = pile.kind == "column" and depth > 1
    height = bottom - top + (pile.step if covered else CARD_HEIGHT)
    size = right - left + CARD_WIDTH + 4, height + 4
    ring = (
        f'<rect width="{size[0]:g}" height="{size[1]:g}" rx="11" fill="{AMBER}" '
        f'fill-opacity=".14" stroke="{AMBER}" stroke-width="5"/>'
    )
    return Part(ring, left - 2, top - 2, *size)


def _arrow(view: View, layout: Layout, move: Move, fill: str = AMBER, width: int = 9) -> Part:
    """Draw a bowed arrow, which stays clear of the cards between its ends."""
    middle = complex(CARD_WIDTH / 2, CARD_HEIGHT / 2)
    start = complex(*layout.piles[move.source].corner(move.count)) + middle
    if move.count > 1:
        start -= (CARD_HEIGHT - FACE_UP_STEP) / 2 * 1j
    tip = complex(*layout.piles[view.destination(move)].corner()) + middle
    bend = (start + tip) / 2 + (tip - start) * math.copysign(0.2, (tip - start).real) * 1j
    heading = (tip - bend) / abs(tip - bend)
    neck = tip - heading * HEAD
    barb = heading * HEAD * 0.55j
    # The curve stays within its ends and the points halfway from them to the bend.
    outline = start, (start + bend) / 2, (bend + neck) / 2, tip, neck + barb, neck - barb
    across, down = [point.real for point in outline], [point.imag for point in outline]
    corner = complex(round(min(across) - EDGE), round(min(down) - EDGE))
    start, bend, neck, tip = (point - corner for point in (start, bend, neck, tip))
    shaft = f"M{_xy(start)}Q{_xy(bend)} {_xy(neck)}"
    head = f"M{_xy(tip)}L{_xy(neck + barb)}L{_xy(neck - barb)}Z"
    arrow = "".join(
        f'<g stroke="{colour}" stroke-linecap="round" stroke-linejoin="round">'
        f'<path d="{shaft}" fill="none" stroke-width="{width + edge}"/>'
        f'<path d="{head}" fill="{colour}" stroke-width="{2 + edge}"/></g>'
        for colour, edge in (("#4a2a00", EDGE), (fill, 0))
    )
    size = round(max(across) - corner.real + EDGE), round(max(down) - corner.imag + EDGE)
    return Part(arrow, corner.real, corner.imag, *size)


def _xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
