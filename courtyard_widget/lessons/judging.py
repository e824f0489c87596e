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
from ..search import scaled
from .columns import unordered
from .notes import right_answers

NODES = scaled(3_000_000)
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
    if isinstance(position, PartialPosition) and not position.stuck:
        return "unknown"
    from ..search.solver import solving  # only now, as stepping through must not wait for numba

    return (yield from solving(position, nodes=nodes, tidy=False)).verdict


def is_reversible(position: Position, move: Move) -> bool:
    """Whether a move changes nothing, or nothing that the next move cannot put back."""
    return _is_within_a_move(position.after(move), position)


def by_seen_cards(question: Node, position: Position, move: Move) -> Feedback | None:
    """Judge a move that the author did not foresee, if that takes no search."""
    if is_reversible(position, move):
        return REVERSIBLE
    view, after = position.view(), position.after(move)
    if not view.unseen:
        return None
    shortcuts = sound_shortcuts(view.rules, view.base)
    if safety.cannot_cost(view.state, move.code, shortcuts):
        return SAFE
    answers = right_answers(question)
    return DETOUR if any(_is_within_a_move(after, a.position) for a in answers) else None


def by_solver(position: Position, move: Move, nodes: int = NODES) -> Work[Feedback]:
    """A win makes a move right only if nothing is hidden. Otherwise it may be luck."""
    hidden = position.view().unseen
    solver = "The solver" + (", which looks at unseen cards," if hidden else "")
    after = yield from solver_verdict(position.after(move), nodes)
    if after == "winnable" and not hidden:
        return Feedback("right", "That is not the lesson's move, but the solver wins with it too.")
    if after == "winnable":
        text = f"{solver} can still win after that, though that may be luck."
        return Feedback("playable", text + " The lesson has another move in mind.")
    if after == "unknown":
        text = f"That is not the lesson's move. {solver} found neither a win nor a proof of loss."
        return Feedback("unknown", text)
    if (yield from solver_verdict(position, nodes)) == "unwinnable":
        text = f"That is not the lesson's move. {solver} finds the game lost whatever you play."
        return Feedback("unknown", text)
    return Feedback("wrong", f"{solver} has proved that the game cannot be won after that move.")


def _is_within_a_move(position: Position, goal: Position) -> bool:
    nearby = position, *map(position.after, position.legal_moves)
    return unordered(goal) in map(unordered, nearby)
