"""A whole lesson as pictures with their commentary, for a page without a kernel."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from ..._support import markup
from ...drawing.marks import NO_MARKS, Marks
from ...drawing.picture import still_html
from ...lessons.notes import BAD_MARKS, GOOD_MARKS, Note, caption
from ...position import View
from ...record import Node, Record
from .prose import listed_piles, to_html

MAX_PICTURES = 50  # so that the notebook stays small; later comments go without


Diagram = tuple[View, Marks]


def with_few_diagrams(parts: Iterable[str | Diagram]) -> list[str | Diagram]:
    """Keep all of the words, and the first `MAX_PICTURES` diagrams."""
    numbers = itertools.count()
    return [part for part in parts if isinstance(part, str) or next(numbers) < MAX_PICTURES]


def lesson_html(parts: Sequence[str | Diagram], css_class: str) -> str:
    html = "".join(part if isinstance(part, str) else still_html(*part) for part in parts)
    return markup.without_maths(html, css_class)


def lesson_parts(
    record: Record, notes: Mapping[Node, Note], marks: Mapping[Node, Marks]
) -> list[str | Diagram]:
    """List a lesson's HTML, with a diagram for the start, each question and each arrow or ring."""
    title = record.tags.get("Title")
    parts: list[str | Diagram] = [f"<h4>{escape(title)}</h4>"] if title else []
    moves: list[str] = []
    folded = False
    for node in record:
        note, parent = notes[node], node.parent
        asked = parent is not None and notes[parent].asks
        others = parent.children[1:] if parent else ()
        # The answer to a question with a trap is folded away, with the good moves that follow it.
        opens_fold = asked and any(other.mark in BAD_MARKS for other in others)
        if folded and (opens_fold or node.mark not in GOOD_MARKS):
            parts.append("</details>")
            folded = False
        if opens_fold:
            parts.append("<details><summary>Answer</summary>")
            folded = True
        moves += [_move(node)] if parent else []
        if parent and node.next and not (node.comment or others or opens_fold):
            continue
        parts.append(to_html(", ".join(moves)))
        moves = []
        illustrates = node in marks and not (asked or folded)
        if not parent or note.asks or illustrates:
            parts.append((node.position.view(), marks.get(node, NO_MARKS)))
        parts += to_html(note.text), listed_piles(note, node.position.view())
        parts += (f"<details><summary>Hint</summary>{to_html(h)}</details>" for h in note.hints)
        parts += (f"<blockquote>{''.join(_variation(o, notes))}</blockquote>" for o in others)
    return [*parts, "</details>" * folded]


def _move(node: Node) -> str:
    return caption(node).replace(".", "\\.")  # or Markdown would begin a list


def _variation(first: Node, notes: Mapping[Node, Note]) -> Iterator[str]:
    moves: list[str] = []
    for node in first.walk():
        if node.parent and node.parent.next is not node:
            yield to_html(node.intro)
            moves = [f"*Instead:* {_move(node)}"]
        else:
            moves.append(_move(node))
        if notes[node].text or not node.next:
            yield to_html(", ".join(moves)) + to_html(notes[node].text)
            moves = []
