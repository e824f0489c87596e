"""The expert's play just before a draw, tidied so that a player can be told the reason for it.

Where it makes no odds, the expert may shuffle cards about, or leave a move unmade for no card's
sake. The coach leaves out the first, and makes the second. It does so only in the eight games,
where trials showed that it wins as often.
"""

from .._support.scheduler import Work
from ..moves import Move
from ..position import View
from .estimate import is_calibrated
from .holds import cards_to_return, held_moves, needs_on_sight
from .plans import Adviser, awaits_card
from .playouts import at_a_glance

NEXT_TO_NOTHING = 0.005
"""A share of a win. A move is really being kept if the network thinks that waiting gains more."""


def tidied_move(view: View, expert: Adviser) -> Work[Move | None]:
    """Return the coach's move, given the expert's."""
    if not is_calibrated(view.rules) or None not in view.stock:
        return (yield from expert(view))
    move = yield from _without_shuffling(view, expert)
    if move == "draw":
        for other in _moves_put_off(view):
            if (yield from _may_come_first(view, other, expert)):
                return other
    return move


def _without_shuffling(view: View, expert: Adviser) -> Work[Move | None]:
    """Return the expert's move, or a draw if it makes no useful move before its next one.

    Unless the waste fills spaces, the moves that are left out can as well be made after the draw.
    """
    first = move = yield from expert(view)
    while move and move not in view.useful_moves and move.source != "w":
        if view.rules.fill == "waste":
            break
        view = view.after(move)
        move = yield from expert(view)
    return move if move == "draw" else first


def _moves_put_off(view: View) -> list[Move]:
    """List the moves that a draw would keep for no card's sake."""
    held = held_moves(view)
    if not held or any(needs_on_sight(view, held, view.unseen)):
        return []
    if view.rules.passes is None:  # the waste's card will come round again
        held = [move for move in held if move.source != "w"]
    return [move for move in held if not any(needs_on_sight(view, [move], cards_to_return(view)))]


def _may_come_first(view: View, move: Move, expert: Adviser) -> Work[bool]:
    """Tell whether a move does no harm before a draw, and the expert would not undo it.

    The next new card must come at a smaller `distance`, so the two never go in a circle.
    """
    from ..search.expert.steps import distance

    before, end = view, view.after(move)
    while later := (yield from _without_shuffling(end, expert)):
        before, end = end, end.after(later)
    if before is not view and distance(before.state) >= distance(view.state):
        return False
    # With one deck the network misjudges such moves, which cost nothing on average.
    if view.rules.decks == 1:
        return awaits_card(end)
    return at_a_glance(end) > at_a_glance(view.after("draw")) - NEXT_TO_NOTHING
