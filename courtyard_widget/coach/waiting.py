"""Why to wait: the move that a draw keeps in hand, and the unseen cards that it is kept for.

Each card is checked by supposing that it turns up. If it can be shown that the coach would then
use the kept move for it, those cards are named. Otherwise those that the move would harm are.
"""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from .._support.scheduler import Work
from ..cards import SUITS, Card
from ..engine.state import unnamed_places, with_cards
from ..moves import Move
from ..odds.endings import is_ending
from ..odds.plans import awaits_card
from ..position import View
from ..search import compiling
from .words import fills_space

Adviser = Callable[[View], Work[Move | None]]
Use = Literal["fetch", "place", "choice", "unlock"]
"""How keeping a move serves a card that turns up.

- fetch: the move empties a column, which the card then fills.
- place: the move would have covered or filled the card's place.
- choice: the move would have ruled out another, which gets the card out.
- unlock: once the card is played, a card that the move would have used has a new move.
"""

CARDS_NAMED = 3
MOST_TRIES = 4
"""Cards for which the coach's own play is worked out. Each may take as long as a hint."""
LONGEST_WAY_OUT = 4


class Hold(NamedTuple):
    """A move that is being kept, and what for."""

    move: Move
    use: Use
    cards: tuple[Card, ...]
    piles: tuple[str, ...]
    """The pile that each card would go to."""
    unlocked: str
    """What the cards would unlock, such as `7H can go home`, if that is their use."""


class _Need(NamedTuple):
    """One card that one move could be kept for."""

    move: Move
    use: Use
    card: Card
    pile: str
    unlocked: str = ""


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
    cards = sorted(set(view.unseen), key=lambda card: (steps_from_home(view, card), card))
    supposed = {card: _turned_up(drawn, card) for card in cards}
    needs: list[_Need] = []
    # With endless passes the coach would only go on looking. The other two cases take too long.
    if view.rules.passes is not None and not is_ending(view) and not compiling.is_interpreted():
        needs = yield from _needs_by_play(view, held, supposed, advise)
    if not needs:
        for card, shown in supposed.items():
            needs += (need for kept in held for need in _needs_on_sight(view, kept, card, shown))
    return _commonest(needs)


def _turned_up(drawn: View, card: Card) -> View:
    """Suppose that a draw showed a card. Any others that it turned get names too."""
    others = list(drawn.unseen)
    others.remove(card)
    places = reversed(unnamed_places(drawn.state))
    names = {place: name.code for place, name in zip(places, [card, *others[::-1]], strict=False)}
    return View(drawn.rules, with_cards(drawn.state, names), drawn.pass_number)


def _commonest(needs: list[_Need]) -> Hold | None:
    """Choose the move and use that serve most cards. Of equals, the first found wins."""
    groups: dict[tuple[Move, Use, str], dict[Card, str]] = {}
    for move, use, card, pile, unlocked in needs:
        groups.setdefault((move, use, unlocked), {}).setdefault(card, pile)
    if not groups:
        return None
    group = max(groups, key=lambda group: min(len(groups[group]), CARDS_NAMED))
    (move, use, unlocked), piles = group, groups[group]
    cards = sorted(list(piles)[:CARDS_NAMED])
    return Hold(move, use, tuple(cards), tuple(piles[card] for card in cards), unlocked)


def _needs_by_play(
    view: View, held: list[Move], supposed: dict[Card, View], advise: Adviser
) -> Work[list[_Need]]:
    """Ask what the coach would play for the likeliest few cards."""
    from ..search.expert.playout import takes_from_waste

    needs: list[_Need] = []
    tries = 0
    for card, shown in supposed.items():
        plays = _plays(shown)
        has_own_place = any(not any(_spoils(view, m, play) for m in held) for play in plays)
        if has_own_place or not takes_from_waste(shown.rules, shown.state):
            continue
        if way := (yield from _way_out(shown, advise)):
            last = way[-1]
            pile = shown.after(*way[:-1]).destination(last) if last.source == "w" else last.source
            uses = ((kept, _use(view, kept, way)) for kept in held)
            needs += (_Need(kept, use, card, pile) for kept, use in uses if use)
        tries += 1
        if tries == MOST_TRIES or len({need.card for need in needs}) == CARDS_NAMED:
            break
    return needs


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
    if last.source == "w" and _spoils(view, kept, last):
        return "place"
    if any(_spoils(view, kept, move) or move.source == kept.source != "w" for move in way):
        return "choice"
    return None


def _needs_on_sight(view: View, kept: Move, card: Card, shown: View) -> Iterator[_Need]:
    """Yield what a card that turns up stands to lose by a move, going by the legal moves alone."""
    plays = _plays(shown)
    if plays and all(_spoils(view, kept, play) for play in plays):
        yield _Need(kept, "place", card, shown.destination(plays[0]))
    elif not plays and view.fill_source(kept) in ("w", "s"):
        top = view.waste[-1] if view.waste else None
        if top is None or steps_from_home(view, card) < steps_from_home(view, top):
            yield _Need(kept, "fetch", card, kept.source)
    elif plays:
        used = {kept.source, kept.target} - {"w", "f", plays[0].target}
        later = shown.after(plays[0])
        for move in later.useful_moves:
            if move.source in used and move not in shown.legal_moves:
                goal = {plays[0].target: "go on it", "f": "go home"}.get(move.target, "move")
                unlocked = f"{later.card(move)} can {goal}"
                yield _Need(kept, "unlock", card, shown.destination(plays[0]), unlocked)


def _plays(shown: View) -> list[Move]:
    return [move for move in shown.legal_moves if move.source == "w" and not move.turns_stock]


def _spoils(view: View, kept: Move, other: Move) -> bool:
    """Tell whether a move covers, fills or sends home the place that another goes to."""
    if other.to_foundation or other.turns_stock:
        return False
    if kept.to_foundation:
        return other.target == kept.source
    return other.target == kept.target or (fills_space(view, kept) and fills_space(view, other))
