"""`Attempt`: where a learner is in a lesson, and how the questions have gone."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ..errors import CourtyardError
from ..moves import Move
from ..position import Position
from ..record import Node, Record
from .columns import matching_piles, renamed, unordered
from .judging import REVERSIBLE, WON, Feedback, by_seen_cards, reason_for_miss
from .notes import BAD_MARKS, main_answer, read_note, right_answers


@dataclass(frozen=True)
class Question:
    """How one of a lesson's questions has gone."""

    step: int
    """Where it is asked."""
    status: Literal["open", "solved", "shown"] = "open"
    """`"shown"` if the learner asked for the answer before finding it."""
    tries: int = 0
    hints: int = 0
    moves: tuple[str, ...] = field(default=(), repr=False)
    """The moves from the lesson's start that solved it, or else those of the last try."""


@dataclass(eq=False)
class Moment:
    """What is on show after a move."""

    node: Node
    """The place in the record, or where a detour left it."""
    position: Position
    """With the cards where the learner put them, which may be other columns than the record's."""
    before: Position | None
    move: Move | None
    detour: bool = False
    """Whether the learner has left the recorded moves."""
    free: bool = False
    """Whether moves go unjudged, even at a question."""
    missed: Node | None = None
    """The question to try again, while the learner looks at what a miss leads to."""
    feedback: Feedback | None = None
    awaits_solver: bool = False
    line: tuple[Move, ...] = ()
    """If the move was an answer, all the moves from the lesson's start to here."""


