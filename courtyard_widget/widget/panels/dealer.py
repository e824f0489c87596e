"""Choosing the deal, and coming back to the game that it replaced."""

import contextlib
from collections.abc import Sequence

from ..._support.scheduler import Work
from ...errors import CourtyardError
from ...game.dealing import DIFFICULTIES, daily_deals, require_winnable, winnable_deal
from ...game.snapshot import Snapshot
from ...journal import State
from ...position import Position
from ...position.deals import deal_number
from ...position.parsing import OtherGame
from ...record.opening import record_from
from ...rules import Rules, find_rules
from ..controls import Banner, Control, Dialog, Place, Row
from ..stage import command
from .panel import Host, Panel, close_button


class DealerPanel(Panel):
    """Looks for winnable deals in the background. Playing on meanwhile calls the search off."""

    name = "dealer"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._shown = host.now
        self._offered: object = None  # The identity of the game that the strip offers back.
        self._pasted = ""

    def controls(self) -> list[Control]:
        can_go_back = self._game.last_game() is not None
        return [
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
            Control(
                "difficulty",
                "Difficulty",
                "choice",
                self._game.difficulty,
                [(name, name.capitalize()) for name in DIFFICULTIES],
                place=Place.OPTIONS,
                note="Easy, medium and hard deals can all be won.",
            ),
        ]

    def strip(self) -> Banner | None:
        close = [close_button("stop_dealing")]
        if self._task:
            return Banner("Dealing…", "The solver is making sure that it can be won.", close)
        if self._failure:
            return Banner("No new deal", self._failure, close)
        now, game = self._host.now, self._game.last_game()
        if not game or game.identity != self._offered or game.status != "playing":
            return None
        place = f"{game.title}, at move {game.move_count}."
        if now.is_visit:
            back = Control("bring_back", "Back to my game")
            return Banner("You are only looking", f"Your game waits: {place}", [back, *close])
        if game.position.rules != now.position.rules:
            return None  # It waits in the list of games, so nothing need be said.
        title = "Given up, unless you bring it back" if self._is_set_aside(game) else "Set aside"
        return Banner(title, place, [Control("bring_back", "Bring it back"), *close])

    def follow(self, *, new_deal: bool) -> None:
        """Offer a game back until a move is made. Two deals in a row still offer the first."""
        self._call_off()
        before, self._shown = self._shown, self._host.now
        if new_deal and before.length and not before.is_visit:
            self._offered = before.identity
        elif not (new_deal or self._shown.is_visit):
            self._offered = None

    def _is_set_aside(self, game: Snapshot) -> bool:
        with contextlib.suppress(CourtyardError):  # Another strip says what is wrong.
            return bool(self._game.sync and self._game.sync.state_of(game) is State.SET_ASIDE)
        return False

    @command("stop_dealing", changes_game=False)
    def _dismiss(self) -> None:
        self._call_off()
        self._offered = None

    @command("bring_back")
    def _bring_back(self) -> None:
        if not (game := self._game.last_game()):
            raise CourtyardError("No game has been set aside.")
        self._game.take_up(game)

    @command("record", changes_game=False)
    def _show_record(self) -> Dialog:
        advice = {
            "Copy": "this text to keep or share the game.",
            "Paste": "another game over it, or a deck or another program's deal, and open that.",
        }
        record = self._game.snapshot.whole_record
        return Dialog("Game record", advice, str(record), Control("open", "Open"))

    @command("python", changes_game=False)
    def _show_python(self) -> Dialog:
        advice = {"Copy": "this into a cell to replay the game."}
        return Dialog("The game as Python", advice, self._game.as_python())

    @command("open")
    def _open(self, text: str) -> Dialog | None:
        try:
            record = record_from(text, self._game.rules)
        except OtherGame as error:
            self._pasted = text
            return _offer_of(error.games, self._game.rules)
        self._game.open(record)
        return None

    @command("open_as")
    def _open_as(self, name: str) -> None:
        self._game.open(record_from(self._pasted, find_rules(name)))

    def switch(self, rules: Rules) -> None:
        """Go to the game that waits under some rules, or else deal one."""
        if game := self._game.waiting(rules):
            self._game.take_up(game)
        else:
            self._deal(rules=rules)

    @command("daily")
    def _deal_of_the_day(self) -> None:
        def deal(number: int) -> None:
            with self._game.batch():
                if game := self._game.waiting(self._game.rules, number):
                    self._game.take_up(game)
                else:
                    self._game.new_deal(number)

        self._in_background(winnable_deal(self._game.rules, daily_deals()), deal)

    @command("winnable", changes_game=False)
    def _set_winnable(self, value: bool) -> None:
        self._host.remember("winnable", value)
        self._game.winnable = value

    @command("difficulty", changes_game=False)
    def _set_difficulty(self, value: str) -> None:
        self._game.difficulty = value
        self._host.remember("difficulty", self._game.difficulty)

    @command("deal")
    def _deal(self, typed: str | None = None, rules: Rules | None = None) -> None:
        game, chosen = self._game, rules or self._game.rules
        if typed is not None and not typed.strip():
            return
        number = None if typed is None else deal_number(typed)
        if number and number == game.deal:  # Enter was pressed in the unchanged field.
            return

        def find() -> Work[int]:
            found = number or (yield from game.choose_deal(chosen))
            if game.winnable:  # `new_deal` will then find that it has been checked.
                yield from require_winnable(Position.deal(chosen, found), found)
            return found

        def deal(found: int | None) -> None:
            game.new_deal(found, chosen)

        if game.winnable or (game.difficulty != "any" and not number):
            self._in_background(find(), deal)
        else:
            deal(number)


def _offer_of(games: Sequence[Rules], on_table: Rules) -> Dialog:
    rows = [
        Row([game.title], buttons=[Control("open_as", f"Open it as {game.title}", value=game.name)])
        for game in games
    ]
    return Dialog(f"Those cards do not fit {on_table.title}", rows=rows)
