"""`Rules`, and the eight games as data."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, Literal, get_args

from ..errors import InvalidRules, quoted, whole_number
from .wording import describe

MAX_COLUMNS = 20
MAX_CELLS = 8
MAX_PASSES = 100
MAX_NAME = 60

FoundationStart = Literal["empty", "aces", "card"]
Build = Literal["suit", "alternate", "any", "other"]
Runs = Literal["none", "any", "whole", "group"]
Fill = Literal["none", "waste", "reserve"]
Space = Literal["any", "king", "reserve", "none"]

_WORDS = {
    "foundation_start": get_args(FoundationStart),
    "build": get_args(Build),
    "runs": get_args(Runs),
    "fill": get_args(Fill),
    "space": get_args(Space),
}
_NUMBERS = {
    "decks": (1, 2),
    "ranks": (3, 13),
    "columns": (1, MAX_COLUMNS),
    "cards_per_column": (0, 104),
    "reserve": (0, 104),
    "turn": (1, 104),
    "passes": (1, MAX_PASSES),
    "cells": (0, MAX_CELLS),
    "dealt_to_cells": (0, MAX_CELLS),
    "base_rank": (1, 13),
}
_FOR_EACH_COLUMN = "cards_per_column", "face_down"
"""These may also list a number for each column."""


class _Derived:
    """Where rules came from is no rule, so it stays out of their fields, `vars` and equality."""

    __slots__ = ("_hash", "_parent", "_title")
    _title: str


@dataclasses.dataclass(frozen=True, repr=False)
class Rules(_Derived):
    """The rules of a game. Start from one of the eight and call `replace`."""

    name: str
    decks: int = 1
    ranks: int = 13
    """Ranks in each suit. Fewer make a short pack, whose highest rank acts as the king."""
    columns: int = 4
    cards_per_column: int | tuple[int, ...] = 1
    """Cards dealt to each column: one number for all, or a number for each."""
    staircase: bool = False
    """Whether each column is dealt one card more than the column to its left."""
    face_down: bool | tuple[int, ...] = False
    """Whether only each column's top card is dealt face up; or how many are face down in each."""
    reserve: int = 0
    """Cards dealt to the reserve."""
    foundation_start: FoundationStart = "empty"
    """`"aces"` deals the base rank home; `"card"` deals one card, whose rank is the base."""
    build: Build = "suit"
    """Columns build down in `"suit"`, `"alternate"` colours, `"any"` suit or any `"other"`."""
    wraps: bool = False
    """Whether a king goes on an ace in a column."""
    build_on_base: bool = True
    """Whether a card of the base rank takes a card in a column, as any other does."""
    runs: Runs = "none"
    """What moves as one: `"none"`, `"any"` run, a `"whole"` column, or an unordered `"group"`."""
    fill: Fill = "none"
    """What fills a space by itself: `"none"`, `"waste"` (else the stock) or `"reserve"`."""
    space: Space = "any"
    """What a space takes: `"any"` card, a `"king"`, the `"reserve"` while it lasts, or `"none"`."""
    turn: int = 1
    """Cards turned by each draw."""
    passes: int | None = 1
    """Passes through the stock; `None` is unlimited."""
    take_back: bool = True
    """Whether a foundation's top card may come back to a column."""
    cells: int = 0
    """Places that each hold one card, as in FreeCell."""
    dealt_to_cells: int = 0
    """How many of the cells are dealt a card."""
    base_rank: int = 1
    """The rank that foundations start from, unless `foundation_start` is `"card"`."""
    open_reserve: bool = False
    """Whether all the reserve's cards show. Still only its top card plays."""

    def __post_init__(self) -> None:
        for field, value in vars(self).items():
            object.__setattr__(self, field, _normalised(field, value))
        if reason := next(_contradictions(self), None):
            raise InvalidRules(reason)

    def replace(self, /, **changes: Any) -> Rules:
        """The same game with house rules: `COYOTE.replace(passes=3)`."""
        if not changes:
            return self
        for field in changes:
            if field not in vars(self):
                known = ", ".join(vars(self))
                raise InvalidRules(f"There is no rule called {quoted(field)}. Rules: {known}.")
        if isinstance(heights := changes.get("cards_per_column"), list | tuple):
            changes = {"columns": len(heights), "staircase": False} | changes
        variant = dataclasses.replace(self, **changes)
        object.__setattr__(variant, "_parent", self.standard)
        return variant

    @property
    def pack_size(self) -> int:
        """How many cards the game is played with."""
        return 4 * self.ranks * self.decks

    @property
    def stock_size(self) -> int:
        """How many cards the deal leaves in the stock."""
        on_table = sum(self.column_heights) + self.reserve + self.dealt_to_cells
        return self.pack_size - dealt_home(self) - on_table

    @property
    def column_heights(self) -> list[int]:
        """How many cards each column is dealt."""
        if isinstance(self.cards_per_column, tuple):
            return list(self.cards_per_column)
        return [self.cards_per_column + self.staircase * i for i in range(self.columns)]

    @property
    def face_down_counts(self) -> list[int]:
        """How many cards each column is dealt face down."""
        if isinstance(self.face_down, tuple):
            return list(self.face_down)
        return [max(height - 1, 0) * self.face_down for height in self.column_heights]

    @property
    def standard(self) -> Rules:
        """The named game that `replace` made these rules from, or else the nearest of the eight."""
        parent = GAMES.get(self.name) or getattr(self, "_parent", None)
        return parent or min(GAMES.values(), key=lambda game: len(self._changes_from(game)))

    @property
    def changes(self) -> dict[str, Any]:
        """The house rules: `rules == rules.standard.replace(**rules.changes)`."""
        return self._changes_from(self.standard)

    @property
    def title(self) -> str:
        """The name as a person writes it: `"Busy Aces"`."""
        if self.name not in GAMES:
            is_named_game = self.name == self.standard.name
            return self.standard._title if is_named_game else self.name
        return re.sub(r"(\d)$", r" (draw \1)", self.name.replace("_", " ").title())

    def describe(self) -> dict[str, str]:
        """The rules in plain English, by heading."""
        return describe(self)

    def _changes_from(self, other: Rules) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value != getattr(other, key)}

    def __hash__(self) -> int:
        """Work it out once, as every deal and every search looks its rules up in caches."""
        if (known := getattr(self, "_hash", None)) is None:
            object.__setattr__(self, "_hash", known := hash(frozenset(vars(self).items())))
        return known

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_parent": self.standard.name}

    def __setstate__(self, state: dict[str, Any]) -> None:
        from .catalogue import CATALOGUE  # which is made of rules, and so imports this module

        defaults = vars(Rules(state["name"]))  # for any rule that is newer than the pickle
        for name, value in (defaults | state).items():
            object.__setattr__(self, name, CATALOGUE[value] if name == "_parent" else value)

    def __repr__(self) -> str:
        changes = ", ".join(f"{field}={value!r}" for field, value in self.changes.items())
        name = self.standard.name
        parent = name.upper() if name in GAMES else f'CATALOGUE["{name}"]'
        return parent + (f".replace({changes})" if changes else "")


