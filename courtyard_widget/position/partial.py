"""Positions with cards that nobody knows, as when real cards are played along with.

An unknown card is named when a move turns it up. `Origins` knows where each card lay at the start,
so a name that is given late, or corrected, holds for the start too.
"""

from __future__ import annotations

import contextlib
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

from .._support.source import Source
from .._support.wording import counted
from ..cards import CARDS, Card
from ..engine import UNSEEN, WASTE, is_foundation
from ..engine.progress import Outlook
from ..engine.state import (
    Place,
    card_at,
    face_down_places,
    has_pile,
    lacks_a_card,
    revealed,
    unnamed_places,
    unseen_in,
    with_cards,
)
from ..errors import CourtyardError, IllegalMove, InvalidCard, InvalidPosition, quoted
from ..moves import PILE_NAMES, PILE_NUMBERS, Move
from ..rules import Rules
from . import text_form
from .position import Position, View

NAMING = "="
"""Joins a move to each card that it turned up: `draw=7H`."""
NAME_IT_FIRST = "A card has turned up. Name it first, as in game.reveal({!r}), or undo."


class PartialPosition(Position):
    """It has `None` for each unknown card. Make one with `as_known`."""

    __slots__ = ()

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return () if unnamed(self) else super().legal_moves

    def parse_move(self, move: str) -> Move:
        require_named(self, IllegalMove)
        return super().parse_move(move)

    def export(self, program: str) -> NoReturn:
        refuse(self, "Another program needs")

    def to_dict(self) -> NoReturn:
        refuse(self, "A dict needs")

    def _looked_ahead(self) -> Outlook:
        return Outlook(stuck=False) if unnamed(self) else super()._looked_ahead()

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_text, (str(self),)


def _from_text(text: str) -> Position:
    source = Source(text, InvalidPosition, text_form.MAX_CHARACTERS)
    return as_known(*text_form.read(source, 0, len(text), None, as_view=True))


def as_known(rules: Rules, state: bytes, pass_number: int) -> Position:
    """Make a position from a state that may lack cards. It is whole if they can lie one way."""
    unknown = unseen_in(state)
    if len(set(unknown)) > 1:
        return PartialPosition(rules, state, pass_number)
    return Position(rules, revealed(state, unknown), pass_number)


def from_view(view: View) -> Position:
    if lacks_a_card(view.state):
        raise InvalidPosition(
            "This view has turned up a card that has not been named. Name each that is face up."
        )
    return as_known(view.rules, view.state, view.pass_number)


def as_position(given: object, needs: str) -> Position:
    """Take a whole position, or the one at which a `Game` stands. `needs` opens any refusal."""
    position = getattr(given, "position", given)
    if not isinstance(position, Position):
        raise CourtyardError(f"{needs} a Position or a Game, not {quoted(given)}.")
    if isinstance(position, PartialPosition):
        refuse(position, needs)
    return position


def refuse(position: Position, needs: str) -> NoReturn:
    raise InvalidPosition(
        f"{needs} every card, and {len(unseen_in(position.state))} are not known yet. "
        "Play on until they are, or in Python guess them with view().sample()."
    )


def unnamed(position: Position) -> list[Place]:
    """List the unknown cards that lie face up, if a pile's top card is one of them."""
    return unnamed_places(position.state) if isinstance(position, PartialPosition) else []


def possible_cards(position: Position) -> list[Card]:
    """List what an unknown card may be."""
    return [CARDS[code] for code in dict.fromkeys(unseen_in(position.state))]


def require_named(position: Position, error: type[CourtyardError] = CourtyardError) -> None:
    if unnamed(position):
        raise error(NAME_IT_FIRST.format(str(possible_cards(position)[0])))


def arrangements(position: Position, most: int) -> list[Position]:
    """List every way that the unknown cards could lie, or none if they are more than `most`."""
    if len(unknown := unseen_in(position.state)) > most:
        return []
    orders = dict.fromkeys(itertools.permutations(unknown))
    return [_with_state(position, revealed(position.state, order)) for order in orders]


