"""Kinds of mistake. Each is a test on the position, the move and the better plan."""

import itertools
import operator
from collections.abc import Iterator, Sequence
from typing import Literal

from ..moves import Move
from ..position import View
from .words import short_name, takes_back

Kind = Literal[
    "passing a card by",
    "drawing too soon",
    "playing before looking",
    "spending a space too soon",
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
    "drawing too soon": "Before each draw, look over the columns for work left undone.",
    "playing before looking": "If the stock will come round again, see all of it first.",
    "spending a space too soon": "Keep a space, or the move that opens one, for a card in need.",
    "pinning a lone card": "A lone card is one move from being a space. Think before covering it.",
    "burying a card": "Before building, ask whether the card underneath is needed sooner.",
    "going home too soon": "A card that goes home can no longer hold another.",
    "shifting the stock": "Each card taken from the waste changes which come up on the next pass.",
    "taking a card back": "Bring a card back only when you can see what it will hold.",
    "choosing the wrong card": "When two cards want one place, compare what each uncovers.",
    "choosing the wrong place": "When a card has two places, compare what each covers.",
    "playing in the wrong order": "When you mean to make several moves, try them in another order.",
}


def diagnosis(view: View, move: Move, plan: Sequence[Move]) -> tuple[Kind, str]:
    """The kind of a mistake, and a sentence on what it did. The plan turns up one card at most."""
    return _fault_of_turning(view, plan) if move.turns_stock else next(_faults(view, move, plan))


def _fault_of_turning(view: View, plan: Sequence[Move]) -> tuple[Kind, str]:
    now = list(itertools.takewhile(lambda move: not move.turns_stock, plan))
    if view.waste and ("w", view.waste[-1]) in _departures(view, now):
        did = "The draw buried {}" if view.stock else "The redeal put {} back in the stock"
        return "passing a card by", f"{did.format(view.waste[-1])}, which could have got out."
    return "drawing too soon", "There was more to do before turning the stock."


def _faults(view: View, move: Move, plan: Sequence[Move]) -> Iterator[tuple[Kind, str]]:
    """Those that fit, the most telling first."""
    card, better = short_name(view, move.source, -move.count), plan[0]
    hosts = () if move.to_foundation else view.pile(move.target)
    host = short_name(view, move.target) if hosts else ""
    if view.rules.passes is None and None in view.stock and better == "draw":
        yield "playing before looking", f"You played {card} before you had seen the whole stock."
    if takes_back(move):
        yield "taking a card back", f"You brought {card} back from its foundation."
    if (better.source, better.count) == (move.source, move.count) and better != "redeal":
        if move.to_foundation:
            yield "going home too soon", f"You sent {card} home, though it had a place in a column."
        yield (
            "choosing the wrong place",
            f"You put {card} {f'on {host}' if host else 'in a space'}.",
        )
    if _same_place(view, move, better) and (
        not move.to_foundation or view.card(move) == view.card(better)
    ):
        rival = short_name(view, better.source, -better.count)
        yield "choosing the wrong card", f"You gave {card} a place that {rival} could have had."
    if (move.source, view.card(move)) in _departures(view, plan):
        yield "playing in the wrong order", f"You played {card} too early."
    if len(hosts) == 1 and view.rules.runs == "none":
        yield "pinning a lone card", f"{card} pinned {host}, which stood alone."
    if (filler := view.fill_source(move)) in ("w", "s"):
        taker = short_name(view, "w") if filler == "w" else view.stock[-1] or "an unseen card"
        yield "spending a space too soon", f"Playing {card} spent a space on {taker}."
    if not move.to_foundation and not hosts:
        yield "spending a space too soon", f"You spent a space on {card}."
    if move.source == "w" and _shifts_stock(view):
        yield "shifting the stock", f"Playing {card} changed which cards come up on the next pass."
    if hosts:
        yield "burying a card", f"{card} covered {host}."
    yield "going home too soon", f"You sent {card} home when it could have waited."


def _same_place(view: View, move: Move, other: Move) -> bool:
    if move.to_foundation or other.to_foundation or other.turns_stock:
        return move.target == other.target
    return move.target == other.target or not (view.pile(move.target) or view.pile(other.target))


def _shifts_stock(view: View) -> bool:
    """Whether cards behind the waste's top one will be turned again, in new groups."""
    passes, turn = view.rules.passes, view.rules.turn
    before, top = list(range(len(view.waste) + len(view.stock))), len(view.waste) - 1
    ups = (
        {*cards[turn - 1 :: turn], *cards[-1:], top}
        for cards in (before, before[:top] + before[top + 1 :])
    )
    return (passes is None or view.pass_number < passes) and operator.ne(*ups)


def _departures(view: View, plan: Sequence[Move]) -> set[tuple[str, str | None]]:
    """Each card that a plan moves, with the pile that it leaves."""
    departures: set[tuple[str, str | None]] = set()
    for move in plan:
        if not move.turns_stock:
            departures |= {(move.source, card) for card in view.pile(move.source)[-move.count :]}
            if filler := view.fill_source(move):
                departures.add((filler, view.pile(filler)[-1]))
        view = view.after(move)
    return departures
