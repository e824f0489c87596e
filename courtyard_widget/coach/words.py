"""Cards, moves, plans and chances in a player's words."""

import itertools
from collections.abc import Sequence

from .._support.wording import counted
from ..moves import Move
from ..odds import Estimate
from ..odds.plans import Plan, awaits_card, up_to_new_card
from ..position import View

MOVES_SHOWN = 4
_PLACES = {"w": "waste", "r": "reserve"}


def opening_of(view: View, plan: Sequence[Move]) -> Plan:
    """Cut a plan after its first new card, or after its first few moves of cards."""
    return up_to_new_card(view, plan, MOVES_SHOWN)


def plan_in_words(view: View, plan: Sequence[Move]) -> str:
    """Word the opening of a plan, such as `7H on 8H, 5C home, draw`.

    Turning an endless stock decides nothing, so there only the cards that are played are named.
    """
    is_endless = view.rules.passes is None
    steps: list[str] = []
    has_turned = False
    for turns_stock, moves in itertools.groupby(opening_of(view, plan), lambda m: m.turns_stock):
        words = []
        for move in moves:
            is_from_stock = is_endless and has_turned and move.source == "w"
            played = move_in_words(view, move, is_from_stock=is_from_stock)
            words.append(played + _fill_in_words(view, move))
            has_turned = turns_stock
            view = view.after(move)
        if turns_stock and is_endless:
            words = ["look through the stock"] if awaits_card(view) else []
        elif turns_stock and len(words) > 1:
            top = view.pile("w")[-1:]
            words = [f"turn the stock to {top[0]}" if any(top) else "turn the stock"]
        steps += words
    return ", ".join(steps) or "turn the stock"


def _fill_in_words(view: View, move: Move) -> str:
    return f" ({view.waste[-1]} fills its column)" if view.fill_source(move) == "w" else ""


def move_in_words(view: View, move: Move, *, is_from_stock: bool = False) -> str:
    """Word a move as `describe` does, but tell twins apart."""
    if move.turns_stock:
        return str(move)
    card = short_name(view, move.source, -move.count)
    if is_from_stock:
        card = f"the stock's {card}"
    if move.to_foundation:
        return f"{card} home"
    place = place_in_words(view, move)
    return f"{card} back {place}" if takes_back(move) else f"{card} {place}"


def place_in_words(view: View, move: Move) -> str:
    """Say where a move puts its card, if that is not home: `on 8H`, `in a space` or `in a cell`."""
    if move.target == "c":
        return "in a cell"
    return f"on {short_name(view, move.target)}" if view.pile(move.target) else "in a space"


def covers(view: View, move: Move) -> bool:
    """Tell whether a move puts its card on another in a column."""
    return move.target.startswith("t") and bool(view.pile(move.target))


def what_you_did(view: View, move: Move) -> str:
    """Word a move that was made, such as `You played 7H on 8H` or `You drew`."""
    if move.turns_stock:
        return "You drew" if move == "draw" else "You turned the waste over"
    return f"You played {move_in_words(view, move)}"


def listed(cards: Sequence[str], last_link: str) -> str:
    """List cards in words, such as `2C, 3D or 4S`."""
    return f" {last_link} ".join(filter(None, [", ".join(cards[:-1]), cards[-1]]))


def short_name(view: View, pile: str, index: int = -1) -> str:
    """Name a seen card as `7H`, or as `7H (column 3)` if a twin is on show."""
    place = _place(view, pile, index)
    return f"{view.pile(pile)[index]}" + (f" ({place})" if place else "")


def long_name(view: View, pile: str, index: int = -1) -> str:
    """Name a seen card in full, such as `the seven of hearts in column 3`."""
    card, place = view.pile(pile)[index], _place(view, pile, index)
    assert card is not None
    if not place:
        return f"the {card.name}"
    return f"the {card.name} in the {place}" if pile in _PLACES else f"the {card.name} in {place}"


def _place(view: View, pile: str, index: int) -> str:
    """Say where a seen card lies, if that is needed to tell it from a twin on show."""
    cards = view.pile(pile)
    on_show = (*view.tableau, view.cells, view.pile("w")[-1:], view.reserve[-1:])
    is_buried_in_waste = pile == "w" and index not in (-1, len(cards) - 1)
    copies = sum(shown.count(cards[index]) for shown in on_show) + is_buried_in_waste
    if copies < 2 or pile.startswith("f"):
        return ""
    return _PLACES.get(pile) or f"{'cell' if pile.startswith('c') else 'column'} {pile[1:]}"


def takes_back(move: Move) -> bool:
    return move.source.startswith("f")


def points(share: float, error: float = 0) -> str:
    """Word a change in the chance of winning: `12 points`, or with an error `about 12 points`."""
    if share < 0.005:
        return "under 1 point"
    words = counted(round(100 * share), "point")
    return f"about {words}" if error else words


def percent(estimate: Estimate) -> str:
    """Word a chance. Only a proof is called certain."""
    if estimate.exact or 0.005 < estimate.chance < 0.995:
        return f"{estimate.chance:.0%}"
    return "near 0%" if estimate.chance < 0.5 else "near 100%"


def when(move_count: int) -> str:
    return f"after move {move_count}" if move_count else "at the start"