def named_game(rules: Rules, name: str, title: str) -> Rules:
    """The same rules as a game in its own right, from which house rules are counted."""
    game = dataclasses.replace(rules, name=name)
    object.__setattr__(game, "_parent", game)
    object.__setattr__(game, "_title", title)
    return game


def dealt_home(rules: Rules) -> int:
    """How many cards the deal puts on the foundations."""
    return {"empty": 0, "aces": 4 * rules.decks, "card": 1}[rules.foundation_start]


def _contradictions(rules: Rules) -> Iterator[str]:
    """Yield each reason why some rules, which are each valid, cannot work together."""
    for field in ("fill", "space"):
        if getattr(rules, field) == "reserve" and not rules.reserve:
            yield f'{field}="reserve" needs a reserve, and this game has none.'
    for field in _FOR_EACH_COLUMN:
        counts = getattr(rules, field)
        if isinstance(counts, tuple) and len(counts) != rules.columns:
            yield f"{field} lists {len(counts)} columns, and this game has {rules.columns}."
    if rules.staircase and isinstance(rules.cards_per_column, tuple):
        yield "A staircase needs one number for cards_per_column, and not a list."
    piles = zip(rules.column_heights, rules.face_down_counts, strict=True)
    for number, (height, face_down) in enumerate(piles, 1):
        if face_down >= max(height, 1):
            yield f"Column {number} has {height} cards, so {face_down} can't be face down."
    if rules.fill != "none" and not all(rules.column_heights):
        yield f'With fill="{rules.fill}" a space is filled at once, so no column can start empty.'
    if rules.dealt_to_cells > rules.cells:
        yield f"dealt_to_cells is {rules.dealt_to_cells}, and there are {rules.cells} cells."
    if rules.base_rank > rules.ranks:
        yield f"base_rank is {rules.base_rank}, and the pack has {rules.ranks} ranks."
    if rules.base_rank != 1 and rules.foundation_start == "card":
        yield 'With foundation_start="card" the deal chooses the base, so base_rank must stay 1.'
    if rules.stock_size < 0:
        needed = rules.pack_size - rules.stock_size
        yield f"The deal needs {needed} cards, and the pack has {rules.pack_size}."


