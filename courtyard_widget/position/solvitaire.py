"""The JSON of Solvitaire and lonelybot: piles from bottom to top, a lower-case suit face down."""

import json
import re
from typing import Any

from ..cards import RANKS, SUITS, Card
from ..errors import InvalidPosition, quoted
from ..rules import Rules
from . import dict_form
from .piles import Piles

TABLEAU = "tableau piles"
_KEYS = (TABLEAU, "foundations", "reserve", "waste", "stock")


def read(deal: dict[str, Any], rules: Rules) -> dict[str, Any]:
    """Turn a deal into our dict form."""
    if "foundations" not in deal:  # lonelybot leaves out the s
        deal = {"foundations" if key == "foundation" else key: pile for key, pile in deal.items()}
    for key in deal:
        if key not in _KEYS:
            known = ", ".join(f'"{key}"' for key in _KEYS)
            raise InvalidPosition(f"{rules.title} has no {quoted(key)}. Its piles are {known}.")
    columns = [_names(TABLEAU, column) for column in _listed(TABLEAU, deal.get(TABLEAU, []))]
    piles: dict[str, Any] = {
        "tableau": [list(map(_card, column)) for column in columns],
        "face_down": _face_down(columns, rules),
    }
    for key in _KEYS[1:]:
        # It reads these as one list of cards, but prints them as a list of piles.
        parts = _listed(key, deal.get(key, []))
        parts = [part if isinstance(part, list) or part == "" else [part] for part in parts]
        piles[key] = [_card(name) for part in parts for name in _names(key, part)]
    if "foundations" not in deal and rules.foundation_start == "aces":
        piles["foundations"] = dict_form.base_cards(rules)
    return piles | {"foundations": _stacked(piles["foundations"], rules)}


def write(position: Piles[Card]) -> str:
    rules = position.rules
    if any(position.face_down) and not rules.face_down:
        raise InvalidPosition(f"Solvitaire would turn up the face-down cards in {rules.title}.")
    deal: dict[str, Any] = {
        TABLEAU: [
            [card[:-1] + card.suit.lower() for card in column[:down]] + list(column[down:])
            for column, down in zip(position.tableau, position.face_down, strict=True)
        ],
        "stock": position.stock,
        "waste": position.waste,
    }
    if any(position.cells):
        raise InvalidPosition("Solvitaire can't read a position that has cards in cells.")
    if rules.reserve:
        deal["reserve"] = position.reserve
    if rules.foundation_start == "card" and not position.cards_home:
        raise InvalidPosition("Solvitaire needs a card on a foundation, to tell the base rank.")
    if {len(pile) for pile in position.foundations} != {int(rules.foundation_start == "aces")}:
        if rules.decks == 2:
            raise InvalidPosition("Solvitaire can't read the foundations of a two-deck game.")
        deal["foundations"] = [card for pile in position.foundations for card in pile]
    lines = (f"  {json.dumps(key)}: {json.dumps(pile)}" for key, pile in deal.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _listed(key: str, value: object) -> list[Any]:
    if not isinstance(value, list) and value != "":  # it prints an empty list as ""
        raise InvalidPosition(f'"{key}" must hold a list, not {quoted(value)}.')
    return list(value)


def _names(key: str, pile: object) -> list[str]:
    names = [str(name).strip() for name in _listed(key, pile)]
    if "##" in names:
        raise InvalidPosition('"##" is a card that Solvitaire has not named. Every card is needed.')
    return names


def _card(name: str) -> Card:
    number = re.fullmatch(r"(1[123]?)([CDHS])", name.upper())
    return Card(RANKS[int(number[1]) - 1] + number[2] if number else name)


def _face_down(columns: list[list[str]], rules: Rules) -> list[int]:
    hidden = [[name[-1:].islower() for name in column] for column in columns]
    if not rules.face_down:
        if len({down for column in hidden for down in column}) > 1:
            raise InvalidPosition(
                f"A lower-case suit means face down, and {rules.title} deals every column face up."
            )
        return [0] * len(columns)
    for number, column in enumerate(hidden, 1):
        if column and (column[-1] or column != sorted(column, reverse=True)):
            raise InvalidPosition(
                f"A lower-case suit means face down, so in t{number} those cards must come first, "
                "and the last must be upper case."
            )
    return list(map(sum, hidden))


def _stacked(cards: list[Card], rules: Rules) -> list[list[Card]]:
    """Put each card on the first foundation of its suit that does not hold its twin."""
    foundations: list[list[Card]] = [[] for _ in range(4 * rules.decks)]
    for card in cards:
        first = SUITS.index(card.suit) * rules.decks
        foundations[first + (rules.decks == 2 and card in foundations[first])].append(card)
    return foundations
