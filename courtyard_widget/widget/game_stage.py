"""`GameStage`: what a `Table` shows of its game, and what its controls do."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from ..cards import with_symbols
from ..coach.autoplay import Autoplay, left_to_the_player
from ..coach.verdicts import Verdicts
from ..drawing.marks import NO_MARKS, Marks
from ..drawing.picture import still_html
from ..errors import CourtyardError
from ..game import Game
from ..moves import Move
from ..position import View
from .controls import Banner, Control, Picker
from .news import narrate
from .panels import PANELS
from .panels.panel import SomePanel
from .scene import Step
from .stage import Stage, command

MAX_NARRATED = 12

Item = TypeVar("Item")

_ON_SHOW: set["GameStage"] = set()


class GameStage(Stage):
    """Follows a game, and puts together what its panels have to show."""

    def __init__(self, game: Game, settings: Any) -> None:
        super().__init__(settings)
        self.game = game
        self.now = self._before = game.snapshot
        """The game as it is shown. All of one state is described from it."""
        self.verdicts = Verdicts()
        self.chosen: dict[str, str | bool] = {}
        """The settings that have been changed since the table was made."""
        self.autoplay = Autoplay(game)
        self.panels = [kind(self) for kind in PANELS]
        self.commanders += self.panels

    def panel(self, kind: type[SomePanel]) -> SomePanel:
        """Find this table's panel of a class."""
        return next(panel for panel in self.panels if isinstance(panel, kind))

    def view(self) -> View:
        return self.now.position.view()

    @property
    def revision(self) -> int:
        return self.now.revision

    def play(self, move: str) -> None:
        self.require_named()
        with self.player_moves(), self.game.batch():
            names_a_card = "=" in str(move)  # as "draw=7H" does, which only the game can read
            moves = (move,) if names_a_card else self.game.position.single_moves(move)
            if len(moves) > 1:
                self.game.play_as_one(*moves)
                moves = ()
            (self.autoplay if self.settings.autoplay else self.game).play(*moves)
        for panel in self.panels:
            panel.after_move()

    @contextlib.contextmanager
    def player_moves(self) -> Iterator[None]:
        """Let each panel refuse or observe a change that the player makes on this table."""
        with contextlib.ExitStack() as stack:
            for panel in self.panels:
                stack.enter_context(panel.around_move())
            yield

    def open(self) -> None:
        self.game.observe(self.on_change, ["revision", "winnable", "difficulty", "watcher"])
        self.appear()
        for panel in self.panels:
            panel.follow_switches()

    def close(self) -> None:
        self.game.unobserve(self.on_change, ["revision", "winnable", "difficulty", "watcher"])
        self.vanish()
        self.catch_up()
        for panel in self.panels:
            panel.close()

    def appear(self) -> None:
        _ON_SHOW.add(self)

    def vanish(self) -> None:
        """No bot plays on unseen, and the journal keeps the time that the clock last showed."""
        _ON_SHOW.discard(self)
        if self.game.sync:
            with contextlib.suppress(CourtyardError):
                self.game.sync.save_clock(self.game.snapshot)
        if self.game.watcher and not any(other.game is self.game for other in list(_ON_SHOW)):
            self.game.watcher.stop()

    def on_change(self, _change: object) -> None:
        self.refresh()

    def switched(self, name: str) -> None:
        """Tell the panel that declared a setting that it has changed."""
        for panel in self.panels:
            if name in panel.traits:
                panel.follow_switches()

    def remember(self, name: str, value: str | bool) -> None:
        self.chosen[name] = value
        if self.game.journal:
            self.game.journal.keep_setting(name, value)

    def catch_up(self) -> None:
        before, self.now = self.now, self.game.snapshot
        if self.now.revision != before.revision:
            self._before = before
            for panel in self.panels:
                panel.follow(new_deal=self.now.deal.serial != before.deal.serial)

    @command("pause_bot", changes_game=False)
    def pause_bot(self) -> None:
        """Pause a watched bot, so that the player can act, or read an answer in peace."""
        if (watcher := self.game.watcher) and watcher.state == "playing":
            watcher.pause()
        self.catch_up()

    def in_turn(self, action: Callable[[], object]) -> None:
        """Change what is shown, from any thread."""
        self.turns.run(self.catch_up, action, self.refresh)

    @contextlib.contextmanager
    def acting(self, *, changes_game: bool) -> Iterator[None]:
        with self.game.batch() if changes_game else contextlib.nullcontext():
            # Any move takes over from a bot, even one that came too late. Naming a card doesn't.
            if changes_game and not self.game.unnamed:
                self.pause_bot()
            self.catch_up()
            yield

    def toolbar(self) -> Sequence[Control]:
        controls = [control for panel in self.panels for control in panel.controls()]
        return [*controls, *super().toolbar()]

    def facts(self) -> dict[str, str]:
        facts = super().facts()
        for panel in self.panels:
            facts |= panel.facts()
        return facts

    @property
    def marks(self) -> Marks:
        if asked_for := _first(panel.marks() for panel in self.panels):
            return asked_for
        if (pointed := super().marks) != NO_MARKS or not self.settings.autoplay:
            return pointed
        return Marks(caption=with_symbols(left_to_the_player(self.view())))

    def banner(self) -> Banner | None:
        return _first(panel.banner() for panel in self.panels)

    def picker(self) -> Picker | None:
        return _first(panel.picker() for panel in self.panels)

    def runs(self) -> Sequence[Move]:
        return self.view().carried_runs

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
        now = self.now
        # The record of a custom position lists unseen cards, so then only the moves are kept.
        is_custom = now.deal.number is None and not now.is_played_along
        is_secret = is_custom and now.position.view().unseen
        return still_html(
            now.position.view(),
            self.marks,
            four_colours=self.settings.four_colours,
            record=" ".join(now.moves) if is_secret else str(now.record),
            footer="".join(panel.still() for panel in self.panels),
            css_class=css_class,
        )

    def printed(self) -> list[dict[str, object]]:
        return super().printed() + [data for panel in self.panels for data in panel.printed()]

    def describe(self) -> dict[str, Any]:
        state: dict[str, Any] = super().describe() | {"strips": {}}
        for panel in self.panels:
            state |= panel.state()
            if strip := panel.strip():
                state["strips"][panel.name] = asdict(strip)
        return state

    def require_named(self) -> None:
        if self.game.unnamed:
            raise CourtyardError("Name the card that has turned up first, or undo.")

    def _steps(self) -> list[Step]:
        """List the moves since the state before, if they were a few steps forward."""
        before = self._before
        if not 0 < self.now.move_count - before.move_count <= MAX_NARRATED:
            return []
        plies = self.now.made(before.move_count)
        return [(p.before.position.view(), p.move) for p in plies if plies[0].before is before.ply]


def _first(items: Iterable[Item | None]) -> Item | None:
    return next(filter(None, items), None)
