"""`Walk`: where a learner is in a lesson, and how the questions have gone."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from ..errors import CourtyardError
from ..moves import Move
from ..position import Position
from ..record import Node, Record
from .judging import Feedback, by_author, foreseen
from .notes import read_note, right_answers


@dataclass(frozen=True)
class Question:
    """How one of a lesson's questions has gone."""

    step: int
    """Where it is asked."""
    status: Literal["open", "solved", "shown"]
    """`"shown"` if the learner asked for the answer before finding it."""
    tries: int
    hints: int


class Walk:
    """A place in a record, and perhaps a detour of the learner's own moves from there."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.notes = {node: read_note(node) for node in record.walk()}
        self.nodes = list(self.notes)
        self.ids = {node: index for index, node in enumerate(self.nodes)}
        self._questions = [node for node, note in self.notes.items() if note.asks]
        self._settled: dict[Node, Literal["solved", "shown"]] = {}
        self._tries: Counter[Node] = Counter()
        self._hints: Counter[Node] = Counter()
        self.go(record)

    def go(self, node: Node) -> None:
        self.node = node
        self.detour: list[tuple[Move, Position]] = []
        self.free = False
        """Whether moves are the learner's own affair, even at a question."""
        self.feedback: Feedback | None = None
        self.missed: Node | None = None
        """The question to try again, while the learner looks at what a miss leads to."""

    @property
    def position(self) -> Position:
        return self.detour[-1][1] if self.detour else self.node.position

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(
            Question(q.number, self._settled.get(q, "open"), self._tries[q], self._hints[q])
            for q in self._questions
        )

    @property
    def asking(self) -> bool:
        """Whether the next move will be taken as an answer."""
        return self.notes[self.node].asks and not (self.free or self.detour)

    @property
    def hints(self) -> list[str]:
        """The hints given so far for the question here."""
        return self._all_hints()[: self._hints[self.node]] if self.asking else []

    @property
    def has_hint(self) -> bool:
        return self.asking and len(self.hints) < len(self._all_hints())

    def is_open(self, node: Node) -> bool:
        return self.notes[node].asks and node not in self._settled

    @property
    def can_go_forward(self) -> bool:
        return bool(self.node.next) and not (self.detour or self.is_open(self.node))

    def forward(self) -> None:
        if self.asking and self.is_open(self.node):
            raise CourtyardError("Make your move on the table, or choose Show answer.")
        if self.can_go_forward and self.node.next:
            missed = self.missed
            self.go(self.node.next)
            self.missed = missed

    def next_comment(self) -> None:
        self.forward()
        while self.can_go_forward and not self.node.comment:
            self.forward()

    def back(self) -> None:
        if self.detour:
            self.detour.pop()
            self.feedback = None
            if not self.detour and self.missed is self.node:
                self.go(self.node)
        else:
            missed = self.missed
            self.go(self.node.parent or self.node)
            self.missed = None if missed is self.node else missed

    def resume(self) -> None:
        """Go back to the question that was missed, or leave a detour, or leave a variation."""
        own_play = self.detour or self.free
        self.go(self.missed or (not own_play and self.line_left) or self.node)

    @property
    def line_left(self) -> Node | None:
        """In a variation, the move that it replaces."""
        for node in reversed(self.node.path()):
            if node.parent and node.parent.next is not node:
                return node.parent.next
        return None

    def play(self, move: Move) -> None:
        """Make a move that answers nothing. If it is the lesson's next move, follow the lesson."""
        child = None if self.detour or self.free else self.node.child(move)
        if child:
            missed = self.missed
            self.go(child)
            self.missed = missed
        else:
            self.detour.append((move, self.position.after(move)))
            self.feedback = None

    def answer(self, move: Move) -> Feedback | None:
        """Play an answer. `None` means that the author did not foresee it."""
        question = self._question()
        self._tries[question] += question not in self._settled
        if answer := foreseen(question, move):
            self.go(answer)
            self.feedback = by_author(question, answer, self.notes[answer].text)
        else:
            self.play(move)
        if self.feedback and self.feedback.verdict == "right":
            self._settled.setdefault(question, "solved")
        else:
            self.missed = question
        return self.feedback

    def hint(self) -> str:
        """The next hint, or the last one again."""
        question = self._question()
        self._hints[question] += self.has_hint
        return self.hints[-1]

    def show_answer(self) -> Node:
        question = self.missed or self._question()
        self._settled.setdefault(question, "shown")
        self.go(right_answers(question)[0])
        return self.node

    def _question(self) -> Node:
        """The question here, to which a learner who has wandered from it returns."""
        question = self.missed or self.node
        if not self.notes[question].asks:
            raise CourtyardError(f"There is no question at step {question.number}.")
        self.go(question)
        return question

    def _all_hints(self) -> list[str]:
        """The author's, and then one that gives away the card."""
        move = right_answers(self.node)[0].move
        card = self.node.position.card(move) if move else None
        return [*self.notes[self.node].hints, f"Move {card}." if card else "Turn to the stock."]
