"""The rules in plain English, made from the `Rules` value so that house rules read true too."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from .._support.wording import counted
from ..cards import RANK_NAMES

if TYPE_CHECKING:
    from .rules import Rules

BUILDING = {
    "suit": "in suit",
    "alternate": "in alternate colours",
    "any": "in any suit",
    "other": "on any other suit",
}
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
        "Cells": _cells(rules),
        "Columns": _columns(rules),
        "Spaces": _spaces(rules),
        "Stock": _stock(rules),
    }
    return {heading: text for heading, text in sections.items() if text}


def how_often(won: int, lost: int, unknown: int) -> str:
    """Say how often a game can be won, from the solver's verdicts on some deals."""
    found = f"Of {won + lost + unknown:,} deals, {won:,} could be won"
    return f"{found}, and {unknown:,} more might." if unknown else f"{found}."


def differences(rules: Rules, parent: Rules) -> str:
    """Say in one line how a game differs from another: `Like Yukon, but: 2 cells.`"""
    theirs = _traits(parent)
    own = [words for trait, words in _traits(rules).items() if words != theirs[trait]]
    return f"Like {parent.title}, but: {'; '.join(own)}." if own else f"The same as {parent.title}."


def _traits(rules: Rules) -> dict[str, str]:
    """A few words for each way in which games differ."""
    base, king = RANK_NAMES[rules.base_rank - 1], rank_name(rules.ranks)
    cells = _counted(rules.cells, "cell") if rules.cells else "no cells"
    reserve = f"{'an open' if rules.open_reserve else 'a'} reserve of {rules.reserve}"
    filler = "no pile" if rules.fill == "none" else f"the {rules.fill}"
    passes = {None: "endless passes", 1: "one pass"}.get(rules.passes, f"{rules.passes} passes")
    return {
        "pack": _counted(rules.decks, "deck") + f" of {rules.ranks} ranks" * (rules.ranks < 13),
        "columns": f"{_counted(rules.columns, 'column')} of {_dealt(rules)}",
        "cells": cells + f", {rules.dealt_to_cells} of them dealt" * bool(rules.dealt_to_cells),
        "reserve": reserve if rules.reserve else "no reserve",
        "foundations": {
            "empty": f"foundations start empty, from the {base}",
            "aces": f"each {base} starts at home",
            "card": "a dealt card sets the base rank",
        }[rules.foundation_start],
        "build": f"build {BUILDING[rules.build]}",
        "wraps": f"{king} goes on an ace" if rules.wraps else "nothing goes on an ace",
        "on base": f"{'cards go' if rules.build_on_base else 'nothing goes'} on the base rank",
        "runs": {
            "none": "cards move singly",
            "any": "runs move",
            "whole": "whole columns move",
            "group": "groups move in any order",
        }[rules.runs],
        "fill": f"{filler} fills spaces by itself",
        "space": {
            "any": "a space takes any card",
            "king": f"a space takes only {king}",
            "reserve": "a space is for the reserve",
            "none": "spaces stay empty",
        }[rules.space],
        "stock": f"draw {rules.turn} with {passes}" if rules.stock_size else "no stock",
        "take back": "cards may come back from home" if rules.take_back else "cards stay home",
    }


def _aim(rules: Rules) -> str:
    pack = _counted(rules.decks, "deck")
    if rules.ranks < 13:
        pack += f", with nothing above {rank_name(rules.ranks)}"
    return f"Move all {rules.pack_size} cards ({pack}) to the foundations."


def _foundations(rules: Rules) -> str:
    names = RANK_NAMES[: rules.ranks]
    top, base, last = names[-1], names[rules.base_rank - 1], names[rules.base_rank - 2]
    if rules.base_rank != 1:
        last += f", going on from {top} to ace"
    start = {
        "empty": f"They start empty, and each is built up in suit from {base} to {last}.",
        "aces": f"Each starts with its {base}, and is built up in suit to the {last}.",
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
    cards = _counted(rules.reserve, "card").capitalize()
    facing = (
        "all face up. The top one" if rules.open_reserve else "with only the top one face up. It"
    )
    return f"{cards}, {facing} plays to {_places(rules)}. Nothing ever goes onto the reserve."


def _places(rules: Rules) -> str:
    return "a column, a cell or a foundation" if rules.cells else "a column or a foundation"


def _cells(rules: Rules) -> str:
    if not rules.cells:
        return ""
    start = "empty at the start"
    if rules.dealt_to_cells:
        start = f"with {_counted(rules.dealt_to_cells, 'card')} dealt to them"
    return (
        f"{_counted(rules.cells, 'cell').capitalize()}, {start}. A cell holds any one card that is "
        "not from a foundation. That card plays to a column or a foundation."
    )


def _dealt(rules: Rules) -> str:
    """How the columns start: `4 cards, face up`."""
    heights, down = rules.column_heights, rules.face_down_counts
    if not any(heights):
        return "no cards at first"
    cards = _counted(heights[0], "card") if len(set(heights)) == 1 else f"{_listed(heights)} cards"
    if not any(down):
        return f"{cards}, face up"
    if down == [max(height - 1, 0) for height in heights]:
        return f"{cards}, only the top one face up"
    return f"{cards}, with {_listed(down)} face down"


def _listed(counts: list[int]) -> str:
    """`3`, `1 to 7`, or `7, 7, 6 and 6`."""
    if len(set(counts)) == 1:
        return str(counts[0])
    if counts == list(range(counts[0], counts[-1] + 1)):
        return f"{counts[0]} to {counts[-1]}"
    if len(counts) > 10:
        return f"{min(counts)} to {max(counts)}"
    return f"{', '.join(map(str, counts[:-1]))} and {counts[-1]}"


def _columns(rules: Rules) -> str:
    wrap = f", and {rank_name(rules.ranks)} goes on an ace" if rules.wraps else ""
    if not rules.build_on_base:
        wrap += ", but nothing goes on a card of the base rank"
    runs = {
        "none": "One card moves at a time, never a run.",
        "any": "A face-up run, whole or in part, moves as one.",
        "whole": "Move the top card, or all of a column's face-up cards if they are one run.",
        "group": "Any face-up card moves with all that lies on it, in whatever order.",
    }[rules.runs]
    columns = _counted(rules.columns, "column").capitalize()
    return f"{columns} of {_dealt(rules)}. Build down {BUILDING[rules.build]}{wrap}. {runs}"


def _spaces(rules: Rules) -> str:
    several = "group" if rules.runs == "group" else "run"
    anything = "any available card" + ("" if rules.runs == "none" else f" or {several}")
    allowed = anything
    if rules.space == "king":
        allowed = f"only {rank_name(rules.ranks)}"
        allowed += "" if rules.runs == "none" else f" or its {several}"
    elif rules.space == "none":
        allowed = "nothing"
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
        f"The waste's top card plays to {_places(rules)}."
    )
