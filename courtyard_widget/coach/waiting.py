"""Why to wait: the move that a draw keeps in hand, and the unseen cards that it is kept for.

Each card is checked by supposing that it turns up. If it can be shown that the coach would then
use the kept move for it, those cards are named. Otherwise those that the move would harm are.
"""

from typing import NamedTuple

from .._support.scheduler import Work
from ..cards import Card
from ..moves import Move
from ..odds.endings import is_ending
from ..odds.holds import (
    Need,
    Use,
    cards_to_return,
    held_moves,
    if_drawn,
    needs_on_sight,
    spoils,
    steps_from_home,
    waste_plays,
)
from ..odds.plans import Adviser, awaits_card
from ..position import View
from ..search import compiling

CARDS_NAMED = 3
MOST_TRIES = 4
"""Cards for which the coach's own play is worked out. Each may take as long as a hint."""
LONGEST_WAY_OUT = 4


class Hold(NamedTuple):
    """A move that is being kept, and what for."""

    move: Move
    use: Use
    cards: tuple[Card, ...]
    """They are unseen, or else all in the waste of an endless stock."""
    piles: tuple[str, ...]
    """The pile that each card would go to."""
    unlocked: str


def find_hold(view: View, advise: Adviser, move: Move | None = None) -> Work[Hold | None]:
    """Find what a draw keeps a move for. Without a `move`, take the one that serves most cards."""
    held = [move] if move else held_moves(view)
    if not held or not awaits_card(view.after("draw")):
        return None
    cards = sorted(set(view.unseen), key=lambda card: (steps_from_home(view, card), card))
    needs: list[Need] = []
    # With endless passes the coach would only go on looking. The other two cases take too long.
    if view.rules.passes is not None and not is_ending(view) and not compiling.is_hurried():
        needs = yield from _needs_by_play(view, held, cards, advise)
    needs = needs or list(needs_on_sight(view, held, cards))
    return _commonest(needs or list(needs_on_sight(view, held, cards_to_return(view))))


def _commonest(needs: list[Need]) -> Hold | None:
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
    view: View, held: list[Move], cards: list[Card], advise: Adviser
) -> Work[list[Need]]:
    """Ask what the coach would play for the likeliest few cards."""
    from ..search.expert.playout import takes_from_waste

    needs: list[Need] = []
    tries = 0
    for card in cards:
        yield None
        shown = if_drawn(view, card)
        plays = waste_plays(shown)
        has_own_place = any(not any(spoils(view, m, play) for m in held) for play in plays)
        if has_own_place or not takes_from_waste(shown.rules, shown.state):
            continue
        if way := (yield from _way_out(shown, advise)):
            last = way[-1]
            pile = shown.after(*way[:-1]).destination(last) if last.source == "w" else last.source
            uses = ((kept, _use(view, kept, way)) for kept in held)
            needs += (Need(kept, use, card, pile) for kept, use in uses if use)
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
    if last.source == "w" and spoils(view, kept, last):
        return "place"
    if any(spoils(view, kept, move) or move.source == kept.source != "w" for move in way):
        return "choice"
    return None
