"""Choosing a game: a short list on the toolbar, and a sheet of the whole catalogue."""

import contextlib
import functools

from ...drawing.svg import thumbnail
from ...errors import CourtyardError
from ...rules import COURTYARD, COYOTE, GAMES, Rules, find_rules
from ...rules.catalogue import entries
from ...rules.wording import differences, full_title
from ..controls import Control, Dialog, Row
from ..stage import command
from .dealer import DealerPanel
from .panel import Host, Panel

HOUSE_RULES = "house"
"""The list's value for house rules. Those that have a name add it."""
ALL_GAMES, ALL_FAMILIES = "all", ""
MAX_RECENT = 6


class ChooserPanel(Panel):
    """Lists Courtyard and Coyote first, then recent games, and then the others."""

    name = "chooser"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._listed: dict[str, Rules] = {}
        self._sought, self._family = "", ALL_FAMILIES
        self.follow(new_deal=True)

    def controls(self) -> list[Control]:
        return [self.chooser()]

    def chooser(self) -> Control:
        options = [(value, _short_title(rules)) for value, rules in self._listed.items()]
        options.append((ALL_GAMES, "More games…"))
        return Control("game", "Game", "select", _value_of(self._host.now.position.rules), options)

    def follow(self, *, new_deal: bool) -> None:
        if not new_deal:
            return
        recent = [self._host.now.position.rules]
        with contextlib.suppress(CourtyardError):  # Another strip says what is wrong.
            recent += self._game.recent_rules()
        variants = [rules for rules in [*recent, *self._listed.values()] if rules.changes]
        self._listed = {}
        for rules in (COURTYARD, COYOTE, *recent[:MAX_RECENT], *variants, *GAMES.values()):
            self._listed.setdefault(_value_of(rules), rules)

    @command("game")
    def _choose(self, value: str) -> Dialog | None:
        if value == ALL_GAMES:
            self._sought, self._family = "", ALL_FAMILIES
            return self._sheet()
        self._host.panel(DealerPanel).switch(self._listed.get(value) or find_rules(value))
        return None

    @command("find_game", changes_game=False)
    def _find(self, sought: str) -> Dialog:
        self._sought = sought
        return self._sheet()

    @command("find_family", changes_game=False)
    def _choose_family(self, family: str) -> Dialog:
        self._family = family
        return self._sheet()

    def _sheet(self) -> Dialog:
        others = sorted((entry.rules for entry in entries().values()), key=lambda game: game.title)
        found = list(filter(self._matches, dict.fromkeys([*self._listed.values(), *others])))
        if self._sought.strip():  # Names come before families.
            found.sort(key=lambda rules: not rules.title.casefold().startswith(self._words[0]))
        families = dict.fromkeys(entry.family for entry in entries().values())
        options = [(ALL_FAMILIES, "All"), *((family, family) for family in families)]
        return Dialog(
            "Choose a game" if found else "No game has that name",
            controls=[
                Control("find_game", "Find", "field", self._sought),
                Control("find_family", "Family", "choice", self._family, options),
            ],
            rows=[_row(rules) for rules in found],
        )

    @property
    def _words(self) -> list[str]:
        return self._sought.casefold().split()

    def _matches(self, rules: Rules) -> bool:
        family = entries()[rules.standard.name].family
        text = f"{full_title(rules)} {rules.name} {family}".casefold()
        return self._family in (ALL_FAMILIES, family) and all(word in text for word in self._words)


def _short_title(rules: Rules) -> str:
    """Leave "(house rules)" off a name of the player's own, which needs the room."""
    titles = (entry.rules.title for entry in entries().values())
    return full_title(rules) if rules.changes and rules.title in titles else rules.title


def _value_of(rules: Rules) -> str:
    changes = rules.changes
    if "name" in changes:
        return f"{HOUSE_RULES} {rules.name}"
    return HOUSE_RULES if changes else rules.name


def _row(rules: Rules) -> Row:
    entry = entries()[rules.standard.name]
    if rules.changes:
        lines = [differences(rules, rules.standard)]
    else:
        parent = entry.parent or find_rules(entry.family)
        is_first_of_family = parent == rules
        words = rules.describe()["Columns"] if is_first_of_family else differences(rules, parent)
        lines = [words, entry.win_rate or ""]
    play = Control("game", f"Play {rules.title}", value=_value_of(rules))
    return Row([full_title(rules), "\n".join(lines)], click=play, picture=_picture(rules))


_picture = functools.lru_cache(maxsize=256)(thumbnail)
