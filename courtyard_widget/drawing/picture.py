"""A position as a still picture, which needs neither a kernel nor JavaScript."""

import re
from collections import Counter
from html import escape

from .._support import markup
from ..cards import RANKS, Card
from ..position import View
from . import art
from .layout import Layout, Pile, lay_out
from .marks import NO_MARKS, Marks

PIXELS_PER_UNIT = 0.62

_FELT = (
    '<linearGradient id="felt" x2="0" y2="1"><stop stop-color="#227657"/>'
    '<stop offset="1" stop-color="#145840"/></linearGradient>'
)
_PART = re.compile(r"<\w+ [^<>]*/>|<text .*?</text>")
_EDGE = '<rect width="100" height="140" rx="9" fill="none" stroke="#000" stroke-opacity=".3"/>'


def still_svg(view: View, marks: Marks = NO_MARKS, *, four_colours: bool = False) -> str:
    """The table as an SVG document."""
    layout = lay_out(view)
    # A still picture needs no room for columns to grow.
    height = max(pile.corner()[1] for pile in layout.piles.values()) + art.CARD_HEIGHT + 36
    inks = art.inks(view.rules, four_colours)
    definitions = [_FELT, f'<g id="back">{art.BACK}<g id="edge">{_EDGE}</g></g>']
    definitions += [f'<path id="{suit}" d="{path}"/>' for suit, path in art.PIPS.items()]
    felt = f'<rect width="{layout.width}" height="{height}" rx="18" fill="url(#felt)"/>'
    piles = "".join(_pile(pile, inks) for pile in layout.piles.values())
    piles = piles.replace(f" {art.FONT}", "")
    for number, (part, count) in enumerate(Counter(_PART.findall(piles)).items()):
        # A notebook holds many pictures, so what is drawn again and again is written once.
        use = f'<use href="#p{number}"/>'
        if (count - 1) * len(part) > (count + 1) * len(use):
            definitions.append(f'<g id="p{number}">{part}</g>')
            piles = piles.replace(part, use)
    piles = f"<g {art.FONT}>{piles}</g>"
    content = f"<defs>{''.join(definitions)}</defs>{felt}{piles}{marks.svg(view, layout)}"
    return art.svg(layout.width, height, content)


def still_html(
    view: View,
    marks: Marks = NO_MARKS,
    *,
    four_colours: bool = False,
    record: str = "",
    footer: str = "",
    css_class: str = "",
) -> str:
    """The table as HTML, with its caption, a `footer` of markup, and a `record` folded away."""
    picture, layout = still_svg(view, marks, four_colours=four_colours), lay_out(view)
    width = round(layout.width * PIXELS_PER_UNIT)
    html = markup.image(picture, _in_words(view, layout), width=width, loading="lazy")
    if marks.caption:
        html += f"<p>{escape(marks.caption)}</p>"
    html += footer
    if record:
        html += f"<details><summary>Game record</summary><pre>{escape(record)}</pre></details>"
    return markup.without_maths(html, css_class)


def _filled_in(template: str, rank: str, suit: str) -> str:
    return template.replace("{rank}", rank).replace("{pip}", f'use href="#{suit}"')


def _card(card: Card | None, inks: dict[str, str], covered: bool) -> str:
    if card is None:
        return '<use href="#back"/>'
    rank = RANKS[card.rank - 1]
    face = _filled_in((art.INDEXES if covered else art.FACES)[rank], rank, card.suit)
    return f'<g color="{inks[card.suit]}">{face}</g><use href="#edge"/>'


def _pile(pile: Pile, inks: dict[str, str]) -> str:
    # Of the cards that lie in one place, only the last shows.
    showing = {(x, y): face for face, x, y in pile.cards}
    covered = list(showing)[:-1] if pile.kind == "column" else []
    parts = [_at(*at, _card(face, inks, at in covered)) for at, face in showing.items()]
    parts = parts or [_filled_in(art.SLOTS[pile.slot.picture], pile.slot.rank, pile.slot.suit)]
    if pile.kind not in ("column", "foundation"):
        parts.append(
            '<text x="50" y="162" text-anchor="middle" font-weight="400" font-size="17" '
            f'fill="#e6f4ec">{pile.title} {len(pile.cards)}</text>'
        )
    return _at(pile.x, pile.y, "".join(parts))


def _at(x: float, y: float, content: str) -> str:
    return f'<g transform="translate({x:g} {y:g})">{content}</g>'


def _in_words(view: View, layout: Layout) -> str:
    sentences = [view.rules.title]
    for pile in layout.piles.values():
        showing = pile.cards if pile.kind == "column" else pile.cards[-1:]
        if faces := [face for face, _, _ in showing if face]:
            sentences.append(f"{pile.title}: {' '.join(faces)}")
    return ". ".join(sentences) + "."
