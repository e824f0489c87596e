"""Playing along with cards that lie elsewhere: setting them up, naming them, and mending slips."""

import dataclasses
from typing import Any, NamedTuple

from ...cards import Card, with_symbols
from ...drawing.layout import lay_out
from ...drawing.marks import Marks
from ...engine import RESERVE, WASTE
from ...errors import CourtyardError, IllegalMove
from ...moves import PILE_NAMES
from ...position import View
from ...position.partial import from_view, possible_cards
from ..controls import Banner, Control, Dialog, Picker, Place, Row
from ..setup_stage import SetupStage
from ..stage import Stage, command
from .chooser import ChooserPanel
from .panel import Host, Panel, close_button

CHANGE = Control("change_card", "Change a card")
CANCEL = Control("keep_cards", "Cancel")


class Named(NamedTuple):
    """A card on the table whose name is known."""

    pile: str
    depth: int
    card: Card


class AlongPanel(Panel):
    """Asks for the name of each card that turns up, and lets the player change a name later."""

    name = "along"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._is_choosing = False  # Whether the player is to say which card is wrong.
        self._wrong: Named | None = None
        self._news: Banner | None = None

    def controls(self) -> list[Control]:
        set_up = Control("set_up", "Play along with real cards", place=Place.PLAY)
        if self._host.now.is_played_along:
            return [CHANGE, set_up]
        in_menu = dataclasses.replace(CHANGE, place=Place.PLAY)
        return [set_up, in_menu] if self._host.now.has_named_cards else [set_up]

    def state(self) -> dict[str, Any]:
        """While a question is up no card can move, so a click on one asks to change it."""
        return {
            "played_along": self._host.now.is_played_along,
            "card_command": "change_clicked" if self.picker() else None,
        }

    def strip(self) -> Banner | None:
        return self._news

    def picker(self) -> Picker | None:
        position = self._host.now.position
        if self._wrong or self._is_choosing:
            named = list(dict.fromkeys(each.card for each in self._named_cards()))
            if not self._wrong:
                return Picker("Which card is wrong?", named, [CANCEL], "Click it, or pick it here.")
            title = with_symbols(f"Change {self._wrong.card} to which card?")
            return Picker(title, [*possible_cards(position), *named], [CANCEL])
        if self._host.now.ply.unnamed:
            buttons = [CHANGE, Control("undo", "Take back")]
            return Picker(self._question(), possible_cards(position), buttons)
        return None

    def marks(self) -> Marks | None:
        """Draw a ring round the card that is asked about."""
        now = self._host.now
        if self._wrong:
            pile, depth = self._wrong.pile, self._wrong.depth
        elif now.ply.unnamed and not self._is_choosing:
            number, depth = now.ply.unnamed[0]
            pile = PILE_NAMES[number]
        else:
            return None
        return Marks(((pile, len(now.position.pile(pile)) - depth),))

    def follow(self, *, new_deal: bool) -> None:
        self._keep_cards()
        if new_deal:
            self.close()

    def close(self) -> None:
        if isinstance(self._host.stand_in, SetupStage):
            self._host.stand_in = None

    def _question(self) -> str:
        ply = self._host.now.ply
        pile, count = ply.unnamed[0][0], len(ply.named) + len(ply.unnamed)
        if pile == RESERVE:
            return "Which card now tops the reserve?"
        if pile != WASTE:
            return f"Which card turned up in column {PILE_NAMES[pile][1:]}?"
        if ply.move != "draw":
            return "Which card now tops the waste?"
        if count == 1:
            return "Which card did you draw?"
        return f"Which is card {len(ply.named) + 1} of {count}, top card last?"

    def _named_cards(self) -> list[Named]:
        view = self._host.now.position.view()
        return [
            Named(pile, depth, card)
            for pile in lay_out(view).piles
            for depth, card in enumerate(view.pile(pile))
            if card
        ]

    @command("name_card")
    def _name_card(self, card: str) -> Dialog | None:
        """Take the answer to whichever question the picker is asking."""
        if self._wrong:
            self._correct(self._wrong, card)
        elif self._is_choosing:
            return self._choose(Card(card))
        else:
            with self._host.player_moves():
                self._game.reveal(card)
                if self._host.settings.autoplay and self._game.snapshot.ply.author in (
                    "player",
                    "run",
                ):
                    self._host.autoplay.play()
        return None

    @command("move")
    def _move(self, attempt: dict[str, Any]) -> None:
        """Make a move as any table does. A click on a card that has none asks to change it."""
        assert isinstance(self._host, Stage)
        try:
            self._host.attempt_move(attempt)
        except IllegalMove:
            is_click_on_card = attempt["card"] and not attempt["target"]
            if not (is_click_on_card and self._host.now.is_played_along):
                raise
            self._change_clicked(attempt)

    @command("change_card", changes_game=False)
    def _begin_choosing(self) -> None:
        self._host.pause_bot()
        self._is_choosing, self._wrong = self._host.now.has_named_cards, None

    @command("change_clicked")
    def _change_clicked(self, hand: dict[str, Any]) -> None:
        pile = hand["source"]
        self._change_at(f"{pile} {len(self._game.position.pile(pile)) - hand['count']}")

    @command("change_at")
    def _change_at(self, place: str) -> None:
        found = [each for each in self._named_cards() if f"{each.pile} {each.depth}" == place]
        if not found:
            raise CourtyardError("That card has no name yet.")
        self._wrong = found[0]

    @command("keep_cards", changes_game=False)
    def _keep_cards(self) -> None:
        self._is_choosing, self._wrong, self._news = False, None, None

    def _choose(self, card: Card) -> Dialog | None:
        found = [each for each in self._named_cards() if each.card == card]
        if not found:
            raise CourtyardError(f"No card has been named {card}.")
        if len(found) == 1:
            self._wrong = found[0]
            return None
        piles = lay_out(self._game.view()).piles
        rows = [
            Row(
                [piles[pile].title, f"card {depth + 1} from the bottom"],
                buttons=[Control("change_at", "Change this one", value=f"{pile} {depth}")],
            )
            for pile, depth, _ in found
        ]
        return Dialog(with_symbols(f"Which {card} is wrong?"), rows=rows)

    def _correct(self, wrong: Named, card: str) -> None:
        before = self._game.move_count
        self._game.correct(wrong.pile, wrong.depth, card)
        self._host.catch_up()
        if (kept := self._game.move_count) < before and self._game.snapshot.length == kept:
            text = f"Move {kept + 1} is not legal with that card, so the game is back before it."
            self._news = Banner("Card changed", text, [close_button("keep_cards")])

    @command("set_up")
    def _set_up(self) -> None:
        assert isinstance(self._host, Stage)
        chooser = self._host.panel(ChooserPanel).chooser()
        self._host.stand_in = SetupStage(self._host, chooser, self._end_set_up)

    def _end_set_up(self, view: View | None) -> None:
        if view:
            self._game.set_up(from_view(view))
        self.close()
