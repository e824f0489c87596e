"""Every named game, and finding one by name.

`catalogue.csv` gives each game as house rules on a parent, which is listed before it.
"""

import csv
import difflib
import functools
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ..errors import InvalidRules, quoted
from . import house_rules
from .rules import GAMES, Rules, named_game
from .wording import how_often

WIN_COUNTS_FILE = Path(__file__).with_name("win_counts.json")
"""How many deals of each game the solver won, proved lost and left unknown."""


class Entry(NamedTuple):
    """A game of the catalogue."""

    rules: Rules
    family: str
    parent: Rules | None
    """The game that it is best told apart from, unless it is one of the eight."""

    @property
    def win_rate(self) -> str | None:
        """Say how often the game can be won, by the study of `python -m benchmarks.catalogue`."""
        counts = _win_counts().get(self.rules.name)
        return how_often(*counts) if counts else None


@functools.cache
def _win_counts() -> dict[str, list[int]]:
    return dict(json.loads(WIN_COUNTS_FILE.read_text("utf-8")))


@functools.cache
def entries() -> dict[str, Entry]:
    """The games by name, the eight first. They are read on first use, as most play needs none."""
    found: dict[str, Entry] = {}
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            name, parent = row["name"], found[row["parent"]].rules if row["parent"] else None
            if parent:
                rules = named_game(house_rules.read(parent, row["changes"]), name, row["title"])
            else:
                rules = GAMES[name]
            found[name] = Entry(rules, row["family"], parent)
    return found


class Catalogue(Mapping[str, Rules]):
    """The rules of every named game, by name."""

    def __getitem__(self, name: str) -> Rules:
        return GAMES.get(name) or entries()[name].rules

    def __iter__(self) -> Iterator[str]:
        return iter(entries())

    def __len__(self) -> int:
        return len(entries())

    def __repr__(self) -> str:
        return f"<{len(self)} games: {', '.join(self)}>"


CATALOGUE: Mapping[str, Rules] = Catalogue()
"""Every named game, by name. The eight `GAMES` come first."""


def _spelling(name: str) -> str:
    """What is left of a name without the parts that people type in different ways."""
    return re.sub(r"[\W_]|draw|turn", "", name.casefold())


_EIGHT = {_spelling(name): game for name, game in GAMES.items()}
_EIGHT |= {"klondike1": GAMES["klondike"], "40thieves": GAMES["forty_thieves"]}


@functools.cache
def _by_spelling() -> dict[str, Rules]:
    games = entries().values()
    return {
        _spelling(text): game.rules
        for game in games
        for text in (game.rules.name, game.rules.title)
    }


def find_rules(game: Rules | str) -> Rules:
    """The rules for a name however it is typed (`"Busy Aces"`, `"busy-aces"`), or as given."""
    if isinstance(game, Rules):
        return game
    typed = _spelling(game[:200]) if isinstance(game, str) else ""
    if rules := _EIGHT.get(typed) or _by_spelling().get(typed):
        return rules
    near = difflib.get_close_matches(typed, _by_spelling(), n=1, cutoff=0.75)
    advice = f"Did you mean {_by_spelling()[near[0]].title}? " if near else ""
    raise InvalidRules(
        f"There is no game called {quoted(game)}. {advice}"
        f"Games: {', '.join(GAMES)}, and the others in cw.CATALOGUE."
    )
