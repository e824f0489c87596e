"""Working out a game's `Review`."""

import math
from collections.abc import Sequence

from .. import bots, odds
from .._support.scheduler import Work
from ..game import Game
from ..moves import Move
from ..position import Position
from .review import Alternative, Review
from .verdicts import QUICK_NODES, THOROUGH, Verdicts

PLAYOUTS = 10_000
"""For the whole chart, however long the game."""
MAX_PLAYOUTS_A_POINT = 200
MAX_POINTS = 300
HORIZON = 12
PLAYOUTS_TO_JUDGE = 300


def review_game(game: Game, verdicts: Verdicts | None = None) -> Work[Review]:
    now = game.snapshot
    record, positions, moves = now.record, now.positions, now.moves
    verdicts = verdicts or Verdicts()
    stride = math.ceil(len(positions) / MAX_POINTS)
    numbers = sorted({*range(0, len(moves), stride), len(moves)})
    budget = PLAYOUTS // (4 if record.rules.changes else 1)  # house rules have no horizon
    playouts = max(1, min(MAX_PLAYOUTS_A_POINT, budget // len(numbers)))
    chances = {}
    for n in numbers:
        chances[n] = odds.win_chance(positions[n], playouts=playouts, horizon=HORIZON, seed=n)
        yield None
    last_winnable, first_lost = yield from verdicts.turning_point(positions)
    alternative = None
    if last_winnable is not None and last_winnable < len(moves):
        turn = positions[last_winnable], moves[last_winnable]
        alternative = yield from _alternative(*turn, verdicts)
    return Review(game, record, moves, positions, chances, last_winnable, first_lost, alternative)


def _alternative(position: Position, played: Move, verdicts: Verdicts) -> Work[Alternative]:
    """A line that wins instead. The expert's move leads it if it can, being fair to ask for."""
    line: Sequence[Move] = (yield from verdicts.solve(position, THOROUGH * QUICK_NODES)).line
    if (advice := bots.expert(position.view())) and advice != played:
        found = yield from verdicts.solve(position.after(advice), QUICK_NODES)
        if found.verdict == "winnable":
            line = (advice, *found.line)
    played_chance, chance = (
        odds.win_chance(position, move, playouts=PLAYOUTS_TO_JUDGE) for move in (played, line[0])
    )
    return Alternative(tuple(line), chance, played_chance)
