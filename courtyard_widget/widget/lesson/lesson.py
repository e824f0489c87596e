"""`Lesson`: the board that steps through a record."""

import os
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import traitlets

from ...assist.errands import Errand
from ...checks import whole_number
from ...errors import CourtyardError, quoted
from ...files import FilePath
from ...game import Game
from ...lessons import claims, judging
from ...lessons.columns import renamed
from ...lessons.judging import Feedback
from ...lessons.notes import Note, located
from ...lessons.walk import Moment, Question, Walk
from ...moves import Move
from ...position import Position, View
from ...record import Node, Record
from ..board import Board
from ..controls import Control
from ..inbox import command
from ..marks import NO_MARKS, Marks
from ..scene import Step, narrate
from . import panel
from .move_list import history
from .still import lesson_html

DOUBLE_CLICK_SECONDS = 0.5


class _StepTrait(traitlets.Int[int, int]):
    """Assigning goes to the step even if the number is unchanged, as in a variation it may be."""

    def __set__(self, lesson: Any, step: int) -> None:
        lesson.go(step)


class Lesson(Board):
    """A record to step through, with its commentary and questions.

    Give it a `Record`, a record's text, or the path of a file. Keyword arguments set `step`,
    `four_colours`, `pile_names`, `tap_to_pick` and `layout`. The traits below can be observed.
    """

    step = _StepTrait(0)
    """How many of the record's moves lead here. Setting it goes to that move of the main line."""
    position = traitlets.Instance(Position, read_only=True)
    """The position on the table, after any moves of the learner's own."""
    questions: Any = traitlets.Tuple(read_only=True)
    """For each question: its `step`, `status` ("open", "solved" or "shown"), `tries`, `hints`."""

    def __init__(self, record: Record | Game | str | FilePath, step: int = 0, **traits: Any):
        self._walk = walk = Walk(_own_record(record))
        self._pointers = {
            node: _pointed_at(node, note)
            for node, note in walk.notes.items()
            if note.all("arrow") or note.all("highlight")
        }
        walk.go(self._main_line_at(step))
        self._revision = 0
        self._last_step: Step | None = None
        self._pictures = ""
        self._answer_shown_at = float("-inf")
        self._set_traits()
        super().__init__(threading.RLock(), **traits)

    @property
    def record(self) -> Record:
        """A copy of the lesson's record."""
        return self._walk.record.copy()

    @property
    def feedback(self) -> Feedback | None:
        """The `verdict` and `text` for the answer just given."""
        return self._walk.now.feedback

    @property
    def solved(self) -> int:
        """How many questions the learner has answered rightly, without being shown."""
        return sum(question.status == "solved" for question in self._walk.questions)

    def go(self, step: int) -> None:
        """Go to a move of the main line, counting from its end if negative."""
        with self._changing() as walk:
            walk.go(self._main_line_at(step))

    @command("forward")
    def forward(self) -> None:
        """Show the next move. An open question must first be answered."""
        with self._changing() as walk:
            walk.forward()

    @command("back")
    def back(self) -> None:
        """Take back a move, the lesson's or the learner's."""
        with self._changing() as walk:
            walk.back()

    @command("next")
    def next_comment(self) -> None:
        """Go forward to the next move that has a comment."""
        with self._changing() as walk:
            walk.next_comment()

    @command("resume")
    def resume(self) -> None:
        """Come back from a missed answer, from the learner's own moves, or from a variation."""
        with self._changing() as walk:
            walk.resume()

    def play(self, move: str) -> None:
        """Make a move as a click would: an answer at a question, and otherwise free play."""
        with self._changing() as walk:
            if (answer := walk.play(walk.position.parse_move(move))).awaits_solver:
                # The solver may have to be compiled, and the table must answer meanwhile.
                Errand(lambda _: self._judge(answer)).start()

    def answer(self, move: str) -> Feedback:
        """Answer the question here, or the one just missed, and wait for the verdict."""
        with self._changing() as walk:
            answer = walk.answer(move)
        if answer.awaits_solver:
            self._judge(answer)
        assert answer.feedback
        return answer.feedback

    def hint(self) -> str:
        """Show and return the next hint."""
        with self._changing() as walk:
            return walk.hint()

    def show_answer(self) -> Move | None:
        """Play and return the answer to the question here."""
        with self._changing() as walk:
            return walk.show_answer()

    def check(self, nodes: int = judging.NODES) -> list[str]:
        """Put the marks and answers to the solver. Returns those that it does not bear out."""
        return claims.doubts(self._walk.notes, nodes)

    @property
    def revision(self) -> int:
        return self._revision

    def view(self) -> View:
        return self._walk.position.view()

    @property
    def marks(self) -> Marks:
        if (pointed := super().marks) != NO_MARKS or self._walk.now.detour:
            return pointed
        marks, piles = self._pointers.get(self._walk.node, NO_MARKS), self._walk.moved_piles
        return Marks(
            tuple((piles.get(pile, pile), depth) for pile, depth in marks.highlights),
            tuple(renamed(arrow, piles) for arrow in marks.arrows),
        )

    def toolbar(self) -> Sequence[Control]:
        return [*panel.toolbar(self._walk), *super().toolbar()]

    def facts(self) -> dict[str, str]:
        node = self._walk.node
        facts = {"Move": f"{node.number} of {node.end.number}"} | super().facts()
        if self.questions:
            facts["Solved"] = f"{self.solved} of {len(self.questions)}"
        return facts

    def last_step(self) -> Step | None:
        return self._last_step

    def announcement(self) -> str:
        step = self._last_step
        return narrate(step, self.view()) if step else f"Move {self._walk.node.number}."

    def __repr__(self) -> str:
        title = self._walk.record.tags.get("Title", self.position.rules.title)
        score = f", {self.solved} of {len(self.questions)} solved" if self.questions else ""
        return f"<Lesson: {title}, step {self.step}{score}>"

    @command("hint", changes_game=False)
    def _give_hint(self) -> None:
        self.hint()

    @command("answer")
    def _give_answer(self) -> None:
        # An answer may lead straight to the next question, which a double click would forfeit.
        if time.monotonic() - self._answer_shown_at > DOUBLE_CLICK_SECONDS:
            self.show_answer()
            self._answer_shown_at = time.monotonic()

    @command("free")
    def _play_freely(self) -> None:
        with self._changing() as walk:
            walk.now.free, walk.now.feedback = True, None

    @command("go_to", changes_game=False)
    def _seek(self, step: int) -> None:
        """The slider runs along the line on show, which may be a variation."""
        with self._changing() as walk:
            walk.go([walk.record, *walk.node.end.path()][step])

    @command("visit", changes_game=False)
    def _visit(self, index: int) -> None:
        with self._changing() as walk:
            walk.go(walk.nodes[index])

    @contextmanager
    def _changing(self) -> Iterator[Walk]:
        walk = self._walk
        with self._lock:
            before = walk.position
            yield walk
            move = walk.now.move
            if walk.position != before:
                led_here = move in before.legal_moves and before.after(move) == walk.position
                self._last_step = (before.view(), move) if move and led_here else None
                self._revision += 1
            self.refresh()
            self._set_traits()

    def _set_traits(self) -> None:
        questions: tuple[Question, ...] = self._walk.questions
        with self.hold_trait_notifications():  # so that each observer finds all three current
            self.set_trait("step", self._walk.node.number)
            self.set_trait("position", self._walk.position)
            self.set_trait("questions", questions)

    def _judge(self, answer: Moment) -> None:
        assert answer.before and answer.move
        try:
            feedback = judging.by_solver(answer.before, answer.move)
        except Exception as error:  # raised in this thread, it would appear nowhere
            feedback = Feedback("unknown", f"The solver could not run: {error}")
        with self._changing() as walk:
            walk.judge(answer, answer.node, feedback)

    def _main_line_at(self, step: int) -> Node:
        step, last = whole_number("step", step), self._walk.record.end.number
        if not -last - 1 <= step <= last:
            raise CourtyardError(f"There is no step {quoted(step)}: they run from 0 to {last}.")
        return self._walk.record[step]

    def _describe(self) -> dict[str, Any]:
        return super()._describe() | {
            "lesson": panel.describe(self._walk),
            "history": history(self._walk),
        }

    def _still(self) -> str:
        walk = self._walk
        self._pictures = self._pictures or lesson_html(
            walk.record, walk.notes, self._pointers, self._still_class
        )
        return self._pictures


def _own_record(source: object) -> Record:
    if isinstance(source, Record | Game):
        return source.record if isinstance(source, Game) else source.copy()
    if isinstance(source, str) and ("[" in source or "\n" in source or not source.strip()):
        return Record.parse(source)
    if isinstance(source, str | os.PathLike):
        return Record.load(source)
    raise CourtyardError(f"A Lesson takes a Record, its text or a path, not {quoted(source)}.")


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
