"""Odds from the cards that have been seen. Each function takes a view, a position or a game."""

from __future__ import annotations

import itertools
import math
import statistics
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from . import engine
from ._support import markup
from ._support.checks import whole_number
from .cards import Card
from .engine import tactics, talon
from .engine.state import played, revealed
from .errors import CourtyardError, quoted
from .moves import Move
from .position import Position, View, as_view

if TYPE_CHECKING:
    from .game import Game

FEW_UNSEEN = 3
"""With no more unseen cards than this, the solver is asked about every order of them."""
SOLVER_NODES = 1_000_000


def card_chance(seen: View | Position | Game, *cards: str, draws: int = 1) -> Fraction:
    """The exact chance that any of these cards comes to the top of the waste within some draws.

    That is if nothing else is played meanwhile. A redeal is made when needed, and is not a draw.
    """
    view, draws = as_view(seen), whole_number("draws", draws, least=0)
    if not cards:
        raise CourtyardError('Name a card, as in card_chance(game, "7H", draws=5).')
    wanted = {Card(card).code for card in cards}
    coming = talon.cards_to_come(view.state)[:draws]
    if wanted.intersection(coming):
        return Fraction(1)
    unseen, tries = view.unseen, coming.count(engine.UNSEEN)
    others = sum(card.code not in wanted for card in unseen)
    return 1 - Fraction(math.comb(others, tries), math.comb(len(unseen), tries))


class Estimate(NamedTuple):
    """A chance of winning, from games played on with the unseen cards shuffled."""

    chance: float
    error: float
    """The standard error of `chance` that comes of trying only some shuffles."""
    playouts: int

    @property
    def exact(self) -> bool:
        """Whether the chance is proved, for the best play. It then has no error."""
        return not self.playouts

    def __repr__(self) -> str:
        return f"{self.chance:.1%} " + ("exactly" if self.exact else f"± {self.error:.1%}")


def win_chance(
    seen: View | Position | Game,
    move: str | None = None,
    *,
    playouts: int = 200,
    horizon: int | None = None,
    seed: int = 0,
) -> Estimate:
    """The chance of winning from here, or after a move, for a good player who sees no more.

    That player is the expert in a hurry, so the expert itself does a little better. The answer is
    exact if the solver can give it from the seen cards alone.

    With a `horizon`, each playout stops after turning up so many cards, and the expert's judgement
    stands in for the rest. That is far quicker and steadier, but `error` cannot count misjudgement.
    Under house rules, to which the judgement was not fitted, playouts always run to the end.
    """
    view, playouts = as_view(seen), whole_number("playouts", playouts, least=1)
    seed = whole_number("seed", seed) % tactics.SEEDS
    turn_ups = view.rules.pack_size
    if horizon is not None and whole_number("horizon", horizon, least=1) and not view.rules.changes:
        turn_ups = min(turn_ups, int(horizon))
    moves = () if move is None else (view.parse_move(move),)
    if (exact := _exact_chance(view, moves)) is not None:
        return Estimate(exact, 0.0, 0)
    state = played(view.state, moves[0].code) if moves else view.state
    from .search.expert.playout import play_shuffled

    results = play_shuffled(view.rules, state, playouts, seed, turn_ups)
    chance = statistics.fmean(results)
    # Counting one more win and one more loss keeps a short run of luck from looking certain.
    padded = [*results, 0.0, 1.0]
    mean = statistics.fmean(padded)
    spread = math.sqrt(statistics.fmean([(result - mean) ** 2 for result in padded]))
    return Estimate(chance, spread / math.sqrt(len(padded)), playouts)


def _exact_chance(view: View, moves: tuple[Move, ...]) -> float | None:
    """The share of the unseen cards' orders that can be won, if a player could win them all."""
    if len(view.unseen) > FEW_UNSEEN:
        return 0.0 if view.stuck else None
    from .search.solver import decide

    orders = sorted(set(itertools.permutations(card.code for card in view.unseen)))
    worlds = [
        Position(view.rules, revealed(view.state, order), view.pass_number).after(*moves)
        for order in orders
    ]
    won_views = set()
    for world in worlds:
        verdict = decide(world, nodes=SOLVER_NODES // len(worlds)).verdict
        if verdict == "unknown" or (verdict == "winnable" and world.view() in won_views):
            return None  # two orders that look alike may need different moves
        if verdict == "winnable":
            won_views.add(world.view())
    return len(won_views) / len(worlds)


def move_chances(
    seen: View | Position | Game, *, playouts: int = 200, horizon: int | None = None, seed: int = 0
) -> MoveChances:
    """`win_chance` for each legal move, all tried against the same shuffles."""
    view = as_view(seen)
    estimates = {
        move: win_chance(view, move, playouts=playouts, horizon=horizon, seed=seed)
        for move in view.legal_moves
    }
    return MoveChances(view, estimates)


def _rank(estimate: Estimate) -> tuple[float, float]:
    """Best first: a proved win is above a likely one, and a proved loss below."""
    return -estimate.chance, estimate.error if estimate.chance > 0.5 else -estimate.error


class MoveChances(Mapping[Move, Estimate]):
    """An `Estimate` for each legal move, best first. It shows itself as a table."""

    _HEADINGS = "Move", "Card", "Wins", "Error"

    def __init__(self, view: View, estimates: Mapping[Move, Estimate]) -> None:
        self._view = view
        self._estimates = dict(sorted(estimates.items(), key=lambda item: _rank(item[1])))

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


def __dir__() -> list[str]:
    return ["Estimate", "MoveChances", "card_chance", "move_chances", "win_chance"]
