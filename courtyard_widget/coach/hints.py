"""Hints: the expert's move and a reason, from the cards that have been seen."""

from __future__ import annotations

from typing import Any

from .. import bots
from ..cards import FrozenText
from ..drawing.marks import Marks
from ..drawing.picture import still_html
from ..engine.tactics import cards_to_free
from ..game.snapshot import Snapshot
from ..moves import Move
from ..position import View
from ..position.partial import require_named
from ..search import LOADING, compiling
from . import reasons

LONGEST_DETOUR = 100
LONGEST_FOLLOW_UP = 6
LOADING_SECONDS = 0.5
PLAIN_SECONDS = 1.0
"""For the expert to answer in as plain Python, until it is compiled."""

WON = "The game is won."
STUCK = "The game is stuck: no series of moves gets any further."
LOST_FOR_IDEAS = "No way on was found, though the game is not proved stuck."


class Hint(FrozenText):
    """A suggested move, equal to its text, so `game.play(hint)` makes it. False if none."""

    __slots__ = ("move", "quick", "reason", "view")

    move: Move | None
    """The move itself."""
    reason: str
    """One plain sentence."""
    quick: bool
    """Whether it is the greedy bot's move, given because the expert was not ready."""
    view: View
    """The position that it is for."""

    def __new__(cls, view: View, move: Move | None, reason: str, quick: bool = False) -> Hint:
        return cls._make(move or "", view=view, move=move, reason=reason, quick=quick)

    @property
    def marks(self) -> tuple[list[str], list[str], str]:
        """The highlights, arrows and caption that show it, as a table's `point` takes them."""
        caption = self.reason + (" (A quick hint: the expert is warming up.)" * self.quick)
        if self.move is None:
            return [], [], caption
        return (["s"], [], caption) if self.move.turns_stock else ([], [self.move], caption)

    def __reduce__(self) -> tuple[Any, ...]:
        return Hint, (self.view, self.move, self.reason, self.quick)

    def __repr__(self) -> str:
        return f"<Hint {self}: {self.reason}>" if self else f"<No hint: {self.reason}>"

    def _repr_html_(self) -> str:
        return still_html(self.view, Marks.read(self.view, *self.marks))

    def _repr_png_(self) -> str | None:
        return self.view.picture(*self.marks[:2])._repr_png_()


def hint(now: Snapshot, *, wait: bool = False) -> Hint:
    require_named(now.position)
    view = now.position.view()
    if view.won or view.stuck:
        return Hint(view, None, WON if view.won else STUCK)
    if not bots.is_warm() and LOADING.acquire(timeout=LOADING_SECONDS):
        LOADING.release()  # hints in a loop would starve the thread that loads the expert
    if wait or bots.is_warm():
        return _hint_of(bots.expert, now)
    try:
        with compiling.plainly(PLAIN_SECONDS):
            return _hint_of(bots.expert, now)
    except compiling.OutOfTime:
        return _hint_of(bots.greedy, now)
    finally:
        bots.warm_up_in_background()


def _hint_of(adviser: bots.BuiltInBot, now: Snapshot) -> Hint:
    view = now.position.view()
    if detour := _detour(now, adviser):
        move, then = detour[0], detour[1:]
    elif advice := _advice(adviser, view):
        move, then = advice, _follow_up(adviser, view, advice)
    else:
        return Hint(view, None, LOST_FOR_IDEAS)
    return Hint(view, move, reasons.reason(view, move, then), quick=adviser is bots.greedy)


def _advice(adviser: bots.BuiltInBot, view: View) -> Move | None:
    """The adviser's move, unless it gains nothing and leaves the game stuck."""
    if (move := adviser(view)) is None or move.to_foundation or move.turns_stock:
        return move
    before = view.sample(seed=0)  # a move that frees no card shows none of the made-up ones
    after = before.after(move)
    frees_none = cards_to_free(after.state) == cards_to_free(before.state)
    return None if frees_none and after.stuck else move


def _detour(now: Snapshot, adviser: bots.BuiltInBot) -> tuple[Move, ...]:
    """The rest of the way on from a position, this or a recent one, where the adviser had no move.

    Such a line starts with a step back, which the adviser would undo if it were asked halfway.
    The adviser alone never goes in a circle, and each whole line gets further, so hints never do.
    """
    recent = now.made(max(0, now.move_count - LONGEST_DETOUR))
    moves, to_free = tuple(ply.move for ply in recent), cards_to_free(now.position.state)
    for start, position in enumerate([*(ply.before.position for ply in recent), now.position]):
        if cards_to_free(position.state) == to_free:  # else any line has ended
            line, made = position.way_on, moves[start:]
            is_under_way = len(made) < len(line) and line[: len(made)] == made
            if is_under_way and _advice(adviser, position.view()) is None:
                return line[len(made) :]
    return ()


def _follow_up(adviser: bots.BuiltInBot, view: View, move: Move) -> tuple[Move, ...]:
    """If a move gains nothing by itself, the adviser's next ones, up to the one that does."""
    position, line = view.sample(seed=0), [move]  # moves that gain nothing show no card
    while not line[-1].turns_stock and line[-1] not in position.view().useful_moves:
        position = position.after(line[-1])
        if len(line) > LONGEST_FOLLOW_UP or (advice := adviser(position.view())) is None:
            break
        line.append(advice)
    return tuple(line[1:])
