"""Positions with cards that nobody knows, as when real cards are played along with.

An unknown card lies where it was dealt until a move turns it up. So its place, a pile and a depth,
is the same in every earlier position, and a name given late holds for the start too.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

from .._support.source import Source
from .._support.wording import counted
from ..cards import CARDS, Card
from ..engine import UNSEEN
from ..engine.progress import Outlook
from ..engine.state import (
    Place,
    card_at,
    face_down_places,
    revealed,
    unnamed_places,
    unseen_in,
    with_cards,
)
from ..errors import CourtyardError, IllegalMove, InvalidCard, InvalidPosition, quoted
from ..moves import Move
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
    """A position from a state that may lack cards. It is whole if they can lie only one way."""
    unknown = unseen_in(state)
    if len(set(unknown)) > 1:
        return PartialPosition(rules, state, pass_number)
    return Position(rules, revealed(state, unknown), pass_number)


def from_view(view: View) -> Position:
    if view._lacks_a_card:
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
    """The cards that have been turned up and wait for a name, in the order that they came."""
    return unnamed_places(position.state) if isinstance(position, PartialPosition) else []


def possible_cards(position: Position) -> list[Card]:
    """What an unknown card may be."""
    return [CARDS[code] for code in dict.fromkeys(unseen_in(position.state))]


def require_named(position: Position, error: type[CourtyardError] = CourtyardError) -> None:
    if unnamed(position):
        raise error(NAME_IT_FIRST.format(str(possible_cards(position)[0])))


def arrangements(position: Position, most: int) -> list[Position]:
    """Every way that the unknown cards could lie, or none if they are more than `most`."""
    if len(unknown := unseen_in(position.state)) > most:
        return []
    orders = dict.fromkeys(itertools.permutations(unknown))
    return [_with_state(position, revealed(position.state, order)) for order in orders]


class Turn(NamedTuple):
    """A move, and the names that the cards it turned up needed."""

    move: Move
    named: tuple[Card, ...]
    position: Position


def take_turn(before: Position, text: str, *names: str) -> Turn:
    """Make a move such as `draw` or `draw=7H`. A card that needs no name may still be given."""
    typed, *joined = text.split(NAMING) if isinstance(text, str) else [text]
    move, known, named = before.parse_move(typed), before, []
    places = _unknown_turned_up(before, move)
    for card in map(Card, [*joined, *names]):
        if isinstance(known, PartialPosition) and places:
            if card not in possible_cards(known):
                raise InvalidCard(already_seen(card, known.rules))
            known = _knowing(known, {places.pop(0): card.code})
            named.append(card)
        elif card.code not in (card_at(known.state, place) for place in _turned_up(before, move)):
            raise InvalidCard(_not_waiting(known, move, card))
    return Turn(move, tuple(named), known.after(move))


def already_seen(card: Card, rules: Rules) -> str:
    if card.rank > rules.ranks:
        return f"There is no {card} in this pack."
    where = "it has" if rules.decks == 1 else "both have"
    return f"It can't be {card}: {where} been seen already. If that was a slip, undo back to it."


def _not_waiting(known: Position, move: Move, card: Card) -> str:
    shown = [str(CARDS[card_at(known.state, place)]) for place in _turned_up(known, move)]
    if not shown:
        return f"No card is waiting for a name: {move} turned up none."
    return (
        f"{move} turned up {counted(len(shown), 'card')}: {', '.join(shown)}, and not {card}. "
        "To correct a slip, undo, and make the move again."
    )


def written(move: Move, named: Sequence[Card]) -> str:
    return NAMING.join([move, *named]) if named else move


def with_hindsight(start: Position, line: Iterable[str]) -> tuple[Position, list[Move]]:
    """The start with the cards that a line such as `draw=7H w-f` names, and its plain moves."""
    position, cards, moves = start, dict[Place, int](), []
    for text in line:
        move, named, after = take_turn(position, text)
        codes = (card.code for card in named)
        cards.update(zip(_unknown_turned_up(position, move), codes, strict=False))
        moves.append(move)
        position = after
    return _knowing(start, cards), moves


def without_hindsight(start: Position, moves: Iterable[Move]) -> Position:
    """The start as it was known before these moves turned up their cards."""
    places, position = list[Place](), start
    for move in moves:
        places += _turned_up(position, move)
        position = position.after(move)
    return _knowing(start, dict.fromkeys(places, UNSEEN))


def named_from(known: Position, start: Position, moves: Iterable[Move]) -> Iterator[str]:
    """Moves from a start, each joined to the cards that it turns up, as `known` has them."""
    position = start
    for move in moves:
        codes = (card_at(known.state, place) for place in _unknown_turned_up(position, move))
        cards = itertools.takewhile(CARDS.__contains__, codes)
        _, named, position = take_turn(position, move, *map(CARDS.__getitem__, cards))
        yield written(move, named)


def combined(one: Position, other: Position) -> Position | None:
    """What two accounts of one start know between them, unless they disagree."""
    cards = {}
    for place in face_down_places(one.state, stock_seen=one.pass_number > 1):
        ours, theirs = card_at(one.state, place), card_at(other.state, place)
        if ours == UNSEEN != theirs:
            cards[place] = theirs
        elif theirs not in (ours, UNSEEN):
            return None
    is_possible = Counter(cards.values()) <= Counter(unseen_in(one.state))
    return _knowing(one, cards) if is_possible else None


def _turned_up(before: Position, move: Move) -> list[Place]:
    """Where the cards that a move shows for the first time lie before it, in their order."""
    hidden, still_hidden = (
        face_down_places(position.state, stock_seen=position.pass_number > 1)
        for position in (before, before.after(move))
    )
    return sorted({*hidden} - {*still_hidden}, reverse=True)


def _unknown_turned_up(before: Position, move: Move) -> list[Place]:
    return [place for place in _turned_up(before, move) if card_at(before.state, place) == UNSEEN]


def _knowing(position: Position, cards: Mapping[Place, int]) -> Position:
    return _with_state(position, with_cards(position.state, cards))


def _with_state(position: Position, state: bytes) -> Position:
    return as_known(position.rules, state, position.pass_number)
