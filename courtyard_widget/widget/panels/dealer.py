"""Choosing the game and the deal, and coming back to the game that they replaced."""

from collections.abc import Callable

from ..._support.scheduler import Work
from ...coach.dealing import daily_deals, require_winnable, winnable_deal
from ...errors import CourtyardError
from ...game.snapshot import Snapshot
from ...position import Position
from ...position.deals import deal_number
from ...record.opening import record_from
from ...rules import GAMES, Rules, find_rules
from ...rules.wording import full_title
from ..controls import Banner, Control, Dialog, Place
from ..stage import command
from .panel import Host, Panel, close_button

HOUSE_RULES = "house"


class DealerPanel(Panel):
    """Looks for winnable deals in the background. Playing on meanwhile calls the search off."""

    name = "dealer"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._house_rules: Rules | None = None
        self._set_aside: Snapshot | None = None
        self._offering = False

    def controls(self) -> list[Control]:
        can_go_back = self._set_aside is not None
        return [
            self.chooser(),
            Control("deal", "Deal", "field", str(self._host.now.deal.number or "")),
            Control("deal", "New deal"),
            Control("daily", "Deal of the day", place=Place.PLAY),
            Control(
                "bring_back", "Back to the last game", enabled=can_go_back, place=Place.MY_GAMES
            ),
            Control("record", "Copy or paste the game", place=Place.MY_GAMES),
            Control("python", "Copy as Python", place=Place.MY_GAMES),
            Control(
                "winnable",
                "Winnable deals only",
                "toggle",
                self._game.winnable,
                place=Place.OPTIONS,
                note="Deals only what the solver can win.",
            ),
        ]

    def chooser(self) -> Control:
        """House rules stay on the list after the player has looked at another game."""
        rules = self._host.now.position.rules
        if rules.changes:
            self._house_rules = rules
        options = [(name, game.title) for name, game in GAMES.items()]
        if self._house_rules:
            options.append((HOUSE_RULES, full_title(self._house_rules)))
        chosen = HOUSE_RULES if rules.changes else rules.name
        return Control("game", "Game", "select", chosen, options)

    def strip(self) -> Banner | None:
        close = [close_button("stop_dealing")]
        if self._task:
            return Banner("Dealing…", "The solver is making sure that it can be won.", close)
        if self._failure:
            return Banner("No new deal", self._failure, close)
        if self._offering and (game := self._set_aside):
            back = Control("bring_back", "Bring it back")
            return Banner("Set aside", f"{game.title}, at move {game.move_count}.", [back, *close])
        return None

    @command("stop_dealing", changes_game=False)
    def follow(self, *, new_deal: bool = False) -> None:
        self._call_off()
        self._offering = False

    @command("bring_back")
    def _bring_back(self) -> None:
        if (game := self._set_aside) is None:
            raise CourtyardError("No game has been set aside.")
        self.take_up(game)
        if self._set_aside is game:
            self._set_aside = None

    @command("record", changes_game=False)
    def _show_record(self) -> Dialog:
        advice = {
            "Copy": "this text to keep or share the game.",
            "Paste": "another game over it, or a deck or another program's deal, and open that.",
        }
        return Dialog("Game record", advice, str(self._game.record), Control("open", "Open"))

    @command("python", changes_game=False)
    def _show_python(self) -> Dialog:
        advice = {"Copy": "this into a cell to replay the game."}
        return Dialog("The game as Python", advice, self._game.as_python())

    @command("open")
    def _open(self, text: str) -> None:
        self.replace(lambda: self._game.open(record_from(text, self._game.rules)))

    def take_up(self, game: Snapshot) -> None:
        self.replace(lambda: self._game.take_up(game))

    def replace(self, change: Callable[[], None]) -> None:
        """A game without moves is not kept, so a double click loses nothing either."""
        game, offering, kept = self._game, self._offering, self._set_aside
        if game.can_undo or game.can_redo:
            kept, offering = game.snapshot.dealt_again(), game.status == "playing"
        revision = game.revision
        try:
            change()
        finally:  # an observer may raise after the change is made
            if game.revision != revision:
                self._host.catch_up()
                # A game of another kind waits in the list, so nothing need be said of it.
                is_hidden = bool(kept and kept.position.rules == game.rules)
                self._set_aside, self._offering = kept, offering and is_hidden

    @command("game")
    def _choose_game(self, name: str) -> None:
        rules = self._house_rules if name == HOUSE_RULES and self._house_rules else find_rules(name)
        if game := self._game.waiting(rules):
            self.take_up(game)
        else:
            self._deal(rules=rules)

    @command("daily")
    def _deal_of_the_day(self) -> None:
        def deal(number: int) -> None:
            if game := self._game.waiting(self._game.rules, number):
                self.take_up(game)
            else:
                self.replace(lambda: self._game.new_deal(number))

        self._in_background(winnable_deal(self._game.rules, daily_deals()), deal)

    @command("winnable", changes_game=False)
    def _set_winnable(self, value: bool) -> None:
        self._host.remember("winnable", value)
        self._game.winnable = value

    @command("deal")
    def _deal(self, typed: str | None = None, rules: Rules | None = None) -> None:
        game, chosen = self._game, rules or self._game.rules
        number = None if typed is None else deal_number(typed)

        def find() -> Work[int]:
            found = number or (yield from winnable_deal(chosen))
            yield from require_winnable(Position.deal(chosen, found), found)  # for `new_deal` too
            return found

        def deal(found: int | None) -> None:
            self.replace(lambda: game.new_deal(found, chosen))

        if game.winnable:
            self._in_background(find(), deal)
        else:
            deal(number)
