"""A review's chart. It holds no text, so it can be stretched to any width."""

from collections.abc import Mapping
from statistics import fmean

from ..odds import Estimate

WIDTH, HEIGHT, BAND = 1000, 100, 9
GREEN, GREY, RED, BLUE = "#2e9e6b", "#8b949e", "#d9503f", "#3d8fd9"
SMOOTHING = (1, 2, 3, 2, 1)
"""Each position has few playouts, so the line pools it with neighbours that are within noise."""

LEGEND = (
    "Line: the chance of winning from the cards seen, 0 to 100%. "
    "Bar, from unseen cards too: green is winnable, grey unknown, red lost."
)


def chart_svg(
    chances: Mapping[int, Estimate], last_winnable: int | None, first_lost: int | None
) -> str:
    last = max(1, *chances)
    top, floor = 3, HEIGHT - BAND - 4

    def across(number: float) -> float:
        return round(WIDTH * min(max(number / last, 0), 1), 1)

    heights = [round(floor - (floor - top) * chance, 1) for chance in _smoothed(chances)]
    points = [f"{across(n)},{height}" for n, height in zip(chances, heights, strict=True)]
    line = " ".join([*points, f"{WIDTH},{heights[-1]}"])
    thin = 'fill="none" vector-effect="non-scaling-stroke"'
    parts = [
        f'<path d="M0 {top}H{WIDTH}M0 {(top + floor) / 2}H{WIDTH}M0 {floor}H{WIDTH}" '
        f'stroke="{GREY}" stroke-opacity=".35" {thin}/>',
        f'<polygon points="0,{floor} {line} {WIDTH},{floor}" fill="{BLUE}" fill-opacity=".16"/>',
        f'<polyline points="{line}" stroke="{BLUE}" stroke-width="2" {thin}/>',
    ]
    won_until = 0 if last_winnable is None else across(last_winnable + 0.5)
    if last_winnable == max(chances):
        won_until = WIDTH
    lost_from = WIDTH if first_lost is None else across(first_lost - 0.5)
    for colour, left, right in (GREY, 0, WIDTH), (GREEN, 0, won_until), (RED, lost_from, WIDTH):
        parts.append(
            f'<path d="M{left} {HEIGHT - BAND}H{right}V{HEIGHT}H{left}z" fill="{colour}"/>'
        )
    if 0 < won_until < WIDTH:
        parts.append(
            f'<path d="M{won_until} 0V{HEIGHT}" stroke="{RED}" stroke-width="1.5" '
            f'stroke-dasharray="4 3" {thin}/>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'preserveAspectRatio="none" aria-hidden="true">{"".join(parts)}</svg>'
    )


def _smoothed(chances: Mapping[int, Estimate]) -> list[float]:
    estimates = list(chances.values())
    smoothed = []
    for middle, estimate in enumerate(estimates):
        near = [
            (estimates[index].chance, weight)
            for index, weight in enumerate(SMOOTHING, middle - len(SMOOTHING) // 2)
            if 0 <= index < len(estimates)
            and abs(estimates[index].chance - estimate.chance) <= 3 * estimate.error
        ]
        smoothed.append(fmean(*zip(*near, strict=True)))
    return smoothed
