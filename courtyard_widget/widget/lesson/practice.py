"""`Practice`: the lesson that sets one position after another."""

from dataclasses import replace
from typing import Any, Self

from ..._support import markup
from ..._support.files import FilePath
from ..._support.scheduler import run_now
from ...drawing.picture import still_html
from ...journal import Journal
from ...lessons.practice.drill import Drill
from ...lessons.practice.scorebook import Strength
from ...lessons.series import Series
from ...rules import Rules, find_rules
from ..controls import GAP, Control, Dialog, Row
from ..stage import Stage, command
from .commentary import NEXT_ICON
from .lesson import Lesson
from .stage import LessonStage

ABOUT_THE_RATING = (
    "It starts at 1000. Easy questions stand at 800, those that need a rule of thumb at 1200, and "
    "hard ones at 1600. Only a first answer counts, and a hint counts as a miss."
)


class Practice(Lesson):
    """One position after another, at your level, judged by the coach from the cards seen.

    It is for Courtyard, Coyote and Klondike. With a `journal`, it also asks about your own
    mistakes, and keeps your rating beside that file. Answer as in a `Lesson`, then call `next`.
    """

    def __init__(
        self,
        game: Rules | str = "courtyard",
        *,
        journal: Journal | FilePath | None = None,
        seed: int | str | None = None,
        **traits: Any,
    ):
        if not (journal is None or isinstance(journal, Journal)):
            journal = Journal(journal)
        self._show_drill(run_now(Drill(find_rules(game), journal, seed).begin()), traits)

    @classmethod
    def of_drill(cls, drill: Drill) -> Self:
        # For the package's own use, so it has no docstring: a table begins its drill unseen.
        practice = cls.__new__(cls)
        cls._show_drill(practice, drill, {})
        return practice

    def _show_drill(self, drill: Drill, traits: dict[str, Any]) -> None:
        self._drill = drill
        self._begin(PracticeStage(drill, self), traits)

    @property
    def rating(self) -> float:
        """How well the latest 100 fresh questions were answered. It starts at 1000."""
        return self._drill.scorebook.rating

    @property
    def rating_error(self) -> float:
        """The rating's standard error, which shrinks with each answer."""
        return self._drill.scorebook.rating_error

    @property
    def strengths(self) -> dict[str, Strength]:
        """For each theme, weakest first: how many were `right`, of those `asked`."""
        return self._drill.scorebook.strengths()

    def __repr__(self) -> str:
        rating = f"rating {self.rating:.0f} ± {self.rating_error:.0f}"
        return f"<Practice: {self._drill.rules.title}, {rating}>"


class _ScoreKeeper:
    """Takes the place of a lesson's progress file."""

    def __init__(self, drill: Drill) -> None:
        self._drill = drill

    def refresh(self, series: Series) -> None:
        """Do nothing: a drill's questions are its own."""

    def save(self, series: Series) -> None:
        self._drill.keep_score()


class PracticeStage(LessonStage):
    """A lesson's stage with a rating, and with no moves to step through."""

    def __init__(self, drill: Drill, practice: Practice) -> None:
        self._drill = drill
        super().__init__(drill, practice, _ScoreKeeper(drill))

    def close(self) -> None:
        self._drill.stop()

    def own_controls(self) -> list[Control]:
        onward = replace(self._next_question(), icon=NEXT_ICON, key="n")
        return [onward, GAP, Control("strengths", "My strengths"), Control("rules", "Rules")]

    def words(self) -> tuple[str, str, str]:
        tone, headline, html = super().words()
        now = self._attempt.now
        is_shown = now.node.mark == "!" and not (now.feedback or now.detour)
        return tone, "The answer" if is_shown else headline, html

    def buttons(self) -> list[Control]:
        answer, hint, back, _ = super().buttons()
        label = "Try again" if self._attempt.now.missed else "Go back"
        is_away = bool(self._attempt.now.missed or self._attempt.now.detour)
        return [answer, hint, replace(back, label=label, enabled=is_away), self._next_question()]

    def _next_question(self) -> Control:
        """Make the button that goes on. It waits for an answer, so a double click skips nothing."""
        score = self._attempt.scores[self._attempt.record]
        is_tried = score.tries > 0 or score.status != "open"
        return Control("next_lesson", "Next question", enabled=is_tried)

    def facts(self) -> dict[str, str]:
        answers = self._drill.scorebook.answers
        score = f"{sum(answer.right for answer in answers)} of {len(answers)}"
        return Stage.facts(self) | {"Right": score, "Rating": self._rating()}

    def finish_words(self) -> str:
        return ""

    def describe(self) -> dict[str, Any]:
        state = super().describe()
        del state["history"]
        return state

    def still(self, css_class: str) -> str:
        footer = markup.paragraphs([f"Practice. Rating: {self._rating()}."])
        return still_html(self.view(), footer=footer, css_class=css_class)

    def printed(self) -> list[dict[str, object]]:
        return Stage.printed(self)

    def _rating(self) -> str:
        scorebook = self._drill.scorebook
        return f"{scorebook.rating:.0f} ± {scorebook.rating_error:.0f}"

    @command("strengths", changes_game=False)
    def _show_strengths(self) -> Dialog:
        rows = [
            Row((theme, f"{right} of {asked}"), share=right / asked)
            for theme, (right, asked) in self._drill.scorebook.strengths().items()
        ]
        return Dialog(
            f"My strengths in {self._drill.rules.title}",
            {f"Rating {self._rating()}": ABOUT_THE_RATING},
            headings=("Theme", "Right") if rows else (),
            rows=rows,
        )
