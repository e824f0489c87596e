"""`Lesson`: the board that steps through a record, or through several in turn."""

from collections.abc import Callable, Iterable
from typing import Any

from ..._support.files import FilePath
from ..._support.scheduler import run_now
from ..._support.traits import Derived
from ...errors import CourtyardError, quoted, whole_number
from ...lessons import claims, judging, notes
from ...lessons.attempt import Attempt, Question
from ...lessons.judging import Feedback
from ...lessons.progress import ProgressFile
from ...lessons.series import Material, Series, records_of
from ...moves import Move
from ...position import Position, View
from ...record import Node, Record
from ..board import Board
from ..stage import command
from .stage import LessonStage


class _Place(Derived[int]):
    """A trait that goes to a place when it is set, even if the number is the same.

    In a variation, setting `step` to its own value leads back to the main line.
    """

    def __init__(self, read: Callable[[Any], int], go: Callable[[Any, int], None]) -> None:
        super().__init__(read)
        self._go = go

    def __set__(self, lesson: Any, number: int) -> None:
        self._go(lesson, number)


class Lesson(Board):
    """A record to step through, with its commentary and questions.

    Give it a `Record`, a record's text or the path of a file. A list of them, or a file of several,
    is one lesson after another. With `progress`, the name of a CSV file, it keeps the scores, moves
    and place of the `learner` there. Other keyword arguments set the table's looks and `layout`.
    You can `observe` the traits below.
    """

    step = _Place(lambda self: self._attempt.node.number, lambda self, step: self.go(step))
    """How many of the record's moves lead here. Setting it goes to that move of the main line."""
    index = _Place(lambda self: self._stage.latest.index, lambda self, index: self._choose(index))
    """Which of several lessons is on the table, from 0. Setting it goes to that lesson."""
    position = Derived[Position](lambda self: self._attempt.position)
    """The position on the table, after any moves of the learner's own."""
    questions = Derived[tuple[Question, ...]](lambda self: self._stage.latest.questions)
    """For each question: its `step`, `status` ("open", "solved" or "shown"), `tries`, `hints`."""

    _stage: LessonStage
    _learner: str | None = None

    def __init__(
        self,
        record: Material | Iterable[Material],
        step: int | None = None,
        *,
        index: int | None = None,
        progress: FilePath | None = None,
        learner: str | None = None,
        **traits: Any,
    ):
        series = Series(records_of(record))
        self._learner = learner
        file = None if progress is None else ProgressFile(progress, series, learner)
        if file:
            file.resume(series)
        if index is not None:
            series.go(index)
        if step is not None:
            series.attempt.go(_main_line_at(series.attempt.record, step))
        self._begin(LessonStage(series, self, file), traits)

    def _begin(self, stage: LessonStage, traits: dict[str, Any]) -> None:
        stage.commanders.append(self)
        super().__init__(stage, **traits)

    @property
    def record(self) -> Record:
        """A copy of the record on the table."""
        return self._attempt.record.copy()

    @property
    def feedback(self) -> Feedback | None:
        """The `verdict` and `text` for the answer just given."""
        return self._attempt.now.feedback

    @property
    def solved(self) -> int:
        """How many questions the learner has answered rightly, without being shown."""
        return self._stage.latest.solved

    def go(self, step: int) -> None:
        """Go to a move of the main line, counting from its end if negative."""
        with self._stage.changing() as series:
            series.attempt.go(_main_line_at(series.attempt.record, step))

    @command("next_lesson")
    def next(self) -> None:
        """Go on to the next of several lessons."""
        with self._stage.changing() as series:
            series.next()

    @command("forward")
    def forward(self) -> None:
        """Show the next move. An open question must first be answered."""
        with self._stage.changing() as series:
            series.attempt.forward()

    @command("back")
    def back(self) -> None:
        """Take back a move, the lesson's or the learner's."""
        with self._stage.changing() as series:
            series.attempt.back()

    @command("next")
    def next_comment(self) -> None:
        """Go forward to the next move that has a comment."""
        with self._stage.changing() as series:
            series.attempt.next_comment()

    @command("resume")
    def resume(self) -> None:
        """Come back from a missed answer, from the learner's own moves, or from a variation."""
        with self._stage.changing() as series:
            series.attempt.resume()

    def play(self, move: str) -> None:
        """Make a move as a click would: an answer at a question, and otherwise free play."""
        self._stage.play(move)

    def answer(self, move: str) -> Feedback:
        """Answer the question here, or the one just missed, and wait for the verdict."""
        with self._stage.changing() as series:
            attempt = series.attempt
            answer = attempt.answer(move)
        if answer.awaits_solver:
            run_now(self._stage.judge(attempt, answer))
        assert answer.feedback
        return answer.feedback

    def hint(self) -> str:
        """Show and return the next hint."""
        with self._stage.changing() as series:
            return series.attempt.hint()

    def show_answer(self) -> Move | None:
        """Play and return the answer to the question here."""
        with self._stage.changing() as series:
            return series.attempt.show_answer()

    def save_scores(self, path: FilePath) -> None:
        """Put a row for each question in a progress file, among those of any other lessons."""
        series = self._stage.latest
        ProgressFile(path, series, self._learner).save(series)

    def handout(self) -> list[Record]:
        """Return the records as far as their first questions, with no answers or hints."""
        return [notes.handout(attempt.record) for attempt in self._stage.latest.attempts]

    def check(self, nodes: int = judging.NODES) -> list[str]:
        """Put the marks and answers to the solver, and return those that it does not bear out."""
        attempts = self._stage.latest.attempts
        return [
            f"{attempt.title}. {doubt}" if len(attempts) > 1 else doubt
            for attempt in attempts
            for doubt in claims.doubts(attempt.notes, nodes)
        ]

    @property
    def _attempt(self) -> Attempt:
        return self._stage.latest.attempt

    def _choose(self, index: int) -> None:
        with self._stage.changing() as series:
            series.go(index)

    def _view(self) -> View:
        return self.position.view()

    def __repr__(self) -> str:
        score = f", {self.solved} of {len(self.questions)} solved" if self.questions else ""
        return f"<Lesson: {self._attempt.title}, step {self.step}{score}>"


def _main_line_at(record: Record, step: int) -> Node:
    step, last = whole_number("step", step), record.end.number
    if not -last - 1 <= step <= last:
        raise CourtyardError(f"There is no step {quoted(step)}: they run from 0 to {last}.")
    return record[step]