def _normalised(field: str, value: object) -> object:
    """A rule's value in its standard form."""
    if field in _FOR_EACH_COLUMN and isinstance(value, list | tuple):
        if len(value) > MAX_COLUMNS:
            raise InvalidRules(f"{field} can list at most {MAX_COLUMNS} columns.")
        return tuple(whole_number(field, count, 0, 104, error=InvalidRules) for count in value)
    if field in _NUMBERS:
        if field == "passes" and value is None:
            return None
        also = ", or None for unlimited" if field == "passes" else ""
        return whole_number(field, value, *_NUMBERS[field], error=InvalidRules, also=also)
    if field in _WORDS:
        if isinstance(value, str) and (word := value.strip().lower()) in _WORDS[field]:
            return word
        wanted = "one of " + ", ".join(f'"{word}"' for word in _WORDS[field])
    elif field != "name":
        if type(value).__name__ in ("bool", "bool_"):  # numpy's too, as from a DataFrame
            return bool(value)
        wanted = "True or False"
    else:
        if isinstance(value, str) and 0 < len(value.strip()) <= MAX_NAME and value.isprintable():
            return value.strip()
        wanted = f"one line of at most {MAX_NAME} characters"
    raise InvalidRules(f"{field} must be {wanted}, not {quoted(value)}.")


COURTYARD = Rules("courtyard", decks=2, columns=12, fill="waste")
BUSY_ACES = dataclasses.replace(COURTYARD, name="busy_aces", fill="none")
FORTY_THIEVES = dataclasses.replace(BUSY_ACES, name="forty_thieves", columns=10, cards_per_column=4)
COYOTE = Rules("coyote", reserve=13, foundation_start="aces", runs="any", fill="reserve", passes=2)
ACME = dataclasses.replace(COYOTE, name="acme", runs="none", fill="none", space="reserve")
CANFIELD = Rules(
    "canfield",
    reserve=13,
    foundation_start="card",
    build="alternate",
    wraps=True,
    runs="whole",
    fill="reserve",
    turn=3,
    passes=None,
    take_back=False,
)
KLONDIKE = Rules(
    "klondike",
    columns=7,
    staircase=True,
    face_down=True,
    build="alternate",
    runs="any",
    space="king",
    passes=None,
)
KLONDIKE3 = dataclasses.replace(KLONDIKE, name="klondike3", turn=3)

_GAMES = COURTYARD, BUSY_ACES, FORTY_THIEVES, COYOTE, ACME, CANFIELD, KLONDIKE, KLONDIKE3
GAMES: Mapping[str, Rules] = MappingProxyType({game.name: game for game in _GAMES})
"""The eight games, by name."""
