"""Studies in words, tables and plots."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .._support import markup
from .._support.chart import GREEN, ORANGE, Chart, round_scale
from .._support.installed import optional, version
from .._support.wording import counted
from ..rules import Rules
from .intervals import Interval, wilson
from .store import FAULTY, GAVE_UP_EARLY

if TYPE_CHECKING:
    from .results import Study

_HEADINGS = ("Study", "Deals", "Won", "Lost", "Unknown", "Win rate", "95% interval")
_PLOT_TITLE = "Win rate so far, with its 95% interval"
_COLOURS = {"green": GREEN, "orange": ORANGE}
_POINTS_PLOTTED = 100
_FAULTS_SHOWN = 3


def game_title(rules: Rules) -> str:
    """Name the game, with any house rules."""
    changes = (f"{rule}={value!r}" for rule, value in rules.changes.items() if rule != "name")
    return ", ".join([rules.title, *changes])


def summary(study: Study) -> str:
    label, _, wins, losses, unknown, rate, interval = _cells(study)
    return (
        f"{label}: {wins} won, {losses} lost, {unknown} unknown of {counted(len(study), 'deal')}. "
        f"Win rate {rate} (95% interval {interval})."
    )


def _label(study: Study) -> str:
    if study.deals_left:
        return f"{study.title} (unfinished: {len(study):,} of {len(study.store.deals):,} deals)"
    if study.settings.version not in (None, version()):
        return f"{study.title} (as in version {study.settings.version})"
    return study.title


def _cells(study: Study) -> tuple[str, ...]:
    counts = (f"{count:,}" for count in (len(study), study.wins, study.losses, study.unknown))
    rate = f"{study.win_rate:.2%}" if len(study) else "none"
    return _label(study), *counts, rate, "{:.2%} to {:.2%}".format(*study.interval)


def stopped_notes(study: Study) -> list[str]:
    if not study.deals_left:
        return []
    return [f"Stopped with {counted(study.deals_left, 'deal')} to go; resume() finishes them."]


def fault_notes(study: Study) -> list[str]:
    shown = list(itertools.islice(study.store.rows(FAULTY), _FAULTS_SHOWN))
    if not shown:
        return []
    first_deal, first_row = shown[0]
    return [
        f"{study.trial.name} failed in {_share(study, FAULTY)}, which count as {first_row.result}. "
        f"The study's game({first_deal}) opens one at that point.",
        *(f"Deal {deal}: {row.fault}" for deal, row in shown),
    ]


def gave_up_notes(study: Study) -> list[str]:
    if not study.store.count(GAVE_UP_EARLY):
        return []
    return [
        f"{study.trial.name} returned None, which gives up, in {_share(study, GAVE_UP_EARLY)} "
        "while it had useful moves. Is a return missing?"
    ]


def bot_notes(study: Study) -> list[str]:
    """Say what a bot did wrong, and how to see it."""
    notes = fault_notes(study)
    for note in gave_up_notes(study):
        deal, _ = next(study.store.rows(GAVE_UP_EARLY))
        notes.append(f"{note} The study's game({deal}) opens one at that point.")
    return notes


def _share(study: Study, condition: str) -> str:
    return f"{study.store.count(condition):,} of {counted(len(study), 'deal')}"


class _Point(NamedTuple):
    """The estimate after some of a study's deals."""

    deals: int
    win_rate: float
    interval: Interval


def _curve(study: Study) -> list[_Point]:
    total = len(study)
    step = max(1, total // _POINTS_PLOTTED)
    points, wins, unknown = [], 0, 0
    for deals, (_, result) in enumerate(study.store.results(), 1):
        wins += result == "won"
        unknown += result == "unknown"
        if deals % step == 0 or deals == total:
            points.append(_Point(deals, wins / deals, wilson(wins, unknown, deals)))
    return points


def _scale(curves: Sequence[list[_Point]]) -> list[float]:
    """Return round rates that span the later intervals. The first few span nearly everything."""
    intervals = [point.interval for curve in curves for point in curve[len(curve) // 10 :]]
    return round_scale(min(i.low for i in intervals), max(i.high for i in intervals))


def html(studies: Sequence[Study], notes: Sequence[str]) -> str:
    """Show one study, or two of the same deals, as a table and a chart. It needs no library."""
    page = markup.table(_HEADINGS, map(_cells, studies)) + markup.paragraphs(notes)
    total = len(studies[0])
    if not total:
        return page
    curves = [_curve(study) for study in studies]
    scale = _scale(curves)
    chart = Chart([100 * rate for rate in scale])
    for curve, colour in zip(curves, _COLOURS.values(), strict=False):
        lows = [(point.deals / total, 100 * point.interval.low) for point in curve]
        highs = [(point.deals / total, 100 * point.interval.high) for point in curve]
        chart.band(lows, highs, colour)
        chart.line([(point.deals / total, 100 * point.win_rate) for point in curve], colour)
    legend = f"{_PLOT_TITLE}."
    if len(studies) > 1:
        legend += " The first is {}, and the second {}.".format(*_COLOURS)
    svg = chart.svg("{:.4g}%", ends=("0", counted(total, "deal")))
    return page + markup.image(svg, legend, width=520, height=190) + markup.paragraphs([legend])


def plot(studies: Sequence[Study], axes: Any) -> Any:
    """Draw the same chart on matplotlib axes, or on new ones, and return them."""
    if axes is None:
        axes = optional("matplotlib.pyplot").subplots()[1]
    curves = [_curve(study) for study in studies]
    for study, curve in zip(studies, curves, strict=True):
        deals = [point.deals for point in curve]
        rates = [point.win_rate for point in curve]
        [line] = axes.plot(deals, rates, label=_as_plain_text(_label(study)))
        lows = [point.interval.low for point in curve]
        highs = [point.interval.high for point in curve]
        axes.fill_between(deals, lows, highs, color=line.get_color(), alpha=0.25, linewidth=0)
    axes.set(xlabel="Deals", ylabel=_PLOT_TITLE)
    axes.yaxis.set_major_formatter("{x:.1%}")
    if all(curves) and len(axes.lines) == len(curves):
        scale = _scale(curves)
        axes.set_ylim(scale[0], scale[-1])
    axes.legend()
    return axes


def _as_plain_text(label: str) -> str:
    """Matplotlib reads dollar signs as maths, and hides a label that starts with an underscore."""
    label = label.replace("$", r"\$")
    return f" {label}" if label.startswith("_") else label
