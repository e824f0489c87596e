"""Hints: the first move of the coach's analysis, and a reason."""

from __future__ import annotations

import contextlib
import math
from typing import Any

from .. import bots
from .._support.scheduler import Work, run_now
from ..cards import Card, FrozenText, with_symbols
from ..drawing.marks import Marks
from ..drawing.picture import still_html
from ..game.snapshot import Snapshot
from ..moves import Move
from ..odds.analysis import Analyst
from ..odds.endings import is_ending
from ..odds.plans import Adviser, Guide, Key, Plan, awaits_card, key_of
from ..position import View
from ..position.partial import require_named
from ..search import LOADING, compiling
from . import reasons
from .waiting import Hold, find_hold

LONGEST_FOLLOW_UP = 6
"""Moves of cards that a reason may look ahead."""
LOADING_SECONDS = 0.5
PLAIN_SECONDS = 1.0
"""For the expert to answer in as plain Python, until it is compiled."""
MOST_REMEMBERED = 5000

WON = "The game is won."
STUCK = "The game is stuck: no series of moves gets any further."
LOST_FOR_IDEAS = "No way on was found, though the game is not proved stuck."


class Hint(FrozenText):
    """A suggested move, equal to its text, so `game.play(hint)` makes it. False if none."""

    __slots__ = ("_hold", "move", "quick", "reason", "view")

    move: Move | None
    """The move itself."""
    reason: str
    """One plain sentence."""
    quick: bool
    """Whether it is the greedy bot's move, given because the expert was not ready."""
    view: View
    """The position that it is for."""
    _hold: Hold | None

    def __new__(
        cls,
        view: View,
        move: Move | None,
        reason: str,
        quick: bool = False,
        hold: Hold | None = None,
    ) -> Hint:
        return cls._make(move or "", view=view, move=move, reason=reason, quick=quick, _hold=hold)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Unseen cards that a move is being kept for, if the advice is to wait; else empty."""
        named = self._hold.cards if self._hold else ()
        return tuple(card for card in named if card in self.view.unseen)

    @property
    def marks(self) -> tuple[list[str], list[str], str]:
        """The highlights, arrows and caption that show it, as a table's `point` takes them."""
        caption = with_symbols(self.reason)
        if self.quick:
            caption += " (A quick hint: the expert is warming up.)"
        if self.move is None:
            return [], [], caption
        if not self.move.turns_stock:
            return [], [self.move], caption
        return ["s", *dict.fromkeys(self._hold.piles if self._hold else ())], [], caption

    def __reduce__(self) -> tuple[Any, ...]:
        return Hint, (self.view, self.move, self.reason, self.quick, self._hold)

    def __repr__(self) -> str:
        return f"<Hint {self}: {self.reason}>" if self else f"<No hint: {self.reason}>"

    def _repr_html_(self) -> str:
        return still_html(self.view, Marks.read(self.view, *self.marks))

    def _repr_png_(self) -> str | None:
        return self.view.picture(*self.marks[:2])._repr_png_()


class _Memory:
    """What hints keep from one to the next, so that a line once begun is followed to its end."""

    def __init__(self) -> None:
        self.analyst = Analyst(allowance=math.inf)  # each hint solves one ending at most
        self.plain_expert = Guide(bots.expert)
        self.greedy = Guide(bots.greedy)
        self.hints_given = 0


_memory = _Memory()
_hasty_hints: dict[Key, Move] = {}


def hint(now: Snapshot, *, wait: bool = False) -> Hint:
    """Give a hint for a game's position. Without `wait`, it never waits for a compiler."""
    global _memory
    require_named(now.position)
    view = now.position.view()
    if view.won or view.stuck:
        return Hint(view, None, WON if view.won else STUCK)
    if _memory.hints_given >= MOST_REMEMBERED:
        _memory = _Memory()
    _memory.hints_given += 1
    if not bots.is_warm() and LOADING.acquire(timeout=LOADING_SECONDS):
        LOADING.release()  # hints in a loop would starve the thread that loads the expert
    if is_ending(view):  # where a hasty move may throw away a sure win, loading is worth a wait
        is_ready = not compiling.EXPERT.start() and not compiling.SOLVER.start()
    else:
        is_ready = bots.is_warm()
    if wait or is_ready:
        return run_now(_hint_by(_memory.analyst.best_move, view))
    hasty = _hint_in_haste(view)
    if hasty.move:
        _hasty_hints[key_of(view)] = hasty.move
    return hasty


def was_hasty_hint(view: View, move: Move) -> bool:
    """Tell whether a move was a hint given before the expert was ready. No review may charge it."""
    return _hasty_hints.get(key_of(view)) == move


def _hint_in_haste(view: View) -> Hint:
    try:
        with contextlib.suppress(compiling.OutOfTime), compiling.interpreted(PLAIN_SECONDS):
            return run_now(_hint_by(_as_adviser(_memory.plain_expert), view))
        return run_now(_hint_by(_as_adviser(_memory.greedy), view, quick=True))
    finally:
        bots.warm_up_in_background()


def _as_adviser(guide: Guide) -> Adviser:
    def advise(view: View) -> Work[Move | None]:
        yield None
        return guide.move(view)

    return advise


def _hint_by(advise: Adviser, view: View, *, quick: bool = False) -> Work[Hint]:
    move = yield from advise(view)
    if move is None:
        return Hint(view, None, LOST_FOR_IDEAS)
    then = yield from _follow_up(advise, view, move)
    hold = None
    if move == "draw":
        with contextlib.suppress(compiling.OutOfTime):  # the move is good without its reason
            hold = yield from find_hold(view, advise)
    return Hint(view, move, reasons.reason(view, move, then, hold), quick, hold)


def _follow_up(advise: Adviser, view: View, move: Move) -> Work[Plan]:
    """If a move gains nothing by itself, list the next ones, up to the one that does."""
    line = [move]
    while line[-1].turns_stock == move.turns_stock:
        if not move.turns_stock and (
            line[-1] in view.useful_moves or len(line) > LONGEST_FOLLOW_UP
        ):
            break
        view = view.after(line[-1])
        if awaits_card(view) or (advice := (yield from advise(view))) is None:
            break
        line.append(advice)
    return tuple(line[1:])
