"""Random endings that hide no card, and their traps: the places where a natural move loses."""

import itertools
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from .._support.scheduler import run_now
from ..bots import greedy, play_out
from ..cards import RANKS, Card
from ..moves import Move
from ..odds.holds import fills_space
from ..position import Position
from ..rules import Rules
from .columns import unordered
from .judging import is_reversible, solver_verdict

CARDS_PER_DECK = (19, 25)
"""The least and the most cards that are not yet home."""
RANK_BLUR = 4
"""How far from highest first the columns are dealt: late in a game, high cards hold them."""
BUILT_SHARE = 0.55
MAX_STOCK = 8
KNOTTED_SHARE = 0.6
"""Of the endings whose first answer is to draw. Not all of them take a knot."""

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


def try_an_ending(rules: Rules, rng: random.Random) -> tuple[Line, dict[Position, Trap]]:
    """Make up an ending, and find its winning line and its traps. Most tries raise `NoPuzzle`."""
    line, traps = _find_traps(_random_ending(rules, rng))
    start, answer = line[0]
    # Greedy's only fault in Coyote is to spend a space, so every answer would be to draw.
    if answer.turns_stock and rng.random() < KNOTTED_SHARE:
        for position in _knotted(start):
            with suppress(NoPuzzle):
                other_line, other_traps = _find_traps(position)
                if position in other_traps and other_traps[position].natural.turns_stock:
                    return other_line, other_traps
    return line, traps


def _random_ending(rules: Rules, rng: random.Random) -> Position:
    """Make up a position on the last pass, with no reserve. A first pass has no stock left."""
    homes = [[Card(rank + suit) for rank in RANKS] for suit in sorted("CDHS" * rules.decks)]
    chosen = rng.choices(homes, k=rules.decks * rng.randint(*CARDS_PER_DECK))
    cards = [home.pop() for home in chosen if len(home) > 1]
    cards.sort(key=lambda card: rng.uniform(0, RANK_BLUR) - card.rank)
    has_space = rules.fill != "waste" and rng.random() < 0.5
    columns = [[card] for card in cards[: rules.columns - has_space]]
    loose: list[Card] = []
    for card in cards[len(columns) :]:
        hosts = [c for c in columns if (c[-1].rank, c[-1].suit) == (card.rank + 1, card.suit)]
        (hosts[0] if hosts and rng.random() < BUILT_SHARE else loose).append(card)
    columns += [[]] * has_space
    rng.shuffle(columns)
    rng.shuffle(loose)
    in_stock = 0 if rules.passes == 1 else rng.randint(0, min(MAX_STOCK, len(loose) // 2))
    game = {"game": rules.standard.name, "rules": rules.changes, "pass": rules.passes}
    piles = {"tableau": columns, "stock": loose[:in_stock], "waste": loose[in_stock:]}
    return Position.from_dict({**game, **piles, "foundations": homes, "reserve": []})


def _knotted(position: Position) -> Iterator[Position]:
    """Take three cards back from a foundation, so that a space must be spent before a draw."""
    for index, home in sorted(enumerate(position.foundations), key=lambda pair: len(pair[1])):
        if len(home) > 3:
            piles = position.to_dict()
            *piles["foundations"][index], low, middle, high = home
            piles["waste"] += low, high
            piles["stock"].append(middle)
            yield Position.from_dict(piles)


def _find_traps(position: Position) -> tuple[Line, dict[Position, Trap]]:
    """Find a winning line that begins at a trap, and is `greedy`'s but for its traps.

    It depends on the solver's verdicts alone, and not on which win the solver happens to find.
    """
    line: Line = []
    traps: dict[Position, Trap] = {}
    while not (outcome := play_out(greedy, position)).won:
        natural = _line_of(position, outcome.moves)
        if not traps and any(not (each.waste or each.stock) for each, _ in natural):
            raise NoPuzzle  # greedy cleared the waste, so no card is stranded there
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
    line += _line_of(position, outcome.moves)
    traps |= _missed_space(line)
    return [*itertools.dropwhile(lambda step: step[0] not in traps, line)], traps


def _missed_space(line: Line) -> dict[Position, Trap]:
    """Find the first time that a space must be spent, where the natural move is to keep it."""
    for position, move in line:
        if position.stock and move.source == "w" and fills_space(position.view(), move):
            with suppress(NoPuzzle):
                if not _can_win(position.after("draw")):
                    return {position: _trap(position, Move("draw"))}
    return {}


def _line_of(position: Position, moves: Sequence[Move]) -> Line:
    positions = itertools.accumulate(moves, Position.after, initial=position)
    return list(zip(positions, moves, strict=False))


def _can_win(position: Position) -> bool:
    if (verdict := run_now(solver_verdict(position, NODES))) == "unknown":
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
    """Count the cards that stay in the waste in every future. No redeal will turn it over."""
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
