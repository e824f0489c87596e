"""A position in any written form: telling which form a text is in, and reading it."""

import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from .._support.source import QUOTES, Source
from ..cards import SUITS, Card
from ..errors import InvalidPosition, quoted
from ..rules import Rules
from . import board_text, deals, dict_form, klondike_solver, rows, solvitaire, text_reading
from .dict_form import Parts
from .piles import Piles
from .text_form import columns_in_doubt

WRITERS: dict[str, Callable[[Piles[Card]], str]] = {
    "fc-solve": board_text.write,
    "klondike-solver": klondike_solver.write,
    "solvitaire": solvitaire.write,
}

_COMMENT = re.compile(r"^[^\S\n]*(?://|```|#(?![^\S\n]*\d[\d,]*[^\S\n]*$)).*", re.MULTILINE)
_HEADING = re.compile(r"(?:\s*(?:game|rules|house rules)\b.*)*(?:\s*\n)?", re.IGNORECASE)
_TABLE_LABEL = re.compile(r"\b(?:(?:t|column) *\d+|reserve|waste|stock|pass|base)\b", re.IGNORECASE)
_DEAL_NUMBER = re.compile(r"(?:deal\W*)?((?:ms\s*|#)?\d[\d, _]{0,39})", re.IGNORECASE)
_DECK_PART = re.compile(rf"({rows.CARD})|[^\s,;\[\]{QUOTES}]+", re.IGNORECASE)
_DECK_OR_NUMBER = re.compile(rf"\W*(?:{rows.CARD}|\d|ms|deal)", re.IGNORECASE)
_FREECELL_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]


def read(
    text: str, game: Rules | None, *, otherwise: Rules | None = None, as_view: bool | None = False
) -> tuple[Parts, int | None]:
    """A position, and its deal number if it was given by one.

    The text must agree with `game`. `otherwise` is the game only if the text names none.
    """
    source = Source(text, InvalidPosition, text_reading.MAX_CHARACTERS)
    source.text = _COMMENT.sub(lambda comment: " " * len(comment[0]), source.text)
    if not re.search(r"\bgame\b", source.text, re.IGNORECASE):
        game = game or otherwise
    start = heading.end() if (heading := _HEADING.match(source.text)) else 0
    body = source.text[start:].strip()
    if _is_table(body):
        return text_reading.read(source, 0, len(source.text), game, as_view=as_view), None
    with source.at(start):
        document = _json(source, start) if body.startswith("{") else {}
        if "game" in document:
            rules = text_reading.agreed(dict_form.read_rules(document), game)
            return dict_form.read(document | {"game": rules, "rules": {}}), None
        if not (document or board_text.is_board(body) or _DECK_OR_NUMBER.match(body)):
            unread = quoted(body or source.text.strip())
            raise InvalidPosition(
                f"Can't read {unread} as a game, a position, a deck or a deal number."
            )
        rules = text_reading.read_rules(source, rows.read_rows(source, 0, start), game)
        if "tableau" in document:
            return dict_form.read(document | {"game": rules}), None
        if document:
            return _checked(solvitaire.read(document, rules), rules, "with a lower-case suit"), None
        if board_text.is_board(body):
            return _checked(board_text.read(source, start, rules), rules, "as <5H>"), None
        if number := _DEAL_NUMBER.fullmatch(body):
            state, deal = deals.typed_opening(rules, number[1])
            return (rules, state, 1), deal
        if re.fullmatch(r"[\d\s,]+", body):
            return dict_form.read(klondike_solver.read(re.sub(r"\D", "", body), rules)), None
        return (rules, _dealt_deck(source, start, rules), 1), None


def _is_table(body: str) -> bool:
    if body.startswith("{"):
        return False
    only_foundations = body.lower().startswith("foundation") and not board_text.is_board(body)
    return only_foundations or bool(_TABLE_LABEL.search(body))


def _checked(piles: dict[str, Any], rules: Rules, face_down_mark: str) -> Parts:
    """Other programs count no passes, and may leave out what is face down."""
    parts = dict_form.read(piles | {"game": rules, "pass": 1})
    if in_doubt := columns_in_doubt(Piles(*parts)):
        raise InvalidPosition(
            f"Which cards of t{in_doubt[0]} are face down? Mark them {face_down_mark}. "
            "To play with every card face up, use the house rule face_down=no."
        )
    return parts


def write(position: Piles[Card], program: str) -> str:
    writer = WRITERS.get(re.sub(r"[\s_]", "-", str(program).strip().lower()))
    if not writer:
        raise InvalidPosition(f"Can't write for {quoted(program)}. Choose {', '.join(WRITERS)}.")
    if position.rules.passes and position.pass_number > 1 and (position.stock or position.waste):
        raise InvalidPosition(f"{program} can't be told that a redeal has been used up.")
    return writer(position)


def _json(source: Source, start: int) -> dict[str, Any]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise InvalidPosition(f"{quoted(key)} is given twice.")
        return dict(pairs)

    text = re.sub("[\u201c\u201d]", '"', source.text[start:]).replace("\xa0", " ")
    try:
        return dict(json.loads(text, object_pairs_hook=without_repeats, parse_int=_short_int))
    except json.JSONDecodeError as error:
        raise source.error(start + error.pos, f"This is not JSON: {error.msg}.") from None
    except RecursionError:
        raise InvalidPosition("This JSON is nested far more deeply than any position.") from None


def _short_int(digits: str) -> int | str:
    """`int` raises its own error for thousands of digits."""
    return int(digits) if len(digits) < 100 else digits


def _dealt_deck(source: Source, start: int, rules: Rules) -> bytes:
    cards, line_lengths = [], Counter[int]()
    for part in _DECK_PART.finditer(source.text, start):
        with source.at(part.start()):
            cards.append(Card(part[0]))
        line_lengths[source.place(part.start())[0]] += 1
    if list(line_lengths.values()) == _FREECELL_COLUMNS:
        raise InvalidPosition("These lines are FreeCell's columns. A deck can go on one line.")
    if len(line_lengths) == rules.columns > 1 and (
        not rules.stock_size or list(line_lengths.values()) == rules.column_heights
    ):
        raise InvalidPosition(
            'These lines could be columns, or a deck. Start each column with ":", '
            'and give the stock after "Talon:". A deck can go on one line.'
        )
    if rules.foundation_start == "aces" and all(card.rank > 1 for card in cards):
        cards += [Card(f"A{suit}") for suit in SUITS * rules.decks]
    dict_form.check_pack(rules, cards)
    return deals.dealt(rules, [card.code for card in reversed(cards)])
