"""Writes drawings as SVG documents."""

import functools
import itertools
import json
import re
from collections import Counter
from pathlib import Path

from ..position import Position
from ..rules import Rules
from . import art
from .layout import LOW, lay_out
from .parts import DEFINITIONS, Drawing

EM = 250
"""The font size that the outlines are drawn at."""
GLYPHS_FILE = Path(__file__).with_name("glyphs.json")

_TEXT = re.compile(r"<text ([^>]*)>([^<]*)</text>")
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_SHAPE = re.compile(r"<\w+ [^<>]*/>|<text .*?</text>")
_RUN_OF_SHAPES = re.compile(r'(?:<use href="#p\d+"/>){3,}')
_PLACED_USE = re.compile(r'<g transform="translate\((\S+) (\S+)\)"><use (href="#\w+"/>)</g>')


def document(drawing: Drawing) -> str:
    """Write a drawing. A notebook holds many, so each repeated piece is written only once."""
    parts, width, height = drawing
    content = "".join(part.placed() for part in parts)
    content = _written_once([part.svg for part in parts], "c", content).replace(f" {art.FONT}", "")
    content = _written_once(_SHAPE.findall(content), "p", content)
    content = _written_once(_RUN_OF_SHAPES.findall(content), "r", content)
    content = _PLACED_USE.sub(r'<use x="\1" y="\2" \3', content)
    felt = f'<rect width="{width}" height="{height}" rx="18" fill="url(#felt)"/>'
    return art.svg(width, height, f"<defs>{DEFINITIONS}</defs>{felt}<g {art.FONT}>{content}</g>")


def thumbnail(rules: Rules) -> str:
    """Sketch how a game is dealt, with a plain shape for each card and each empty place."""
    layout = lay_out(Position.deal(rules, 1).view(), LOW)
    paths, bottom = [], 0.0
    for pile in layout.piles.values():
        cards = pile.cards if pile.kind == "column" else pile.cards[-1:]
        # Neighbours of one colour share a path, which keeps a list of many sketches short.
        places = [("#fff" if face else art.NAVY, y) for face, _, y in cards] or [("#0003", 0)]
        for fill, group in itertools.groupby(places, key=lambda place: place[0]):
            tops = [round(pile.y + y) for _, y in group]
            lines = "".join(f"M{pile.x:g} {top}h100" for top in tops[1:])
            outline = f"M{pile.x:g} {tops[0]}h100V{tops[-1] + art.CARD_HEIGHT}h-100z"
            paths.append(f'<path fill="{fill}" d="{outline}{lines}"/>')
            bottom = max(bottom, tops[-1] + art.CARD_HEIGHT + LOW.top_row)
    return (
        f'<svg viewBox="0 0 {layout.width:g} {bottom:g}" stroke="#0006" stroke-width="8">'
        f"{''.join(paths)}</svg>"
    )


def _written_once(pieces: list[str], prefix: str, svg: str) -> str:
    """Name each piece where it first comes, and refer to it after that, if that is shorter."""
    for number, (piece, count) in enumerate(Counter(pieces).items()):
        name = f"{prefix}{number}"
        use, named = f'<use href="#{name}"/>', f'<g id="{name}">{piece}</g>'
        if len(named) + (count - 1) * len(use) < count * len(piece):
            svg = svg.replace(piece, use).replace(use, named, 1)
    return svg


def outlined(svg: str) -> str:
    """Turn letters into paths, so that they look the same whatever fonts a computer has."""
    return _TEXT.sub(_paths, svg)


@functools.cache
def _glyphs() -> dict[str, tuple[int, str]]:
    """Load the width and outline of each character."""
    return dict(json.loads(GLYPHS_FILE.read_bytes()))


def _paths(text: re.Match[str]) -> str:
    attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', text[1]))
    paths, width = "", 0
    for character in text[2]:
        advance, outline = _glyphs()[character]
        paths += f'<path transform="translate({width})" d="{outline}"/>'
        width += advance
    scale = float(attributes["font-size"]) / EM
    length = float(attributes.get("textLength", width * scale))
    left = float(attributes["x"]) - length * _ANCHORS[attributes.get("text-anchor", "start")]
    place = f"translate({left:g} {attributes['y']})scale({length / width:.4g} {scale:.4g})"
    return f'<g fill="{attributes.get("fill", "inherit")}" transform="{place}">{paths}</g>'
