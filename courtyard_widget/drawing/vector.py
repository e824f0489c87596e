"""Drawings as SVG. A notebook holds many, so what is drawn again and again is written once."""

import re
from collections import Counter

from . import art
from .parts import DEFINITIONS, Drawing

_SHAPE = re.compile(r"<\w+ [^<>]*/>|<text .*?</text>")
_RUN_OF_SHAPES = re.compile(r'(?:<use href="#p\d+"/>){3,}')
_PLACED_USE = re.compile(r'<g transform="translate\((\S+) (\S+)\)"><use (href="#\w+"/>)</g>')


def svg(drawing: Drawing) -> str:
    parts, width, height = drawing
    content = "".join(part.placed() for part in parts)
    content = _written_once([part.svg for part in parts], "c", content).replace(f" {art.FONT}", "")
    content = _written_once(_SHAPE.findall(content), "p", content)
    content = _written_once(_RUN_OF_SHAPES.findall(content), "r", content)
    content = _PLACED_USE.sub(r'<use x="\1" y="\2" \3', content)
    felt = f'<rect width="{width}" height="{height}" rx="18" fill="url(#felt)"/>'
    return art.svg(width, height, f"<defs>{DEFINITIONS}</defs>{felt}<g {art.FONT}>{content}</g>")


def _written_once(pieces: list[str], prefix: str, svg: str) -> str:
    """Each piece that is worth it is named where it first comes, and referred to after that."""
    for number, (piece, count) in enumerate(Counter(pieces).items()):
        name = f"{prefix}{number}"
        use, named = f'<use href="#{name}"/>', f'<g id="{name}">{piece}</g>'
        if len(named) + (count - 1) * len(use) < count * len(piece):
            svg = svg.replace(piece, use).replace(use, named, 1)
    return svg
