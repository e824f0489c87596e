"""The tutor, who stops the player after a clear mistake."""

import contextlib
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from ...cards import with_symbols
from ...coach.decisions import Decision, Judgement, cost_in_words, judge
from ...coach.mistakes import diagnosis
from ...coach.story import Story
from ...errors import CourtyardError
from ...game.snapshot import Ply
from ...position.partial import unnamed
from ..controls import Banner, Control, Place, switch
from ..stage import command
from .panel import Host, Panel, close_button

SMALLEST_TO_STOP_FOR = 0.05


class Slip(NamedTuple):
    ply: Ply
    mistake: Decision
    fall: str
    """What it did to the chance, in words."""


class TutorPanel(Panel):
    """Moves are judged in the background, so a quick player may be stopped a move or two late."""

    name = "tutor"
    traits: ClassVar = {"tutor": switch("Tutor", "Stops you after a clear mistake.", Place.COACH)}

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._waiting: list[Ply] = []
        self._warning: Slip | None = None

    def strip(self) -> Banner | None:
        if self._failure:
            return Banner("No tutor", self._failure, [close_button("play_on")])
        if not self._warning:
            return None
        ply, mistake, fall = self._warning
        which = "That" if ply is self._host.now.ply else f"Move {ply.number}"
        fault = diagnosis(ply.before.position.view(), ply.move, mistake.plan)[1]
        buttons = [
            Control("take_back", "Take it back"),
            Control("show_better", "Show a better move"),
            Control("play_on", "Play on"),
        ]
        text = f"{fault} {fall.capitalize()}."
        return Banner(f"{which} cost {cost_in_words(mistake)}", with_symbols(text), buttons)

    @contextlib.contextmanager
    def around_move(self) -> Iterator[None]:
        """Surround a move or a naming on the table, which is refused while a warning is up."""
        if self._warning:
            raise CourtyardError(
                "The tutor has stopped you. Take the move back, or choose Play on."
            )
        before = self._game.snapshot
        yield
        if self._host.settings.tutor:
            # A move waits until its cards are named. After it may come the rest of a dragged run,
            # and then autoplay's moves.
            made = self._game.snapshot.made(before.move_count - bool(unnamed(before.position)))
            first = [ply for ply in made[:1] if ply.author == "player"]
            run = [ply for ply in made if ply.author == "run"]
            made = [ply for ply in first + run if not unnamed(ply.position)]
            self._host.in_turn(lambda: self._judge_next(*made))

    def follow_switches(self) -> None:
        self.follow(new_deal=False)

    def follow(self, *, new_deal: bool) -> None:
        if new_deal or not self._host.settings.tutor:
            self.close()
        elif self._warning and not self._stands(self._warning.ply):
            self._play_on()

    def close(self) -> None:
        super().close()
        self._waiting, self._warning = [], None

    def _stands(self, ply: Ply) -> bool:
        return self._host.now.made(ply.number - 1)[:1] == [ply]

    def _judge_next(self, *more: Ply) -> None:
        self._waiting = list(filter(self._stands, [*self._waiting, *more]))
        if self._task or self._warning or not self._waiting:
            return
        ply = self._waiting.pop(0)

        def judged(judgement: Judgement) -> None:
            [decision] = judgement.decisions
            is_bad = decision.kind and decision.cost >= SMALLEST_TO_STOP_FOR
            if is_bad and self._stands(ply):
                self._warning = Slip(ply, decision, Story(views, judgement).fall(decision))
                self._game.count_help("hint")
            self._judge_next()

        views = [ply.before.position.view(), ply.position.view()]
        self._in_background(judge(views, [ply.move]), judged)

    @command("take_back")
    def _take_back(self) -> None:
        if self._warning:
            step = self._warning.ply
            while step.author == "run":
                step = step.before
            self._game.go_to(step.number - 1)

    @command("show_better")
    def _show_better(self) -> None:
        if self._warning:
            mistake = self._warning.mistake
            self._game.go_to(self._warning.ply.number - 1)
            caption = f"{mistake.reason} Next time: {mistake.advice}"
            self._point_at_plan(self._game.view(), mistake.plan, caption, mistake.move)

    @command("play_on", changes_game=False)
    def _play_on(self) -> None:
        self._warning, self._failure = None, ""
        self._judge_next()
