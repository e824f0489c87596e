"""`Lesson`: the board that steps through a record."""

import os
from typing import Any

from ..._support.checks import whole_number
from ..._support.files import FilePath
from ..._support.scheduler import finish
from ..._support.traits import Derived
from ...errors import CourtyardError, quoted
from ...game import Game
from ...lessons import claims, judging
from ...lessons.attempt import Attempt, Question
from ...lessons.judging import Feedback
from ...lessons.scores import ScoreFile
from ...moves import Move
from ...position import Position, View
from ...record import Node, Record
from ..board import Board
from ..stage import command
from .stage import LessonStage


class _StepTrait(Derived[int]):
    """Assigning goes to the step even if the number is unchanged, as in a variation it may be."""

    def __set__(self, lesson: Any, step: int) -> None:
        lesson.go(step)


class Lesson(Board):
    """A record to step through, with its commentary and questions.

    Give it a `Record`, a record's text, or the path of a file. With `progress`, the name of a CSV
    file, it keeps the learner's scores and place there. Other keyword arguments set `step`,
    `four_colours`, `pile_names`, `tap_to_pick` and `layout`. You can `observe` the traits below.
    """

    step = _StepTrait(lambda lesson: lesson._stage.latest.node.number)
    """How many of the record's moves lead here. Setting it goes to that move of the main line."""
    position = Derived[Position](lambda lesson: lesson._stage.latest.position)
    """The position on the table, after any moves of the learner's own."""
    questions = Derived[tuple[Question, ...]](lambda lesson: lesson._stage.latest.questions)
    """For each question: its `step`, `status` ("open", "solved" or "shown"), `tries`, `hints`."""

    _stage: LessonStage

    def __init__(
        self,
        record: Record | Game | str | FilePath,
        step: int | None = None,
        *,
        progress: FilePath | None = None,
        **traits: Any,
    ):
        attempt = Attempt(_own_record(record))
        scores = None if progress is None else ScoreFile(progress, attempt)
        if scores:
            scores.restore(attempt)
        if step is not None:
            attempt.go(_main_line_at(attempt.record, step))
        stage = LessonStage(attempt, self, scores)
        stage.commanders.append(self)
        super().__init__(stage, **traits)

    @property
    def record(self) -> Record:
        """A copy of the lesson's record."""
        return self._stage.latest.record.copy()

    @property
    def feedback(self) -> Feedback | None:
        """The `verdict` and `text` for the answer just given."""
        return self._stage.latest.now.feedback

    @property
    def solved(self) -> int:
        """How many questions the learner has answered rightly, without being shown."""
        return self._stage.latest.solved

    def go(self, step: int) -> None:
        """Go to a move of the main line, counting from its end if negative."""
        with self._stage.changing() as attempt:
            attempt.go(_main_line_at(attempt.record, step))

    @command("forward")
    def forward(self) -> None:
        """Show the next move. An open question must first be answered."""
        with self._stage.changing() as attempt:
            attempt.forward()

    @command("back")
    def back(self) -> None:
        """Take back a move, the lesson's or the learner's."""
        with self._stage.changing() as attempt:
            attempt.back()

    @command("next")
    def next_comment(self) -> None:
        """Go forward to the next move that has a comment."""
        with self._stage.changing() as attempt:
            attempt.next_comment()

    @command("resume")
    def resume(self) -> None:
        """Come back from a missed answer, from the learner's own moves, or from a variation."""
        with self._stage.changing() as attempt:
            attempt.resume()

    def play(self, move: str) -> None:
        """Make a move as a click would: an answer at a question, and otherwise free play."""
        self._stage.play(move)

    def answer(self, move: str) -> Feedback:
        """Answer the question here, or the one just missed, and wait for the verdict."""
        with self._stage.changing() as attempt:
            answer = attempt.answer(move)
        if answer.awaits_solver:
            finish(self._stage.judge(answer))
        assert answer.feedback
        return answer.feedback

    def hint(self) -> str:
        """Show and return the next hint."""
        with self._stage.changing() as attempt:
            return attempt.hint()

    def show_answer(self) -> Move | None:
        """Play and return the answer to the question here."""
        with self._stage.changing() as attempt:
            return attempt.show_answer()

    def save_scores(self, path: FilePath) -> None:
        """Put a row for each question in a CSV file, among those of any other lessons."""
        attempt = self._stage.latest
        ScoreFile(path, attempt).save(attempt)

    def check(self, nodes: int = judging.NODES) -> list[str]:
        """Put the marks and answers to the solver. Returns those that it does not bear out."""
        return claims.doubts(self._stage.latest.notes, nodes)

    def _view(self) -> View:
        return self.position.view()

    def __repr__(self) -> str:
        score = f", {self.solved} of {len(self.questions)} solved" if self.questions else ""
        return f"<Lesson: {self._stage.latest.title}, step {self.step}{score}>"


def _main_line_at(record: Record, step: int) -> Node:
    step, last = whole_number("step", step), record.end.number
    if not -last - 1 <= step <= last:
        raise CourtyardError(f"There is no step {quoted(step)}: they run from 0 to {last}.")
    return record[step]


def _own_record(source: object) -> Record:
    if isinstance(source, Record | Game):
        return source.record if isinstance(source, Game) else source.copy()
    if isinstance(source, str) and ("[" in source or "\n" in source or not source.strip()):
        return Record.load(source) if os.path.isfile(source) else Record.parse(source)  # noqa: PTH113
    if isinstance(source, str | os.PathLike):
        return Record.load(source)
    raise CourtyardError(f"A Lesson takes a Record, its text or a path, not {quoted(source)}.")
