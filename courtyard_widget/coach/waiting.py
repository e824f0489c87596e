"""Why to wait: the move that a draw keeps in hand, and the unseen cards that it is kept for.

Each card is checked by supposing that it turns up, and asking what the coach would then play.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from .._support.scheduler import Work
from ..cards import SUITS, Card
from ..engine.state import unnamed_places, with_cards
from ..moves import Move
from ..odds.plans import awaits_card
from ..position import View
from ..search import compiling

Adviser = Callable[[View], Work[Move | None]]
Use = Literal["fetch", "place", "choice"]
"""How a kept move serves a card. It empties a column that the card then fills; or it would have
spoiled the card's place; or it would have ruled out another move, which gets the card out."""

CARDS_NAMED = 3
ENOUGH_TRIES, MOST_TRIES, PLAIN_TRIES = 6, 16, 2
"""Cards to suppose once one has been found, at most, and where the expert is not compiled."""
LONGEST_WAY_OUT = 5


class Hold(NamedTuple):
    """A move that is being kept, and what for."""

    move: Move
    use: Use
    cards: tuple[Card, ...]
    piles: tuple[str, ...]
    """The column that each card would go to."""


def held_moves(view: View) -> list[Move]:
    """List the useful moves that a draw leaves unmade."""
    return [move for move in view.useful_moves if not move.turns_stock]


def steps_from_home(view: View, card: Card) -> int:
    """Count the cards that must go home before this one can."""
    decks = view.rules.decks
    first = decks * SUITS.index(card.suit)
    beneath = (card.rank - view.base) % view.rules.ranks
    heights = map(len, view.foundations[first : first + decks])
    return min((beneath - height for height in heights if height <= beneath), default=beneath)


def find_hold(view: View, advise: Adviser, move: Move | None = None) -> Work[Hold | None]:
    """Find what a draw keeps a move for. Without a `move`, take the one that serves most cards."""
    held = [move] if move else held_moves(view)
    drawn = view.after("draw")
    if not held or not awaits_card(drawn):
        return None
    supposed = {card: _turned_up(drawn, card) for card in dict.fromkeys(view.unseen)}
    cards = sorted(supposed, key=lambda card: _likely_need(view, supposed[card], held))
    is_only_looking = view.rules.passes is None
    found: dict[tuple[Move, Use, str], dict[Card, str]] = {}
    most = PLAIN_TRIES if compiling.is_plain() and not is_only_looking else MOST_TRIES
    for tries, card in enumerate(cards[:most], 1):
        shown = supposed[card]
        if is_only_looking:  # the coach would go on looking, so the place itself is the reason
            ways = [[other] for other in shown.legal_moves if other.source == "w"]
        else:
            ways = [(yield from _way_out(shown, advise))]
        for way in filter(None, ways):
            pile = way[-1].target if way[-1].source == "w" else way[-1].source
            for kept in held:
                if use := _use(view, kept, way):
                    group = kept, use, pile if use == "place" else ""
                    found.setdefault(group, {})[card] = pile if pile != "f" else kept.source
        named = max(map(len, found.values()), default=0)
        if named >= CARDS_NAMED or (named and tries >= ENOUGH_TRIES):
            break
    if not found:
        return None
    (kept, use, _), piles = max(found.items(), key=lambda item: len(item[1]))
    return Hold(kept, use, tuple(sorted(piles)), tuple(piles[card] for card in sorted(piles)))


def _turned_up(drawn: View, card: Card) -> View:
    """Suppose that a draw showed a card. Any others that it turned get names too."""
    others = list(drawn.unseen)
    others.remove(card)
    places = reversed(unnamed_places(drawn.state))
    names = {place: name.code for place, name in zip(places, [card, *others[::-1]], strict=False)}
    return View(drawn.rules, with_cards(drawn.state, names), drawn.pass_number)


def _likely_need(view: View, shown: View, held: list[Move]) -> tuple[bool, bool, int]:
    """Sort first the cards whose place is at stake, and then those with none that go home soon."""
    card = shown.waste[-1]
    assert card is not None
    plays = [move for move in shown.legal_moves if move.source == "w" and not move.turns_stock]
    is_at_stake = any(_spoils(view, kept, play) for kept in held for play in plays)
    if view.rules.fill == "waste" and any(map(view.empties_column, held)):
        return bool(plays), not is_at_stake, steps_from_home(view, card)
    return not is_at_stake, "w-f" in plays, steps_from_home(view, card)


def _way_out(shown: View, advise: Adviser) -> Work[list[Move]]:
    """List the coach's moves until the waste's top card has left; none if it stays there."""
    way: list[Move] = []
    view = shown
    while len(way) < LONGEST_WAY_OUT and not awaits_card(view):
        move = yield from advise(view)
        if move is None or move.turns_stock:
            break
        way.append(move)
        view = view.after(move)
        if len(view.waste) < len(shown.waste):
            return way
    return []


def _use(view: View, kept: Move, way: list[Move]) -> Use | None:
    """Say how keeping a move serves the way out of a card that turns up, if it does."""
    last = way[-1]
    if kept in way and kept.source != "w":
        return "fetch" if kept == last else None
    if last.source == "w" and _spoils(view, kept, last) and len(way) == 1:
        return "place"
    if any(_spoils(view, kept, move) or move.source == kept.source != "w" for move in way):
        return "choice"
    return None


def _spoils(view: View, kept: Move, other: Move) -> bool:
    """Tell whether a move covers, fills or sends home the place that another goes to."""
    if other.to_foundation or other.turns_stock:
        return False
    if kept.to_foundation:
        return other.target == kept.source
    return other.target == kept.target
