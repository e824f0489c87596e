"""`Table`: the board that plays a `Game`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, ClassVar

import traitlets

from ..assist.autoplay import Autoplay
from ..assist.review import Review
from ..assist.verdicts import Verdicts
from ..errors import CourtyardError, quoted
from ..game import Game
from ..position import View
from .board import Board
from .controls import GAP, MENU_RULE, Banner, Control, Dialog
from .history import Clock, history
from .inbox import Request, command, commands_of
from .panels.dealer import DealerPanel
from .panels.panel import Panel
from .panels.review import ReviewPanel
from .panels.verdict import VerdictPanel
from .panels.watch import WatchPanel
from .scene import Step, narrate

UNDO_ICON = "M9 14L4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11"
REDO_ICON = "M15 14l5-5-5-5M20 9H9.5a5.5 5.5 0 0 0 0 11H13"
RESTART_ICON = "M6 5v14M19 5.5v13L9.5 12z"
MAX_NARRATED = 12


class Table(Board):
    """The live table of a game, as a widget for any ipywidgets layout.

    Evaluating a `Game` shows one. Keyword arguments set `autoplay`, `move_list`, `timer`,
    `four_colours`, `pile_names`, `tap_to_pick` and the usual `layout`.
    """

    SETTINGS: ClassVar[dict[str, str]] = {
        "autoplay": "Autoplay safe cards",
        "move_list": "Move list",
        "timer": "Timer",
        **Board.SETTINGS,
    }

    autoplay = traitlets.Bool(False)
    """Whether each move on the table is followed by the moves home that cannot cost the game."""
    move_list = traitlets.Bool(False)
    """Whether the moves are listed under the table."""
    timer = traitlets.Bool(True)
    """Whether the time spent on the deal is shown."""

    def __init__(self, game: Game, **traits: Any) -> None:
        if not isinstance(game, Game):
            raise CourtyardError(f"A Table shows a Game, such as cw.Game(), not {quoted(game)}.")
        self._game = game
        with game.lock:
            verdicts = Verdicts()
            self._autoplay, self._clock = Autoplay(game), Clock(game)
            self._dealer = DealerPanel(game, self.refresh)
            self._watch = WatchPanel(game, self.refresh)
            self._review = ReviewPanel(game, self.refresh, verdicts, self.point)
            self._panels: dict[str, Panel] = {
                "dealer": self._dealer,
                "watch": self._watch,
                "verdict": VerdictPanel(game, self.refresh, verdicts),
                "review": self._review,
            }
            self._was = self._now = (game.start, game.move_count)
            super().__init__(game.lock, **traits)

    @property
    def game(self) -> Game:
        """The game on this table."""
        return self._game

    @property
    def revision(self) -> int:
        return self._game.revision

    def view(self) -> View:
        return self._game.view()

    def play(self, move: str) -> None:
        """Make a move as a click would, so that `autoplay` follows it."""
        (self._autoplay if self.autoplay else self._game).play(move)

    def show_review(self, review: Review) -> None:
        """Put a review of this table's game under it."""
        with self._game.lock:
            self._review.open(review)
            self.refresh()

    def toolbar(self) -> Sequence[Control]:
        game = self._game
        rule, *settings = super().toolbar()
        return [
            self._dealer.chooser(),
            Control("deal", "Deal", "field", str(game.deal or "")),
            Control("deal", "New deal"),
            GAP,
            Control("undo", "Undo", icon=UNDO_ICON, key="z", enabled=game.can_undo),
            Control("redo", "Redo", icon=REDO_ICON, key="y", enabled=game.can_redo),
            Control("restart", "Restart", icon=RESTART_ICON, enabled=game.can_undo),
            Control("hint", "Hint", key="h"),
            Control("rules", "Rules"),
            Control("verdict", "Can it still be won?", key="c", in_menu=True),
            Control("review", "Review the game", in_menu=True),
            Control("watch", "Watch the expert", in_menu=True),
            Control("daily", "Deal of the day", in_menu=True),
            self._dealer.way_back(),
            MENU_RULE,
            Control("record", "Copy or paste the game", in_menu=True),
            Control("python", "Copy as Python", in_menu=True),
            rule,
            Control("winnable", "Winnable deals only", "toggle", game.winnable, in_menu=True),
            *settings,
        ]

    def facts(self) -> dict[str, str]:
        game = self._game
        facts = super().facts() | {"Moves": str(game.move_count)}
        self._journal_trouble = ""
        if game.journal:
            try:
                played, won, streak = game.journal.stats(game.rules)
                facts |= {"Played": str(played), "Won": str(won), "Streak": str(streak)}
            except CourtyardError as error:  # the cards must show all the same
                self._journal_trouble = str(error)
        return facts

    def banner(self) -> Banner | None:
        game = self._game
        again = Control("deal", "Deal again")
        review = Control("review", "Review")
        if game.status == "won":
            deal = f", deal {game.deal}," if game.deal else ""
            moves = "1 move" if game.move_count == 1 else f"{game.move_count} moves"
            return Banner("You won", f"{game.rules.title}{deal} in {moves}.", [review, again])
        if self._review.review:  # coming and going, a banner would shift the chart
            return None
        if game.status == "stuck":
            home = f"{game.position.cards_home} of {game.rules.pack_size} cards are home."
            back = [Control("undo", "Take it back"), Control("restart", "Try again")]
            buttons = [*back, review, again] if game.can_undo else [again]
            return Banner("Stuck", f"No move gets any further. {home}", buttons)
        return self._watch.offer()

    def last_step(self) -> Step | None:
        return next(iter(self._steps()), None)

    def announcement(self) -> str:
        game = self._game
        if steps := self._steps():
            results = [*(view for view, _ in steps[1:]), self.view()]
            words = " ".join(map(narrate, steps, results))
        elif game.move_count:
            words = f"Now at move {game.move_count}."
        else:
            words = f"The start of {game.rules.title}" + (
                f", deal {game.deal}." if game.deal else "."
            )
        banner = self.banner()
        return f"{words} {banner.title}. {banner.text}" if banner else words

    def record_text(self) -> str:
        """The record of a custom position lists unseen cards, so then only the moves are kept."""
        game = self._game
        if game.deal is None and game.view().unseen:
            return " ".join(game.moves)
        return str(game.record)

    def footer_html(self) -> str:
        return self._review.review._repr_html_() if self._review.review else ""

    def open(self) -> None:
        """Follow the game, and join the page."""
        with self._game.lock:
            if not self._is_open:
                self._game.observe(self._follow, "revision")
                self._game.observe(self.refresh, "winnable")
                self._watch.open()
                self._catch_up()
            super().open()

    def close(self) -> None:
        """Stop following the game, and remove the widget from the page."""
        if self._is_open:
            with self._game.lock:
                self._game.unobserve(self._follow, "revision")
                self._game.unobserve(self.refresh, "winnable")
                for panel in self._panels.values():
                    panel.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Table: {self._game.rules.title}>"

    def _follow(self, _change: object) -> None:
        self._catch_up()
        self.refresh()

    def _catch_up(self) -> None:
        self._was, self._now = self._now, (self._game.start, self._game.move_count)
        self._clock.follow()
        for panel in self._panels.values():
            panel.follow()

    def _steps(self) -> list[Step]:
        """The moves of the latest change, if it was a few steps forward."""
        game, (start, count) = self._game, self._was
        if start != game.start or not 0 < game.move_count - count <= MAX_NARRATED:
            return []
        views = (position.view() for position in game.positions[count:])
        return list(zip(views, game.moves[count:], strict=False))

    def _describe(self) -> dict[str, Any]:
        state = super()._describe()
        strips = {name: panel.strip() for name, panel in self._panels.items()}
        if self._journal_trouble:
            strips["journal"] = Banner("Journal", self._journal_trouble)
        return state | {
            "strips": {name: asdict(strip) for name, strip in strips.items() if strip},
            "chart": self._review.chart(),
            "history": history(self._game, listed=self.move_list),
            "clock": self._clock.reading() if self.timer else None,
        }

    def _commands(self) -> dict[str, Any]:
        owners = (self, *self._panels.values())
        return {name: method for owner in owners for name, method in commands_of(owner).items()}

    def _obey(self, request: Request) -> dict[str, Any]:
        """Reaching for the cards takes over from a bot, even if the click came too late."""
        if getattr(self._commands().get(request.command), "changes_game", False):
            self._watch.pause()
        return super()._obey(request)

    @command("hint", changes_game=False)
    def _hint(self) -> None:
        self.point(*self._game.hint().marks)

    @command("go_to")
    def _go_to(self, move_count: int) -> None:
        self._game.go_to(move_count)

    @command("python", changes_game=False)
    def _show_python(self) -> Dialog:
        advice = {"Copy": "this into a cell to replay the game."}
        return Dialog("The game as Python", advice, self._game.as_python())

    @command("undo")
    def _undo(self) -> None:
        self._game.undo()

    @command("redo")
    def _redo(self) -> None:
        self._game.redo()

    @command("restart")
    def _restart(self) -> None:
        self._game.restart()

    @command("record", changes_game=False)
    def _show_record(self) -> Dialog:
        advice = {
            "Copy": "this text to keep or share the game.",
            "Paste": "another record over it, and open that.",
        }
        return Dialog("Game record", advice, str(self._game.record), Control("open", "Open"))
