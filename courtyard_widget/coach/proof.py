"""The solver's account of a game. Alone in a review, it looks at unseen cards."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .. import bots
from .._support.scheduler import Work
from ..moves import Move
from ..odds.estimate import Estimate
from ..position import Position
from ..position.partial import PartialPosition
from .budgets import budget
from .decisions import forecaster_for
from .verdicts import THOROUGH, Verdicts
from .words import move_in_words, when


class Alternative(NamedTuple):
    """A winning line, with the chances from seen cards of its first move and of the one played."""

    line: tuple[Move, ...]
    chance: Estimate
    played_chance: Estimate

    @property
    def looked_better(self) -> bool:
        """By more than two standard errors."""
        error = math.hypot(self.chance.error, self.played_chance.error)
        return self.chance.chance - self.played_chance.chance > 2 * error


class Proof(NamedTuple):
    """Position `n` is the one after move `n`."""

    last_winnable: int | None = None
    first_lost: int | None = None
    alternative: Alternative | None = None
    words: str = ""
    """Exactly what is proved."""


def prove(positions: Sequence[Position], moves: Sequence[Move], verdicts: Verdicts) -> Work[Proof]:
    if isinstance(positions[0], PartialPosition):
        unknown = len(positions[-1].view().unseen)
        return Proof(words=f"There is no hindsight, as {unknown} cards are still unknown.")
    won, lost = yield from verdicts.turning_point(positions, budget().solver_nodes)
    if won == len(moves):
        words = f"With hindsight, the game can still be won {when(won)}."
        return Proof(won, words="" if positions[-1].won else words)
    if lost == 0:
        return Proof(None, 0, words="With hindsight, no line wins from the start.")
    loss = "No position is proved lost." if lost is None else f"It is proved lost {when(lost)}."
    if won is None:
        words = f"The solver could not tell whether this game was ever winnable. {loss}"
        return Proof(None, lost, words=words)
    alternative = yield from _alternative(positions[won], moves[won], verdicts)
    words = f"With hindsight, the game could be won {when(won)}. {loss}"
    if lost == won + 1:
        view = positions[won].view()
        played, better = (move_in_words(view, move) for move in (moves[won], alternative.line[0]))
        words = f"With hindsight, move {lost} lost it: {better} wins, and {played} does not."
    return Proof(won, lost, alternative, words)


def _alternative(position: Position, played: Move, verdicts: Verdicts) -> Work[Alternative]:
    """A line that wins instead. The expert's move leads it if it can, being fair to ask for."""
    view, nodes = position.view(), budget().solver_nodes
    line = (yield from verdicts.solve(position, THOROUGH * nodes)).line
    if (advice := bots.expert(view)) and advice != played:
        finding = yield from verdicts.solve(position.after(advice), nodes)
        if finding.verdict == "winnable":
            line = (advice, *finding.line)
    forecaster, chances = forecaster_for(view), []
    for move in line[0], played:
        forecast = yield from forecaster.forecast(view, move)
        sample = yield from forecaster.sample(forecast, *budget().looks[1].playouts)
        chances.append(sample.estimate)
    return Alternative(line, *chances)
