"""Reading a comment: Markdown, with directions such as `[%ask]` and `[%arrow 7H-8H]`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..errors import CourtyardError, InvalidRecord, quoted
from ..moves import Move
from ..record import Node, Record

MAX_COMMENT = 20_000

GOOD_MARKS = ("!", "!!")
BAD_MARKS = ("?", "??")

_BARE = ("ask", "winnable", "unwinnable")
_WITH_TEXT = ("hint", "otherwise", "arrow", "highlight", "show")
_LISTED_PILES = ("waste", "stock")

_DIRECTION = re.compile(
    r"""
      `[^`\n]*`                                            # code, which is passed over
    | \[ \s*+ (?: (?P<percent>%) \s* | (?=ask\s*\]|hint\s|otherwise\s) )
      (?P<name> \w*+ )
      (?P<text> (?: [^\[\]] | \[[^\[\]%]*+\] )*+ )          # brackets nest once, for a link
      (?P<end> \]? )
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Direction:
    """An instruction in a comment, such as `[%hint Look left.]`."""

    name: str
    text: str
    index: int
    """Where it starts in the comment."""

    @property
    def items(self) -> list[str]:
        return [item.strip() for item in self.text.split(",") if item.strip()]


@dataclass(frozen=True)
class Note:
    """A comment, taken apart."""

    text: str = ""
    directions: tuple[Direction, ...] = ()

    def all(self, name: str) -> list[Direction]:
        return [direction for direction in self.directions if direction.name == name]

    @property
    def asks(self) -> bool:
        return bool(self.all("ask"))

    @property
    def hints(self) -> list[str]:
        return [hint.text for hint in self.all("hint")]

    @property
    def otherwise(self) -> str | None:
        """The reply to any move that is not recorded, if the author alone is to judge."""
        return next((direction.text for direction in self.all("otherwise")), None)


def read_note(node: Node) -> Note:
    """Read a node's comment. A mistake in it raises an error that says where it is."""
    with located(node):
        if max(len(node.comment), len(node.intro)) > MAX_COMMENT:
            raise InvalidRecord(f"A lesson's comment has at most {MAX_COMMENT:,} characters.")
        if _directions_in(node.intro):
            raise InvalidRecord("Put [%...] in the comment after a variation's move, not before.")
    directions, prose, end = [], "", 0
    for found in _directions_in(node.comment):
        direction = Direction(found["name"].lower(), found["text"].strip(), found.start())
        with located(node, direction):
            if not found["end"]:
                raise InvalidRecord(f"{quoted('[%' + direction.name)} is never closed with ].")
            _check(direction, node)
        directions.append(direction)
        prose += node.comment[end : found.start()]
        end = found.end()
    note = Note((prose + node.comment[end:]).strip(), tuple(directions))
    if not note.asks and (stray := note.all("hint") + note.all("otherwise")):
        with located(node, stray[0]):
            raise InvalidRecord(f"[%{stray[0].name}] needs a question: add [%ask] to this comment.")
    return note


def _directions_in(comment: str) -> list[re.Match[str]]:
    """Find a comment's directions. `ask`, and with it `hint` and `otherwise`, may lack the %."""
    found = [
        match
        for match in _DIRECTION.finditer(comment)
        if match["percent"] or (match["name"] and not comment.startswith("(", match.end()))
    ]
    asks = any(match["name"].lower() == "ask" for match in found)
    return [match for match in found if asks or match["percent"]]


def _check(direction: Direction, node: Node) -> None:
    name = direction.name
    if name not in _BARE + _WITH_TEXT:
        known = ", ".join(_BARE + _WITH_TEXT)
        raise InvalidRecord(f"{quoted(name)} is not a direction. Directions: {known}.")
    if name in _BARE and direction.text:
        raise InvalidRecord(f"Write [%{name}] alone, and the words outside its brackets.")
    if name in _WITH_TEXT and not direction.items:
        raise InvalidRecord(f"[%{name}] is empty.")
    if name == "show" and any(pile.lower() not in _LISTED_PILES for pile in direction.items):
        raise InvalidRecord("Write [%show waste], [%show stock] or [%show waste, stock].")
    if name == "ask" and node.children and not right_answers(node):
        raise InvalidRecord("A question needs an answer: a next move that is not marked with ?.")
    if name == "ask" and not node.position.legal_moves:
        raise InvalidRecord("A question needs an answer, and no move can be made here.")


def right_answers(question: Node) -> list[Node]:
    """List the main move, unless its mark finds fault with it, and each variation marked good."""
    return [
        child
        for child in question.children
        if child.mark in GOOD_MARKS or (child is question.next and not child.mark.startswith("?"))
    ]


def main_answer(question: Node) -> Move | None:
    """Return the first right answer, or `None` if the record leaves it to the solver."""
    return next((answer.move for answer in right_answers(question)), None)


def handout(record: Record) -> Record:
    """Copy a lesson as far as its first question, leaving out the answers and hints.

    Later questions go too, since the way to them is the answer to the first.
    """
    copy = record.copy()
    for node in copy:
        note = read_note(node)
        for child in node.children if note.asks else node.children[1:]:
            child.remove()
        if note.asks:
            shown = (f"[%show {direction.text}]" for direction in note.all("show"))
            node.comment = " ".join([note.text, "[%ask]", *shown]).strip()
            break
    return copy


def caption(node: Node) -> str:
    """Write a recorded move as a book would print it."""
    assert node.parent and node.move
    return f"{node.number}. {node.parent.position.describe(node.move)}{node.mark}"


def place_in_words(node: Node, line: int | None, column: int | None) -> str:
    if line:
        return f"Line {line}, column {column}"
    return f"Move {node.number}, {node.move}" if node.move else "The opening comment"


@contextmanager
def located(node: Node, direction: Direction | None = None) -> Iterator[None]:
    """Say in an error where its cause was written."""
    try:
        yield
    except CourtyardError as cause:
        place = (node.locate(direction.index) if direction else None) or (node.line, node.column)
        error = type(cause)(f"{place_in_words(node, *place)}: {cause}")
        error.line, error.column = place
        raise error from None
