"""Each pruning rule against plain exhaustive search, on short packs under random house rules."""

import functools
import os
import random

import pytest

import courtyard_widget as cw
from courtyard_widget.engine import shortcuts
from courtyard_widget.search.solver.depth_first import DepthFirst
from courtyard_widget.search.solver.steps import EXHAUSTED, WON
from tests import naive
from tests.search.exhaustive import judge_every_position
from tests.strategies import random_deal, random_rules, widened

GAMES = int(os.environ.get("PRUNING_GAMES", "500"))
LIMIT = int(os.environ.get("PRUNING_LIMIT", "5000"))
RULES = ["SAFE_CARDS", "SAFE_BUILDS", "SAFE_WASTE", "LATE_DRAWS", "TWIN_HOSTS", "DEAD_ENDS"]
RULES += ["LATE_PLAYS", "LATE_TAKE_BACKS", "EARLY_MOVES"]
LIKE_KLONDIKE = {
    "build": "alternate",
    "space": "king",
    "fill": "none",
    "reserve": 0,
    "wraps": False,
}


def tight_rules(rng):
    """Few columns, so that many positions are lost and a wrong shortcut shows."""
    decks = rng.choice([1, 1, 1, 2])
    rules = random_rules(
        rng, ranks=[3] if decks == 2 else [3, 4, 5, 6], decks=[decks], max_columns=3
    )
    if rng.random() < 0.3:
        rules = rules.replace(turn=1, passes=None)
    if rng.random() < 0.2:
        rules = rules.replace(**LIKE_KLONDIKE)
    elif rng.random() < 0.4:
        rules = widened(rng, rules)
    return rules.replace(build_on_base=rng.random() < 0.7)


@functools.cache
def judged_positions():
    """Positions with their true verdicts: above all, the winnable ones in which a move loses."""
    rng, cases, games = random.Random(os.environ.get("PRUNING_SEED", "1")), [], 0
    while games < GAMES:
        start = random_deal(rng, tight_rules(rng))
        states, winnable, critical = judge_every_position(start.state, limit=LIMIT)
        if critical:
            games += 1
            picks = rng.sample(critical, min(len(critical), 30))
            picks += rng.choices(range(len(states)), k=10)
            cases += [(cw.Position(start.rules, states[i].tobytes()), winnable[i]) for i in picks]
    return cases


def finds_a_win(position, flags):
    search = DepthFirst(position.state, flags, 2**26)
    ending, _ = search.run(10**6)
    assert ending in (WON, EXHAUSTED)
    in_doubt = search.tallest >= shortcuts.self_hosting_length(position.rules)
    if ending == EXHAUSTED and in_doubt and flags & shortcuts.TWIN_HOSTS:
        return finds_a_win(position, flags & ~shortcuts.TWIN_HOSTS)
    return ending == WON


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_loses_no_win_where_it_is_said_to_hold(rule):
    flag, tried = getattr(shortcuts, rule), 0
    for position, winnable in judged_positions():
        sound = shortcuts.sound_shortcuts(position.rules, position.base)
        if sound & flag:
            tried += 1
            # The rule for the waste only widens the two for safe moves.
            safe_moves = sound & (shortcuts.SAFE_CARDS | shortcuts.SAFE_BUILDS)
            flags = flag | safe_moves if rule == "SAFE_WASTE" else flag
            flags |= shortcuts.LATE_DRAWS if rule in ("LATE_PLAYS", "EARLY_MOVES") else 0
            assert finds_a_win(position, flags) == winnable, position.to_dict()
    assert tried > 50


@pytest.mark.parametrize(
    "rule", ["SAFE_BUILDS", "SAFE_WASTE", "LATE_DRAWS", "TWIN_HOSTS", "DEAD_ENDS", "LATE_PLAYS"]
)
def test_these_positions_expose_a_rule_used_where_it_does_not_hold(rule):
    flag = getattr(shortcuts, rule)
    assert any(
        not finds_a_win(position, flag | shortcuts.sound_shortcuts(position.rules, position.base))
        for position, winnable in judged_positions()
        if winnable and not flag & shortcuts.sound_shortcuts(position.rules, position.base)
    )


def test_the_whole_solver_agrees_with_exhaustive_search():
    for position, winnable in judged_positions():
        solution = cw.solve(position, nodes=10**6)
        assert solution.verdict == ("winnable" if winnable else "unwinnable"), position.to_dict()
        assert position.after(*solution.moves).won == winnable


@pytest.mark.parametrize("turn", [1, 3])
def test_klondikes_own_rules_change_no_verdict_of_a_larger_pack(turn):
    """Too large for plain search, so the judge is the solver with the rules checked above."""
    rules = cw.KLONDIKE.replace(ranks=7, columns=5, turn=turn)
    flags = shortcuts.sound_shortcuts(rules, 1) & ~(shortcuts.DEAD_ENDS | shortcuts.LATE_PLAYS)
    deals = [cw.Position.deal(rules, deal) for deal in range(1, 2 * GAMES)]
    truths = ["winnable" if finds_a_win(deal, flags) else "unwinnable" for deal in deals]
    assert [cw.solve(deal, nodes=10**6).verdict for deal in deals] == truths
    assert truths.count("unwinnable") > GAMES // 50


def test_the_solver_agrees_with_a_naive_reading_of_the_rules():
    rng, verdicts = random.Random(2), []
    while len(verdicts) < 30:
        position = random_deal(rng, random_rules(rng, ranks=[3, 4], decks=[1], max_columns=2))
        winnable = naive.winnable(position.rules, position.to_dict(), limit=300)
        if winnable is not None:
            verdicts.append(cw.solve(position, nodes=10**6).verdict)
            assert verdicts[-1] == ("winnable" if winnable else "unwinnable")
    assert set(verdicts) == {"winnable", "unwinnable"}
