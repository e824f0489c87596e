"""Working out a game's `Review`."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from .. import bots, odds
from .._support.scheduler import Work
from ..game import Game
from ..moves import Move
from ..position import Position
from .review import Alternative, Review
from .verdicts import GLANCE, STARE, Verdicts

PLAYOUTS = 10_000
"""For the whole chart, however long the game."""
MAX_PLAYOUTS_A_POINT = 200
MAX_POINTS = 300
HORIZON = 12
PLAYOUTS_TO_JUDGE = 300
MAX_THREADS = 4


def review_game(game: Game, verdicts: Verdicts | None = None) -> Work[Review]:
    now = game.snapshot
    record, positions, moves = now.record, now.positions, now.moves
    verdicts = verdicts or Verdicts()
    stride = math.ceil(len(positions) / MAX_POINTS)
    numbers = sorted({*range(0, len(moves), stride), len(moves)})
    budget = PLAYOUTS // (4 if record.rules.changes else 1)  # house rules have no horizon
    playouts = max(1, min(MAX_PLAYOUTS_A_POINT, budget // len(numbers)))

    def chance(number: int) -> odds.Estimate:
        return odds.win_chance(positions[number], playouts=playouts, horizon=HORIZON, seed=number)

    # Playouts and the solver both run without the GIL.
    with ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1)) as pool:
        estimates = pool.map(chance, numbers)
        last_winnable, first_lost = yield from verdicts.turning_point(positions)
        alternative = None
        if last_winnable is not None and last_winnable < len(moves):
            turn = positions[last_winnable], moves[last_winnable]
            alternative = yield from _alternative(*turn, verdicts)
        chances = dict(zip(numbers, estimates, strict=True))
    return Review(game, record, moves, positions, chances, last_winnable, first_lost, alternative)


def _alternative(position: Position, played: Move, verdicts: Verdicts) -> Work[Alternative]:
    """A line that wins instead. The expert's move leads it if it can, being fair to ask for."""
    line: Sequence[Move] = (yield from verdicts.solve(position, STARE)).line
    if (advice := bots.expert(position.view())) and advice != played:
        finding = yield from verdicts.solve(position.after(advice), GLANCE)
        if finding.verdict == "winnable":
            line = (advice, *finding.line)
    played_chance, chance = (
        odds.win_chance(position, move, playouts=PLAYOUTS_TO_JUDGE) for move in (played, line[0])
    )
    return Alternative(tuple(line), chance, played_chance)
