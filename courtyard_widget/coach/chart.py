"""The coach's charts. They hold no text, so they can be stretched to any width."""

from collections.abc import Mapping, Sequence

from ..odds import Estimate
from .decisions import Decision

WIDTH, HEIGHT, BAND = 1000, 100, 7
TOP, FLOOR = 5, HEIGHT - BAND - 5
GREEN, GREY, RED, BLUE = "#2e9e6b", "#8b949e", "#d9503f", "#3d8fd9"

LEGEND = (
    "Line: your chance, moved by cards (blue) and by moves (red). "
    "Bar, with hindsight: winnable (green), unknown, lost (red)."
)

Point = tuple[float, float]
"""Across and up, each from 0 to 1."""


def chart_svg(
    chances: Mapping[int, Estimate],
    decisions: Sequence[Decision],
    worst: Sequence[int],
    last_winnable: int | None,
    first_lost: int | None,
) -> str:
    last = max(1, len(decisions))
    line: list[Point] = [(0, chances[0].chance)]
    drops: dict[int, list[Point]] = {}
    for decision in decisions:
        # A move that turns up a card has its cost first, and then the card's luck.
        number, was = decision.number, chances[decision.number - 1].chance
        if decision.cost:
            across = (number - 1) / last
            drops[number] = [(across, was), (across, was - decision.cost)]
            line += drops[number]
        line.append((number / last, chances[number].chance))
    line.append((1, line[-1][1]))
    won_until = 0.0 if last_winnable is None else (last_winnable + 0.5) / last
    if last_winnable == len(decisions):
        won_until = 1
    lost_from = 1.0 if first_lost is None else (first_lost - 0.5) / last
    bands = (GREY, 0.0, 1.0), (GREEN, 0.0, won_until), (RED, lost_from, 1.0)
    return _document(
        _area(line, BLUE),
        _stroke(list(drops.values()), RED, 2.5),
        _stroke([[drops[number][1]] * 2 for number in worst], RED, 8),
        *(
            f'<path d="M{_x(left)} {HEIGHT - BAND}H{_x(right)}V{HEIGHT}H{_x(left)}z" fill="{ink}"/>'
            for ink, left, right in bands
        ),
    )


def trend_svg(values: Sequence[float], averages: Sequence[float], most: float) -> str:
    """A dot for each value and a line through the averages, from 0 up to `most`."""
    places = [(index + 0.5) / len(values) for index in range(len(values))]
    dots = [[(place, value / most)] * 2 for place, value in zip(places, values, strict=True)]
    line = [(place, value / most) for place, value in zip(places, averages, strict=True)]
    return _document(_stroke(dots, GREY, 6), _stroke([line], RED, 2.5))


def rate_svg(rates: Sequence[Point]) -> str:
    return _document(_area(rates, GREEN))


def _area(line: Sequence[Point], ink: str) -> str:
    """A line from side to side, shaded beneath."""
    shade = f'<path d="{_path([(0, 0), *line, (1, 0)])}z" fill="{ink}" fill-opacity=".16"/>'
    return shade + _stroke([line], ink, 1.5)


def _document(*parts: str) -> str:
    rules = _stroke([[(0, up), (1, up)] for up in (0, 0.5, 1)], GREY, 0.4)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'preserveAspectRatio="none" aria-hidden="true">{rules}{"".join(parts)}</svg>'
    )


def _stroke(lines: Sequence[Sequence[Point]], ink: str, width: float) -> str:
    """A line of no length shows as a dot, which stays round however the chart is stretched."""
    return (
        f'<path d="{"".join(map(_path, lines))}" stroke="{ink}" stroke-width="{width}" fill="none" '
        'stroke-linecap="round" stroke-linejoin="round" vector-effect="non-scaling-stroke"/>'
    )


def _path(points: Sequence[Point]) -> str:
    heights = (round(FLOOR - (FLOOR - TOP) * min(max(up, 0), 1), 1) for _, up in points)
    return "M" + " ".join(f"{_x(point[0])},{y}" for point, y in zip(points, heights, strict=True))


def _x(across: float) -> float:
    return round(WIDTH * min(max(across, 0), 1), 1)
