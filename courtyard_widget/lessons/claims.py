"""What a lesson's marks and directions claim, put to the solver."""

import functools
from collections.abc import Callable, Iterator, Mapping

from ..position import Position
from ..record import Node
from .judging import essence, marks_time, solver_verdict
from .notes import BAD_MARKS, GOOD_MARKS, Note, place_in_words, right_answers

Claim = tuple[str, Position, str]
"""Some words for a position, the position, and the verdict that it should have."""


def doubts(notes: Mapping[Node, Note], nodes: int) -> list[str]:
    """A sentence for each claim that the solver refutes, or cannot prove within `nodes`."""
    verdict: Callable[[Position], str] = functools.cache(lambda p: solver_verdict(p, nodes))
    return [
        f"{place_in_words(node)}: the game should be {claimed} {when}, but "
        + ("the solver cannot tell." if verdict(position) == "unknown" else "it is not.")
        for node in notes
        for when, position, claimed in claims(node, notes)
        if verdict(position) != claimed
    ]


def claims(node: Node, notes: Mapping[Node, Note]) -> Iterator[Claim]:
    parent = node.parent
    here = f"after {node.move}{node.mark}" if parent else "at the start"
    for verdict in ("winnable", "unwinnable"):
        if notes[node].all(verdict):
            yield here, node.position, verdict
    if parent is None:
        return
    if node.mark in GOOD_MARKS or (notes[parent].asks and node in right_answers(parent)):
        yield here, node.position, "winnable"
    if node.mark in BAD_MARKS:
        yield f"before {node.move}{node.mark}", parent.position, "winnable"
        yield here, node.position, "unwinnable"
    if node.mark == "!!":
        before = parent.position
        for move in before.legal_moves:
            after = before.after(move)
            if essence(after) != essence(node.position) and not marks_time(before, move):
                yield f"after {move}, if {node.move}!! is the only way", after, "unwinnable"
