"""`Node`: one move in a record's tree, and what is said about it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Self

from .._support.source import Source
from ..errors import InvalidRecord, quoted
from ..moves import Move
from ..position import Position
from . import escapes

MARKS = ("!", "?", "!!", "??", "!?", "?!")
"""Good, mistake, brilliant, blunder, interesting, dubious."""

PARAGRAPH = "\n\n"


class Node:
    """A move and the position after it. The `Record` itself is the node before the first move."""

    __slots__ = (
        *("_children", "_comment", "_comment_parts", "_intro", "_mark", "_move", "_number"),
        *("_offset", "_parent", "_position", "_source"),
    )

    def __init__(
        self,
        parent: Node | None,
        move: Move | None,
        position: Position,
        source: Source | None = None,
        offset: int = 0,
    ) -> None:
        self._parent = parent
        self._move = move
        self._position = position
        self._number: int = parent._number + 1 if parent else 0
        self._children: list[Node] = []
        self._comment = self._intro = self._mark = ""
        self._source, self._offset = source, offset  # where the move was written
        self._comment_parts: tuple[tuple[int, str], ...] = ()  # each as typed, with its offset
        if parent:
            parent._children.append(self)

    @property
    def move(self) -> Move | None:
        """The move that led here; `None` at the start."""
        return self._move

    @property
    def position(self) -> Position:
        """The position after the move."""
        return self._position

    @property
    def number(self) -> int:
        """How many moves lead here."""
        return self._number

    @property
    def parent(self) -> Node | None:
        """The node before this one; `None` at the start."""
        return self._parent

    @property
    def children(self) -> tuple[Node, ...]:
        """The moves recorded from here: the main one, then its variations."""
        return tuple(self._children)

    @property
    def next(self) -> Node | None:
        """The main move from here, if there is one."""
        return self._children[0] if self._children else None

    @property
    def end(self) -> Node:
        """The last node of the main line from here."""
        return [self, *self.mainline()][-1]

    @property
    def comment(self) -> str:
        """Markdown that follows the move."""
        return self._comment

    @comment.setter
    def comment(self, comment: str) -> None:
        self._comment, self._comment_parts = _checked_text(comment), ()

    @property
    def intro(self) -> str:
        """Markdown that comes before the move. Only the first move of a variation has one."""
        return self._intro

    @intro.setter
    def intro(self, intro: str) -> None:
        if _checked_text(intro) and (self._parent is None or self._parent.next is self):
            raise InvalidRecord("Only a variation has an intro. Comment on the move before.")
        self._intro = intro

    @property
    def mark(self) -> str:
        """One of `MARKS`, or empty."""
        return self._mark

    @mark.setter
    def mark(self, mark: str) -> None:
        if _checked_mark(mark) and self._move is None:
            raise InvalidRecord("A mark must follow a move.")
        self._mark = mark

    @property
    def line(self) -> int | None:
        """The line on which the move was written, if it was read from text."""
        return self._source.place(self._offset)[0] if self._source else None

    @property
    def column(self) -> int | None:
        """The column at which the move was written, if it was read from text."""
        return self._source.place(self._offset)[1] if self._source else None

    def locate(self, index: int = 0) -> tuple[int, int] | None:
        """The line and column at which `comment[index]` was written, if it was read from text."""
        for offset, typed in self._comment_parts:
            length = len(escapes.from_comment(typed)) + len(PARAGRAPH)
            if index < length and self._source:
                return self._source.place(offset + escapes.typed_index(typed, index))
            index -= length
        return None

    def child(self, move: Move) -> Node | None:
        """The node for a move from here, if it is recorded."""
        return next((child for child in self._children if child.move == move), None)

    def mainline(self) -> Iterator[Node]:
        """The nodes after this one, always by the main move."""
        node = self
        while node._children:  # `next` would take twice as long
            node = node._children[0]
            yield node

    def path(self) -> list[Node]:
        """The nodes of the moves that lead here, this one last."""
        nodes, node = [], self
        while parent := node.parent:
            nodes.append(node)
            node = parent
        return nodes[::-1]

    def walk(self) -> Iterator[Node]:
        """This node and all that follow it, variations included, each before its children."""
        waiting: list[Node] = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node._children)

    def add(self, *moves: str, comment: str | None = None, mark: str | None = None) -> Node:
        """Record moves from here, all or none, and return the last, annotated.

        They continue the line if it ends here, and otherwise make a variation. Moves that are
        already recorded are followed, not repeated.
        """
        _check_annotation(comment, mark)
        steps, position = [], self._position
        for text in moves:
            move = position.parse_move(text)
            steps.append((move, position := position.after(move)))
        node = self
        for move, position in steps:
            node = node.child(move) or Node(node, move, position)
        return node.annotate(comment, mark)

    def annotate(self, comment: str | None = None, mark: str | None = None) -> Self:
        """Set the comment, the mark or both."""
        _check_annotation(comment, mark)
        if mark is not None:
            self.mark = mark
        if comment is not None:
            self.comment = comment
        return self

    def promote(self) -> None:
        """Make the moves that lead here the main line. What they displace becomes a variation."""
        variations = [node for node in self.path() if node._siblings()[0] is not node]
        for node in variations:
            node._put_first()
        if variations:
            variations[0]._report_main_line_change()

    def remove(self) -> None:
        """Take this move, and all that follows it, out of the record."""
        siblings = self._siblings()
        self._report_main_line_change()
        siblings.remove(self)
        if siblings:
            siblings[0]._put_first()

    def set_typed_comment(self, parts: list[tuple[int, str]]) -> None:
        """Set the comment from its paragraphs as they were typed, each with its offset."""
        self._comment = PARAGRAPH.join(escapes.from_comment(typed) for _, typed in parts)
        self._comment_parts = tuple(parts)

    def _copy_tree_from(self, original: Node) -> None:
        twins: dict[Node | None, Node] = {}
        for node in original.walk():
            twin = Node(twins[node._parent], node._move, node._position) if twins else self
            twin._comment, twin._intro, twin._mark = node._comment, node._intro, node._mark
            twin._source, twin._offset = node._source, node._offset
            twin._comment_parts = node._comment_parts
            twins[node] = twin

    def _report_main_line_change(self) -> None:
        """Tell the record that its main line is another from this move on, if this is on it."""
        node = self
        while node.parent and node.parent.next is node:
            node = node.parent
        node._main_line_changed(self._number - 1)

    def _main_line_changed(self, moves_kept: int) -> None:
        """Only the record itself has anything to do."""

    def _siblings(self) -> list[Node]:
        if self._parent is None or self not in self._parent.children:
            raise InvalidRecord("This is not one of the record's moves.")
        return self._parent._children

    def _put_first(self) -> None:
        """Make this the main move from its parent. Any intro becomes part of its comment."""
        siblings = self._siblings()
        siblings.remove(self)
        siblings.insert(0, self)
        if self._intro:
            self.comment = PARAGRAPH.join(filter(None, (self._intro, self._comment)))
            self._intro = ""

    def __reduce__(self) -> tuple[Any, ...]:
        # By way of the record's text, since following parents would recurse once for each move.
        path = self.path()
        return _descend, (path[0].parent, [node._siblings().index(node) for node in path])

    def __repr__(self) -> str:
        return f"<Node: move {self._number}, {self._move}{self._mark}>"


def _descend(node: Node, choices: list[int]) -> Node:
    for choice in choices:
        node = node.children[choice]
    return node


def _check_annotation(comment: str | None, mark: str | None) -> None:
    _checked_text("" if comment is None else comment)
    _checked_mark("" if mark is None else mark)


def _checked_text(comment: str) -> str:
    if not isinstance(comment, str):
        raise InvalidRecord(f"A comment must be text, not {quoted(comment)}.")
    return comment


def _checked_mark(mark: str) -> str:
    if mark not in ("", *MARKS):
        raise InvalidRecord(f"{quoted(mark)} is not a mark. Marks: {' '.join(MARKS)}")
    return mark
