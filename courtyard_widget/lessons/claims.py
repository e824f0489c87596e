"""What a lesson's marks and directions claim, put to the solver."""

import functools
from collections.abc import Iterator, Mapping

from .._support.scheduler import run_now
from ..moves import Move
from ..position import Position
from ..record import Node
from .columns import unordered
from .judging import is_reversible, solver_verdict
from .notes import BAD_MARKS, GOOD_MARKS, Note, place_in_words, right_answers

Claim = tuple[str, Position, str]
"""Some words for a position, the position, and the verdict that it should have."""


def doubts(notes: Mapping[Node, Note], nodes: int) -> list[str]:
    """Return a sentence for each claim that the solver refutes, or cannot prove within `nodes`."""
    verdict = functools.cache(lambda position: run_now(solver_verdict(position, nodes)))
    return [
        f"{place_in_words(node, node.line, node.column)}: the game should be {claimed} {when}, but "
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
    if notes[node].asks and not node.children:
        yield f"{here}, if its question is to have an answer", node.position, "winnable"
    if notes[node].asks and not node.position.view().unseen:
        for move, after in _turned_down(node, notes[node]):
            yield f"after {move}, if that answer is to be turned down", after, "unwinnable"
    if parent is None or notes[parent].otherwise is not None:
        return
    if node.mark in GOOD_MARKS or (notes[parent].asks and node in right_answers(parent)):
        yield here, node.position, "winnable"
    if node.mark in BAD_MARKS:
        yield f"before {node.move}{node.mark}", parent.position, "winnable"
        yield here, node.position, "unwinnable"
    if node.mark == "!!":
        for move, after in _other_moves(parent, [node]):
            yield f"after {move}, if {node.move}!! is the only way", after, "unwinnable"


def _turned_down(question: Node, note: Note) -> Iterator[tuple[Move, Position]]:
    """Find the answers that get no credit even if they win. A `?` makes its own claim."""
    others = _other_moves(question, right_answers(question))
    if note.otherwise is not None:
        return others
    unmarked = {child.move for child in question.children if child.mark not in BAD_MARKS}
    return ((move, after) for move, after in others if move in unmarked)


def _other_moves(node: Node, answers: list[Node]) -> Iterator[tuple[Move, Position]]:
    before, taken = node.position, {unordered(answer.position) for answer in answers}
    for move in before.legal_moves:
        if unordered(after := before.after(move)) not in taken and not is_reversible(before, move):
            yield move, after
