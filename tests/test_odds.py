import itertools
import random
import statistics
from fractions import Fraction

import pytest

import courtyard_widget as cw
from courtyard_widget.engine.state import revealed
from courtyard_widget.odds import card_chance, move_chances, win_chance
from tests.boards import COURTYARD, board, narrow
from tests.strategies import random_position, random_short_rules

GAME = cw.Game("courtyard", 617)


def comes_up(position, cards, draws):
    for _ in range(draws):
        if "redeal" in position.legal_moves:
            position = position.after("redeal")
        if "draw" in position.legal_moves:
            position = position.after("draw")
            if position.waste[-1] in cards:
                return True
    return False


@pytest.mark.parametrize(("turn", "passes"), [(1, 1), (1, 2), (2, 2), (3, None)])
def test_card_chance_agrees_with_trying_every_order_of_the_unseen_cards(turn, passes):
    rules = cw.COYOTE.replace(ranks=3, columns=1, reserve=2, turn=turn, passes=passes)
    view = cw.Position.deal(rules, 1).after("draw").view()
    orders = itertools.permutations(card.code for card in view.unseen)
    worlds = [cw.Position(rules, revealed(view.state, order)) for order in orders]
    for cards in (view.unseen[:1], view.unseen[:2], view.waste[-1:], view.tableau[0]):
        for draws in (0, 1, 3, 12):
            hits = sum(comes_up(world, cards, draws) for world in worlds)
            assert card_chance(view, *cards, draws=draws) == Fraction(hits, len(worlds))


def test_card_chance_counts_both_copies_and_takes_any_number_of_draws():
    position = board(COURTYARD, "KC | KD | 9C")
    assert card_chance(position, "7♥") == Fraction(2, 101)
    assert card_chance(position, "7h", draws=10**18) == 1


def test_a_settled_game_has_a_settled_chance():
    rules = narrow(cw.COURTYARD, 2)
    assert win_chance(board(rules, "KH QH | KS", rest="home")).chance == 1
    assert win_chance(board(narrow(rules, 1), "QH KH", rest="home")).chance == 0


def test_a_toss_up_is_estimated_as_one(monkeypatch):
    """The game is won only if the queen lies on the king."""
    rules = narrow(cw.KLONDIKE, 1).replace(take_back=False)
    position = board(rules, "KH QH JH", rest="home", face_down=[2])
    assert win_chance(position) == (0.5, 0, 0)
    monkeypatch.setattr(cw.odds, "FEW_UNSEEN", 0)
    estimate = win_chance(position, playouts=1000)
    assert estimate.chance == pytest.approx(0.5, abs=3 * estimate.error)
    assert estimate.error == pytest.approx(0.0158, abs=0.001)


def test_with_every_card_seen_the_chances_are_the_solvers_verdicts():
    mixed = 0
    for seed in range(150):
        rng = random.Random(seed)
        position = random_position(rng, random_short_rules(rng), max_steps=20)
        if position.view().unseen:
            continue
        table = move_chances(position, playouts=5)
        verdicts = [cw.solve(position.after(move)).verdict == "winnable" for move in table]
        assert [estimate.chance for estimate in table.values()] == verdicts
        assert verdicts == sorted(verdicts, reverse=True)
        assert str(table).count("exact") == len(table)
        mixed += len(set(verdicts)) == 2
    assert mixed


def test_a_chance_is_not_exact_if_the_way_to_win_depends_on_an_unseen_card():
    """Each order can be won by someone who knows it, which proves nothing for a player."""
    position = board(narrow(cw.KLONDIKE, 2), "KH QS | KS QH", rest="home", face_down=[1, 1])
    assert not win_chance(position).exact
    assert win_chance(position, "t1-f") == (1, 0, 0)


def test_a_proved_loss_is_listed_below_a_likely_one():
    proved, likely = cw.odds.Estimate(0, 0, 0), cw.odds.Estimate(0, 0.01, 200)
    first, second = GAME.legal_moves[:2]
    assert list(cw.odds.MoveChances(GAME.view(), {first: proved, second: likely})) == [
        second,
        first,
    ]


def test_the_error_matches_the_spread_between_seeds():
    game = cw.Game("klondike3", 3)
    estimates = [win_chance(game, playouts=25, seed=seed) for seed in range(40)]
    spread = statistics.stdev(estimate.chance for estimate in estimates)
    assert 0.7 < spread / statistics.fmean(estimate.error for estimate in estimates) < 1.4


def test_a_horizon_gives_much_the_same_chance_with_less_error():
    whole, short = win_chance(GAME, playouts=200), win_chance(GAME, playouts=200, horizon=10)
    assert short.chance == pytest.approx(whole.chance, abs=0.15)
    assert short.error < whole.error / 2


def test_house_rules_are_played_to_the_end():
    game = cw.Game(cw.COYOTE.replace(passes=3), 1)
    assert win_chance(game, horizon=1) == win_chance(game)


def test_the_table_lists_every_legal_move_best_first():
    table = move_chances(GAME, playouts=20, seed=2)
    chances = [estimate.chance for estimate in table.values()]
    assert sorted(table) == sorted(GAME.legal_moves)
    assert chances == sorted(chances, reverse=True)
    assert table[" Draw"] == win_chance(GAME, "draw", playouts=20, seed=2)
    assert "redeal" not in table
    assert [line.split()[0] for line in str(table).splitlines()] == ["Move", *table]
    assert table._repr_html_().count("<tr>") == 1 + len(table)
    assert f"<td>{table['draw'].chance:.1%}</td>" in table._repr_html_()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: card_chance(GAME), "Name a card"),
        (lambda: card_chance(GAME, "7H", 5), "5 is not a card"),
        (lambda: card_chance(GAME, "7H", draws=-1), "draws must be a whole number from 0"),
        (lambda: win_chance("courtyard"), "needs a View"),
        (lambda: win_chance(GAME, "redeal"), "(?i)redeal|stock"),
        (lambda: win_chance(GAME, playouts=0), "playouts must be a whole number from 1"),
        (lambda: move_chances(GAME, horizon=0), "horizon must be"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(cw.CourtyardError, match=words):
        call()
