"""The chart of a review."""

from collections.abc import Sequence

from .._support.chart import BLUE, GREEN, GREY, RED, Chart, Point
from .decisions import Judgement
from .proof import Proof

LEGEND = (
    "Line: your chance of winning. Red: what your moves cost, with a dot at the worst. "
    "Bar, with hindsight: could be won (green), unknown (grey), lost (red)."
)


def review_chart(judgement: Judgement, worst: Sequence[int], proof: Proof) -> Chart:
    """Draw the chances, with a dot at the moves numbered in `worst`, over the solver's verdicts."""
    decisions, chances = judgement.decisions, judgement.chances
    last = max(1, len(decisions))
    line: list[Point] = [(0, chances[0].chance)]
    drops: dict[int, list[Point]] = {}
    for decision in decisions:
        # A move that turns up a card has its cost first, and then the card's luck.
        number, was = decision.number, chances[decision.number - 1].chance
        if decision.cost or decision.kind:
            across = (number - 1) / last
            drops[number] = [(across, was), (across, was - decision.cost)]
            line += drops[number]
        line.append((number / last, chances[number].chance))
    line.append((1, line[-1][1]))

    chart = Chart()
    chart.area(line, BLUE)
    chart.lines(drops.values(), RED, width=2.5)
    chart.dots([drops[number][1] for number in worst], RED, size=8)
    chart.bar(0, 1, GREY)
    if proof.last_winnable is not None:
        is_to_the_end = proof.last_winnable == len(decisions)
        chart.bar(0, 1 if is_to_the_end else (proof.last_winnable + 0.5) / last, GREEN)
    if proof.first_lost is not None:
        chart.bar((proof.first_lost - 0.5) / last, 1, RED)
    return chart