class Origins:
    """Follows moves from a start, and knows where each card lay in that start."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self._piles: dict[str, list[Place]] = {}

    def __getitem__(self, place: Place) -> Place:
        return self._pile(PILE_NAMES[place[0]])[place[1]]

    def follow(self, before: Position, move: Move) -> None:
        source, target = self._pile(move.source), self._pile(before.destination(move))
        if move.turns_stock:
            count = len(source) if move == "redeal" else min(before.rules.turn, len(source))
            target += [source.pop() for _ in range(count)]
            return
        target += source[-move.count :]
        del source[-move.count :]
        if filler := before.fill_source(move):
            source.append(self._pile(filler).pop())

    def _pile(self, name: str) -> list[Place]:
        if name not in self._piles:
            depths = range(len(self._start.pile(name)))
            self._piles[name] = [(PILE_NUMBERS[name], depth) for depth in depths]
        return self._piles[name]


class Turn(NamedTuple):
    """A move, the names that the cards it turned up needed, and the position after both."""

    move: Move
    named: tuple[Card, ...]
    position: Position


def to_name(before: Position, move: Move, after: Position) -> list[Place]:
    """List the cards that wait for a name after a move. Those deeper in the waste can wait."""
    lowest = len(before.waste) if move == "draw" else len(after.waste) - 1
    return [(pile, depth) for pile, depth in unnamed(after) if pile != WASTE or depth >= lowest]


def take_turn(before: Position, text: str, *names: str) -> Turn:
    """Make a move such as `draw` or `draw=7H`. A card that needs no name may still be given."""
    typed, *joined = text.split(NAMING) if isinstance(text, str) else [text]
    move, named = before.parse_move(typed), list[Card]()
    after = before.after(move)
    places = to_name(before, move, after)
    for card in map(Card, [*joined, *names]):
        if unnamed(after):
            if card not in possible_cards(after):
                raise InvalidCard(already_seen(card, after.rules))
            after = _knowing(after, {places[len(named)]: card.code})
            named.append(card)
            continue
        codes = [card_at(before.state, place) for place in _turned_up(before, move)]
        codes += [card_at(after.state, place) for place in places]
        if card.code not in codes:
            raise InvalidCard(_not_waiting(move, card, codes))
    return Turn(move, tuple(named), after)


def already_seen(card: Card, rules: Rules) -> str:
    if card.rank > rules.ranks:
        return f"There is no {card} in this pack."
    where = "it has" if rules.decks == 1 else "both have"
    return f"It can't be {card}: {where} been seen already. If that was a slip, change that card."


def _not_waiting(move: Move, card: Card, codes: list[int]) -> str:
    shown = [str(CARDS[code]) for code in codes if code != UNSEEN]
    if not shown:
        return f"No card is waiting for a name: {move} turned up none."
    return (
        f"{move} turned up {counted(len(shown), 'card')}: {', '.join(shown)}, and not {card}. "
        "To correct a slip, undo, and make the move again."
    )


def written(move: Move, named: Sequence[Card]) -> str:
    return NAMING.join([move, *named]) if named else move


def with_hindsight(start: Position, line: Iterable[str]) -> tuple[Position, list[Move]]:
    """Put the cards that a line such as `draw=7H w-f` names into its start, and list its moves."""
    position, origins, cards, moves = start, Origins(start), dict[Place, int](), []
    for text in line:
        move, named, after = take_turn(position, text)
        origins.follow(position, move)
        places = to_name(position, move, position.after(move)) if named else []
        cards |= {origins[place]: card.code for place, card in zip(places, named, strict=False)}
        moves.append(move)
        position = after
    return _knowing(start, cards), moves


def without_hindsight(start: Position, moves: Iterable[Move]) -> Position:
    """Give the start as it was known before these moves turned up their cards."""
    places, position = list[Place](), start
    for move in moves:
        places += _turned_up(position, move)
        position = position.after(move)
    return _knowing(start, dict.fromkeys(places, UNSEEN))


def named_from(known: Position, start: Position, moves: Iterable[Move]) -> Iterator[str]:
    """Join each move from a start to the cards that it turns up, as a fuller start has them."""
    position = start
    for move in moves:
        places, known = to_name(position, move, position.after(move)), known.after(move)
        codes = (card_at(known.state, place) for place in places)
        cards = itertools.takewhile(CARDS.__contains__, codes)
        _, named, position = take_turn(position, move, *map(CARDS.__getitem__, cards))
        yield written(move, named)


def corrected(
    start: Position, line: Sequence[str], played: int, place: Place, card: Card
) -> tuple[Position, list[str]]:
    """Give another name to the card that lies in a place after some of a line's moves.

    Return the start and the line with that name, as far as the moves are still legal.
    """
    known, moves = with_hindsight(start, line)
    position, origins = known, Origins(known)
    for move in moves[:played]:
        origins.follow(position, move)
        position = position.after(move)
    changes = _changes_of_name(known, origins[place], card)
    at_first = {at: code for at, code in changes.items() if card_at(start.state, at) != UNSEEN}
    start, new_line = _knowing(start, at_first), []
    with contextlib.suppress(IllegalMove):
        for text in named_from(_knowing(known, changes), start, moves):
            new_line.append(text)
    return start, new_line


def _changes_of_name(start: Position, place: Place, card: Card) -> dict[Place, int]:
    """Name the card in a place. If another card has that name, the two were mixed up."""
    if is_foundation(place[0]):
        raise InvalidCard("That card began on a foundation. To change it, set the game up again.")
    wrong = card_at(start.state, place)
    if card in possible_cards(start) or card.code == wrong:
        return {place: card.code}
    holders = [
        (pile, depth)
        for pile, name in enumerate(PILE_NAMES)
        if has_pile(start.state, pile) and not is_foundation(pile)
        for depth, held in enumerate(start.pile(name))
        if held == card
    ]
    if len(holders) != 1:
        raise InvalidCard(already_seen(card, start.rules))
    return {place: card.code, holders[0]: wrong}


def combined(one: Position, other: Position) -> Position | None:
    """Put together what two accounts of one start know, unless they disagree."""
    cards, in_waste = {}, [(WASTE, depth) for depth in range(len(one.waste))]
    for place in face_down_places(one.state, stock_seen=False) + in_waste:
        ours, theirs = card_at(one.state, place), card_at(other.state, place)
        if ours == UNSEEN != theirs:
            cards[place] = theirs
        elif theirs not in (ours, UNSEEN):
            return None
    is_possible = Counter(cards.values()) <= Counter(unseen_in(one.state))
    return _knowing(one, cards) if is_possible else None


def _turned_up(before: Position, move: Move) -> list[Place]:
    """Find where the face-down cards that a move shows lie before it, in their order."""
    hidden, still_hidden = (
        face_down_places(position.state, stock_seen=position.pass_number > 1)
        for position in (before, before.after(move))
    )
    return sorted({*hidden} - {*still_hidden}, reverse=True)


def _knowing(position: Position, cards: Mapping[Place, int]) -> Position:
    return _with_state(position, with_cards(position.state, cards))


def _with_state(position: Position, state: bytes) -> Position:
    return as_known(position.rules, state, position.pass_number)
