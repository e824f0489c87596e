"""`LessonStage`: what a `Lesson` shows of its records, and what its controls do."""

import contextlib
import functools
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from ..._support.scheduler import Serial, Task, Work
from ..._support.traits import announce
from ..._support.wording import counted
from ...cards import with_symbols
from ...drawing.marks import NO_MARKS, Marks
from ...errors import IllegalMove
from ...lessons import judging
from ...lessons.attempt import Attempt, Moment
from ...lessons.columns import matching_piles, renamed
from ...lessons.judging import Feedback
from ...lessons.notes import Note, located
from ...lessons.series import Series, is_finished
from ...moves import Move
from ...position import View
from ...position.partial import unnamed
from ...record import Node
from ..controls import Banner, Control
from ..news import narrate
from ..scene import Step
from ..stage import Stage, command
from . import commentary
from .commentary import NEXT_LESSON
from .printing import printed
from .prose import to_html
from .still import Diagram, lesson_html, lesson_parts, with_few_diagrams

DOUBLE_CLICK_SECONDS = 0.5


class Keeper(Protocol):
    """What keeps the scores, such as a progress file. It is called before and after each change."""

    def refresh(self, series: Series) -> None: ...
    def save(self, series: Series) -> None: ...


class LessonStage(Stage):
    """Shows a series of lessons. Every change to it is made within `changing`."""

    def __init__(self, series: Series, lesson: Any, progress: Keeper | None = None) -> None:
        super().__init__(lesson)
        self._series = series
        self.latest = self._shown = series.copy()
        """The series as its last change left it, which any thread may read."""
        for attempt in series.attempts:  # now, so that a mistake in an arrow is reported at once
            _pointers(attempt)
        self._lock, self._news = threading.Lock(), Serial()
        self._revision = 0
        self._last_step: Step | None = None
        self._html = ""
        self._answer_shown_at = float("-inf")
        self._progress = progress
        if progress:  # now, so that a file that can't be written is refused before any work is done
            progress.save(series)

    @contextlib.contextmanager
    def changing(self) -> Iterator[Series]:
        """Let the caller change the series. Then save it, show it, and tell observers."""
        with contextlib.ExitStack() as afterwards, self._lock:
            if self._progress:
                self._progress.refresh(self._series)
            yield self._series
            before, self.latest = self.latest, self._series.copy()
            self._news.waiting.append(functools.partial(self._announce, before, self.latest))
            afterwards.callback(self._news.run)
            afterwards.callback(self.refresh)
            if self._progress:
                self._progress.save(self._series)

    def _announce(self, old: Series, new: Series) -> None:
        announce(self.settings, "index", old.index, new.index)
        announce(self.settings, "step", old.attempt.node.number, new.attempt.node.number)
        announce(self.settings, "position", old.attempt.position, new.attempt.position)
        announce(self.settings, "questions", old.questions, new.questions)

    def catch_up(self) -> None:
        before, self._shown = self._shown.attempt.position, self.latest
        position, move = self._attempt.position, self._attempt.now.move
        if position != before:
            led_here = move in before.legal_moves and before.after(move) == position
            self._last_step = (before.view(), move) if move and led_here else None
            self._revision += 1

    @property
    def _attempt(self) -> Attempt:
        """The attempt as the page shows it."""
        return self._shown.attempt

    @property
    def revision(self) -> int:
        return self._revision

    def view(self) -> View:
        return self._attempt.position.view()

    def play(self, move: str) -> None:
        with self.changing() as series:
            attempt = series.attempt
            if unnamed(attempt.position):
                raise IllegalMove("Nobody knows the card that has turned up. Go back a move.")
            answer = attempt.play(attempt.position.parse_move(move))
        if answer.awaits_solver:  # it may have to be compiled, and the table must answer meanwhile
            Task(self.judge(attempt, answer))

    def judge(self, attempt: Attempt, answer: Moment) -> Work[None]:
        """Ask the solver about an answer, and give the answer its verdict."""
        assert answer.before and answer.move
        try:
            feedback = yield from judging.by_solver(answer.node, answer.before, answer.move)
        except Exception as error:  # raised in the background, it would appear nowhere
            feedback = Feedback("unknown", f"The solver could not run: {error}")
        with self.changing():
            attempt.judge(answer, answer.node, feedback)

    @property
    def marks(self) -> Marks:
        attempt = self._attempt
        if (pointed := super().marks) != NO_MARKS or attempt.now.detour:
            return pointed
        marks = _pointed_at(attempt.node, attempt.notes[attempt.node])
        piles = matching_piles(attempt.node.position, attempt.position)
        return Marks(
            tuple((piles.get(pile, pile), depth) for pile, depth in marks.highlights),
            tuple(renamed(arrow, piles) for arrow in marks.arrows),
        )

    def toolbar(self) -> Sequence[Control]:
        return [*self.own_controls(), *super().toolbar()]

    def own_controls(self) -> list[Control]:
        """List the toolbar's controls, but for those that every board has."""
        series = self._shown
        options = [
            (str(index), _numbered(attempt.title, index + 1) + " ✓" * is_finished(attempt))
            for index, attempt in enumerate(series.attempts)
        ]
        chooser = Control("choose_lesson", "Lesson", "select", str(series.index), options)
        return [chooser] * (len(options) > 1) + commentary.toolbar(series.attempt)

    def facts(self) -> dict[str, str]:
        node, questions = self._attempt.node, self._shown.questions
        facts = {"Move": f"{node.number} of {node.end.number}"} if node.end.number else {}
        facts |= super().facts()
        if questions:
            facts["Solved"] = f"{self._shown.solved} of {len(questions)}"
        return facts

    def banner(self) -> Banner | None:
        if not self._attempt.position.won:
            return None
        return Banner("Finished", self.finish_words(), [NEXT_LESSON] * self._shown.has_next)

    def finish_words(self) -> str:
        """Say how the lessons have gone, at the end of one."""
        series = self._shown
        left = sum(not is_finished(attempt) for attempt in series.attempts)
        count, questions = len(series.attempts), len(series.questions)
        sentences = []
        if count > 1:
            sentences.append(
                f"{count - left} of {count} lessons finished."
                if left
                else "Every lesson is finished."
            )
        if questions:
            sentences.append(
                f"You have solved {series.solved} of {counted(questions, 'question')}."
            )
        return " ".join(sentences)

    def last_step(self) -> Step | None:
        return self._last_step

    def announcement(self) -> str:
        step = self._last_step
        return narrate(step, self.view()) if step else f"Move {self._attempt.node.number}."

    def describe(self) -> dict[str, Any]:
        tone, headline, html = self.words()
        panel = {
            "title": self._attempt.title,
            "tone": tone,
            "headline": with_symbols(headline),
            "html": html,  # the only field that is markup
            "buttons": [vars(button) for button in self.buttons()],
        }
        return super().describe() | {
            "lesson": panel,
            "history": commentary.move_list(self._attempt),
        }

    def words(self) -> tuple[str, str, str]:
        """Return the tone, the headline and the HTML of the panel beside the cards."""
        attempt = self._attempt
        tone, headline, html = commentary.words(attempt)
        is_one_of_several = len(self._shown.attempts) > 1
        if is_one_of_several and attempt.is_at_end and not attempt.position.won:
            html += to_html(self.finish_words())
        return tone, headline, html

    def buttons(self) -> list[Control]:
        """List the buttons of the panel beside the cards."""
        return commentary.buttons(self._attempt, has_next=self._shown.has_next)

    def still(self, css_class: str) -> str:
        self._html = self._html or lesson_html(self._parts, css_class)
        return self._html

    def printed(self) -> list[dict[str, object]]:
        return self._printed

    @functools.cached_property
    def _printed(self) -> list[dict[str, object]]:
        return list(printed(self._parts))

    @functools.cached_property
    def _parts(self) -> list[str | Diagram]:
        return with_few_diagrams(
            part
            for attempt in self._shown.attempts
            for part in lesson_parts(attempt.record, attempt.notes, _pointers(attempt))
        )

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
        with self.changing() as series:
            series.attempt.now.free = True
            series.attempt.now.feedback = None

    @command("choose_lesson", changes_game=False)
    def _choose_lesson(self, index: str) -> None:
        self.settings.index = int(index)

    @command("go_to", changes_game=False)
    def _seek(self, step: int) -> None:
        """Move the slider along the line on show, which may be a variation."""
        with self.changing() as series:
            attempt = series.attempt
            attempt.go([attempt.record, *attempt.node.end.path()][step])

    @command("visit", changes_game=False)
    def _visit(self, index: int) -> None:
        """Go to a move of the move list."""
        with self.changing() as series:
            series.attempt.go([*series.attempt.notes][index])


def _numbered(title: str, number: int) -> str:
    """Put a number before a title, unless it has that number already, as "Puzzle 3." does."""
    return title if f"{number}." in title.split()[:2] else f"{number}. {title}"


def _pointers(attempt: Attempt) -> dict[Node, Marks]:
    """Read the arrows and highlights of each comment that has any."""
    return {
        node: _pointed_at(node, note)
        for node, note in attempt.notes.items()
        if note.all("arrow") or note.all("highlight")
    }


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
