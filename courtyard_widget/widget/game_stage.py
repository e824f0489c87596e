"""`GameStage`: what a `Table` shows of its game, and what its controls do."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from ..coach.autoplay import Autoplay
from ..coach.verdicts import Verdicts
from ..drawing.marks import Marks
from ..drawing.picture import still_html
from ..errors import CourtyardError
from ..game import Game, holding
from ..position import View
from .controls import GAP, MENU_RULE, Banner, Control, Dialog
from .history import Clock, history
from .panels.dealer import DealerPanel
from .panels.panel import Panel
from .panels.review import ReviewPanel
from .panels.verdict import VerdictPanel
from .panels.watch import WatchPanel
from .scene import Step, narrate
from .stage import Stage, command

UNDO_ICON = "M9 14L4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11"
REDO_ICON = "M15 14l5-5-5-5M20 9H9.5a5.5 5.5 0 0 0 0 11H13"
RESTART_ICON = "M6 5v14M19 5.5v13L9.5 12z"
MAX_NARRATED = 12


class GameStage(Stage):
    def __init__(self, game: Game, settings: Any) -> None:
        super().__init__(settings)
        self.game = game
        self.now = self._before = game.snapshot
        """The game as it is shown. All of one state is described from it."""
        self.verdicts = Verdicts()
        self._autoplay, self._clock = Autoplay(game), Clock()
        self._dealer, self._watch = DealerPanel(self), WatchPanel(self)
        self.review = ReviewPanel(self)
        self._panels: dict[str, Panel] = {
            "dealer": self._dealer,
            "watch": self._watch,
            "verdict": VerdictPanel(self),
            "review": self.review,
        }
        self.commanders += self._panels.values()

    def view(self) -> View:
        return self.now.position.view()

    @property
    def revision(self) -> int:
        return self.now.revision

    def play(self, move: str) -> None:
        (self._autoplay if self.settings.autoplay else self.game).play(move)

    def open(self) -> None:
        self.game.observe(self.on_change, ["revision", "winnable", "watcher"])
        self._clock.follow(self.now, new_deal=False)

    def close(self) -> None:
        self.game.unobserve(self.on_change, ["revision", "winnable", "watcher"])
        self.catch_up()
        for panel in self._panels.values():
            panel.close()

    def on_change(self, _change: object) -> None:
        self.refresh()

    def catch_up(self) -> None:
        if (now := self.game.snapshot) is not self.now:
            self._before, self.now = self.now, now
            new_deal = now.deal.serial != self._before.deal.serial
            self._clock.follow(now, new_deal=new_deal)
            for panel in self._panels.values():
                panel.follow(new_deal=new_deal)

    def in_turn(self, action: Callable[[], object]) -> None:
        """Change what is shown, from any thread."""
        self.turns.run(self.catch_up, action, self.refresh)

    @contextlib.contextmanager
    def acting(self, *, changes_game: bool) -> Iterator[None]:
        with holding(self.game) if changes_game else contextlib.nullcontext():
            if changes_game:  # reaching for the cards takes over, even if the click came too late
                self._watch.pause()
            self.catch_up()
            yield

    def toolbar(self) -> Sequence[Control]:
        game, now = self.game, self.now
        rule, *settings = super().toolbar()
        return [
            self._dealer.chooser(),
            Control("deal", "Deal", "field", str(now.deal.number or "")),
            Control("deal", "New deal"),
            GAP,
            Control("undo", "Undo", icon=UNDO_ICON, key="z", enabled=now.move_count > 0),
            Control("redo", "Redo", icon=REDO_ICON, key="y", enabled=bool(now.ahead)),
            Control("restart", "Restart", icon=RESTART_ICON, enabled=now.move_count > 0),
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
        facts = super().facts() | {"Moves": str(self.now.move_count)}
        self._journal_trouble = ""
        if self.game.journal:
            try:
                played, won, streak = self.game.journal.stats(self.now.position.rules)
                facts |= {"Played": str(played), "Won": str(won), "Streak": str(streak)}
            except CourtyardError as error:  # the cards must show all the same
                self._journal_trouble = str(error)
        return facts

    def banner(self) -> Banner | None:
        now, position = self.now, self.now.position
        again, review = Control("deal", "Deal again"), Control("review", "Review")
        if position.won:
            moves = "1 move" if now.move_count == 1 else f"{now.move_count} moves"
            return Banner("You won", f"{now.title}, in {moves}.", [review, again])
        if self.review.review:  # coming and going, a banner would shift the chart
            return None
        if position.stuck:
            home = f"{position.cards_home} of {position.rules.pack_size} cards are home."
            back = [Control("undo", "Take it back"), Control("restart", "Try again")]
            buttons = [*back, review, again] if now.move_count else [again]
            return Banner("Stuck", f"No move gets any further. {home}", buttons)
        return self._watch.offer()

    def last_step(self) -> Step | None:
        return next(iter(self._steps()), None)

    def announcement(self) -> str:
        if steps := self._steps():
            results = [*(view for view, _ in steps[1:]), self.view()]
            words = " ".join(map(narrate, steps, results))
        elif self.now.move_count:
            words = f"Now at move {self.now.move_count}."
        else:
            words = f"The start of {self.now.title}."
        banner = self.banner()
        return f"{words} {banner.title}. {banner.text}" if banner else words

    def still(self, css_class: str) -> str:
        now, review = self.now, self.review.review
        # The record of a custom position lists unseen cards, so then only the moves are kept.
        is_secret = now.deal.number is None and now.position.view().unseen
        return still_html(
            now.position.view(),
            self.marks,
            four_colours=self.settings.four_colours,
            record=" ".join(now.moves) if is_secret else str(now.record),
            footer=review._repr_html_() if review else "",
            css_class=css_class,
        )

    def describe(self) -> dict[str, Any]:
        state = super().describe()
        strips = {name: panel.strip() for name, panel in self._panels.items()}
        if self._journal_trouble:
            strips["journal"] = Banner("Journal", self._journal_trouble)
        return state | {
            "strips": {name: asdict(strip) for name, strip in strips.items() if strip},
            "chart": self.review.chart(),
            "history": history(self.now, listed=self.settings.move_list),
            "clock": self._clock.reading() if self.settings.timer else None,
        }

    def _steps(self) -> list[Step]:
        """The moves since the state before, if they were a few steps forward."""
        before = self._before
        if not 0 < self.now.move_count - before.move_count <= MAX_NARRATED:
            return []
        plies = self.now.made(before.move_count)
        return [(p.before.position.view(), p.move) for p in plies if plies[0].before is before.ply]

    @command("hint", changes_game=False)
    def _hint(self) -> None:
        hint = self.game.hint()
        self.point(hint.view, Marks.read(hint.view, *hint.marks))

    @command("go_to")
    def _go_to(self, move_count: int) -> None:
        self.game.go_to(move_count)

    @command("python", changes_game=False)
    def _show_python(self) -> Dialog:
        advice = {"Copy": "this into a cell to replay the game."}
        return Dialog("The game as Python", advice, self.game.as_python())

    @command("undo")
    def _undo(self) -> None:
        self.game.undo()

    @command("redo")
    def _redo(self) -> None:
        self.game.redo()

    @command("restart")
    def _restart(self) -> None:
        self.game.restart()

    @command("record", changes_game=False)
    def _show_record(self) -> Dialog:
        advice = {
            "Copy": "this text to keep or share the game.",
            "Paste": "another record over it, and open that.",
        }
        return Dialog("Game record", advice, str(self.game.record), Control("open", "Open"))
