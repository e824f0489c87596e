"""Choosing the game and the deal."""

from collections.abc import Callable

from ...assist.dealing import daily_deal, require_winnable, winnable_deal
from ...deals import deal_number
from ...game import Game
from ...position import Position
from ...rules import GAMES, Rules, find_rules
from ..controls import Banner, Control
from ..inbox import command
from .panel import Panel, Stop, close_button

HOUSE_RULES = "house"


class DealerPanel(Panel):
    """Looks for winnable deals in the background. Playing on meanwhile calls the search off."""

    def __init__(self, game: Game, refresh: Callable[[], None]) -> None:
        super().__init__(game, refresh)
        self._house_rules: Rules | None = None

    def chooser(self) -> Control:
        """House rules stay on the list after the player has looked at another game."""
        rules = self._game.rules
        if rules.changes:
            self._house_rules = rules
        options = [(name, game.title) for name, game in GAMES.items()]
        if self._house_rules:
            options.append((HOUSE_RULES, f"{self._house_rules.title} (house rules)"))
        chosen = HOUSE_RULES if rules.changes else rules.name
        return Control("game", "Game", "select", chosen, options)

    def strip(self) -> Banner | None:
        close = [close_button("stop_dealing")]
        if self._errand:
            return Banner("Dealing…", "The solver is making sure that it can be won.", close)
        return Banner("No new deal", self._failure, close) if self._failure else None

    @command("stop_dealing", changes_game=False)
    def follow(self) -> None:
        self.close()

    @command("game")
    def _choose_game(self, name: str) -> None:
        self._deal(rules=self._house_rules if name == HOUSE_RULES else find_rules(name))

    @command("daily")
    def _deal_of_the_day(self) -> None:
        self._deal(str(daily_deal()))

    @command("winnable", changes_game=False)
    def _set_winnable(self, value: bool) -> None:
        self._game.winnable = value

    @command("deal")
    def _deal(self, typed: str | None = None, rules: Rules | None = None) -> None:
        game, chosen = self._game, rules or self._game.rules
        number = None if typed is None else deal_number(typed)

        def find(stop: Stop) -> int:
            found = number or winnable_deal(chosen, stop)
            require_winnable(Position.deal(chosen, found), found)  # remembered for `new_deal`
            return found

        if game.winnable:
            self._in_background(find, lambda found: game.new_deal(found, chosen))
        else:
            game.new_deal(number, chosen)
