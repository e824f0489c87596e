"""Reading a move as people type it, in a given position."""

import contextlib
import functools
import re
from collections.abc import Iterable

from .. import engine
from ..cards import CARD_PATTERN, CARDS, Card, plain
from ..engine import CELL, FOUNDATION, RESERVE, WASTE, runs
from ..engine.state import (
    cards_in,
    cards_left,
    columns,
    face_down_in,
    foundations,
    has_pile,
    height_of,
    legal_codes,
    played,
    top_of,
    with_rules,
)
from ..errors import AmbiguousMove, IllegalMove, InvalidMove, quoted
from ..moves import PILE_NUMBERS, STOCK_MOVES, Move, move_from_code
from ..rules import Rules
from . import refusals

MAX_MOVE_TEXT = 200

_PLACE = rf"{CARD_PATTERN}|(?:[TFC]|CELL)\s*\d{{1,3}}|WASTE|RESERVE|STOCK|FOUNDATIONS?|CELL|[WRSFC]"
_DASH = r"(?:-+>?|[\u2010-\u2015\u2212→>]|TO|ON)"
_MOVE = re.compile(rf"({_PLACE})(?:\s*{_DASH}?\s*({_PLACE}|HOME))?(?:\s*[X\xd7]\s*([1-9]\d?\d?))?")

Lift = tuple[int, int]
"""A pile, and how many cards to take from it."""


@functools.lru_cache(maxsize=4096)
def plain_move(text: str) -> Move | None:
    """The move that prints as exactly this text, which needs no position to read."""
    with contextlib.suppress(InvalidMove):
        if (move := Move(text)) == text:
            return move
    return None


def read_move(rules: Rules, state: bytes, text: str) -> int:
    """The legal move that a text means. Looks at no unseen card."""
    if isinstance(text, list | tuple):
        raise InvalidMove("Can't read a list as one move. Unpack it, as in play(*moves).")
    readable = isinstance(text, str) and len(text) <= MAX_MOVE_TEXT
    typed = " ".join(plain(text).split()) if readable else ""
    form = _MOVE.fullmatch(typed)
    if not form and typed not in STOCK_MOVES:
        raise InvalidMove(
            f"Can't read {quoted(text)} as a move. "
            "Moves look like draw, redeal, t3-t7, w-f, t1-t4x3, 7H-8H or just 7H."
        )
    if not cards_left(state):
        raise IllegalMove(refusals.GAME_OVER)
    if not form:
        if engine.stock_move(state) != STOCK_MOVES[typed]:
            raise IllegalMove(refusals.why_not_turn(rules, state, STOCK_MOVES[typed]))
        return STOCK_MOVES[typed]

    lifts = _lifts(rules, state, form[1], int(form[3]) if form[3] else None)
    if form[2]:
        moves = _moves_between(rules, state, lifts, _targets(rules, state, form[2]))
    else:
        moves = _best_moves(rules, state, lifts)
    if len(moves) > 1 and len({played(state, move) for move in moves}) > 1:
        candidates = " or ".join(map(move_from_code, moves))
        raise AmbiguousMove(f"{quoted(text)} could mean {candidates}. Say which.")
    return moves[0]


def read_carried_run(rules: Rules, state: bytes, text: str) -> int:
    """The run that a text means, where cards move singly and it means no legal move."""
    if_runs_moved = rules.replace(runs="any")
    move = read_move(if_runs_moved, with_rules(state, if_runs_moved), text)
    if move in runs.carried_moves(state):
        return move
    raise IllegalMove(refusals.why_not_carry(state, move))


def best_place(state: bytes, legal: Iterable[int], lift: Lift) -> int | None:
    """The move that a tap makes: home, else onto a card, else into a space, else to a cell."""
    source, count = lift
    whole_column = engine.is_column(source) and count == height_of(state, source)
    last_resort = None
    for move in legal:  # the engine lists a card's move home first, and that to a cell last
        if (engine.source_of(move), engine.count_of(move)) == lift and move != engine.REDEAL:
            target = engine.target_of(move)
            if target == FOUNDATION or (engine.is_column(target) and height_of(state, target)):
                return move
            if target == CELL or not whole_column:
                last_resort = last_resort or move
    return last_resort


