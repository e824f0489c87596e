"""A whole lesson as pictures with their commentary, for a page without a kernel."""

from collections.abc import Iterator, Mapping
from html import escape

from ...lessons.notes import Note
from ...record import Node, Record
from ..marks import NO_MARKS, Marks
from ..picture import still_html
from .prose import listed_piles, move_in_cards, to_html

MAX_PICTURES = 50  # so that the notebook stays small; later comments go without


def lesson_html(
    record: Record, notes: Mapping[Node, Note], marks: Mapping[Node, Marks], css_class: str
) -> str:
    """A picture for the start, each question and each comment that points at the table."""
    parts = [f"<h4>{escape(record.tags['Title'])}</h4>"] if "Title" in record.tags else []
    pictures, moves = 0, []
    for node in record:
        note, parent = notes[node], node.parent
        asked = parent is not None and notes[parent].asks
        others = parent.children[1:] if parent else ()
        moves += [_move(node)] if parent else []
        if parent and node.next and not (node.comment or others or asked):
            continue
        heading = to_html(", ".join(moves))
        words = to_html(note.text) + listed_piles(note, node.position.view())
        variations = "".join(_variation(other, notes) for other in others)
        picture = ""
        if (not parent or note.asks or (node in marks and not asked)) and pictures < MAX_PICTURES:
            picture = still_html(node.position.view(), marks.get(node, NO_MARKS))
            pictures += 1
        hints = "".join(_folded("Hint", to_html(hint)) for hint in note.hints)
        section = heading + picture + words + hints + variations
        parts.append(_folded("Answer", section) if asked else section)
        moves = []
    return f'<div class="{escape(css_class)} tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _move(node: Node) -> str:
    assert node.parent and node.move
    return f"{node.number}\\. {move_in_cards(node.parent.position, node.move)}{node.mark}"


def _variation(first: Node, notes: Mapping[Node, Note]) -> str:
    return f"<blockquote>{''.join(_paragraphs(first, notes))}</blockquote>"


def _paragraphs(first: Node, notes: Mapping[Node, Note]) -> Iterator[str]:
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


def _folded(summary: str, html: str) -> str:
    return f"<details><summary>{summary}</summary>{html}</details>"
