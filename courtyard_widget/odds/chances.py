"""The chance of winning from a position, and after each of its moves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from .. import bots
from .._support import markup
from .._support.checks import whole_number
from .._support.scheduler import Work, finish
from ..engine.state import unordered
from ..engine.tactics import SEEDS
from ..errors import CourtyardError, quoted
from ..moves import Move
from ..position import Position, View, as_view
from ..search import scaled
from .estimate import Estimate, Sample
from .forecasts import HORIZON, Forecast, Forecaster

if TYPE_CHECKING:
    from ..game import Game

PLAYOUTS = scaled(200, least=12)


def win_chance(
    seen: View | Position | Game,
    move: str | None = None,
    *,
    playouts: int = PLAYOUTS,
    horizon: int | None = None,
    seed: int = 0,
) -> Estimate:
    """The chance that the expert, who sees no more than you, wins from here or after a move.

    It is exact, and for the best play, if the solver can give it from the seen cards alone.

    Otherwise each playout turns up `horizon` cards, 8 unless given, and the expert's judgement
    stands in for the rest: `error` cannot count misjudgement. Under house rules, to which the
    judgement was not fitted, playouts always run to the end.
    """
    view = as_view(seen)
    forecaster, shuffles, horizon = _checked(playouts, horizon, seed)
    forecast = finish(forecaster.forecast(view, None if move is None else view.parse_move(move)))
    return finish(forecaster.sample(forecast, shuffles, horizon)).estimate


def move_chances(
    seen: View | Position | Game,
    *,
    playouts: int = PLAYOUTS,
    horizon: int | None = None,
    seed: int = 0,
) -> MoveChances:
    """`win_chance` for each legal move, all tried against the same shuffles."""
    view = as_view(seen)
    forecaster, shuffles, horizon = _checked(playouts, horizon, seed)
    choices = finish(ranked(forecaster, view, shuffles, horizon))
    return MoveChances(
        view, {m: choice.sample.estimate for choice in choices for m in choice.plans}
    )


def _checked(playouts: int, horizon: int | None, seed: int) -> tuple[Forecaster, range, int]:
    return (
        Forecaster(whole_number("seed", seed) % SEEDS),
        range(whole_number("playouts", playouts, least=1)),
        HORIZON if horizon is None else whole_number("horizon", horizon, least=1),
    )


class Choice(NamedTuple):
    """Moves that lead to the same place, or are proved to be worth the same."""

    plans: dict[Move, tuple[Move, ...]]
    """The plan that each of them begins, the most direct first."""
    sample: Sample

    @property
    def move(self) -> Move:
        return next(iter(self.plans))


def ranked(
    forecaster: Forecaster, view: View, shuffles: range, horizon: int = HORIZON
) -> Work[list[Choice]]:
    """Every legal move, with equal ones together, best first."""
    advice, useful = bots.expert(view), view.useful_moves
    by_result: dict[bytes, Forecast] = {}
    groups: dict[Forecast, dict[Move, tuple[Move, ...]]] = {}
    for move in sorted(view.legal_moves, key=lambda move: (move != advice, move not in useful)):
        if (result := unordered(view.after(move).state)) in by_result:
            groups[by_result[result]][move] = (move,)
        else:
            forecast = by_result[result] = yield from forecaster.forecast(view, move)
            groups.setdefault(forecast, {})[move] = forecast.plan
    choices = []
    for forecast, plans in groups.items():
        choices.append(Choice(plans, (yield from forecaster.sample(forecast, shuffles, horizon))))
    return sorted(choices, key=lambda choice: _rank(choice.sample.estimate))


def _rank(estimate: Estimate) -> tuple[float, bool]:
    """Best first: a proved win is above a likely one, and a proved loss below."""
    return -estimate.chance, estimate.exact != (estimate.chance > 0.5)


class MoveChances(Mapping[Move, Estimate]):
    """An `Estimate` for each legal move, best first. It shows itself as a table."""

    _HEADINGS = "Move", "Card", "Wins", "Error"

    def __init__(self, view: View, estimates: Mapping[Move, Estimate]) -> None:
        self._view = view
        self._estimates = dict(estimates)

    def __getitem__(self, move: str) -> Estimate:
        try:
            return self._estimates[self._view.parse_move(move)]
        except CourtyardError as error:
            raise KeyError(f"{quoted(move)}: {error}") from None

    def __iter__(self) -> Iterator[Move]:
        return iter(self._estimates)

    def __len__(self) -> int:
        return len(self._estimates)

    def _rows(self) -> list[tuple[str, ...]]:
        return [
            (
                str(move),
                str(self._view.card(move) or ""),
                f"{estimate.chance:.1%}",
                "exact" if estimate.exact else f"± {estimate.error:.1%}",
            )
            for move, estimate in self._estimates.items()
        ]

    def __repr__(self) -> str:
        rows = [self._HEADINGS, *self._rows()]
        return "\n".join("{:<12}{:<5}{:>7}{:>9}".format(*row) for row in rows)

    def _repr_html_(self) -> str:
        return markup.table(self._HEADINGS, self._rows())
