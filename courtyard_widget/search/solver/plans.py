"""Which *scouts* suit a game, and what share of the budget they get. A scout only finds wins."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ... import engine
from ...engine.shortcuts import DEAD_ENDS, sound_shortcuts
from ...engine.state import height_of, with_rules
from ...position import Position
from ...rules import GAMES, Rules
from ..common.troubles import costs_for, kind_of
from .beam import THOROUGH_WIDTH, Beam, beams
from .depth_first import DepthFirst
from .scoring import HARDEST, Guide, by_network, by_thumb, nearest_game
from .steps import OUT_OF_MEMORY

Scout = Beam | DepthFirst
Series = Callable[[Position, int], Iterator[Scout]]
"""Ever larger scouts of one kind, from a position and the bytes that each may take."""

HEAD_START = 2000
"""Most deals of the one-deck games among the eight need no more nodes than this."""
FIRST_QUOTA, QUOTA_GROWTH = 2, 1.4
LOW_STOCK = 48


class Plan(NamedTuple):
    """How to go about a game."""

    scouts: list[Series]
    head_start: int
    """Nodes for the exhaustive search before the first scout."""
    proof_share: float
    """Its nodes for each of a scout's after that: more where proofs are within reach."""


def plan_for(position: Position, shortcuts: int) -> Plan:
    rules = position.rules
    like_forty_thieves = engine.family_of(position.state) == engine.FORTY_THIEVES_FAMILY
    far_to_go = like_forty_thieves and height_of(position.state, engine.STOCK) > LOW_STOCK
    if not _is_tuned_for(rules):
        if kind_of(rules) == "cells":
            return Plan([_thumb_beams], 0, 0.25)
        if like_forty_thieves and kind_of(rules) == "passes":
            others = [_network_beams] if rules.build == "suit" else []
            return Plan([_thumb_beams, *others], 0, 0.1 if far_to_go else 1.0)
        return Plan([_thumb_beams, _quota_scouts], 0, 1.0)
    if like_forty_thieves:
        return Plan([_network_beams], 0, 0.04 if far_to_go else 2.0)
    if rules.wraps and rules.build_on_base:
        # Columns can grow without end, and many hard deals are wins.
        return Plan([_quota_scouts], HEAD_START, 0.3 if rules.take_back else 1.0)
    return Plan([_quota_scouts], HEAD_START, 3.0 if shortcuts & DEAD_ENDS else 8.0)


@functools.lru_cache(maxsize=256)
def _is_tuned_for(rules: Rules) -> bool:
    """Whether a game is one of the eight, or has house rules that leave it much the same."""
    slight = {"name", "passes", "turn", "runs", "take_back", "build_on_base"}
    weighty = operator.attrgetter(*(vars(rules).keys() - slight))
    return rules.runs != "group" and weighty(rules) in map(weighty, GAMES.values())


def in_turn(all_series: Iterable[Iterator[Scout]]) -> Iterator[Scout]:
    """The scouts of several series. The next comes from the series that has had fewest nodes."""
    spent = dict.fromkeys(all_series, 0)
    while spent:
        series = min(spent, key=spent.__getitem__)
        if scout := next(series, None):
            yield scout
            spent[series] += scout.nodes
            del scout  # before the next takes its memory
        else:
            del spent[series]


def _network_beams(position: Position, memory: int) -> Iterator[Scout]:
    def guide_for(width: int) -> Guide:
        is_stand_in = width >= THOROUGH_WIDTH and width.bit_length() % 2
        return by_network(HARDEST if is_stand_in else nearest_game(position.rules))

    return beams(position, guide_for, memory)


def _thumb_beams(position: Position, memory: int) -> Iterator[Scout]:
    """Beams with the fitted costs and with others near them, as each set has its blind spots."""
    kind = kind_of(position.rules)

    def guide_for(series: int, width: int) -> Guide:
        return by_thumb(kind, costs_for(kind, f"{series} {width}" if series else ""))

    count = 2 if kind == "passes" else 8
    return in_turn([beams(position, functools.partial(guide_for, n), memory) for n in range(count)])


def _quota_scouts(position: Position, memory: int) -> Iterator[Scout]:
    """Ever larger quotas, for as long as a larger one would try more and fit in memory."""
    for seed in itertools.count(1):
        is_whole_game = seed % 2 == 0 or not position.rules.take_back  # few wins take a card back
        start, shortcuts = under_rules(
            position, take_back=is_whole_game and position.rules.take_back
        )
        quota = int(FIRST_QUOTA * QUOTA_GROWTH**seed)
        yield (scout := DepthFirst(start, shortcuts, memory, quota, seed))
        if scout.ending == OUT_OF_MEMORY or (is_whole_game and scout.tried_all):
            return


def under_rules(position: Position, **changes: Any) -> tuple[bytes, int]:
    """The state and the shortcuts under other rules for turning or taking back."""
    rules = position.rules.replace(**changes)
    return with_rules(position.state, rules), sound_shortcuts(rules, position.base)
