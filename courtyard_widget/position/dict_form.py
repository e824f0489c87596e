"""A position as a dict of lists: writing it, and checking and reading one."""

import difflib
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._support.wording import counted
from ..cards import CARDS, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, Card, plain
from ..engine import state
from ..errors import InvalidCard, InvalidPosition, as_int, quoted, whole_number
from ..rules import Rules, find_rules
from .piles import Piles

Parts = tuple[Rules, bytes, int]
"""What a position is made from: its rules, engine state and pass number."""

MAX_PASS_NUMBER = 10**9
_PILES = ("tableau", "foundations", "cells", "reserve", "waste", "stock")
_OTHER_WORDS = {"hidden": "face_down", "down": "face_down", "redeals": "pass", "draw": "rules"}


def write(position: Piles[Card]) -> dict[str, Any]:
    rules = position.rules
    piles: dict[str, Any] = {
        "game": rules.standard.name,
        "tableau": [list(map(str, column)) for column in position.tableau],
        "foundations": [list(map(str, foundation)) for foundation in position.foundations],
        "reserve": list(map(str, position.reserve)),
        "waste": list(map(str, position.waste)),
        "stock": list(map(str, position.stock)),
        "pass": position.pass_number,
    }
    if rules.cells:
        piles["cells"] = [card and str(card) for card in position.cells]
    if rules.face_down or any(position.face_down):
        piles["face_down"] = list(position.face_down)
    if rules.foundation_start == "card":
        piles["base"] = RANKS[position.base - 1]
    if changes := rules.changes:
        piles["rules"] = {rule: _as_json(value) for rule, value in changes.items()}
    return piles


