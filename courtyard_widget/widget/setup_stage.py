"""`SetupStage`: an opening being copied onto the table, a card at a time."""

from collections.abc import Callable, Sequence
from typing import Any

from ..cards import Card
from ..drawing.marks import NO_MARKS, Marks
from ..engine import FOUNDATION, RESERVE, is_cell
from ..engine.state import Place
from ..errors import CourtyardError, InvalidCard
from ..moves import PILE_NAMES, PILE_NUMBERS
from ..position import View
from ..position.openings import BASE_CARD, opening_with, places_that_show
from ..position.partial import already_seen
from ..rules import CATALOGUE, Rules
from .controls import GAP, UNDO_ICON, Banner, Control, Picker
from .stage import Stage, command

_NO_HISTORY = {"at": 0, "last": 0, "first": 1, "moves": None}


class SetupStage(Stage):
    """It stands in for a table's own stage, whose game is left alone until `end` has a view."""

    def __init__(self, table: Stage, chooser: Control, end: Callable[[View | None], None]) -> None:
        super().__init__(table.settings)
        self.refresh, self._end = table.refresh, end
        self._rules = table.view().rules
        self._titles = chooser.options
        self._chosen = str(chooser.value)
        self._games: dict[str, Rules] = {**CATALOGUE, self._chosen: self._rules}
        self._cards: dict[Place, Card] = {}
        self._revision = table.revision + 2  # unlike the game's, now or once this has replaced it

    def view(self) -> View:
        return opening_with(self._rules, self._cards)

    @property
    def revision(self) -> int:
        return self._revision

    @property
    def _next(self) -> Place | None:
        return next((p for p in places_that_show(self._rules) if p not in self._cards), None)

    @property
    def marks(self) -> Marks:
        if not (place := self._next) or place == BASE_CARD:
            return NO_MARKS
        name = PILE_NAMES[place[0]]
        return Marks(((name, len(self.view().pile(name)) - place[1]),))

    def toolbar(self) -> Sequence[Control]:
        options = [option for option in self._titles if option[0] in self._games]
        return [
            Control("game", "Game", "select", self._chosen, options),
            GAP,
            Control("undo", "Undo", icon=UNDO_ICON, key="z", enabled=bool(self._cards)),
            Control("cancel", "Cancel"),
            Control("start", "Start", key="Enter", enabled=not self._next),
            *super().toolbar(),
        ]

    def facts(self) -> dict[str, str]:
        return {"Cards": f"{len(self._cards)} of {len(places_that_show(self._rules))}"}

    def banner(self) -> Banner | None:
        if self._next:
            return None
        buttons = [Control("start", "Start playing")]
        return Banner("Are these your cards?", "Click any that is wrong.", buttons)

    def announcement(self) -> str:
        return _question(self._rules, self._next) if self._next else "Press Enter to start."

    def picker(self) -> Picker | None:
        cards, place = list(dict.fromkeys(self.view().unseen)), self._next
        return place and Picker(_question(self._rules, place), cards, leaves_columns=True)

    def describe(self) -> dict[str, Any]:
        state = super().describe()
        state["scene"]["moves"] = []
        return state | {"played_along": True, "history": _NO_HISTORY}

    def _set(self, cards: dict[Place, Card]) -> None:
        self._cards = cards
        self._revision += 1

    @command("name_card")
    def _name(self, typed: str) -> None:
        if not (place := self._next):
            raise CourtyardError("Every card has been named. Click one to change it.")
        if (card := Card(typed)) not in self.view().unseen:
            raise InvalidCard(already_seen(card, self._rules))
        self._set(self._cards | {place: card})

    @command("move")
    def _move(self, attempt: dict[str, Any]) -> None:
        """A click on a card asks for it again."""
        name = attempt["source"]
        place = PILE_NUMBERS[name], len(self.view().pile(name)) - attempt["count"]
        wrong = BASE_CARD if name.startswith("f") else place
        if wrong not in self._cards:
            raise CourtyardError("Name the cards that show, and then press Start.")
        self._set({place: card for place, card in self._cards.items() if place != wrong})

    @command("undo")
    def _undo(self) -> None:
        self._set(dict(list(self._cards.items())[:-1]))

    @command("game")
    def _choose_game(self, name: str) -> None:
        self._rules, self._chosen = self._games[name], name
        self._set({})

    @command("open", changes_game=False)
    def _refuse_paste(self, _text: str) -> None:
        raise CourtyardError("Cancel this set-up first, and then paste.")

    @command("cancel", changes_game=False)
    def _cancel(self) -> None:
        self._end(None)

    @command("start")
    def _start(self) -> None:
        if self._next:
            raise CourtyardError("Name every card that shows first.")
        self._end(self.view())


def _question(rules: Rules, place: Place) -> str:
    pile, depth = place
    if pile == FOUNDATION:
        return "Which card starts the foundations?"
    number = PILE_NAMES[pile][1:]
    name = "the reserve" if pile == RESERVE else f"{'cell' if is_cell(pile) else 'column'} {number}"
    if sum(other == pile for other, _ in places_that_show(rules)) > 1:
        return f"Which is card {depth + 1} of {name}?"
    return "Which card tops the reserve?" if pile == RESERVE else f"Which card shows in {name}?"
