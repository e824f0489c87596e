"""Cards, moves, plans and chances in a player's words."""

import itertools
from collections.abc import Sequence

from .._support.wording import counted
from ..moves import Move
from ..odds import Estimate
from ..odds.forecasts import awaits_card
from ..position import View

MOVES_SHOWN = 4
_PLACES = {"w": "waste", "r": "reserve"}


def opening_of(view: View, plan: Sequence[Move], most: int = MOVES_SHOWN) -> tuple[Move, ...]:
    """A plan as far as its first new card, or its first few moves of cards."""
    for made, move in enumerate(plan, 1):
        view, most = view.after(move), most - (not move.turns_stock)
        if not most or awaits_card(view):
            return tuple(plan[:made])
    return tuple(plan)


def plan_in_words(view: View, plan: Sequence[Move]) -> str:
    """The opening of a plan, such as `7H on 8H, 5C home, draw`."""
    steps: list[str] = []
    for turns_stock, moves in itertools.groupby(opening_of(view, plan), lambda m: m.turns_stock):
        words = []
        for move in moves:
            words.append(move_in_words(view, move))
            view = view.after(move)
        if turns_stock and len(words) > 1:
            top = view.pile("w")[-1:]
            words = [f"turn the stock to {top[0]}" if any(top) else "turn the stock"]
        steps += words
    return ", ".join(steps)


def move_in_words(view: View, move: Move) -> str:
    """As `describe` gives it, but with twins told apart."""
    if move.turns_stock:
        return str(move)
    card = short_name(view, move.source, -move.count)
    if move.to_foundation:
        return f"{card} home"
    place = f"on {short_name(view, move.target)}" if view.pile(move.target) else "in a space"
    return f"{card} {'back ' * takes_back(move)}{place}"


def short_name(view: View, pile: str, index: int = -1) -> str:
    """Such as `7H`, or `7H (column 3)` if a twin is on show."""
    place = _place(view, pile, index)
    return f"{view.pile(pile)[index]}" + (f" ({place})" if place else "")


def long_name(view: View, pile: str, index: int = -1) -> str:
    """Such as `the seven of hearts in column 3`."""
    card, place = view.pile(pile)[index], _place(view, pile, index)
    assert card is not None
    return f"the {card.name}" + (f" in {'the ' * (pile in _PLACES)}{place}" if place else "")


def _place(view: View, pile: str, index: int) -> str:
    """Where a seen card lies, if that is needed to tell it from a twin on show."""
    cards = view.pile(pile)
    on_show = (*view.tableau, view.pile("w")[-1:], view.reserve[-1:])
    is_buried_in_waste = pile == "w" and index not in (-1, len(cards) - 1)
    copies = sum(shown.count(cards[index]) for shown in on_show) + is_buried_in_waste
    return "" if copies < 2 or pile.startswith("f") else _PLACES.get(pile, f"column {pile[1:]}")


def takes_back(move: Move) -> bool:
    return move.source.startswith("f")


def points(share: float, error: float = 0) -> str:
    """A change in the chance of winning: `12 points`, or with an error `about 12 points`."""
    return "about " * bool(error) + counted(round(100 * share), "point")


def percent(estimate: Estimate) -> str:
    """Only a proof is called certain."""
    if estimate.exact or 0.005 < estimate.chance < 0.995:
        return f"{estimate.chance:.0%}"
    return "near 0%" if estimate.chance < 0.5 else "near 100%"


def when(move_count: int) -> str:
    return f"after move {move_count}" if move_count else "at the start"
