"""Plots of results."""

from __future__ import annotations

import html
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .._support import markup
from .._support.optional import optional
from .._support.wording import counted
from .intervals import Interval

_TITLE = "Win rate so far, with its 95% interval"
_COLOURS = ("#2e8b57", "#d9822b")
_INK = "#868686"  # readable on light and dark pages
_WIDTH, _HEIGHT, _LEFT, _BOTTOM, _MARGIN = 520, 230, 48, 56, 24
_GRID_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25)
_GRID_LINES = 4


class Point(NamedTuple):
    """The estimate after some of a study's deals."""

    deals: int
    win_rate: float
    interval: Interval


Curves = Sequence[tuple[str, Sequence[Point]]]


def _grid(curves: Curves) -> list[float]:
    """Round rates that span the later intervals: the first few span nearly everything."""
    intervals = [point.interval for _, points in curves for point in points[len(points) // 10 :]]
    low, high = min(i.low for i in intervals), max(i.high for i in intervals)
    step = next(step for step in _GRID_STEPS if high - low <= _GRID_LINES * step)
    return [step * line for line in range(math.floor(low / step), math.ceil(high / step) + 1)]


def html_chart(curves: Curves) -> str:
    """The estimates as the deals add up. It needs no library."""
    deals = max(points[-1].deals for _, points in curves)
    grid = _grid(curves)
    low, high = grid[0], grid[-1]
    right, floor = _WIDTH - _MARGIN, _HEIGHT - _BOTTOM

    def y(rate: float) -> float:
        return floor - (rate - low) / (high - low) * (floor - _MARGIN)

    def path(pairs: Iterable[tuple[int, float]]) -> str:
        return " ".join(f"{_LEFT + n / deals * (right - _LEFT):.1f},{y(r):.1f}" for n, r in pairs)

    def label(x: float, y: float, text: str, anchor: str = "end") -> str:
        return f'<text x="{x}" y="{y:.0f}" text-anchor="{anchor}">{text}</text>'

    shapes = [
        f'<clipPath id="plot"><path d="M0 {_MARGIN - 1}H{_WIDTH}V{floor + 1}H0"/></clipPath>',
        label(_LEFT, floor + 16, "0", "middle"),
        label(right, floor + 16, counted(deals, "deal")),
        label(_LEFT, 12, _TITLE, "start"),
    ]
    for rate in grid:
        shapes.append(f'<path d="M{path([(0, rate), (deals, rate)])}" stroke="{_INK}55"/>')
        shapes.append(label(_LEFT - 6, y(rate) + 4, f"{100 * rate:.3g}%"))
    for index, (name, points) in enumerate(curves):
        band = [(p.deals, p.interval.low) for p in points]
        band += [(p.deals, p.interval.high) for p in reversed(points)]
        line, colour = path((p.deals, p.win_rate) for p in points), _COLOURS[index]
        shapes += [
            '<g clip-path="url(#plot)">',
            f'<polygon points="{path(band)}" fill="{colour}" opacity=".25"/>',
            f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/></g>',
            f'<text x="{_LEFT}" y="{floor + 16 * (index + 2)}" fill="{colour}">'
            f"{html.escape(name)}</text>",
        ]
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'font-family="sans-serif" font-size="12" fill="{_INK}">{"".join(shapes)}</svg>'
    )
    return markup.image(svg, "The win rate and its interval as the deals add up")


def _plain(label: str) -> str:
    """Matplotlib reads dollar signs as maths, and hides a label that starts with an underscore."""
    return " " * label.startswith("_") + label.replace("$", r"\$")


def plot(curves: Curves, axes: Any) -> Any:
    """The same as `html_chart`, on matplotlib axes."""
    if axes is None:
        axes = optional("matplotlib.pyplot").subplots()[1]
    for name, points in curves:
        deals = [point.deals for point in points]
        [line] = axes.plot(deals, [point.win_rate for point in points], label=_plain(name))
        lows, highs = ([point.interval[end] for point in points] for end in (0, 1))
        axes.fill_between(deals, lows, highs, color=line.get_color(), alpha=0.25, linewidth=0)
    axes.set(xlabel="Deals", ylabel=_TITLE)
    axes.yaxis.set_major_formatter("{x:.1%}")
    if all(points for _, points in curves) and len(axes.lines) == len(curves):
        grid = _grid(curves)
        axes.set_ylim(grid[0], grid[-1])
    axes.legend()
    return axes
