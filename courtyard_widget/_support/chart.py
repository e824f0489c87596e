"""Line charts as SVG. Reviews, reports, scores and studies all draw theirs with `Chart`."""

import math
from collections.abc import Iterable, Sequence
from html import escape

GREEN, GREY, RED, BLUE, ORANGE = "#2e9e6b", "#8b949e", "#d9503f", "#3d8fd9", "#d9822b"
"""Colours that show on both light and dark pages."""

Point = tuple[float, float]
"""Across, from 0 to 1, and up, in the units of the chart's scale."""

_TEXT_COLOUR = "#7d8590"
_MOST_STEPS = 4
# Shapes are drawn in a box of this size, which is then stretched to fill its place.
_WIDTH, _HEIGHT = 1000, 100
# Margins, in per cent of the picture.
_EDGE, _SCALE_WIDTH, _ROW_HEIGHT, _STRIP_HEIGHT = 5, 9, 13, 7


def round_scale(low: float, high: float) -> list[float]:
    """Return a few round numbers, evenly spaced, that reach from below `low` to above `high`."""
    least_step = max(high - low, 1e-3) / _MOST_STEPS
    unit = 10 ** math.floor(math.log10(least_step))
    step = next(unit * size for size in (1, 2, 2.5, 5, 10) if unit * size >= least_step)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [step * number for number in range(first, last + 1)]


class Chart:
    """A chart that fills whatever box it is shown in. Its text and lines are never stretched.

    It has a rule across it at each value of `scale`, whose first and last are its bottom and top.
    Add shapes, and then call `svg`.
    """

    def __init__(self, scale: Sequence[float] = (0, 0.5, 1)) -> None:
        self._scale = scale
        self._shapes: list[str] = []
        self._strip: list[str] = []
        for value in scale:
            self.line([(0, value), (1, value)], GREY, width=0.4)

    def line(self, points: Sequence[Point], colour: str, width: float = 2) -> None:
        """Join some points."""
        self.lines([points], colour, width)

    def lines(self, lines: Iterable[Sequence[Point]], colour: str, width: float = 2) -> None:
        """Draw several separate lines."""
        self._shapes.append(
            f'<path d="{"".join(map(self._path, lines))}" fill="none" stroke="{colour}" '
            f'stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round" '
            'vector-effect="non-scaling-stroke"/>'
        )

    def dots(self, points: Iterable[Point], colour: str, size: float = 6) -> None:
        """Mark some points."""
        # A line of no length shows as a dot, which stays round when the chart is stretched.
        self.lines([[point, point] for point in points], colour, size)

    def band(self, lows: Sequence[Point], highs: Sequence[Point], colour: str) -> None:
        """Shade between two lines, such as the ends of an interval."""
        outline = self._path([*lows, *reversed(highs)])
        self._shapes.append(f'<path d="{outline}z" fill="{colour}" fill-opacity=".2"/>')

    def area(self, points: Sequence[Point], colour: str) -> None:
        """Draw a line, and shade beneath it."""
        self.band(
            [(across, self._scale[0]) for across, _ in (points[0], points[-1])], points, colour
        )
        self.line(points, colour, width=1.5)

    def bar(self, left: float, right: float, colour: str) -> None:
        """Colour part of a thin strip below the chart. `left` and `right` are from 0 to 1."""
        left, right = _clamped(left), _clamped(right)
        self._strip.append(
            f'<rect x="{left:.2%}" width="{max(right - left, 0):.2%}" height="100%" '
            f'fill="{colour}"/>'
        )

    def svg(self, scale_format: str = "", ends: tuple[str, str] | None = None) -> str:
        """Return the picture. With no arguments it has no text, and spans the whole width.

        `scale_format`, such as `"{:.0%}"`, labels the rules. `ends` go under the left and right.
        """
        left = _SCALE_WIDTH if scale_format else 0
        strip_top = 100 - (_ROW_HEIGHT if ends else 0) - (_STRIP_HEIGHT if self._strip else 0)
        height = strip_top - 2 * _EDGE
        place = f'x="{left}%" width="{100 - left}%"'
        parts = [
            f'<svg {place} y="{_EDGE}%" height="{height}%" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
            f'preserveAspectRatio="none" overflow="visible">{"".join(self._shapes)}</svg>',
            f'<svg {place} y="{strip_top}%" height="{_STRIP_HEIGHT}%">{"".join(self._strip)}</svg>',
        ]
        if scale_format:
            for value in self._scale:
                down = _EDGE + height * self._depth(value)
                parts.append(_text(scale_format.format(value), left - 1, down, "end"))
        if ends:
            down = 100 - _ROW_HEIGHT / 2
            parts += _text(ends[0], left, down, "start"), _text(ends[1], 100, down, "end")
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" width="100%" height="100%" aria-hidden="true" '
            f'font-family="sans-serif" font-size="11" fill="{_TEXT_COLOUR}">{"".join(parts)}</svg>'
        )

    def _depth(self, value: float) -> float:
        """Return how far down the chart a value lies, from 0 to 1."""
        bottom, top = self._scale[0], self._scale[-1]
        return _clamped((top - value) / (top - bottom))

    def _path(self, points: Sequence[Point]) -> str:
        places = ((_WIDTH * _clamped(across), _HEIGHT * self._depth(up)) for across, up in points)
        return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in places)


def _clamped(share: float) -> float:
    return min(max(share, 0), 1)


def _text(words: str, across: float, down: float, anchor: str) -> str:
    return (
        f'<text x="{across}%" y="{down:.1f}%" text-anchor="{anchor}" dominant-baseline="central">'
        f"{escape(words)}</text>"
    )
