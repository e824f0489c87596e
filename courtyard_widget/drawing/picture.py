"""A position as a still picture, which needs neither a kernel nor JavaScript."""

from __future__ import annotations

import base64
import importlib.util
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from .._support import files, markup
from ..errors import CourtyardError, FileError, whole_number
from ..position import Position, View
from . import art
from .layout import Layout, lay_out
from .marks import NO_MARKS, Marks
from .parts import LABEL_HEIGHT, Drawing, pile_parts
from .svg import document, outlined

if TYPE_CHECKING:
    from PIL.Image import Image

PIXELS_PER_UNIT = 0.62
"""On a page. A saved PNG has one pixel for each unit."""
WIDTHS = 100, 5000
"""The fewest and most pixels across."""

_PRINTED_SCALE = 0.5


class Picture:
    """A position as the player sees it. It shows itself in a notebook, and saves as SVG or PNG."""

    def __init__(
        self,
        view: View,
        highlights: str | Iterable[str] = (),
        arrows: str | Iterable[str] = (),
        four_colours: bool = False,
    ) -> None:
        self._view, self._four_colours = view, four_colours
        self._marks = Marks.read(view, highlights, arrows)

    def save(self, path: files.FilePath, width: int | None = None) -> None:
        """Write an `.svg` file, or a `.png` that is `width` pixels across."""
        suffix = checked_suffix(path, "A picture", ".svg", ".png")
        files.write_atomically(path, self.svg() if suffix == ".svg" else self.png(width))

    def svg(self) -> str:
        """Give an SVG document. Its letters are outlines, so it needs no font."""
        return outlined(still_svg(self._view, self._marks, four_colours=self._four_colours))

    def png(self, width: int | None = None) -> bytes:
        """Give a PNG file. Without a `width` in pixels, each card is 100 across."""
        image = self.image(width)
        from . import raster

        return raster.png(image)

    def image(self, width: int | None = None) -> Image:
        """Give the picture as one of Pillow's RGB images, which `numpy.asarray` takes."""
        require_rasteriser()
        from . import raster

        drawing = draw(self._view, self._marks, self._four_colours)
        return raster.image(drawing, checked_width(width) or round(drawing.width))

    def _repr_html_(self) -> str:
        return still_html(self._view, self._marks, four_colours=self._four_colours)

    def _repr_png_(self) -> str | None:
        return still_png(draw(self._view, self._marks, self._four_colours))

    def __repr__(self) -> str:
        return f"<Picture of {_in_words(self._view, lay_out(self._view))}>"


def draw(view: View, marks: Marks = NO_MARKS, four_colours: bool = False) -> Drawing:
    """Draw a view as parts, from which every kind of picture is made."""
    layout = lay_out(view)
    pointers = marks.parts(view, layout)
    # A still picture needs no room for columns to grow.
    lowest = max(pile.corner()[1] for pile in layout.piles.values()) + art.CARD_HEIGHT
    height = max([lowest + LABEL_HEIGHT, *(part.y + part.height + 4 for part in pointers)])
    cards = pile_parts(layout, art.inks(view.rules, four_colours))
    return Drawing([*cards, *pointers], layout.width, height)


def still_svg(view: View, marks: Marks = NO_MARKS, *, four_colours: bool = False) -> str:
    """Write the table as an SVG document for a browser, which has fonts."""
    return document(draw(view, marks, four_colours))


def still_html(
    view: View,
    marks: Marks = NO_MARKS,
    *,
    four_colours: bool = False,
    record: str = "",
    footer: str = "",
    css_class: str = "",
) -> str:
    """Write the table as HTML, with its caption, a `footer` of markup and a folded `record`."""
    picture, layout = still_svg(view, marks, four_colours=four_colours), lay_out(view)
    width = round(layout.width * PIXELS_PER_UNIT)
    html = markup.image(picture, _in_words(view, layout), width=width, loading="lazy")
    if marks.caption:
        html += f"<p>{escape(marks.caption)}</p>"
    html += footer
    if record:
        html += f"<details><summary>Game record</summary><pre>{escape(record)}</pre></details>"
    return markup.without_maths(html, css_class)


def still_png(drawing: Drawing) -> str | None:
    """Make a small PNG, in base64, for an export to PDF, which takes no HTML."""
    if not _has_rasteriser():
        return None
    from . import raster

    return base64.b64encode(
        raster.small_png(drawing, round(drawing.width * _PRINTED_SCALE))
    ).decode()


def frame(view: View) -> Image:
    """Draw a frame for a video. Its size is even, and depends on the rules alone."""
    require_rasteriser()
    from . import raster

    room = lay_out(Position.deal(view.rules, 1).view())
    size = [2 * round(units * PIXELS_PER_UNIT / 2) for units in (room.width, room.height + 60)]
    return raster.fitted(draw(view), *size)


def require_rasteriser() -> None:
    if not _has_rasteriser():
        raise CourtyardError(
            "PNG and GIF need the packages resvg-py and pillow, which do not run in a browser. "
            "An SVG picture needs neither."
        )


def checked_suffix(path: files.FilePath, what: str, *suffixes: str) -> str:
    path = files.full_path(path)
    if path.suffix.lower() not in suffixes:
        names = " or ".join(path.stem + suffix for suffix in suffixes)
        raise FileError(f"{what} can't be saved as {path.name}. Use a name such as {names}.")
    return path.suffix.lower()


def checked_width(width: int | None) -> int | None:
    return None if width is None else whole_number("width", width, *WIDTHS)


def _has_rasteriser() -> bool:
    return all(map(importlib.util.find_spec, ("resvg_py", "PIL")))


def _in_words(view: View, layout: Layout) -> str:
    sentences = [view.rules.title]
    for pile in layout.piles.values():
        showing = pile.cards if pile.kind == "column" else pile.cards[-1:]
        if faces := [face for face, _, _ in showing if face]:
            sentences.append(f"{pile.title}: {' '.join(faces)}")
    return ". ".join(sentences) + "."
