"""The rules in plain English, made from the `Rules` value so that house rules read true too."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from .._support.wording import counted
from ..cards import RANK_NAMES

if TYPE_CHECKING:
    from .rules import Rules

BUILDING = {"suit": "in suit", "alternate": "in alternate colours", "any": "in any suit"}
_counted = functools.partial(counted, one="one")


def rank_name(rank: int) -> str:
    """`"an ace"`, `"a king"`."""
    name = RANK_NAMES[rank - 1]
    return f"{'an' if name[0] in 'ae' else 'a'} {name}"


def full_title(rules: Rules) -> str:
    """`"Coyote"`, or `"Coyote (house rules)"`."""
    return rules.title + " (house rules)" * bool(rules.changes)


def describe(rules: Rules) -> dict[str, str]:
    sections = {
        "Aim": _aim(rules),
        "Foundations": _foundations(rules),
        "Reserve": _reserve(rules),
        "Columns": _columns(rules),
        "Spaces": _spaces(rules),
        "Stock": _stock(rules),
    }
    return {heading: text for heading, text in sections.items() if text}


def _aim(rules: Rules) -> str:
    pack = _counted(rules.decks, "deck")
    if rules.ranks < 13:
        pack += f", with nothing above {rank_name(rules.ranks)}"
    return f"Move all {rules.pack_size} cards ({pack}) to the foundations."


def _foundations(rules: Rules) -> str:
    top = RANK_NAMES[rules.ranks - 1]
    start = {
        "empty": f"They start empty, and each is built up in suit from ace to {top}.",
        "aces": f"Each starts with its ace, and is built up in suit to the {top}.",
        "card": "One card is dealt to them, and its rank is the base of all. "
        f"Each is built up in suit from the base, going on from {top} to ace.",
    }[rules.foundation_start]
    back = "A card that goes there stays there."
    if rules.take_back:
        back = "A top card may come back to a column that accepts it."
    return f"There are {4 * rules.decks}. {start} {back}"


def _reserve(rules: Rules) -> str:
    if not rules.reserve:
        return ""
    return (
        f"{_counted(rules.reserve, 'card').capitalize()}, with only the top one face up. "
        "It plays to a column or a foundation. Nothing ever goes onto the reserve."
    )


def _columns(rules: Rules) -> str:
    low, high = min(rules.column_heights), max(rules.column_heights)
    cards = _counted(low, "card") if low == high else f"{low} to {high} cards"
    facing = "only the top one face up" if rules.face_down and high > 1 else "face up"
    wrap = f", and {rank_name(rules.ranks)} goes on an ace" if rules.wraps else ""
    if not rules.build_on_base:
        wrap += ", but nothing goes on a card of the base rank"
    runs = {
        "none": "One card moves at a time, never a run.",
        "any": "A face-up run, whole or in part, moves as one.",
        "whole": "Move the top card, or all of a column's face-up cards if they are one run.",
    }[rules.runs]
    columns = _counted(rules.columns, "column").capitalize()
    return f"{columns} of {cards}, {facing}. Build down {BUILDING[rules.build]}{wrap}. {runs}"


def _spaces(rules: Rules) -> str:
    anything = "any available card" + ("" if rules.runs == "none" else " or run")
    allowed = anything
    if rules.space == "king":
        allowed = f"only {rank_name(rules.ranks)}" + ("" if rules.runs == "none" else " or its run")
    elif rules.space == "reserve" and rules.fill != "reserve":
        allowed = f"only the reserve's top card while the reserve lasts, and then {anything}"
    opening = {
        "none": "A space takes",
        "waste": "An emptied column at once takes the waste's top card, or the stock's if the "
        "waste is empty. When both are empty, a space takes",
        "reserve": "An emptied column at once takes the reserve's top card. "
        "When the reserve is gone, a space takes",
    }[rules.fill]
    return f"{opening} {allowed}."


def _stock(rules: Rules) -> str:
    if not rules.stock_size:
        return "There is none: every card is dealt."
    if rules.passes is None:
        passes = "The waste may be turned over and gone through as often as you like."
    elif rules.passes == 1:
        passes = "One pass."
    else:
        passes = f"{rules.passes} passes, so {_counted(rules.passes - 1, 'redeal')}."
    return (
        f"{_counted(rules.stock_size, 'card').capitalize()}, turned "
        f"{'one' if rules.turn == 1 else rules.turn} at a time onto the waste. {passes} "
        "The waste's top card plays to a column or a foundation."
    )
