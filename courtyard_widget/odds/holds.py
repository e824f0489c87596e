"""Holds: the moves that a draw leaves unmade, and the unseen cards that they may be kept for."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ..cards import SUITS, Card
from ..engine import tactics
from ..engine.state import unnamed_places, with_cards
from ..moves import Move
from ..position import View

Use = Literal["fetch", "place", "choice", "unlock"]
"""How keeping a move serves a card that turns up.

- fetch: the move empties a column, which the card then fills.
- place: the move would have covered or filled the card's place.
- choice: the move would have ruled out another, which gets the card out.
- unlock: once the card is played, a card that the move would have used has a new move.
"""


class Need(NamedTuple):
    """One card that one move could be kept for."""

    move: Move
    use: Use
    card: Card
    pile: str
    """The pile that the card would go to."""
    unlocked: str = ""
    """What the card would unlock, such as `7H can go home`, if that is its use."""


def held_moves(view: View) -> list[Move]:
    """List the useful moves that a draw leaves unmade."""
    return [move for move in view.useful_moves if not move.turns_stock]


def cards_to_return(view: View) -> list[Card]:
    """List the cards under the waste's top one, if an endless stock will bring them round again."""
    return [card for card in view.waste[:-1] if card and view.rules.passes is None]


def needs_on_sight(view: View, held: Sequence[Move], cards: Iterable[Card]) -> Iterator[Need]:
    """Yield what each card, if drawn next, stands to lose by a move, by the legal moves alone."""
    playable = tactics.waste_plays(view.state)
    fetching = [move for move in held if view.fill_source(move) in ("w", "s")]
    for card in dict.fromkeys(cards):
        if playable >> card.code & 1:
            shown = if_drawn(view, card)
            for kept in held:
                yield from _needs_of_playable(view, kept, card, shown)
        elif fetching and _is_wanted_before_waste(view, card):
            yield from (Need(kept, "fetch", card, kept.source) for kept in fetching)


def _is_wanted_before_waste(view: View, card: Card) -> bool:
    top = view.waste[-1] if view.waste else None
    return top is None or steps_from_home(view, card) < steps_from_home(view, top)


def _needs_of_playable(view: View, kept: Move, card: Card, shown: View) -> Iterator[Need]:
    plays = waste_plays(shown)
    play, pile = plays[0], shown.destination(plays[0])
    if all(spoils(view, kept, each) for each in plays):
        yield Need(kept, "place", card, pile)
        return
    used = {kept.source, kept.target, view.fill_source(kept)} - {"w", "s", "f", play.target}
    later = shown.after(play)
    for move in later.useful_moves:
        if move.source in used and move not in shown.legal_moves:
            goal = {play.target: "go on it", "f": "go home"}.get(move.target, "move")
            yield Need(kept, "unlock", card, pile, f"{later.card(move)} can {goal}")


def if_drawn(view: View, card: Card) -> View:
    """Suppose that the next draw showed a card. Any others that it turned get names too."""
    drawn = view.after("draw")
    names = [card, *(other for other in reversed(view.unseen) if other != card)]
    places = reversed(unnamed_places(drawn.state))
    codes = {place: name.code for place, name in zip(places, names, strict=False)}
    return View(drawn.rules, with_cards(drawn.state, codes), drawn.pass_number)


def waste_plays(view: View) -> list[Move]:
    """List the legal moves of the waste's top card."""
    return [move for move in view.legal_moves if move.source == "w" and not move.turns_stock]


def spoils(view: View, kept: Move, other: Move) -> bool:
    """Tell whether a move covers, fills or sends home the place that another goes to."""
    if other.to_foundation or other.turns_stock:
        return False
    if kept.to_foundation:
        return other.target == kept.source
    return other.target == kept.target or (fills_space(view, kept) and fills_space(view, other))


def fills_space(view: View, move: Move) -> bool:
    """Tell whether a move puts its card in an empty column."""
    return move.target.startswith("t") and not view.pile(move.target)


def steps_from_home(view: View, card: Card) -> int:
    """Count the cards that must go home before this one can."""
    decks = view.rules.decks
    first = decks * SUITS.index(card.suit)
    beneath = (card.rank - view.base) % view.rules.ranks
    heights = map(len, view.foundations[first : first + decks])
    return min((beneath - height for height in heights if height <= beneath), default=beneath)
