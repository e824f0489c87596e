"""Finding the places in an ending where a natural move loses, and the card that it strands."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from .._support.scheduler import finish
from ..bots import greedy
from ..moves import Move
from ..position import Position
from .columns import unordered
from .judging import is_reversible, solver_verdict

NODES = 500
"""An ending that the solver needs more for is too long for a person."""
MAX_FUTURES = 150
"""So is a trap that takes more positions to close."""
MAX_FUTURES_OF_A_DRAW = 1500
"""A card that a draw has buried is plain to see, however the columns are then shuffled."""
MAX_TRAPS = 3

Line = list[tuple[Position, Move]]
"""Each move, after the position in which it is made."""


class NoPuzzle(Exception):
    """An ending is too easy, too hard, or has more than one answer."""


@dataclass(frozen=True)
class Trap:
    """A natural move that loses, where just one other wins."""

    natural: Move
    answer: Move
    stranded: int
    """How many cards at the bottom of the waste can never leave it after the natural move."""


def find_traps(position: Position) -> tuple[Line, dict[Position, Trap]]:
    """A winning line that begins at a trap, and is `greedy`'s but for its traps.

    It depends on the solver's verdicts alone, and not on which win the solver happens to find.
    """
    if any(not (p.waste or p.stock) for p, _ in _greedy_line(position)):
        raise NoPuzzle  # as most endings are, and this is the quickest way to tell
    line: Line = []
    traps: dict[Position, Trap] = {}
    while not _is_won(natural := [*_greedy_line(position)]):
        # With a stock, most endings are lost. Without, a win takes longer to find than a loss.
        if len(traps) == MAX_TRAPS or (position.stock and not _can_win(position)):
            raise NoPuzzle
        winnable = (at for at in reversed(range(len(natural))) if _can_win(natural[at][0]))
        if (at := next(winnable, None)) is None:
            raise NoPuzzle
        line += natural[:at]
        position, move = natural[at]
        if position in traps:
            raise NoPuzzle
        traps[position] = trap = _trap(position, move)
        line.append((position, trap.answer))
        position = position.after(trap.answer)
    if not traps:
        raise NoPuzzle
    line += natural
    traps |= _missed_space(line)
    return [*itertools.dropwhile(lambda step: step[0] not in traps, line)], traps


def _missed_space(line: Line) -> dict[Position, Trap]:
    """The first time that a space must be spent, where the natural move is to keep it."""
    for position, move in line:
        if position.stock and move.source == "w" and fills_space(position, move):
            with suppress(NoPuzzle):
                if not _can_win(position.after("draw")):
                    return {position: _trap(position, Move("draw"))}
    return {}


def fills_space(position: Position, move: Move) -> bool:
    return not (move.turns_stock or move.to_foundation or position.pile(move.target))


def _greedy_line(position: Position) -> Iterator[tuple[Position, Move]]:
    while move := greedy(position.view()):
        yield position, move
        position = position.after(move)


def _is_won(line: Line) -> bool:
    return any(position.after(move).won for position, move in line[-1:])


def _can_win(position: Position) -> bool:
    if (verdict := finish(solver_verdict(position, NODES))) == "unknown":
        raise NoPuzzle
    return verdict == "winnable"


def _trap(position: Position, natural: Move) -> Trap:
    stranded = _stranded(position, natural)
    winners = {
        unordered(position.after(move)): move
        for move in reversed(position.legal_moves)  # so that of equal columns the first is kept
        if not is_reversible(position, move) and _can_win(position.after(move))
    }
    if len(winners) != 1:
        raise NoPuzzle
    return Trap(natural, winners.popitem()[1], stranded)


def _stranded(position: Position, move: Move) -> int:
    """The least that the waste holds in any future. There is no redeal to turn it over."""
    waiting, seen, stranded = [position.after(move)], set(), len(position.waste)
    most = MAX_FUTURES_OF_A_DRAW if move.turns_stock else MAX_FUTURES
    while waiting:
        if (key := unordered(future := waiting.pop())) not in seen:
            seen.add(key)
            stranded = min(stranded, len(future.waste))
            if not stranded or len(seen) > most:
                raise NoPuzzle
            waiting += map(future.after, future.legal_moves)
    return stranded
