"""Judging an answer: by the author's marks if the move was foreseen, and else by the solver."""

from dataclasses import dataclass
from typing import Literal

from ..moves import Move
from ..position import Position
from ..record import Node
from .notes import BAD_MARKS, right_answers

NODES = 3_000_000
"""The solver's budget for a position. It is not in seconds, so every learner hears the same."""


@dataclass(frozen=True)
class Feedback:
    """What a learner is told about an answer."""

    verdict: Literal["right", "wrong", "playable", "unknown"]
    """`"playable"` is a move that is no mistake, but is not the one asked for."""
    text: str
    """Why, in Markdown."""


def solver_verdict(position: Position, nodes: int) -> str:
    from ..search.solver import decide  # only now, as stepping through must not wait for numba

    return decide(position, nodes=nodes).verdict


def essence(position: Position) -> object:
    """What is left of a position when it does not matter which column or foundation is which."""
    columns = sorted(zip(position.tableau, position.face_down, strict=True))
    piles = position.reserve, position.waste, position.stock
    return columns, sorted(position.foundations), piles, position.pass_number


def marks_time(position: Position, move: Move) -> bool:
    """Whether a move changes nothing, or nothing that the next move cannot put back."""
    before, after = essence(position), position.after(move)
    return essence(after) == before or any(
        essence(after.after(reply)) == before for reply in after.legal_moves
    )


def foreseen(question: Node, move: Move) -> Node | None:
    """The recorded answer that is this move, or that differs only in the column that it uses."""
    outcome = essence(question.position.after(move))
    twins = (child for child in question.children if essence(child.position) == outcome)
    return question.child(move) or next(twins, None)


def by_author(question: Node, answer: Node, why: str) -> Feedback:
    if answer in right_answers(question):
        return Feedback("right", why)
    return Feedback("wrong" if answer.mark in BAD_MARKS else "playable", why)


def by_solver(position: Position, move: Move, nodes: int = NODES) -> Feedback:
    """Judge a move that the author did not foresee."""
    if marks_time(position, move):
        return Feedback("playable", "No harm done, since that can be put straight back.")
    solver = "The solver" + (", which looks at unseen cards," if position.view().unseen else "")
    after = solver_verdict(position.after(move), nodes)
    if after == "winnable":
        text = f"{solver} can still win after that. But the lesson has another move in mind."
        return Feedback("playable", text)
    if after == "unknown":
        text = f"That is not the lesson's move. {solver} found neither a win nor a proof of loss."
        return Feedback("unknown", text)
    if solver_verdict(position, nodes) == "unwinnable":
        text = f"That is not the lesson's move. {solver} finds the game lost whatever you play."
        return Feedback("unknown", text)
    return Feedback("wrong", f"{solver} has proved that the game cannot be won after that move.")
