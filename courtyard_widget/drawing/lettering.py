"""A picture's letters as outlines, so that it looks the same whatever fonts a computer has."""

import functools
import json
import re
from pathlib import Path

EM = 250
"""The font size that the outlines are drawn at."""
GLYPHS_FILE = Path(__file__).with_name("glyphs.json")

_TEXT = re.compile(r"<text ([^>]*)>([^<]*)</text>")
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def outlined(svg: str) -> str:
    """The same drawing, with paths for its `text` elements."""
    return _TEXT.sub(_paths, svg)


@functools.cache
def _glyphs() -> dict[str, tuple[int, str]]:
    """The width and outline of each character."""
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
