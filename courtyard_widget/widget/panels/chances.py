"""The moves of the position on the table, ranked by their chances."""

from collections.abc import Sequence
from typing import ClassVar

from ... import bots
from ..._support.wording import counted
from ...cards import with_symbols
from ...coach.words import move_in_words, opening_of, percent, plan_in_words
from ...errors import CourtyardError
from ...moves import Move
from ...odds.analysis import Analysis, Analyst, Choice
from ...odds.estimate import is_calibrated
from ...odds.playouts import usual_shuffles
from ...position import View
from ..controls import Banner, Control, Place, Row, switch
from ..stage import command
from .panel import FIRST_TIME, Host, Panel, close_button

TITLE = "Chances of winning"
MAX_ROWS = 6
FIRST_SHUFFLES, GROWTH = 16, 4
"""Each ranking has so many times the shuffles of the last, up to those of `cw.odds`."""


class ChancesPanel(Panel):
    """A rough ranking comes first, and finer ones take its place."""

    name = "chances"
    traits: ClassVar = {
        "chances": switch(
            "Rank the moves", "Lists the best moves, with their chances.", Place.COACH
        )
    }

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._view: View | None = None
        self._choices: Sequence[Choice] = ()

    def strip(self) -> Banner | None:
        if not self._view:
            return None
        close = [close_button("close_chances")]
        if self._failure or not self._choices:
            waiting = "Thinking…" if bots.is_warm() else FIRST_TIME
            return Banner(TITLE, self._failure or waiting, close)
        error = max(choice.sample.estimate.error for choice in self._choices[:MAX_ROWS])
        precision = f"give or take {max(error, 0.01):.0%}" if error else "exactly"
        rows = [_row(self._view, choice) for choice in self._choices[:MAX_ROWS]]
        text = f"From the cards seen, {precision}."
        if error and not is_calibrated(self._view.rules):
            text = "From the cards seen. Under these rules, the figures only compare the moves."
        return Banner(TITLE, text, close, rows)

    def follow(self, *, new_deal: bool) -> None:
        self.follow_switches()

    def follow_switches(self) -> None:
        position = self._host.now.position
        view = position.view() if self._host.settings.chances and position.legal_moves else None
        if view != self._view:
            self.close()
            self._view = view
            if view:
                self._refine(view, Analyst(), FIRST_SHUFFLES)

    def after_move(self) -> None:
        """A game that is played with the ranking on has had at least one hint."""
        if self._host.settings.chances and not self._game.snapshot.tally.hints:
            self._game.count_help("hint")

    def close(self) -> None:
        super().close()
        self._view, self._choices = None, ()

    def _refine(self, view: View, analyst: Analyst, shuffles: int) -> None:
        most = usual_shuffles(view.rules)

        def show(analysis: Analysis) -> None:
            self._choices = analysis.choices
            if shuffles < most:
                self._refine(view, analyst, GROWTH * shuffles)

        self._in_background(analyst.analyse(view, min(shuffles, most)), show)

    @command("show_choice", changes_game=False)
    def _show_choice(self, move: str) -> None:
        plans = {first: plan for choice in self._choices for first, plan in choice.plans.items()}
        if not (self._view and (plan := plans.get(Move(move)))):
            raise CourtyardError("The game has moved on.")
        caption = f"The coach would go on: {plan_in_words(self._view, plan)}."
        self._point_at_plan(self._view, opening_of(self._view, plan), caption)

    @command("close_chances", changes_game=False)
    def _dismiss(self) -> None:
        self._host.settings.chances = False


def _row(view: View, choice: Choice) -> Row:
    move, *others = (with_symbols(move_in_words(view, move)) for move in choice.plans)
    equal = f"or {counted(len(others), 'other')}" if others else ""
    tooltip = "Show the plan" + (f". As good: {', '.join(dict.fromkeys(others))}" if others else "")
    cells = move, equal, percent(choice.sample.estimate)
    return Row(
        cells, choice.sample.chance, click=Control("show_choice", tooltip, value=choice.move)
    )
