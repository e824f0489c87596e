"""From a starting position and a tree of moves to text."""

from collections.abc import Iterable, Iterator, Mapping

from ..position import Position, text_form
from ..position.partial import PartialPosition
from ..rules import house_rules
from . import escapes
from .node import Node
from .scanning import FORMAT

LINE_WIDTH = 80


def write(root: Node, deal: int | None, tags: Mapping[str, str]) -> str:
    version = FORMAT if isinstance(root.position, PartialPosition) else 1
    lines = [tag("Format", str(version)), *setup_tags(root.position, deal)]
    lines += [tag(name, value) for name, value in tags.items()]
    if moves := list(_wrapped(root.words())):
        lines += ["", *moves]
    return "\n".join(lines) + "\n"


def tag(name: str, value: str) -> str:
    return f'[{name} "{escapes.in_tag(value)}"]'


def setup_tags(start: Position, deal: int | None) -> Iterator[str]:
    yield tag("Game", start.rules.standard.name)
    if changes := house_rules.write(start.rules):
        yield tag("Rules", changes)
    if deal is None:
        yield f'[Position "\n{text_form.write(start, with_game=False)}\n"]'
    else:
        yield tag("Deal", str(deal))


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    """Make lines that break between words, and never inside a comment."""
    line = opening = ""
    for word in words:
        if word == "(":
            opening = word
        elif word == ")":
            line += word
        else:
            word, opening = opening + word, ""
            if line and len(line) + len(word) >= LINE_WIDTH:
                yield line
                line = ""
            line += f" {word}" if line else word
    if line:
        yield line
