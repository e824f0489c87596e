"""`LessonStage`: what a `Lesson` shows of an attempt at its record, and what its controls do."""

import contextlib
import functools
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any

from ..._support.scheduler import Serial, Task, Work
from ..._support.traits import announce
from ...drawing.marks import NO_MARKS, Marks
from ...errors import IllegalMove
from ...lessons import judging
from ...lessons.attempt import Attempt, Moment
from ...lessons.columns import matching_piles, renamed
from ...lessons.judging import Feedback
from ...lessons.notes import Note, located
from ...lessons.scores import ScoreFile
from ...moves import Move
from ...position import View
from ...position.partial import unnamed
from ...record import Node
from ..controls import Control
from ..news import narrate
from ..scene import Step
from ..stage import Stage, command
from . import commentary
from .move_list import history
from .printing import printed
from .still import Diagram, lesson_html, lesson_parts

DOUBLE_CLICK_SECONDS = 0.5


class LessonStage(Stage):
    def __init__(self, attempt: Attempt, lesson: Any, scores: ScoreFile | None) -> None:
        super().__init__(lesson)
        self._attempt = attempt
        self.latest = self._shown = attempt.copy()
        """The attempt as its last change left it, which any thread may read."""
        self._pointers = {
            node: _pointed_at(node, note)
            for node, note in attempt.notes.items()
            if note.all("arrow") or note.all("highlight")
        }
        self._lock, self._news = threading.Lock(), Serial()
        self._revision = 0
        self._last_step: Step | None = None
        self._pictures = ""
        self._printed: list[dict[str, object]] = []
        self._answer_shown_at = float("-inf")
        self._scores = scores
        if scores:  # now, so that a file that can't be written is refused before any work is done
            scores.save(attempt)

    @contextlib.contextmanager
    def changing(self) -> Iterator[Attempt]:
        with self._lock:
            yield self._attempt
            before, self.latest = self.latest, self._attempt.copy()
            self._news.waiting.append(functools.partial(self._announce, before, self.latest))
            if self._scores:
                self._news.waiting.append(functools.partial(self._scores.save, self.latest))
        self.refresh()
        self._news.run()

    def _announce(self, old: Attempt, new: Attempt) -> None:
        announce(self.settings, "step", old.node.number, new.node.number)
        announce(self.settings, "position", old.position, new.position)
        announce(self.settings, "questions", old.questions, new.questions)

    def catch_up(self) -> None:
        before, self._shown = self._shown.position, self.latest
        position, move = self._shown.position, self._shown.now.move
        if position != before:
            led_here = move in before.legal_moves and before.after(move) == position
            self._last_step = (before.view(), move) if move and led_here else None
            self._revision += 1

    @property
    def revision(self) -> int:
        return self._revision

    def view(self) -> View:
        return self._shown.position.view()

    def play(self, move: str) -> None:
        with self.changing() as attempt:
            if unnamed(attempt.position):
                raise IllegalMove("Nobody knows the card that has turned up. Go back a move.")
            answer = attempt.play(attempt.position.parse_move(move))
        if answer.awaits_solver:  # it may have to be compiled, and the table must answer meanwhile
            Task(self.judge(answer))

    def judge(self, answer: Moment) -> Work[None]:
        assert answer.before and answer.move
        try:
            feedback = yield from judging.by_solver(answer.before, answer.move)
        except Exception as error:  # raised in the background, it would appear nowhere
            feedback = Feedback("unknown", f"The solver could not run: {error}")
        with self.changing() as attempt:
            attempt.judge(answer, answer.node, feedback)

    @property
    def marks(self) -> Marks:
        attempt = self._shown
        if (pointed := super().marks) != NO_MARKS or attempt.now.detour:
            return pointed
        marks = self._pointers.get(attempt.node, NO_MARKS)
        piles = matching_piles(attempt.node.position, attempt.position)
        return Marks(
            tuple((piles.get(pile, pile), depth) for pile, depth in marks.highlights),
            tuple(renamed(arrow, piles) for arrow in marks.arrows),
        )

    def toolbar(self) -> Sequence[Control]:
        return [*commentary.toolbar(self._shown), *super().toolbar()]

    def facts(self) -> dict[str, str]:
        node, questions = self._shown.node, self._shown.questions
        facts = {"Move": f"{node.number} of {node.end.number}"} | super().facts()
        if questions:
            facts["Solved"] = f"{self._shown.solved} of {len(questions)}"
        return facts

    def last_step(self) -> Step | None:
        return self._last_step

    def announcement(self) -> str:
        step = self._last_step
        return narrate(step, self.view()) if step else f"Move {self._shown.node.number}."

    def describe(self) -> dict[str, Any]:
        attempt = self._shown
        return super().describe() | {
            "lesson": commentary.describe(attempt),
            "history": history(attempt),
        }

    def still(self, css_class: str) -> str:
        self._pictures = self._pictures or lesson_html(self._parts(), css_class)
        return self._pictures

    def printed(self) -> list[dict[str, object]]:
        self._printed = self._printed or list(printed(self._parts()))
        return self._printed

    def _parts(self) -> list[str | Diagram]:
        return lesson_parts(self._shown.record, self._shown.notes, self._pointers)

    @command("hint", changes_game=False)
    def _give_hint(self) -> None:
        self.settings.hint()

    @command("answer")
    def _give_answer(self) -> None:
        # An answer may lead straight to the next question, which a double click would forfeit.
        if time.monotonic() - self._answer_shown_at > DOUBLE_CLICK_SECONDS:
            self.settings.show_answer()
            self._answer_shown_at = time.monotonic()

    @command("free")
    def _play_freely(self) -> None:
        with self.changing() as attempt:
            attempt.now.free, attempt.now.feedback = True, None

    @command("go_to", changes_game=False)
    def _seek(self, step: int) -> None:
        """The slider runs along the line on show, which may be a variation."""
        with self.changing() as attempt:
            attempt.go([attempt.record, *attempt.node.end.path()][step])

    @command("visit", changes_game=False)
    def _visit(self, index: int) -> None:
        with self.changing() as attempt:
            attempt.go([*attempt.notes][index])


def _pointed_at(node: Node, note: Note) -> Marks:
    view = node.position.view()
    highlights: list[tuple[str, int]] = []
    arrows: list[Move] = []
    for direction in note.directions:
        with located(node, direction):
            if direction.name == "highlight":
                highlights += Marks.read(view, " ".join(direction.items).split()).highlights
            elif direction.name == "arrow":
                arrows += Marks.read(view, arrows=direction.items).arrows
    return Marks(tuple(highlights), tuple(arrows))
