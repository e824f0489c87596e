"""The Rules button, and a sheet on which the rules can be changed."""

import re
from collections.abc import Iterable
from typing import Any

from ..._support.scheduler import Work
from ...cards import RANK_NAMES
from ...errors import InvalidRules
from ...position import Position
from ...rules import MAX_CELLS, MAX_COLUMNS, Rules
from ...rules.wording import how_often
from ..controls import Control, Dialog
from ..stage import command, rules_sheet
from .dealer import DealerPanel
from .panel import Host, Panel

DEALS, DEALS_AT_A_TIME = 100, 5
NODES = 100_000
VERDICTS = "winnable", "unwinnable", "unknown"
YES_OR_NO: dict[Any, str] = {False: "no", True: "yes"}
_RULE_IN_PYTHON = re.compile(r'(\w+(?==")|\w+_\w+)(?:="(\w+)")?')  # fill="waste", or base_rank


def _numbers(numbers: Iterable[int]) -> dict[Any, str]:
    return {number: str(number) for number in numbers}


CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "build": (
        "Build down by",
        {"suit": "suit", "alternate": "red and black", "any": "any suit", "other": "another suit"},
    ),
    "runs": (
        "Move",
        {"none": "single cards", "any": "any run", "whole": "whole runs", "group": "any group"},
    ),
    "space": (
        "Spaces take",
        {"any": "any card", "king": "a king", "reserve": "the reserve", "none": "nothing"},
    ),
    "fill": (
        "Spaces fill from",
        {"none": "nowhere", "waste": "the waste", "reserve": "the reserve"},
    ),
    "turn": ("Cards a draw", _numbers(range(1, 6))),
    "passes": ("Passes", _numbers(range(1, 6)) | {None: "no limit"}),
    "take_back": ("Take cards back", YES_OR_NO),
    "wraps": ("King on ace", YES_OR_NO),
    "build_on_base": ("Build on the base", YES_OR_NO),
    "decks": ("Decks", _numbers((1, 2))),
    "ranks": ("Ranks", _numbers(range(3, 14))),
    "columns": ("Columns", _numbers(range(1, MAX_COLUMNS + 1))),
    "cards_per_column": ("Cards a column", _numbers(range(14))),
    "staircase": ("Staircase", YES_OR_NO),
    "face_down": ("Face down", YES_OR_NO),
    "cells": ("Cells", _numbers(range(MAX_CELLS + 1))),
    "dealt_to_cells": ("Dealt to cells", _numbers(range(MAX_CELLS + 1))),
    "reserve": ("Reserve", _numbers(range(21))),
    "open_reserve": ("Open reserve", YES_OR_NO),
    "foundation_start": (
        "Foundations start",
        {"empty": "empty", "aces": "dealt", "card": "from one card"},
    ),
    "base_rank": ("Base rank", dict(enumerate(RANK_NAMES, 1))),
}
"""The label of each rule, and the words for each value that is offered."""


class HouseRulesPanel(Panel):
    """Keeps the changes that the player is trying, and solves some deals under them."""

    name = "house_rules"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._start = host.now.position.rules
        self._changes: dict[str, Any] = {}
        self._being_solved: Rules | None = None
        self._news = ""

    def controls(self) -> list[Control]:
        return [Control("rules", "Rules")]

    def state(self) -> dict[str, Any]:
        return {"form_news": self._failure or self._news}

    def follow(self, *, new_deal: bool) -> None:
        self._forget_deals()

    def _forget_deals(self) -> None:
        self._call_off()
        self._being_solved = None

    @command("rules", changes_game=False)
    def _show_rules(self) -> Dialog:
        change = Control("house_rules", "Change the rules")
        return rules_sheet(self._host.now.position.rules, change)

    @command("house_rules", changes_game=False)
    def _begin(self) -> Dialog:
        self._start, self._changes = self._host.now.position.rules, {}
        return self._try_out()

    @command("rule", changes_game=False)
    def _change(self, field: str, value: str) -> Dialog:
        self._changes[field] = next(each for each in self._offered(field) if str(each) == value)
        return self._try_out()

    @command("rules_name", changes_game=False)
    def _rename(self, name: str) -> Dialog:
        self._changes["name"] = name.strip() or self._start.standard.name
        return self._try_out()

    @command("play_house_rules")
    def _play(self) -> None:
        self._host.panel(DealerPanel).switch(self._rules())

    def _rules(self) -> Rules:
        changes = {f: value for f, value in self._changes.items() if value != vars(self._start)[f]}
        try:
            return self._start.replace(**changes)
        except InvalidRules as error:
            raise InvalidRules(_with_labels(str(error))) from None

    def _offered(self, field: str) -> dict[Any, str]:
        """List the values of a rule, with the one that it had, which may be out of the ordinary."""
        offered, had = CHOICES[field][1], getattr(self._start, field)
        return offered if had in offered else offered | {had: str(had).strip("()")}

    def _try_out(self) -> Dialog:
        """Check the rules as they now stand, begin to solve deals, and give the sheet."""
        try:
            rules = self._rules()
        except InvalidRules as error:
            self._forget_deals()
            rules, self._news = None, f"That cannot work. {error}"
        if rules and (unnamed := rules.replace(name=rules.standard.name)) != self._being_solved:
            self._being_solved, self._news = unnamed, "The solver is trying some deals…"
            self._solve_more(unnamed, [])
        values = vars(self._start) | self._changes
        controls = [
            Control(
                f"rule:{field}",
                label,
                "choice",
                str(values[field]),
                [(str(value), words) for value, words in self._offered(field).items()],
            )
            for field, (label, _) in CHOICES.items()
        ]
        name = "" if values["name"] == self._start.standard.name else values["name"]
        return Dialog(
            f"House rules for {self._start.standard.title}",
            rules.describe() if rules else {},
            submit=Control("play_house_rules", "Play by these rules", enabled=rules is not None),
            controls=[*controls, Control("rules_name", "Name, to keep it", "field", name)],
            is_form=True,
        )

    def _solve_more(self, rules: Rules, verdicts: list[str]) -> None:
        def show(more: list[str]) -> None:
            so_far = verdicts + more
            self._news = how_often(*map(so_far.count, VERDICTS))
            if len(so_far) < DEALS:
                self._solve_more(rules, so_far)

        first = len(verdicts) + 1
        self._in_background(_verdicts(rules, range(first, first + DEALS_AT_A_TIME)), show)


def _verdicts(rules: Rules, deals: range) -> Work[list[str]]:
    from ...search.solver import solving  # It loads numba, which playing never waits for.

    verdicts: list[str] = []
    for deal in deals:
        solution = yield from solving(Position.deal(rules, deal), nodes=NODES)
        verdicts.append(solution.verdict)
    return verdicts


def _with_labels(reason: str) -> str:
    """Call each rule by its label on the sheet, where an error gives its name in Python."""

    def in_words(found: re.Match[str]) -> str:
        field, value = found.groups()
        if field not in CHOICES:
            return found[0]
        label, words = CHOICES[field]
        return f"“{label}: {words[value]}”" if value else f"“{label}”"

    return _RULE_IN_PYTHON.sub(in_words, reason)
