"""`GameStage`: what a `Table` shows of its game, and what its controls do."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from ..cards import with_symbols
from ..coach.autoplay import Autoplay, left_to_the_player
from ..coach.verdicts import Verdicts
from ..drawing.marks import NO_MARKS, Marks
from ..drawing.picture import still_html
from ..errors import CourtyardError
from ..game import Game, holding
from ..journal import store_of
from ..position import View
from .controls import GAP, MENU_RULE, UNDO_ICON, Banner, Control, Dialog
from .history import history
from .news import ending, narrate
from .panels.along import AlongPanel
from .panels.archive import ArchivePanel
from .panels.chances import ChancesPanel
from .panels.dealer import DealerPanel
from .panels.panel import Panel
from .panels.review import ReviewPanel
from .panels.tutor import TutorPanel
from .panels.verdict import VerdictPanel
from .panels.watch import WatchPanel
from .picker import Picker
from .scene import Step
from .stage import Stage, command

REDO_ICON = "M15 14l5-5-5-5M20 9H9.5a5.5 5.5 0 0 0 0 11H13"
RESTART_ICON = "M6 5v14M19 5.5v13L9.5 12z"
MAX_NARRATED = 12
COACHING = "chances", "tutor"

_ON_SHOW: set["GameStage"] = set()


class GameStage(Stage):
    def __init__(self, game: Game, settings: Any) -> None:
        super().__init__(settings)
        self.game = game
        self.now = self._before = game.snapshot
        """The game as it is shown. All of one state is described from it."""
        self.verdicts = Verdicts()
        self.chosen: dict[str, str | bool] = {}
        """The settings that have been changed since the table was made."""
        self._autoplay = Autoplay(game)
        self._dealer, self._watch = DealerPanel(self), WatchPanel(self)
        self.review, self._archive = ReviewPanel(self), ArchivePanel(self, self._dealer)
        self._chances, self._tutor = ChancesPanel(self), TutorPanel(self)
        self._along = AlongPanel(self, self._dealer)
        self._panels: dict[str, Panel] = {
            "dealer": self._dealer,
            "watch": self._watch,
            "verdict": VerdictPanel(self),
            "review": self.review,
            "chances": self._chances,
            "tutor": self._tutor,
            "journal": self._archive,
            "along": self._along,
        }
        self.commanders += self._panels.values()

    def view(self) -> View:
        return self.now.position.view()

    @property
    def revision(self) -> int:
        return self.now.revision

    def play(self, move: str) -> None:
        self._require_named()
        with self._tutor.watching():
            (self._autoplay if self.settings.autoplay else self.game).play(move)
        for panel in self._panels.values():
            panel.after_move()

    def open(self) -> None:
        self.game.observe(self.on_change, ["revision", "winnable", "watcher"])
        self.appear()
        self.follow_switches()

    def close(self) -> None:
        self.game.unobserve(self.on_change, ["revision", "winnable", "watcher"])
        self.vanish()
        self.catch_up()
        for panel in self._panels.values():
            panel.close()

    def appear(self) -> None:
        _ON_SHOW.add(self)

    def vanish(self) -> None:
        """No bot plays on unseen."""
        _ON_SHOW.discard(self)
        if self.game.watcher and not any(other.game is self.game for other in list(_ON_SHOW)):
            self.game.watcher.stop()

    def on_change(self, _change: object) -> None:
        self.refresh()

    def follow_switches(self) -> None:
        self._chances.follow()
        self._tutor.follow()

    def remember(self, name: str, value: str | bool) -> None:
        self.chosen[name] = value
        if self.game.journal:
            store_of(self.game.journal).keep(name, value)

    def catch_up(self) -> None:
        before, self.now = self.now, self.game.snapshot
        if self.now.revision != before.revision:
            self._before = before
            for panel in self._panels.values():
                panel.follow(new_deal=self.now.deal.serial != before.deal.serial)

    @command("pause_bot", changes_game=False)
    def pause_bot(self) -> None:
        """So that the player can act, or read an answer before the next move wipes it."""
        if (watcher := self.game.watcher) and watcher.state == "playing":
            watcher.pause()
        self.catch_up()

    def in_turn(self, action: Callable[[], object]) -> None:
        """Change what is shown, from any thread."""
        self.turns.run(self.catch_up, action, self.refresh)

    @contextlib.contextmanager
    def acting(self, *, changes_game: bool) -> Iterator[None]:
        with holding(self.game) if changes_game else contextlib.nullcontext():
            # Reaching for the cards takes over, even if the click came too late. Naming doesn't.
            if changes_game and not self.game.unnamed:
                self.pause_bot()
            self.catch_up()
            yield

    def toolbar(self) -> Sequence[Control]:
        game, now = self.game, self.now
        rule, *settings = super().toolbar()
        coaching = [switch for switch in settings if switch.command in COACHING]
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
            *coaching,
            Control("watch", "Watch the expert", in_menu=True),
            Control("daily", "Deal of the day", in_menu=True),
            Control("set_up", "Play along with real cards", in_menu=True),
            self._dealer.way_back(),
            *self._archive.controls(),
            MENU_RULE,
            Control("record", "Copy or paste the game", in_menu=True),
            Control("python", "Copy as Python", in_menu=True),
            rule,
            Control("winnable", "Winnable deals only", "toggle", game.winnable, in_menu=True),
            *(switch for switch in settings if switch not in coaching),
        ]

    def facts(self) -> dict[str, str]:
        return super().facts() | {"Moves": str(self.now.move_count)} | self._archive.facts()

    @property
    def marks(self) -> Marks:
        if asked_for := self._along.marks():
            return asked_for
        if (pointed := super().marks) != NO_MARKS or not self.settings.autoplay:
            return pointed
        return Marks(caption=with_symbols(left_to_the_player(self.view())))

    def banner(self) -> Banner | None:
        return ending(self.now) or self._watch.offer()

    def picker(self) -> Picker | None:
        return self._along.picker()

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
        if picker := self.picker():
            return f"{words} {picker.title}"
        banner = self.banner()
        return f"{words} {banner.title}. {banner.text}" if banner else words

    def still(self, css_class: str) -> str:
        now, review = self.now, self.review.review
        # The record of a custom position lists unseen cards, so then only the moves are kept.
        is_custom = now.deal.number is None and not now.is_played_along
        is_secret = is_custom and now.position.view().unseen
        return still_html(
            now.position.view(),
            self.marks,
            four_colours=self.settings.four_colours,
            record=" ".join(now.moves) if is_secret else str(now.record),
            footer=review._repr_html_() if review else "",
            css_class=css_class,
        )

    def printed(self) -> list[dict[str, object]]:
        return super().printed() + self.review.printed()

    def describe(self) -> dict[str, Any]:
        strips = {name: panel.strip() for name, panel in self._panels.items()}
        return super().describe() | {
            "played_along": self.now.is_played_along,
            "strips": {name: asdict(strip) for name, strip in strips.items() if strip},
            "chart": self.review.chart(),
            "history": history(self.now, listed=self.settings.move_list),
            "clock": dict(zip(("seconds", "until"), self.now.clock, strict=True))
            if self.settings.timer
            else None,
        }

    def _require_named(self) -> None:
        if self.game.unnamed:
            raise CourtyardError("Name the card that has turned up first, or undo.")

    def _steps(self) -> list[Step]:
        """The moves since the state before, if they were a few steps forward."""
        before = self._before
        if not 0 < self.now.move_count - before.move_count <= MAX_NARRATED:
            return []
        plies = self.now.made(before.move_count)
        return [(p.before.position.view(), p.move) for p in plies if plies[0].before is before.ply]

    @command("hint", changes_game=False)
    def _hint(self) -> None:
        self._require_named()
        self.pause_bot()
        hint = self.game.hint()
        self.point(hint.view, Marks.read(hint.view, *hint.marks))

    @command("name_card")
    def _reveal(self, card: str) -> None:
        with self._tutor.watching():
            self.game.reveal(card)
            if self.settings.autoplay and self.game.snapshot.ply.author == "player":
                self._autoplay.play()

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
            "Paste": "another game over it, or a deck or another program's deal, and open that.",
        }
        return Dialog("Game record", advice, str(self.game.record), Control("open", "Open"))
