"""Drawings as pixels. resvg draws each part once, and Pillow lays the parts out."""

import functools
import io
from collections.abc import Iterable, Sequence

import resvg_py
from PIL import Image

from . import art
from .parts import DEFINITIONS, Drawing
from .svg import outlined

_BLEED = 4
"""Room around a part, in card units, for the strokes along its edge."""
_LARGEST_KEPT = 1.5
"""The scale above which drawn parts would take too much memory to keep."""
_SMALL_PNG_COLOURS = 40


def image(drawing: Drawing, width: int, *, flat: bool = False) -> Image.Image:
    """Paint a drawing `width` pixels across. If `flat`, the felt has one colour."""
    scale = width / drawing.width
    size = width, round(drawing.height * scale)
    felt = _felt().crop((0, 128, 1, 129)) if flat else _felt()
    canvas = felt.resize(size, Image.Resampling.NEAREST)
    sprite_of = _kept_sprite if scale <= _LARGEST_KEPT else functools.cache(_sprite)
    bleed = round(_BLEED * scale)
    for part in drawing.parts:
        sprite = sprite_of(part.svg, part.width, part.height, scale)
        canvas.paste(sprite, (round(part.x * scale) - bleed, round(part.y * scale) - bleed), sprite)
    return canvas


def fitted(drawing: Drawing, width: int, height: int) -> Image.Image:
    """Paint a drawing on felt of a fixed size, and smaller if it is too tall for that."""
    needed = drawing.height * width / height
    spare = max(needed - drawing.width, 0)
    parts = [part._replace(x=part.x + spare / 2) for part in drawing.parts]
    across = drawing.width + spare
    return image(Drawing(parts, across, across * height / width), width)


def png(picture: Image.Image, compress_level: int = 3) -> bytes:
    picture.save(file := io.BytesIO(), "PNG", compress_level=compress_level)
    return file.getvalue()


def small_png(drawing: Drawing, width: int) -> bytes:
    picture = image(drawing, width, flat=True)
    return png(picture.quantize(_SMALL_PNG_COLOURS, Image.Quantize.FASTOCTREE), 9)


def gif(drawings: Sequence[Drawing], width: int, milliseconds: Iterable[int]) -> bytes:
    """Make a GIF with one palette, so that each frame need hold only what has changed."""
    height = max(drawing.height for drawing in drawings)
    drawings = [drawing._replace(height=height) for drawing in drawings]
    samples = [image(drawing, width, flat=True) for drawing in _varied(drawings)]
    sheet = Image.new("RGB", (width, samples[0].height * len(samples)))
    for number, sample in enumerate(samples):
        sheet.paste(sample, (0, number * sample.height))
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    frames = (
        image(drawing, width, flat=True).quantize(palette=palette, dither=Image.Dither.NONE)
        for drawing in drawings
    )
    next(frames).save(
        file := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=frames,
        duration=list(milliseconds),
        loop=0,
        optimize=True,
    )
    return file.getvalue()


def _varied(drawings: Sequence[Drawing]) -> Sequence[Drawing]:
    """Pick a few drawings from all through the game, and the one that has the most on it."""
    return [*drawings[:: len(drawings) // 6 + 1], max(drawings, key=lambda d: len(d.parts))]


@functools.cache
def _felt() -> Image.Image:
    return _rendered('<rect width="1" height="256" fill="url(#felt)"/>', 1, 256).convert("RGB")


def _sprite(svg: str, width: float, height: float, scale: float) -> Image.Image:
    bleed = round(_BLEED * scale)
    content = f'<g transform="translate({bleed} {bleed})scale({scale})">{outlined(svg)}</g>'
    return _rendered(content, round(width * scale) + 2 * bleed, round(height * scale) + 2 * bleed)


_kept_sprite = functools.lru_cache(maxsize=400)(_sprite)


def _rendered(content: str, width: int, height: int) -> Image.Image:
    document = art.svg(width, height, f"<defs>{DEFINITIONS}</defs>{content}")
    drawn = resvg_py.svg_to_bytes(document, skip_system_fonts=True)
    return Image.open(io.BytesIO(drawn), formats=["PNG"]).convert("RGBA")