def _best_moves(rules: Rules, state: bytes, lifts: list[Lift]) -> list[int]:
    legal = legal_codes(state)
    moves = [move for lift in lifts if (move := best_place(state, legal, lift))]
    moves = [move for move in moves if move != engine.DRAW]
    if not moves:
        if reason := refusals.why_not_lift(rules, state, *lifts[0]):
            raise IllegalMove(reason)
        card = CARDS[engine.moved_card(state, *lifts[0])]
        for move in legal:
            if (engine.source_of(move), engine.count_of(move)) in lifts and move != engine.REDEAL:
                raise IllegalMove(
                    f"{card} can only go from one space to another. "
                    f"To do that, play {move_from_code(move)}."
                )
        raise IllegalMove(f"{card} has nowhere to go: no foundation or column needs it.")
    # A card that is already home is in its best place, unless no twin can be meant.
    return [move for move in moves if not engine.is_foundation(engine.source_of(move))] or moves


def _moves_between(rules: Rules, state: bytes, lifts: list[Lift], targets: list[int]) -> list[int]:
    legal = legal_codes(state)
    moves = []
    for source, count in lifts:
        for target in targets:
            move = engine.make_move(source, target, count)
            if engine.is_foundation(target):
                move = engine.make_move(source, FOUNDATION, count)
                if (target - FOUNDATION) // rules.decks != top_of(state, source) & 3:
                    continue
            elif engine.is_cell(target) and not height_of(state, target):
                move = engine.make_move(source, CELL, count)
            elif engine.is_cell(target):
                continue
            if not engine.is_supply(target) and move in legal and move not in moves:
                moves.append(move)
    if not moves:
        source, count = lifts[0]
        raise IllegalMove(refusals.why_not(rules, state, source, targets[0], count))
    return moves


def _named_pile(rules: Rules, state: bytes, place: str) -> int:
    digits = re.sub(r"\D", "", place)
    name = place[0].lower() + (str(int(digits)) if digits else "")
    pile = PILE_NUMBERS.get(name)
    if name == "f":
        raise InvalidMove("Say which foundation the card leaves, as in f2-t5, or name the card.")
    if name == "c" and rules.cells:
        raise InvalidMove("Say which cell the card leaves, as in c2-t5, or name the card.")
    if pile is None or not has_pile(state, pile):
        raise IllegalMove(refusals.no_such_pile(rules, name))
    return pile


def _lifts(rules: Rules, state: bytes, place: str, count: int | None) -> list[Lift]:
    """What the first half of a move can mean, the likeliest first."""
    if not re.fullmatch(CARD_PATTERN, place):
        return [(_named_pile(rules, state, place), count or 1)]
    card = Card(place)
    lifts = []
    for pile in (*columns(state), *engine.cells(state), WASTE, RESERVE, *foundations(state)):
        cards = cards_in(state, pile)
        face_up = cards[face_down_in(state, pile) :]
        lifts += [(pile, n) for n, code in enumerate(reversed(face_up), 1) if code == card.code]
    if not lifts:
        raise IllegalMove(f"{card} is not face up on the table.")
    if count and not (lifts := [lift for lift in lifts if lift[1] == count]):
        raise IllegalMove(f"{card} does not lead a run of {count}.")
    return sorted(lifts, key=lambda lift: (engine.is_foundation(lift[0]), lift[1]))


def _targets(rules: Rules, state: bytes, place: str) -> list[int]:
    """The piles that the second half of a move can mean."""
    if re.fullmatch(CARD_PATTERN, place):
        card = Card(place)
        piles = (*columns(state), *foundations(state))
        if targets := [pile for pile in piles if top_of(state, pile) == card.code]:
            return targets
        raise IllegalMove(f"{card} is not on top of a column or a foundation.")
    if re.fullmatch(r"F\D*|HOME", place):
        return list(foundations(state))
    if re.fullmatch(r"C\D*", place) and rules.cells:
        return list(engine.cells(state))
    return [_named_pile(rules, state, place)]
