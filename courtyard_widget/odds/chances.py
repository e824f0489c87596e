"""The chance of winning from a position, and after each of its moves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from .._support import markup
from .._support.scheduler import run_now
from ..errors import CourtyardError, quoted, whole_number
from ..moves import Move
from ..position import Position, View, as_view
from .analysis import Analyst
from .estimate import Estimate
from .playouts import usual_shuffles

if TYPE_CHECKING:
    from ..game import Game


def win_chance(
    seen: View | Position | Game,
    move: str | None = None,
    *,
    playouts: int | None = None,
    horizon: int | None = None,
    seed: int = 0,
) -> Estimate:
    """Estimate the chance of winning by following the hints, from here or after a move.

    It uses only the cards that have been seen. It is exact, and for the best play, where they
    settle the matter.

    Otherwise `playouts` shuffles of the unseen cards are played on: 200 unless given, or 800 in
    quick games such as Coyote. Each turns up `horizon` cards, and the expert's network judges the
    rest: `error` cannot count its misjudgement. That is 8 cards unless given, or all of them in
    quick games. Under house rules, playouts always run to the end.
    """
    view = as_view(seen)
    analyst, shuffles = _checked(view, playouts, horizon, seed)
    if move is not None:
        return run_now(analyst.sample_of_move(view, view.parse_move(move), shuffles)).estimate
    return run_now(analyst.sample(run_now(analyst.forecast(view)), shuffles)).estimate


def move_chances(
    seen: View | Position | Game,
    *,
    playouts: int | None = None,
    horizon: int | None = None,
    seed: int = 0,
) -> MoveChances:
    """Give `win_chance` for each legal move, all tried on the same shuffles. The hint is first."""
    view = as_view(seen)
    analyst, shuffles = _checked(view, playouts, horizon, seed)
    choices = run_now(analyst.analyse(view, shuffles)).choices
    estimates = {move: choice.sample.estimate for choice in choices for move in choice.plans}
    return MoveChances(view, estimates)


def _checked(
    view: View, playouts: int | None, horizon: int | None, seed: int
) -> tuple[Analyst, int]:
    if playouts is None:
        playouts = usual_shuffles(view.rules)
    if horizon is not None:
        horizon = whole_number("horizon", horizon, least=1)
    analyst = Analyst(whole_number("seed", seed), horizon)
    return analyst, whole_number("playouts", playouts, least=1)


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
