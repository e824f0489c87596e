"""A position in any written form: telling which form a text is in, and reading it."""

import contextlib
import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from .._support.source import QUOTES, Source
from ..cards import Card
from ..engine import RESERVE
from ..engine.state import face_down_in, unseen_in
from ..errors import InvalidPosition, quoted
from ..rules import CATALOGUE, GAMES, Rules
from . import board_text, deals, dict_form, klondike_solver, rows, solvitaire, text_form
from .dict_form import Parts
from .piles import Piles

WRITERS: dict[str, Callable[[Piles[Card]], str]] = {
    "fc-solve": board_text.write,
    "klondike-solver": klondike_solver.write,
    "solvitaire": solvitaire.write,
}

FEWEST_CARDS = 4

_COMMENT = re.compile(r"^[^\S\n]*(?://|```|#(?![^\S\n]*\d[\d,]*[^\S\n]*$)).*", re.MULTILINE)
_HEADING = re.compile(r"(?:\s*(?:game|rules|house rules)\b.*)*(?:\s*\n)?", re.IGNORECASE)
_TABLE_LABEL = re.compile(
    r"\b(?:(?:t|column) *\d+|cells|reserve|waste|stock|pass|base)\b", re.IGNORECASE
)
_QUOTE = rf"[{QUOTES}]?"
_DEAL_NUMBER = re.compile(
    rf"(?:deal\W*)?{_QUOTE}((?:ms\s*|#)?\d[\d, _]{{0,39}}){_QUOTE}", re.IGNORECASE
)
_DIGITS = re.compile(rf"(?:(?:deal|deck)\W{{0,9}})?{_QUOTE}(\d[\d\s,]*+){_QUOTE}", re.IGNORECASE)
_SOLVERS_DEAL_LINE = re.compile(r"deal\W{1,9}(\d{100,}+)\W", re.IGNORECASE)
"""How MinimalKlondike's output starts. A diagram of the same cards follows."""
_WHOLE_CARD = re.compile(rf"\b{rows.CARD}", re.IGNORECASE)
_DECK_PART = re.compile(rf"({rows.CARD})|[^\s,;\[\]{QUOTES}]+", re.IGNORECASE)
_FREECELL_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]


class OtherGame(InvalidPosition):
    """Cards that do not fit the game on the table, but are laid out for another."""

    games: tuple[Rules, ...] = ()
    """The games that they fit."""


def read(
    text: str, game: Rules | None, *, otherwise: Rules | None = None, as_view: bool | None = False
) -> tuple[Parts, int | None]:
    """Read a position, and its deal number if it was given by one.

    The text must agree with `game`. `otherwise` is the game only if the text names none.
    """
    source = Source(text, InvalidPosition, text_form.MAX_CHARACTERS)
    source.text = _COMMENT.sub(lambda comment: " " * len(comment[0]), source.text)
    if game or not otherwise or re.search(r"\bgame\b", source.text, re.IGNORECASE):
        return _read(source, game, as_view)
    try:
        return _read(source, otherwise, as_view)
    except InvalidPosition:
        if games := _games_that_fit(source, as_view):
            error = OtherGame(
                f"These cards are laid out for {games[0].title}, and not for {otherwise.title}. "
                f'To open them, put the line "game {games[0].name}" above them.'
            )
            error.games = games
            raise error from None
        raise


def read_view(text: str, game: Rules | None) -> Parts:
    """Read a whole position, or else just the cards that a player has seen."""
    parts, _ = read(text, game, as_view=True)
    typed: Piles[Any] = Piles(*parts)
    if not unseen_in(typed.state):
        return parts
    if typed.pass_number == 1 and any(typed.stock):
        raise InvalidPosition(
            "This names cards of the stock, which a view has not seen on the first pass. "
            'If you have been through it, add the row "pass 2". If not, leave its cards out.'
        )
    under_reserve = typed.reserve[: face_down_in(typed.state, RESERVE)]
    face_down = (column[:down] for column, down in zip(typed.tableau, typed.face_down, strict=True))
    if named := [card for pile in (under_reserve, *face_down) for card in pile if card]:
        raise InvalidPosition(f"{named[0]} is face down, so a view has not seen it. Write ??.")
    return parts


