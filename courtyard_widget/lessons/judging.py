"""Judging an answer that the author did not foresee: by the cards seen, else by the solver."""

from dataclasses import dataclass
from typing import Literal

from .._support.scheduler import Work
from ..engine import safety
from ..engine.shortcuts import sound_shortcuts
from ..moves import Move
from ..position import Position
from ..position.partial import PartialPosition
from ..record import Node
from .columns import unordered
from .notes import main_answer, right_answers

NODES = 3_000_000
"""The solver's budget for a position. It is not in seconds, so a move always hears the same."""


@dataclass(frozen=True)
class Feedback:
    """What a learner is told about an answer."""

    verdict: Literal["right", "wrong", "playable", "unknown"]
    """`"playable"` is a move that is no mistake, but is not the one asked for."""
    text: str
    """Why, in Markdown."""


REVERSIBLE = Feedback("playable", "No harm done, since that can be put straight back.")
SAFE = Feedback("right", "That move cannot cost the game, wherever the unseen cards lie.")
DETOUR = Feedback("right", "That is as good as the lesson's move, as one more gets you there.")
WON = Feedback("right", "Every card is home.")


def solver_verdict(position: Position, nodes: int) -> Work[str]:
    """Find whether a position is "winnable", "unwinnable" or "unknown"."""
    if isinstance(position, PartialPosition) and not position.stuck:
        return "unknown"
    from ..search.solver import solving  # only now, as stepping through must not wait for numba

    return (yield from solving(position, nodes=nodes)).verdict


def is_reversible(position: Position, move: Move) -> bool:
    """Tell whether a move changes nothing, or nothing that the next move cannot put back."""
    return _is_within_a_move(position.after(move), position)


def by_seen_cards(question: Node, position: Position, move: Move) -> Feedback | None:
    """Judge a move that the author did not foresee, if that takes no search."""
    if is_reversible(position, move):
        return REVERSIBLE
    view, after = position.view(), position.after(move)
    if not view.unseen or not question.children:
        return None
    shortcuts = sound_shortcuts(view.rules, view.base)
    if safety.cannot_cost(view.state, move.code, shortcuts):
        return SAFE
    answers = right_answers(question)
    return DETOUR if any(_is_within_a_move(after, a.position) for a in answers) else None


def by_solver(question: Node, position: Position, move: Move, nodes: int = NODES) -> Work[Feedback]:
    """Judge a move by whether the game can be won after it.

    A win makes the move right only if no card is unseen. Otherwise it may be luck.
    """
    is_hidden = bool(position.view().unseen)
    solver = "The solver, which looks at unseen cards," if is_hidden else "The solver"
    reason = reason_for_miss(question, position, move)
    after = yield from solver_verdict(position.after(move), nodes)
    if after == "winnable" and not is_hidden:
        if question.children:
            return Feedback(
                "right", "That is not the lesson's move, but the solver wins with it too."
            )
        return Feedback("right", "The solver can win after that move.")
    if after == "winnable":
        return Feedback("playable", reason or f"{solver} can still win. Play on, and win the game.")
    if after == "unknown":
        unsure = f"{solver} found neither a win nor a proof of loss."
        return Feedback("unknown", reason if reason and is_hidden else f"{reason} {unsure}".strip())
    if (yield from solver_verdict(position, nodes)) == "unwinnable":
        lost = f"{solver} finds the game lost whatever you play."
        return Feedback("unknown", f"{reason} {lost}".strip())
    proof = f"{solver} has proved that the game cannot be won after that move."
    return Feedback("wrong", f"{reason} {proof}".strip())


def reason_for_miss(question: Node, position: Position, move: Move) -> str:
    """Say how a move differs from the answer, without giving the answer away."""
    if not (answer := main_answer(question)):
        return ""
    wanted, moved = question.position.card(answer), position.card(move)
    if not moved:
        if move == "draw" and answer.source == "w" and wanted in position.waste[-1:]:
            return f"That buries {wanted}, which has a place now."
        return "There is a card to play before you turn to the stock."
    if not wanted:
        return f"That is legal, but the lesson leaves {moved} where it is for now."
    if moved == wanted:
        return f"The question is about {moved}, but the lesson has another move for it."
    if not move.to_foundation and wanted in position.pile(move.target)[-1:]:
        return f"That covers {wanted}, which has a move of its own to make."
    return f"{moved} can go there, but the question is about another card."


def _is_within_a_move(position: Position, goal: Position) -> bool:
    nearby = position, *map(position.after, position.legal_moves)
    return unordered(goal) in map(unordered, nearby)
