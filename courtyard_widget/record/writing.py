"""From a starting position and a tree of moves to text."""

from collections.abc import Iterable, Iterator, Mapping

from ..errors import InvalidRecord
from ..position import Position, text_form
from ..position.partial import PartialPosition
from ..rules import house_rules
from . import escapes
from .node import Node
from .scanning import FORMAT, MAX_MOVES, MAX_NESTING, TOO_DEEP, TOO_MANY_MOVES

LINE_WIDTH = 80


def write(root: Node, deal: int | None, tags: Mapping[str, str]) -> str:
    version = FORMAT if isinstance(root.position, PartialPosition) else 1
    lines = [tag("Format", str(version)), *setup_tags(root.position, deal)]
    lines += [tag(name, value) for name, value in tags.items()]
    if moves := list(_wrapped(_words(root))):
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


def _words(root: Node) -> Iterator[str]:
    """Give the moves, comments and brackets in order. Refuse what could not be read back."""
    if root.comment:
        yield _braced(root.comment)
    waiting: list[tuple[Node, ...] | str] = [root.children]  # a move with its variations, or ( or )
    moves = depth = 0
    while waiting:
        choices = waiting.pop()
        if isinstance(choices, str):
            if (depth := depth + (1 if choices == "(" else -1)) > MAX_NESTING:
                raise InvalidRecord(TOO_DEEP)
            yield choices
        elif choices:
            if (moves := moves + 1) > MAX_MOVES:
                raise InvalidRecord(TOO_MANY_MOVES)
            node = choices[0]
            if node.intro:
                yield _braced(node.intro)
            yield (node.move or "") + node.mark
            if node.comment:
                yield _braced(node.comment)
            waiting.append(node.children)
            for variation in choices[:0:-1]:
                waiting += ")", (variation,), "("


def _braced(comment: str) -> str:
    return "{" + escapes.in_comment(comment) + "}"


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
