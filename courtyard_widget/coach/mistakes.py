"""Why a move was a mistake. Each kind is a test on the position, the move and the better plan."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from .._support.scheduler import Work
from ..bots import RuleOfThumb, broken_rule
from ..cards import CARDS, Card
from ..engine import talon
from ..moves import Move
from ..odds.analysis import Analyst
from ..odds.holds import fills_space, held_moves
from ..odds.plans import Plan
from ..position import View
from .reasons import kept_for, worth
from .waiting import find_hold
from .words import (
    covers,
    listed,
    opening_of,
    place_in_words,
    plan_in_words,
    short_name,
    takes_back,
)

Kind = Literal[
    "passing a card by",
    "drawing too soon",
    "playing before looking",
    "moving a lone card too soon",
    "spending a space too soon",
    "filling a cell too soon",
    "pinning a lone card",
    "burying a card",
    "going home too soon",
    "shifting the stock",
    "taking a card back",
    "choosing the wrong card",
    "choosing the wrong place",
    "playing in the wrong order",
]

ADVICE: dict[Kind, str] = {
    "passing a card by": "Before each draw, see whether the waste's top card can get out.",
    "drawing too soon": "Before each draw, look over the table for work left undone.",
    "playing before looking": "Looking costs nothing when the stock comes round again.",
    "moving a lone card too soon": "Move a lone card only if the waste's card is worth saving.",
    "spending a space too soon": "Keep a space for a card in need.",
    "filling a cell too soon": "Before you fill a cell, see how its card will get out again.",
    "pinning a lone card": "Think before covering a lone card, as one move could empty its column.",
    "burying a card": "Before building, ask whether the card underneath is needed sooner.",
    "going home too soon": "Before a card goes home, ask whether another will need to go on it.",
    "shifting the stock": "Before taking a waste card, see which cards the next pass will turn up.",
    "taking a card back": "Bring a card back only when you can see what it will hold.",
    "choosing the wrong card": "When two cards want one place, compare what each uncovers.",
    "choosing the wrong place": "When a card has two places, compare what each covers.",
    "playing in the wrong order": "When you mean to make several moves, try them in another order.",
}
LONGEST_QUOTE = 150
"""Characters. A longer rule of thumb is only named."""
JARGON = "(A ticket is a lone card that can move. Moving it fetches the waste's card.)"


class Explanation(NamedTuple):
    """Why a move was worse than a plan, in plain sentences."""

    kind: Kind
    fault: str
    """What the move did."""
    plan: Plan
    """As much of the plan as it takes to show that."""
    better: str
    """What the plan does."""
    advice: str
    """What to do next time."""
    rule: RuleOfThumb | None
    """The rule of thumb that the move broke and the plan keeps, if any. `advice` then cites it."""

    @property
    def reason(self) -> str:
        return f"{self.fault} {self.better}"


def explain(
    view: View, move: Move, plan: Sequence[Move], analyst: Analyst | None = None
) -> Work[Explanation]:
    """Say why a legal move is worse than a plan that begins with another."""
    plan = opening_of(view, plan)
    kind, fault = diagnosis(view, move, plan)
    shown = _up_to_the_point(view, move, plan, kind)
    gain = _what_it_gains(view, shown)
    if kind == "choosing the wrong card":
        gain = gain or _what_it_uncovers(view, shown)
    better = f"Better: {plan_in_words(view, shown)}{gain}."
    if plan == ("draw",) and move in held_moves(view):
        better = yield from _why_wait(view, move, kind, analyst or Analyst())
    rule = broken_rule(view, move)
    if rule is None or rule == broken_rule(view, plan[0]):
        return Explanation(kind, fault, shown, better, ADVICE[kind], None)
    return Explanation(kind, fault, shown, better, _cited(rule, kind), rule)


def _why_wait(view: View, move: Move, kind: Kind, analyst: Analyst) -> Work[str]:
    if kind == "pinning a lone card":
        return f"Better: draw, and leave {short_name(view, move.target)} free to move."
    wait = "see the rest of the stock first" if view.rules.passes is None else "draw"
    hold = yield from find_hold(view, analyst.best_move, move)
    if hold and hold.use == "fetch":
        cards = listed(hold.cards, "or")
        return f"Better: draw, and keep that move to fetch a card such as {cards}."
    if hold:
        return f"Better: {wait}, because {kept_for(view, hold)}."
    if covers(view, move) and not view.fill_source(move):
        return f"Better: {wait}, and leave {short_name(view, move.target)} uncovered."
    return f"Better: {wait}, and keep that move in hand."


def _cited(rule: RuleOfThumb, kind: Kind) -> str:
    """Quote a rule of thumb. A reader may not have taken the course, so its words are explained."""
    text = rule.text if len(rule.text) <= LONGEST_QUOTE else ADVICE[kind]
    advice = f'Keep to the rule "{rule.name}". {text}'
    has_jargon = "ticket" in advice.lower() or "fetch" in advice.lower()
    return f"{advice} {JARGON}" if has_jargon else advice


def rivals_of(view: View, move: Move) -> list[Move]:
    """List the useful moves that want the same place as a move of cards, or move the same card."""
    return [
        other
        for other in held_moves(view)
        if other != move and (other.source == move.source or _takes_place(view, move, view, other))
    ]


def diagnosis(view: View, move: Move, plan: Sequence[Move]) -> tuple[Kind, str]:
    """Return the kind of a mistake, and a sentence on what it did."""
    return _fault_of_turning(view, plan) if move.turns_stock else next(_faults(view, move, plan))


def _fault_of_turning(view: View, plan: Sequence[Move]) -> tuple[Kind, str]:
    now = list(itertools.takewhile(lambda move: not move.turns_stock, plan))
    card = view.waste[-1] if view.waste else None
    if not card or ("w", card) not in _departures(view, now):
        return "drawing too soon", "There was more to do before turning the stock."
    did = f"The draw buried {card}" if view.stock else f"The redeal put {card} back in the stock"
    if any(move.source == "w" for move in now[:1]) or not (fact := worth(view)):
        return "passing a card by", f"{did}, which could have got out."
    return "passing a card by", f"{did}, which was worth getting out, as {fact}."


def _faults(view: View, move: Move, plan: Sequence[Move]) -> Iterator[tuple[Kind, str]]:
    """Yield each fault that fits, the most telling first."""
    card, better = short_name(view, move.source, -move.count), plan[0]
    hosts = view.pile(move.target) if covers(view, move) else ()
    host = short_name(view, move.target) if hosts else ""
    if view.rules.passes is None and None in view.stock and better == "draw":
        yield "playing before looking", f"You played {card} before you had seen the whole stock."
    if takes_back(move):
        yield "taking a card back", f"You brought {card} back from its foundation."
    if (better.source, better.count) == (move.source, move.count) and better != "redeal":
        if move.to_foundation:
            yield "going home too soon", f"You sent {card} home, though it had another place."
        yield "choosing the wrong place", f"You put {card} {place_in_words(view, move)}."
    if taken := _place_taken(view, move, plan):
        before, rival_move = taken
        rival = short_name(before, rival_move.source, -rival_move.count)
        if move.to_foundation:
            yield "choosing the wrong card", f"You sent {card} home in place of {rival}."
        yield "choosing the wrong card", f"You gave {card} a place that {rival} could have had."
    out_of_reach = _put_out_of_reach(view, move)
    for wanted in out_of_reach:
        if ("w", wanted) in _departures(view, plan):
            yield (
                "shifting the stock",
                f"Once {card} was played, turning no longer reached {wanted}.",
            )
    if (move.source, view.card(move)) in _departures(view, plan):
        yield "playing in the wrong order", f"You played {card} too early."
    if (filler := view.fill_source(move)) in ("w", "s"):
        taker = view.pile(filler)[-1] or "an unseen card"
        fault = f"Moving {card} emptied its column, which at once filled with {taker}."
        yield "moving a lone card too soon", fault
    if len(hosts) == 1 and view.rules.runs == "none":
        yield "pinning a lone card", f"{card} covered {host}, which stood alone in its column."
    if move.target == "c":
        yield "filling a cell too soon", f"You used up a cell on {card}."
    if fills_space(view, move):
        yield "spending a space too soon", f"You spent a space on {card}."
    if out_of_reach:
        yield "shifting the stock", f"Playing {card} changed which cards come up on the next pass."
    if hosts and move.source == "w" and view.rules.passes is None:
        yield "burying a card", f"{card} covered {host}, though it could have waited in the stock."
    if hosts:
        yield "burying a card", f"{card} covered {host}."
    yield "going home too soon", f"You sent {card} home when it could have waited."


def _place_taken(view: View, move: Move, plan: Sequence[Move]) -> tuple[View, Move] | None:
    """Find the move of a plan that gives another card the place of `move`, and the view before."""
    before = view
    for other in plan:
        if not other.turns_stock:
            is_same_card = other.source == move.source and before.card(other) == view.card(move)
            if is_same_card:
                return None
            if _takes_place(view, move, before, other):
                return before, other
        before = before.after(other)
    return None


def _takes_place(view: View, move: Move, later: View, other: Move) -> bool:
    """Tell whether a move in a later view goes to the very place that `move` goes to now."""
    if move.to_foundation or other.to_foundation:
        return move.target == other.target and view.card(move) == later.card(other)
    if fills_space(view, move):  # taking a card back into a space is only a step to something else
        return fills_space(view, other) and fills_space(later, other) and not takes_back(other)
    if not covers(view, move) or move.target != other.target:
        return False
    return view.pile(move.target) == later.pile(move.target)


def _up_to_the_point(view: View, move: Move, plan: Plan, kind: Kind) -> Plan:
    """Cut a plan after the move that the mistake missed, or after what a rival card gains."""
    openings = [plan[:made] for made in range(1, len(plan) + 1)]
    if kind == "passing a card by":
        return next((o for o in openings if ("w", view.waste[-1]) in _departures(view, o)), plan)
    if kind == "choosing the wrong card":
        with_rival = [opening for opening in openings if _place_taken(view, move, opening)]
        return next((o for o in with_rival if _what_it_gains(view, o)), with_rival[0])
    return plan


def _what_it_gains(view: View, plan: Plan) -> str:
    """Say what the last move of a plan brings, as a clause, or nothing."""
    before, last = view.after(*plan[:-1]), plan[-1]
    if last.turns_stock or before.fill_source(last) == "w":
        return ""
    after = before.after(last)
    if after.won:
        return ", which wins"
    if after.pile(last.source)[-1:] == (None,):
        return ", which turns up a card"
    if before.empties_column(last) and not after.pile(last.source):
        return ", which opens a space"
    if not takes_back(last) and f"{last.source}-f" in after.legal_moves:
        return f", which lets {short_name(after, last.source)} go home"
    return ""


def _what_it_uncovers(view: View, plan: Plan) -> str:
    """Name the card that the last move of a plan uncovers in a column, as a clause, or nothing."""
    source, after = plan[-1].source, view.after(*plan)
    if not source.startswith("t") or view.after(*plan[:-1]).empties_column(plan[-1]):
        return ""
    return f", which uncovers {after.pile(source)[-1]}"


def _put_out_of_reach(view: View, move: Move) -> list[Card]:
    """List the seen cards that turning the stock brings to the top now, but not after a move."""
    if move.source != "w":
        return []
    after = view.after(move)
    lost = set(talon.cards_to_come(view.state)) - set(talon.cards_to_come(after.state))
    cards = (CARDS[code] for code in sorted(lost) if code in CARDS)
    return [card for card in cards if card not in (view.card(move), *after.waste[-1:])]


def _departures(view: View, plan: Sequence[Move]) -> set[tuple[str, str | None]]:
    """Collect each card that a plan moves, with the pile that it leaves."""
    departures: set[tuple[str, str | None]] = set()
    for move in plan:
        if not move.turns_stock:
            departures |= {(move.source, card) for card in view.pile(move.source)[-move.count :]}
            if filler := view.fill_source(move):
                departures.add((filler, view.pile(filler)[-1]))
        view = view.after(move)
    return departures