def _as_json(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


def read(piles: Mapping[str, Any]) -> Parts:
    """Check and read a dict. Piles that it leaves out are empty."""
    if not isinstance(piles, Mapping):
        raise InvalidPosition(f"A position is a dict of piles, not {quoted(piles)}.")
    rules = read_rules(piles)
    _check_keys(rules, piles)
    tableau = _row(rules, piles.get("tableau", ()), "tableau", "t", rules.columns)
    homes = piles.get("foundations", [()] * 4 * rules.decks)
    foundations = _row(rules, homes, "foundations", "f", 4 * rules.decks)
    reserve, waste, stock = (
        _cards(rules, piles.get(name, ()), f"The {name}") for name in ("reserve", "waste", "stock")
    )
    cells = _cells(rules, piles.get("cells"))
    absent = [key for key in _PILES if key not in piles and key not in _lacking(rules)]
    codes = itertools.chain(*tableau, *foundations, *cells, reserve, waste, stock)
    check_pack(rules, map(CARDS.__getitem__, codes), absent)
    if reserve and not rules.reserve:
        raise InvalidPosition(f"{rules.title} has no reserve.")
    base = base_rank(rules, piles.get("base"), foundations)
    _check_foundations(rules, foundations, base)
    if "face_down" not in piles and rules.face_down and max(map(len, tableau)) > 1:
        raise InvalidPosition(
            f'{rules.title} needs "face_down": how many cards are face down in each column.'
        )
    if "pass" not in piles and (rules.passes or 1) > 1 and (stock or waste):
        raise InvalidPosition(
            f'{rules.title} needs "pass": which pass through the stock this is, '
            f"from 1 to {rules.passes}."
        )
    last_pass = rules.passes or MAX_PASS_NUMBER
    pass_number = whole_number("pass", piles.get("pass", 1), 1, last_pass, error=InvalidPosition)
    packed = state.pack(
        rules,
        tableau=tableau,
        face_down=_face_down(piles.get("face_down", [0] * rules.columns), tableau),
        foundations=[len(foundation) for foundation in foundations],
        reserve=reserve,
        cells=cells,
        waste=waste,
        stock=stock,
        base=base,
        pass_number=pass_number,
    )
    return rules, packed, pass_number


def read_rules(piles: Mapping[str, Any]) -> Rules:
    if "game" not in piles:
        raise InvalidPosition('A position must name its game, as in "game": "coyote".')
    rules, changes = find_rules(piles["game"]), piles.get("rules") or {}
    if not isinstance(changes, Mapping):
        raise InvalidPosition(f'"rules" must be a dict of changed rules, not {quoted(changes)}.')
    return rules.replace(**{str(rule): value for rule, value in changes.items()})


def _check_keys(rules: Rules, piles: Mapping[str, Any]) -> None:
    """Refuse a key that was meant to change the game, and would not. Others are the user's own."""
    known = ["game", "rules", *_PILES, "pass", "face_down", "base"]
    needless = ["cells"] * (not rules.cells) + ["base"] * (rules.foundation_start != "card")
    absent = [key for key in known if key not in (*piles, *needless)]
    rule_names = vars(rules).keys() - known
    for key, value in piles.items():
        if key in known or key == "name":
            continue
        word = re.sub(r"[\W_]+", "_", str(key)[:40].strip().casefold())
        if word in rule_names and value != getattr(rules, word):
            raise InvalidPosition(f'{quoted(key)} is a rule, so it belongs in the dict "rules".')
        within = [name for name in absent if f"_{name}_" in f"_{_OTHER_WORDS.get(word, word)}_"]
        meant = within or difflib.get_close_matches(word, absent, 1, 0.75)
        if meant and word not in rule_names:
            raise InvalidPosition(f'A position has no {quoted(key)}. Did you mean "{meant[0]}"?')


def _lacking(rules: Rules) -> list[str]:
    """List the kinds of pile that a game does without."""
    return [key for key in ("reserve", "cells") if not getattr(rules, key)]


def _cells(rules: Rules, cells: object) -> list[list[int]]:
    """Read a card or `None` for each cell, as piles of one card or none."""
    if cells is None:
        return []
    if not isinstance(cells, list | tuple):
        raise InvalidPosition(f'"cells" must list a card or None for each, not {quoted(cells)}.')
    if len(cells) > rules.cells:
        has = counted(rules.cells, "cell") if rules.cells else "none"
        listed = counted(len(cells), "cell")
        raise InvalidPosition(f"This lists {listed}, and {rules.title} has {has}.")
    return [_cards(rules, [card] if card else [], f"c{n}") for n, card in enumerate(cells, 1)]


def _row(rules: Rules, row: object, key: str, letter: str, size: int) -> list[list[int]]:
    if not isinstance(row, list | tuple):
        raise InvalidPosition(f'"{key}" must be a list of piles, not {quoted(row)}.')
    if len(row) != size:
        raise InvalidPosition(f'"{key}" has {len(row)} piles, and {rules.title} needs {size}.')
    return [_cards(rules, pile, f"{letter}{number}") for number, pile in enumerate(row, 1)]


def _cards(rules: Rules, pile: object, name: str) -> list[int]:
    if not isinstance(pile, list | tuple):
        raise InvalidPosition(f"{name} must be a list of cards, not {quoted(pile)}.")
    if len(pile) > rules.pack_size:
        raise InvalidPosition(f"{name} has {len(pile)} cards; the pack has {rules.pack_size}.")
    try:
        return [Card(card).code for card in pile]
    except InvalidCard as error:
        raise InvalidPosition(f"{name}: {error}") from None


def pack_of(rules: Rules) -> Counter[str]:
    return Counter({card: rules.decks for card in CARDS.values() if card.rank <= rules.ranks})


def base_cards(rules: Rules) -> list[Card]:
    """List the card that starts each foundation, unless the deal chooses their rank."""
    return [Card(RANKS[rules.base_rank - 1] + suit) for suit in sorted(SUITS * rules.decks)]


def check_pack(rules: Rules, cards: Iterable[str], absent: Sequence[str] = ()) -> None:
    found, pack = Counter(cards), pack_of(rules)
    faults = [
        f"{label}: {', '.join(sorted(wrong))}."
        for label, wrong in (("Duplicate or extra", found - pack), ("Missing", pack - found))
        if wrong
    ]
    if absent and pack - found:
        faults.append(f"Left out, and so empty: {', '.join(absent)}.")
    if faults:
        times = "once" if rules.decks == 1 else "twice"
        raise InvalidPosition(f"Each card must appear {times}. {' '.join(faults)}")


def base_rank(rules: Rules, base: object, foundations: list[list[int]]) -> int:
    if base is None:
        if rules.foundation_start != "card":
            return rules.base_rank
        if started := next(filter(None, foundations), None):
            return CARDS[started[0]].rank
        raise InvalidPosition(
            f'{rules.title} needs a "base", the rank that foundations start from.'
        )
    ranks = {name: rank for rank, name in enumerate(RANKS, 1)} | {"T": 10}
    rank = ranks.get(plain(base)) if isinstance(base, str) else as_int(base)
    if rank is None or not 1 <= rank <= rules.ranks:
        raise InvalidPosition(f'"base" must be a rank such as "4" or "Q", not {quoted(base)}.')
    if rank != rules.base_rank and rules.foundation_start != "card":
        start = RANK_NAMES[rules.base_rank - 1]
        raise InvalidPosition(f"Foundations start from the {start} in {rules.title}.")
    return rank


def foundations_under(tops: Sequence[Card | None], rules: Rules, base: int) -> list[list[Card]]:
    """Make whole foundations from their top cards, which may be listed in any order."""
    piles: list[list[Card]] = [[] for _ in range(4 * rules.decks)]
    for index, top in enumerate(tops):
        if top is None:
            continue
        suit = SUITS.index(top.suit)
        free = [i for i in range(suit * rules.decks, (suit + 1) * rules.decks) if not piles[i]]
        if not free or top.rank > rules.ranks:
            raise InvalidPosition(
                f"No {SUIT_NAMES[suit]} foundation is left for {top}. List top cards only."
            )
        height = (top.rank - base) % rules.ranks + 1
        ranks = ((base + step - 1) % rules.ranks + 1 for step in range(height))
        place = index if index in free and len(tops) == len(piles) else free[0]
        piles[place] = [CARDS[4 * rank + suit] for rank in ranks]
    return piles


def _check_foundations(rules: Rules, foundations: list[list[int]], base: int) -> None:
    for index, foundation in enumerate(foundations):
        suit = index // rules.decks
        for height, code in enumerate(foundation):
            card, rank = CARDS[code], (base + height - 1) % rules.ranks + 1
            if (card.rank, card.suit) != (rank, SUITS[suit]) or height == rules.ranks:
                raise InvalidPosition(
                    f"{card} is out of place on f{index + 1}, "
                    f"which builds {SUIT_NAMES[suit]} up from {CARDS[4 * base + suit]}."
                )


def _face_down(counts: object, tableau: Sequence[Sequence[int]]) -> list[int]:
    if not isinstance(counts, list | tuple) or len(counts) != len(tableau):
        raise InvalidPosition(f'"face_down" must list a count for each of {len(tableau)} columns.')
    return [
        whole_number(f"face_down for t{number}", count, 0, len(column[1:]), error=InvalidPosition)
        for number, (count, column) in enumerate(zip(counts, tableau, strict=True), 1)
    ]