class Attempt:
    """A place in a record, and the moves that the learner has made or followed to reach it."""

    def __init__(self, record: Record) -> None:
        self.record, self.title = record, record.tags.get("Title", record.rules.title)
        self.notes = {node: read_note(node) for node in record.walk()}
        self.start_again()

    def start_again(self) -> None:
        """Go to the start, with every question open."""
        asked = (node for node, note in self.notes.items() if note.asks)
        self.scores = {node: Question(node.number) for node in asked}
        self.go(self.record)

    def copy(self) -> "Attempt":
        """Return a copy of this moment, which can be read while the attempt goes on."""
        twin = copy.copy(self)
        twin.scores = self.scores.copy()
        twin._trail = [copy.copy(self.now)]
        return twin

    def go(self, node: Node) -> None:
        """Jump to a recorded move, and forget the way here."""
        before = node.parent.position if node.parent else None
        self._trail = [Moment(node, node.position, before, node.move)]

    @property
    def now(self) -> Moment:
        return self._trail[-1]

    @property
    def node(self) -> Node:
        return self.now.node

    @property
    def position(self) -> Position:
        return self.now.position

    @property
    def main_line_step(self) -> int:
        """The learner's place on the main line: here, or where they left it."""
        return self.forks[0].number if self.forks else self.node.number

    @property
    def solved(self) -> int:
        return sum(score.status == "solved" for score in self.scores.values())

    @property
    def asking(self) -> bool:
        """Whether the next move will be taken as an answer."""
        stands = not self.now.detour or self.now.feedback is REVERSIBLE
        return self.notes[self.node].asks and stands and not self.now.free

    @property
    def question(self) -> Node | None:
        """The question here, or else the one just missed."""
        return self.node if self.notes[self.node].asks else self.now.missed

    @property
    def hints(self) -> list[str]:
        """The hints given so far."""
        return self._all_hints()[: self.scores[self.question].hints] if self.question else []

    @property
    def has_hint(self) -> bool:
        return len(self.hints) < len(self._all_hints())

    @property
    def can_show_answer(self) -> bool:
        """Whether there is a question to answer, and the record holds its answer."""
        is_unanswered = self.asking or self.now.missed
        return bool(is_unanswered and self.question and self.question.children)

    @property
    def is_at_end(self) -> bool:
        """Whether the game is won, or the main line is over and leaves nothing to answer."""
        goes_on = self.node.next or self.forks or self.now.missed or self.is_open(self.node)
        return self.position.won or not goes_on

    def is_open(self, node: Node) -> bool:
        return node in self.scores and self.scores[node].status == "open"

    @property
    def can_go_forward(self) -> bool:
        return bool(self.node.next) and not (self.now.detour or self.is_open(self.node))

    def forward(self) -> None:
        if self.asking and self.is_open(self.node):
            other_way = ", or choose Show answer" if self.can_show_answer else ""
            raise CourtyardError(f"Make your move on the table{other_way}.")
        if self.can_go_forward and self.node.next:
            self._follow(self.node.next)

    @property
    def ends_variation(self) -> bool:
        """Whether there is nothing left to do here but go on with the main line."""
        now = self.now
        return bool(self.forks) and not (now.node.next or now.missed or now.detour or now.free)

    def next_comment(self) -> None:
        if not self.ends_variation:
            self.forward()
        else:
            self.resume()
            if self.node.mark in BAD_MARKS and self.can_go_forward and not self.asking:
                self.forward()  # the main move is the mistake that was just bettered
        while self.can_go_forward and not self.node.comment:
            self.forward()

    def back(self) -> None:
        if len(self._trail) > 1:
            self._trail.pop()
        else:
            self.go(self.node.parent or self.node)

    def resume(self) -> None:
        """Go back to the question that was missed, or leave a detour, or leave a variation."""
        now = self.now
        if now.missed:
            self._return_to(now.missed)
        elif now.detour or now.free:
            self._return_to(now.node)
            began_with_right_answer = self.notes[now.node].asks and not now.free
            if began_with_right_answer and now.node.children:
                self._follow(right_answers(now.node)[0])
        elif self.forks and (fork := self.forks[-1]).next:
            self._return_to(fork)
            if not self.is_open(fork):
                self._follow(fork.next)

    @property
    def forks(self) -> list[Node]:
        """The places at which the way here took a variation."""
        return [n.parent for n in self.node.path() if n.parent and n.parent.next is not n]

    def play(self, move: Move) -> Moment:
        """Make the learner's move. If it `awaits_solver`, pass that verdict to `judge`."""
        last, is_answer = self.now, self.asking
        after = last.position.after(move)
        node = None if last.free else self._recorded(move, after)
        now = Moment(node or last.node, after, last.position, move, detour=not node, free=last.free)
        now.missed = None if last.feedback is REVERSIBLE else last.missed
        self._trail.append(now)
        if is_answer:
            now.line = self._line()
            if self.is_open(last.node):
                self._update(last.node, tries=self.scores[last.node].tries + 1, moves=now.line)
            self.judge(now, last.node, self._quick_verdict(last, now, move))
        if node and not (is_answer and node.parent is last.node):  # it came by another way
            self._credit(_passed(node, last.node.number))
        if after.won:
            left_at = self.forks[0] if self.forks else now.missed or last.node
            self._credit(asked for asked in left_at.walk() if self.notes[asked].otherwise is None)
            now.feedback, now.awaits_solver = WON, False
        return now

    def answer(self, text: str) -> Moment:
        """Play a move from the position of the question. An illegal move changes nothing."""
        question = self.question or self.ask_again()
        visits = (m.position for m in self._trail if m.node is question and not m.detour)
        move = next(visits, question.position).parse_move(text)
        self.ask_again()
        return self.play(move)

    def judge(self, moment: Moment, question: Node, feedback: Feedback | None) -> None:
        """Give an answer its verdict, which counts even if the learner has moved on."""
        moment.feedback, moment.awaits_solver = feedback, feedback is None
        moment.missed = question
        if feedback and feedback.verdict == "right":
            moment.missed = None
            self._credit([question], moment.line)

    def hint(self) -> str:
        """Give the next hint, or the last one again."""
        if self.question and not self._all_hints():
            raise CourtyardError("This question has no hints.")
        question = self.ask_again()
        if self.has_hint:
            self._update(question, hints=self.scores[question].hints + 1)
        return self.hints[-1]

    def show_answer(self) -> Move | None:
        if self.question and not self.question.children:
            raise CourtyardError("This question came without its answer.")
        question = self.ask_again()
        if self.is_open(question):
            self._update(question, status="shown")
        self._follow(right_answers(question)[0])
        return self.now.move

    def ask_again(self) -> Node:
        """Return to the question, if the learner has wandered from it."""
        if not (question := self.question):
            raise CourtyardError(f"There is no question at step {self.node.number}.")
        self._return_to(question)
        return question

    def _line(self) -> tuple[Move, ...]:
        """List the moves from the lesson's start to the position on the table."""
        steps: list[Node | Moment] = [*self._trail[0].node.path(), *self._trail[1:]]
        return tuple(step.move for step in steps if step.move)

    def _follow(self, child: Node) -> None:
        """Make a recorded move, with the columns where the learner has them."""
        assert child.move
        before = self.position
        move = renamed(child.move, matching_piles(self.node.position, before))
        self._trail.append(Moment(child, before.after(move), before, move, missed=self.now.missed))

    def _return_to(self, node: Node) -> None:
        while self._trail and (self.now.detour or self.node is not node):
            self._trail.pop()
        if not self._trail:
            self.go(node)
        self.now.free, self.now.feedback = False, None

    def _recorded(self, move: Move, after: Position) -> Node | None:
        """Find the node that a move reaches: a recorded one, or the line in another order."""
        key = unordered(after)

        def twin_among(nodes: Iterable[Node]) -> Node | None:
            alike = (node for node in nodes if node.position.cards_home == after.cards_home)
            twins = [node for node in alike if unordered(node.position) == key]
            return min(twins, key=lambda node: node.move != move, default=None)

        is_on_line = self.asking or not self.now.detour
        next_moves = self.node.children if is_on_line else self._onward(self.node)
        return twin_among(next_moves) or twin_among(self._lines_on())

    def _onward(self, node: Node) -> Sequence[Node]:
        return right_answers(node) if self.notes[node].asks else node.children[:1]

    def _lines_on(self) -> Iterator[Node]:
        """Yield the nodes that come after this one by right answers alone."""
        waiting = [self.node]
        while waiting:
            onward = self._onward(waiting.pop())
            waiting += onward
            yield from onward

    def _quick_verdict(self, asked: Moment, answer: Moment, move: Move) -> Feedback | None:
        """Judge an answer, unless that needs the solver."""
        question, node = asked.node, answer.node
        if not answer.detour:
            if node.parent is not question or node in right_answers(question):
                return Feedback("right", self.notes[node].text)
            text = self.notes[node].text or reason_for_miss(question, asked.position, move)
            return Feedback("wrong" if node.mark in BAD_MARKS else "playable", text)
        if (words := self.notes[question].otherwise) is not None:
            return Feedback("unknown", words)
        return by_seen_cards(question, asked.position, move)

    def _update(self, question: Node, **changes: Any) -> None:
        self.scores[question] = replace(self.scores[question], **changes)

    def _credit(self, nodes: Iterable[Node], line: tuple[Move, ...] = ()) -> None:
        """Mark the open questions among some nodes as solved by a line, or by the way here."""
        solved = {node for node in nodes if self.notes[node].asks}
        for question in filter(self.is_open, solved):
            self._update(question, status="solved", moves=line or self._line())
        for moment in self._trail if solved else ():
            if moment.missed in solved and (moment is self.now or not moment.feedback):
                moment.missed = None

    def _all_hints(self) -> list[str]:
        """List the author's hints, and then one that gives away the card to move."""
        if not (question := self.question):
            return []
        hints = self.notes[question].hints
        if answer := main_answer(question):
            card = question.position.card(answer)
            hints.append(f"Move {card}." if card else "Turn to the stock.")
        return hints


def _passed(node: Node, since: int) -> Iterator[Node]:
    """Yield the nodes on the way to one, back as far as a step."""
    while node.parent and node.number > since:
        yield (node := node.parent)
