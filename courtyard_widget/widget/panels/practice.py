"""The coach's Practice entry, and the showing of any lesson in the table's place."""

from ...lessons.practice.drill import GAMES, Drill
from ..controls import Banner, Control, Place
from ..lesson import Lesson, Practice
from ..stage import command
from .panel import FIRST_TIME, Panel, close_button


class PracticePanel(Panel):
    """Sets questions on this table. The game waits, and is not changed."""

    name = "practice"
    _lesson: Lesson | None = None

    def controls(self) -> list[Control]:
        is_known = self._game.rules in GAMES
        note = "Positions at your level, and your own mistakes."
        if not is_known:
            note = "For Courtyard, Coyote and Klondike."
        return [Control("practice", "Practice", enabled=is_known, place=Place.COACH, note=note)]

    def strip(self) -> Banner | None:
        if self._task:
            return Banner("Finding a question…", FIRST_TIME, [close_button("cancel_practice")])
        if self._failure:
            return Banner("No practice", self._failure, [close_button("cancel_practice")])
        return None

    def close(self) -> None:
        super().close()
        self._end_lesson()

    def show(self, lesson: Lesson) -> None:
        """Show a lesson in the table's place, until the player goes back to their game."""
        if self._host.stand_in:  # the player has asked for something else meanwhile
            lesson.close()
            return
        self._host.pause_bot()
        table, stage = self._host.settings, lesson.stage
        for name in lesson.trait_names(label=bool):
            setattr(lesson, name, getattr(table, name))
            lesson.observe(lambda change: setattr(table, change.name, change.new), name)
        stage.refresh = lambda: self._host.on_change(None)
        stage.way_out = [Control("end_lesson", "Back to my game")]
        stage.commanders.append(self)
        self._lesson, self._host.stand_in = lesson, stage

    @command("practice", changes_game=False)
    def _practise(self) -> None:
        drill = Drill(self._game.rules, self._game.journal, seed=None)
        self._in_background(drill.begin(), lambda _: self.show(Practice.of_drill(drill)))

    @command("cancel_practice", changes_game=False)
    def _cancel(self) -> None:
        self._call_off()

    @command("end_lesson", changes_game=False)
    def _end_lesson(self) -> None:
        if self._lesson:
            self._lesson.close()
            self._lesson = self._host.stand_in = None