def _read(source: Source, game: Rules | None, as_view: bool | None) -> tuple[Parts, int | None]:
    start = heading.end() if (heading := _HEADING.match(source.text)) else 0
    body = source.text[start:].strip()
    digits = _DIGITS.fullmatch(body) or _SOLVERS_DEAL_LINE.match(body)
    if not (digits or body.startswith("{") or _DEAL_NUMBER.fullmatch(body) or _has_cards(body)):
        unread = quoted(body or source.text.strip())
        raise InvalidPosition(
            f"Can't read {unread} as a game, a position, a deck or a deal number."
        )
    if not digits and _is_table(body):
        return text_form.read(source, 0, len(source.text), game, as_view=as_view), None
    with source.at(start):
        document = _json(source, start) if body.startswith("{") else {}
        if "game" in document:
            rules = text_form.agreed(dict_form.read_rules(document), game)
            return dict_form.read(document | {"game": rules, "rules": {}}), None
        rules = text_form.read_rules(source, rows.read_rows(source, 0, start), game)
        if "tableau" in document:
            return dict_form.read(document | {"game": rules}), None
        if body.startswith("{"):
            return _checked(solvitaire.read(document, rules), rules, "with a lower-case suit"), None
        if number := _DEAL_NUMBER.fullmatch(body):
            state, deal = deals.typed_opening(rules, number[1])
            return (rules, state, 1), deal
        if digits:
            return dict_form.read(klondike_solver.read(re.sub(r"\D", "", digits[1]), rules)), None
        if board_text.is_board(body) or _is_bare_board(body, rules):
            return _checked(board_text.read(source, start, rules), rules, "as <5H>"), None
        return (rules, _dealt_deck(source, start, rules), 1), None


def _games_that_fit(source: Source, as_view: bool | None) -> tuple[Rules, ...]:
    """Find the games whose layout a text has. A bare deck has none, as many games could deal it."""
    fitting = []
    for rules in (*GAMES.values(), CATALOGUE["freecell"], CATALOGUE["yukon"]):
        with contextlib.suppress(InvalidPosition):
            _read(source, rules, as_view)
            fitting.append(rules)
    has_layout = re.search(r"[:<{]|\d{21}", source.text) or _is_table(source.text)
    return tuple(rules for rules in fitting if has_layout or _is_bare_board(source.text, rules))


def _is_bare_board(body: str, rules: Rules) -> bool:
    """Tell whether lines of cards are the columns of a game that has all its cards in them."""
    lengths = [len(_WHOLE_CARD.findall(line)) for line in body.splitlines() if line.strip()]
    return lengths == rules.column_heights and sum(lengths) == rules.pack_size


def _has_cards(body: str) -> bool:
    """Tell a position, even one with mistakes, from other text, in which "as" is no ace."""
    starts_with_label = _TABLE_LABEL.match(body) or body.lower().startswith("foundation")
    return bool(starts_with_label) or len(_WHOLE_CARD.findall(body)) >= FEWEST_CARDS


def _is_table(body: str) -> bool:
    if body.startswith("{"):
        return False
    only_foundations = body.lower().startswith("foundation") and not board_text.is_board(body)
    return only_foundations or bool(_TABLE_LABEL.search(body))


def _checked(piles: dict[str, Any], rules: Rules, face_down_mark: str) -> Parts:
    """Read another program's piles, which count no passes and may not say what is face down."""
    parts = dict_form.read(piles | {"game": rules, "pass": 1})
    if in_doubt := text_form.columns_in_doubt(Piles(*parts)):
        raise InvalidPosition(
            f"Which cards of t{in_doubt[0]} are face down? Mark them {face_down_mark}. "
            "To play with every card face up, use the house rule face_down=no."
        )
    return parts


def write(position: Piles[Card], program: str) -> str:
    """Write a position for another program."""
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
    """Leave a very long number as text, since `int` would raise an error of its own."""
    return int(digits) if len(digits) < 100 else digits


def _dealt_deck(source: Source, start: int, rules: Rules) -> bytes:
    """Deal a list of cards, unless its lines could as well be columns."""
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
    if rules.foundation_start == "aces" and all(card.rank != rules.base_rank for card in cards):
        cards += dict_form.base_cards(rules)
    dict_form.check_pack(rules, cards)
    return deals.dealt(rules, [card.code for card in reversed(cards)])
