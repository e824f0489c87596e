import random
from statistics import fmean

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget._support.scheduler import finish
from courtyard_widget.coach import budgets, decisions
from courtyard_widget.coach.decisions import judge, worst_first
from courtyard_widget.odds.forecasts import Forecaster
from tests.boards import COURTYARD, board
from tests.strategies import random_deal, random_short_rules, random_walk, rngs

from .games import in_plain_sight, passing_by, played


def judged(game, others=()):
    return finish(judge([position.view() for position in game.positions], game.moves, others))


@pytest.fixture(scope="module")
def lost():
    game = played("courtyard", 110)
    return game, judged(game)


def test_each_change_in_the_chance_is_a_cost_or_luck(lost):
    game, (found, chances, cost) = lost
    assert [decision.move for decision in found] == list(game.moves)
    for decision, before, after in zip(found, game.positions, game.positions[1:], strict=False):
        change = chances[decision.number].chance - chances[decision.number - 1].chance
        assert (decision.cost > 0) == (decision.best != decision.move)
        assert before.after(*decision.plan) and decision.plan[0] == decision.best
        assert not decision.luck or before.view().unseen != after.view().unseen
        if decision.kind:
            assert change == pytest.approx(decision.luck - decision.cost)
    luck = sum(decision.luck for decision in found)
    assert chances[0].chance + luck - cost == pytest.approx(0, abs=0.05)


def test_the_chances_are_those_that_odds_gives(lost):
    game, (_, chances, _) = lost
    for number in range(0, game.move_count, 20):
        mine, other = chances[number], cw.odds.win_chance(game.positions[number], playouts=64)
        assert mine.chance == pytest.approx(other.chance, abs=3 * (mine.error + other.error))


def test_the_worst_mistake_is_borne_out_by_the_full_expert(lost):
    game, (found, _, _) = lost
    worst = worst_first(found)[0]
    worlds = [game.positions[worst.number - 1].view().sample(seed) for seed in range(24)]
    better, worse = (
        fmean(cw.bots.play_out(cw.bots.expert, world.after(move)).won for world in worlds)
        for move in (worst.best, worst.move)
    )
    assert better - worse > worst.cost / 3 > 0.05


def test_a_mistakes_cost_comes_from_shuffles_that_did_not_pick_it(monkeypatch):
    """Here the first look's shuffles favour one side at random, and all others favour neither."""
    first_look, asked = budgets.FULL.looks[0].shuffles, set()

    def results(self, end, shuffles, horizon):
        yield asked.add(shuffles)
        return [random.Random(end.state).random() if n in first_look else 0.5 for n in shuffles]

    monkeypatch.setattr(Forecaster, "results", results)
    found = judged(played("courtyard", 110, moves=100)).decisions
    assert len(asked) > 1 and not worst_first(found)


@pytest.mark.parametrize("name", cw.GAMES)
def test_nothing_but_the_verdict_depends_on_an_unseen_card(name):
    game = played(name, 3, cw.bots.random, moves=14)
    start, hidden = game.start.to_dict(), list(game.view().unseen)
    never_seen = [
        (pile, index)
        for pile, seen in zip(
            [start["stock"], start.get("reserve", []), *start["tableau"]],
            [game.view().stock, game.view().reserve, *game.view().tableau],
            strict=True,
        )
        for index, card in enumerate(seen)
        if card is None
    ]
    random.Random(1).shuffle(hidden)
    for (pile, index), card in zip(never_seen, hidden, strict=True):
        pile[index] = str(card)
    twin = cw.Game(cw.Position.from_dict(start))
    twin.play(*game.moves)
    assert twin.start != game.start
    one, other = game.review(), twin.review()
    for what in "decisions", "chances", "cost", "headline", "summary":
        assert getattr(one, what) == getattr(other, what)


@pytest.mark.parametrize("name", ["courtyard", "coyote", "klondike3"])
def test_the_experts_moves_cost_nothing(name):
    assert not any(d.cost for d in judged(played(name, 5, cw.bots.expert, moves=60)).decisions)


def test_the_order_of_two_moves_costs_exactly_nothing():
    for order in ("t1-f", "t2-f"), ("t2-f", "t1-f"):
        game = cw.Game(board(COURTYARD, "9S AH | 9C AD | KS"))
        game.play(*order)
        assert [(d.cost, d.error) for d in judged(game).decisions] == [(0, 0)] * 2


def test_with_every_card_seen_a_cost_is_exact():
    game = cw.Game(in_plain_sight())
    game.play("draw")
    [decision] = judged(game).decisions
    assert (decision.cost, decision.error, decision.best) == (1, 0, "w-f")
    assert decision.reason.startswith(
        "The draw buried JS, which could have got out. Better: JS home"
    )


def test_a_bots_moves_are_not_charged_to_the_player():
    game = passing_by()
    assert worst_first(judged(game).decisions)[0].kind == "passing a card by"
    found, _, cost = judged(game, others=range(1, game.move_count + 1))
    assert not cost and not any(decision.kind or decision.real for decision in found)


def test_a_slow_machine_has_wider_errors_and_short_slices(lost, monkeypatch):
    game, (found, chances, _) = lost
    monkeypatch.setattr(decisions, "budget", lambda: budgets.SMALL)
    rough = judged(game)
    assert rough.chances[0].error > chances[0].error
    assert {d.number for d in worst_first(rough.decisions)} <= {
        d.number for d in worst_first(found)
    }
    assert "too rough to add up" in game.review().summary
    views = [position.view() for position in game.positions]
    assert sum(1 for _ in judge(views, game.moves)) > game.move_count


@settings(max_examples=20)
@given(rngs)
def test_under_any_rules_an_exact_cost_is_the_solvers(rng):
    start = random_deal(rng, random_short_rules(rng))
    game = cw.Game(start)
    game.play(*(move for _, move in random_walk(rng, start, 25)))
    for decision, before in zip(judged(game).decisions, game.positions, strict=False):
        assert 0 <= decision.cost <= 1 and decision.reason.endswith(".")
        if not before.view().unseen and decision.kind:
            assert cw.solve(before.after(decision.best)).verdict == "winnable"
            assert cw.solve(before.after(decision.move)).verdict == "unwinnable"
