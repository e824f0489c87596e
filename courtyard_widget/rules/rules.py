"""`Rules`, and the eight games as data."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, get_args

from .._support.checks import whole_number
from ..errors import InvalidRules, quoted
from .wording import describe

MAX_COLUMNS = 20
MAX_PASSES = 100
MAX_NAME = 60

FoundationStart = Literal["empty", "aces", "card"]
Build = Literal["suit", "alternate", "any"]
Runs = Literal["none", "any", "whole"]
Fill = Literal["none", "waste", "reserve"]
Space = Literal["any", "king", "reserve"]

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
    "cards_per_column": (1, 104),
    "reserve": (0, 104),
    "turn": (1, 104),
    "passes": (1, MAX_PASSES),
}


class _Derived:
    """Where rules came from is no rule, so it stays out of their fields, `vars` and equality."""

    __slots__ = ("_parent",)


@dataclasses.dataclass(frozen=True, repr=False)
class Rules(_Derived):
    """The rules of a game. Start from one of the eight and call `replace`."""

    name: str
    decks: int = 1
    ranks: int = 13
    """Ranks in each suit. Fewer make a short pack, whose highest rank acts as the king."""
    columns: int = 4
    cards_per_column: int = 1
    staircase: bool = False
    """Whether each column is dealt one card more than the column to its left."""
    face_down: bool = False
    """Whether only the top card of each column is dealt face up."""
    reserve: int = 0
    """Cards dealt to the reserve."""
    foundation_start: FoundationStart = "empty"
    """`"aces"` deals them home; `"card"` deals one card, whose rank is the base of all."""
    build: Build = "suit"
    """Columns build down in `"suit"`, in `"alternate"` colours, or in `"any"` suit."""
    wraps: bool = False
    """Whether a king goes on an ace in a column."""
    build_on_base: bool = True
    """Whether a card of the base rank takes a card in a column, as any other does."""
    runs: Runs = "none"
    """What moves as one: `"none"`, `"any"` face-up run, or only a `"whole"` column."""
    fill: Fill = "none"
    """What fills a space by itself: `"none"`, `"waste"` (else the stock) or `"reserve"`."""
    space: Space = "any"
    """What may go in a space: `"any"` card, a `"king"`, or the `"reserve"` while it lasts."""
    turn: int = 1
    """Cards turned by each draw."""
    passes: int | None = 1
    """Passes through the stock; `None` is unlimited."""
    take_back: bool = True
    """Whether a foundation's top card may come back to a column."""

    def __post_init__(self) -> None:
        for field, value in vars(self).items():
            object.__setattr__(self, field, _normalised(field, value))
        for field in ("fill", "space"):
            if getattr(self, field) == "reserve" and not self.reserve:
                raise InvalidRules(f'{field}="reserve" needs a reserve, and this game has none.')
        if self.stock_size < 0:
            needed = self.pack_size - self.stock_size
            raise InvalidRules(f"The deal needs {needed} cards, and the pack has {self.pack_size}.")

    def replace(self, /, **changes: Any) -> Rules:
        """The same game with house rules: `COYOTE.replace(passes=3)`."""
        if not changes:
            return self
        for field in changes:
            if field not in vars(self):
                known = ", ".join(vars(self))
                raise InvalidRules(f"There is no rule called {quoted(field)}. Rules: {known}.")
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
        return self.pack_size - dealt_home(self) - self.reserve - sum(self.column_heights)

    @property
    def column_heights(self) -> list[int]:
        """How many cards each column is dealt."""
        return [self.cards_per_column + self.staircase * i for i in range(self.columns)]

    @property
    def standard(self) -> Rules:
        """The one of the eight games that `replace` made these rules from, or else the nearest."""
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
            return self.name
        return re.sub(r"(\d)$", r" (draw \1)", self.name.replace("_", " ").title())

    def describe(self) -> dict[str, str]:
        """The rules in plain English, by heading."""
        return describe(self)

    def _changes_from(self, other: Rules) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value != getattr(other, key)}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_parent": self.standard.name}

    def __setstate__(self, state: dict[str, Any]) -> None:
        defaults = vars(Rules(state["name"]))  # for any rule that is newer than the pickle
        for name, value in (defaults | state).items():
            object.__setattr__(self, name, GAMES[value] if name == "_parent" else value)

    def __repr__(self) -> str:
        changes = ", ".join(f"{field}={value!r}" for field, value in self.changes.items())
        return self.standard.name.upper() + (f".replace({changes})" if changes else "")


def dealt_home(rules: Rules) -> int:
    """How many cards the deal puts on the foundations."""
    return {"empty": 0, "aces": 4 * rules.decks, "card": 1}[rules.foundation_start]


def _normalised(field: str, value: object) -> object:
    """A rule's value in its standard form."""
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


def _name_key(name: str) -> str:
    return re.sub(r"[\W_]|draw|turn", "", name.casefold())


_BY_NAME_KEY = {_name_key(name): game for name, game in GAMES.items()}
_BY_NAME_KEY |= {"klondike1": KLONDIKE, "40thieves": FORTY_THIEVES}


def find_rules(game: Rules | str) -> Rules:
    """The rules for a name however it is typed (`"Busy Aces"`, `"busy-aces"`), or as given."""
    if isinstance(game, Rules):
        return game
    if isinstance(game, str) and (rules := _BY_NAME_KEY.get(_name_key(game))):
        return rules
    raise InvalidRules(f"There is no game called {quoted(game)}. Games: {', '.join(GAMES)}.")
