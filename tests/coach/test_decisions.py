import random
from statistics import fmean

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.coach import comparison
from courtyard_widget.coach.decisions import judge, worst_first
from courtyard_widget.odds import analysis, playouts
from tests.boards import COURTYARD, board
from tests.strategies import random_deal, random_short_rules, random_walk, rngs

from .games import in_plain_sight, passing_by, played


def judged(game, others=()):
    return run_now(judge([position.view() for position in game.positions], game.moves, others))


@pytest.fixture(scope="module")
def lost():
    game = played("courtyard", 110)
    return game, judged(game)


def check_sums(judgement):
    found, chances, _ = judgement
    for decision in found:
        change = chances[decision.number].chance - chances[decision.number - 1].chance
        assert change == pytest.approx(decision.luck - decision.cost, abs=1e-9)
        assert 0 <= decision.cost <= chances[decision.number - 1].chance <= 1
    end = chances[0].chance - judgement.cost + judgement.luck
    assert end == pytest.approx(chances[len(found)].chance, abs=1e-9)


def test_each_change_in_the_chance_is_a_cost_or_luck(lost):
    game, judgement = lost
    check_sums(judgement)
    assert [decision.move for decision in judgement.decisions] == list(game.moves)
    positions = game.positions
    for decision, before, after in zip(judgement.decisions, positions, positions[1:], strict=False):
        assert (decision.cost > 0) == (decision.best != decision.move)
        assert before.after(*decision.plan) and decision.plan[0] == decision.best
        assert not decision.luck or before.view().unseen != after.view().unseen


def test_the_chances_are_those_that_odds_gives(lost):
    game, (found, chances, _) = lost
    for number in range(0, game.move_count, 20):
        mine, other = chances[number], cw.odds.win_chance(game.positions[number], playouts=64)
        assert mine.chance == pytest.approx(other.chance, abs=3 * (mine.error + other.error))
    worst = worst_first(found)[0]
    table = cw.odds.move_chances(game.positions[worst.number - 1])
    assert next(iter(table)) == worst.best
    assert chances[worst.number - 1].chance == pytest.approx(table[worst.best].chance)
    assert worst.cost == pytest.approx(table[worst.best].chance - table[worst.move].chance)


def test_the_worst_mistake_is_borne_out_by_the_full_expert(lost):
    game, (found, *_) = lost
    worst = worst_first(found)[0]
    worlds = [game.positions[worst.number - 1].view().sample(seed) for seed in range(12)]
    better, worse = (
        fmean(cw.bots.play_out(cw.bots.expert, world.after(move)).won for world in worlds)
        for move in (worst.best, worst.move)
    )
    assert better - worse > worst.cost / 3 > 0.05


def test_noise_is_neither_named_as_a_mistake_nor_added_up_as_a_cost(monkeypatch):
    """Here every move is as good as any other, and each playout's result is random."""

    def play_shuffles(end, seed, numbers, horizon):
        yield
        results = (random.Random(end.state + bytes([n])).uniform(0.3, 0.7) for n in numbers)
        return [playouts.Playout(result, True, 0) for result in results]

    monkeypatch.setattr(analysis, "play_shuffles", play_shuffles)
    judgement = judged(played("courtyard", 110, moves=100))
    check_sums(judgement)
    assert len(worst_first(judgement.decisions)) <= 1 and judgement.cost < 0.5


@pytest.mark.parametrize("name", cw.GAMES)
def test_nothing_but_the_verdict_depends_on_an_unseen_card(name, request):
    if name != "coyote":  # where few playouts would leave an oversight to be found by hindsight
        request.getfixturevalue("few_playouts")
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


@pytest.mark.usefixtures("few_playouts")
@pytest.mark.parametrize("name", ["courtyard", "acme", "canfield", "forty_thieves"])
def test_following_the_hints_costs_nothing(name):
    game = cw.Game(name, 5)
    while game.move_count < 60 and (hint := game.hint(wait=True)):
        game.play(hint)
    assert not judged(game).cost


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
    judgement = judged(game, others=range(1, game.move_count + 1))
    check_sums(judgement)
    assert not judgement.cost and not any(d.kind or d.real for d in judgement.decisions)


def test_long_playouts_come_in_slices_of_one():
    view = cw.Position.deal("double_klondike", 1).after("draw").view()
    order = playouts.shuffle([card.code for card in view.unseen], 0, 0)
    [playout] = run_now(playouts.play_in_slices(view, [order], 104))
    assert playout.work > playouts.WORK_A_SLICE / 2
    assert len(list(playouts.play_in_slices(view, [order] * 3, 104))) == 3
    assert len(list(playouts.play_in_slices(view, [order] * 64, 0))) < 8


@pytest.mark.usefixtures("few_playouts")
@settings(max_examples=20)
@given(rngs)
def test_under_any_rules_an_exact_cost_is_the_solvers(rng):
    start = random_deal(rng, random_short_rules(rng))
    game = cw.Game(start)
    game.play(*(move for _, move in random_walk(rng, start, 25)))
    check_sums(judgement := judged(game))
    for decision, before in zip(judgement.decisions, game.positions, strict=False):
        assert 0 <= decision.cost <= 1 and decision.reason.endswith(".")
        if not before.view().unseen and decision.kind:
            assert cw.solve(before.after(decision.best)).verdict == "winnable"
            assert cw.solve(before.after(decision.move)).verdict == "unwinnable"


@pytest.mark.usefixtures("few_playouts")
def test_a_review_that_takes_too_long_stops_judging_says_so_and_still_adds_up(monkeypatch):
    monkeypatch.setattr(comparison, "MOST_FORESIGHT", 10_000)
    review = played(cw.COURTYARD.replace(take_back=False), 110).review()
    judged = [each for each in review.decisions if each.reason != "This move was not judged."]
    rest = review.decisions[len(judged) :]
    assert 5 < len(judged) < len(rest) and f"From move {len(judged) + 1} on" in review.summary
    assert not any(each.cost or each.real for each in rest)
    assert review.chances[0].chance - review.cost + review.luck == pytest.approx(0, abs=1e-9)
