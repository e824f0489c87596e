"""The solver's account of a game. Alone in a review, it looks at unseen cards."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from .. import bots
from .._support.scheduler import Work
from ..engine import safety
from ..engine.shortcuts import sound_shortcuts
from ..moves import Move, move_from_code
from ..odds import endings
from ..odds.analysis import Analyst
from ..odds.estimate import Estimate
from ..odds.plans import Plan
from ..position import Position
from ..position.partial import PartialPosition
from .decisions import Decision, Judgement
from .mistakes import rivals_of
from .verdicts import THOROUGH, Verdicts
from .words import move_in_words, when

NODES = 50_000
"""For each step of the search for the move that lost."""
ALTERNATIVE_SHUFFLES = 32
_SURE, _HOPELESS = Estimate(1.0, 0.0, 0), Estimate(0.0, 0.0, 0)


class Alternative(NamedTuple):
    """A winning line, with the chances from seen cards of its first move and of the one played."""

    line: tuple[Move, ...]
    chance: Estimate
    played_chance: Estimate

    @property
    def looked_better(self) -> bool:
        """Whether its chance is higher by more than two standard errors."""
        error = math.hypot(self.chance.error, self.played_chance.error)
        return self.chance.chance - self.played_chance.chance > 2 * error


class Proof(NamedTuple):
    """What the solver found. Position `n` is the one after move `n`."""

    last_winnable: int | None = None
    first_lost: int | None = None
    alternative: Alternative | None = None
    words: str = ""
    """Exactly what is proved."""

    @property
    def losing_move(self) -> int | None:
        is_proved = self.last_winnable is not None and self.first_lost == self.last_winnable + 1
        return self.first_lost if is_proved else None


def prove(
    positions: Sequence[Position],
    moves: Sequence[Move],
    verdicts: Verdicts,
    judgement: Judgement,
    analyst: Analyst,
) -> Work[Proof]:
    """Find until when a game could be won, and how. The `judgement` is from the seen cards."""
    chances = judgement.chances
    if isinstance(positions[0], PartialPosition):
        unknown = len(positions[-1].view().unseen)
        return Proof(words=f"There is no hindsight, as {unknown} cards are still unknown.")
    for number in range(len(moves)):
        if (chances[number], chances[number + 1]) == (_SURE, _HOPELESS):
            # The solver settled these two for the ending, so it can again with the same budget.
            yield from verdicts.solve(positions[number], endings.NODES)
            yield from verdicts.solve(positions[number + 1], endings.NODES)
    won, lost = yield from verdicts.turning_point(positions, NODES)
    if won == len(moves):
        words = f"With hindsight, the game can still be won {when(won)}."
        return Proof(won, words="" if positions[-1].won else words)
    if lost == 0:
        return Proof(None, 0, words="With hindsight, no line wins from the start.")
    loss = "No position is proved lost." if lost is None else f"It is proved lost {when(lost)}."
    if won is None:
        words = f"The solver could not tell whether this game was ever winnable. {loss}"
        return Proof(None, lost, words=words)
    position, played = positions[won], moves[won]
    line = yield from _winning_line(position, judgement.decisions[won], verdicts)
    words = f"With hindsight, the game could be won {when(won)}. {loss}"
    if lost == won + 1:
        better, worse = _first_choice(position, line), move_in_words(position.view(), played)
        words = f"With hindsight, move {lost} lost it: {better} wins, and {worse} does not."
    estimates = []
    for move in line[0], played:
        sample = yield from analyst.sample_of_move(position.view(), move, ALTERNATIVE_SHUFFLES)
        estimates.append(sample.estimate)
    return Proof(won, lost, Alternative(line, *estimates), words)


def fatal_oversights(
    positions: Sequence[Position], moves: Sequence[Move], verdicts: Verdicts
) -> Work[dict[int, Move]]:
    """Find the move, if any, that lost the game only because a safe move was not made first.

    A safe move cannot be worse, wherever the unseen cards lie. So this is no matter of luck.
    Returns the safe move, by the number of the move that passed it over.
    """
    if isinstance(positions[0], PartialPosition) or positions[-1].won:
        return {}
    suspects = [n for n, move in enumerate(moves) if _passes_over(positions[n], move)]
    first = yield from verdicts.first_lost([positions[n + 1] for n in suspects], NODES)
    if first is None:
        return {}
    won, lost = suspects[first], suspects[first] + 1
    position, played = positions[won], moves[won]
    safe = _safe_move(position)
    if not safe or (yield from verdicts.solve(position, NODES)).verdict != "winnable":
        return {}
    card = position.card(played)
    while move := _safe_move(position):
        position = position.after(move)
    if played in position.legal_moves and position.card(played) == card:
        position = position.after(played)
    elif not played.turns_stock and card != positions[won].card(safe):
        return {}  # the safe moves did away with the choice, so there is nothing to compare
    assessment = yield from verdicts.solve(position, THOROUGH * NODES)
    return {lost: safe} if assessment.verdict == "winnable" else {}


def _safe_move(position: Position) -> Move | None:
    shortcuts = sound_shortcuts(position.rules, position.base)
    code = safety.safe_move(position.state, shortcuts, {})
    return move_from_code(code) if code else None


def _passes_over(position: Position, move: Move) -> bool:
    """Tell whether there is a safe move, and `move` is not one."""
    shortcuts = sound_shortcuts(position.rules, position.base)
    is_safe = safety.cannot_cost(position.state, move.code, shortcuts)
    return not is_safe and _safe_move(position) is not None


def _winning_line(position: Position, decision: Decision, verdicts: Verdicts) -> Work[Plan]:
    """Find a line that wins instead. If it can, the coach's plan or a plain move leads it."""
    view, played = position.view(), decision.move
    likely = [bots.expert(view)]
    if view.rules.passes is None and not played.turns_stock:  # where a draw decides nothing
        likely = [*rivals_of(view, played), *(m for m in likely if m and not m.turns_stock)]
    openings: list[Plan] = [(move,) for move in likely if move and move != played]
    if decision.kind and _turns_before_choice(position, decision.plan) != decision.plan:
        openings.insert(0, decision.plan)
    for opening in openings:
        assessment = yield from verdicts.solve(position.after(*opening), NODES)
        if assessment.verdict == "winnable":
            return *opening, *assessment.line
    line = (yield from verdicts.solve(position, THOROUGH * NODES)).line
    turns = _turns_before_choice(position, line)
    if turns and line[len(turns)].source != "w" and view.rules.fill != "waste":
        return line[len(turns)], *turns, *line[len(turns) + 1 :]  # the turns can as well follow
    return line


def _turns_before_choice(position: Position, line: Plan) -> Plan:
    """Return the turns of an endless stock with which a line begins."""
    if position.rules.passes is not None:
        return ()
    return tuple(itertools.takewhile(lambda move: move.turns_stock, line))


def _first_choice(position: Position, line: Plan) -> str:
    """Word the first move of a line that decides anything."""
    turns = _turns_before_choice(position, line)
    move = line[len(turns)]
    is_from_stock = bool(turns) and move.source == "w"
    return move_in_words(position.after(*turns).view(), move, is_from_stock=is_from_stock)
