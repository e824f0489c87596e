import functools
import itertools
import random
import statistics
from fractions import Fraction

import pytest

import courtyard_widget as cw
from courtyard_widget.engine.state import revealed
from courtyard_widget.odds import card_chance, endings, move_chances, win_chance
from courtyard_widget.odds.estimate import calibrated
from tests.boards import COURTYARD, board, narrow
from tests.coach.games import played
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
    monkeypatch.setattr(endings, "MOST_UNSEEN", 0)
    estimate = win_chance(position, playouts=1000, horizon=104)
    assert estimate.chance == pytest.approx(0.5, abs=3 * estimate.error)
    assert not estimate.exact and 0 < estimate.error < 0.02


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


@functools.cache
def best_chance(worlds):
    """By trying every way to play, for a player who can't tell these positions apart."""
    best, seen, waiting = 0, {worlds}, [worlds]
    while waiting and best < 1:
        here = waiting.pop()
        best = max(best, here[0].won)
        for move in here[0].legal_moves:
            groups = {}
            for world in here:
                groups.setdefault(world.after(move).view(), []).append(world.after(move))
            if len(groups) > 1:
                wins = sum(len(group) * best_chance(tuple(group)) for group in groups.values())
                best = max(best, Fraction(wins) / len(here))
            elif (group := tuple(*groups.values())) not in seen:
                seen.add(group)
                waiting.append(group)
    return best


def test_with_few_cards_unseen_an_exact_chance_is_the_best_that_a_player_can_do():
    rules, found = cw.KLONDIKE.replace(ranks=3, columns=3, passes=1, take_back=False), []
    for deal in range(1, 60):
        view = cw.Position.deal(rules, deal).after(*["draw"] * 6).view()
        orders = itertools.permutations(card.code for card in view.unseen)
        best = best_chance(tuple(cw.Position(rules, revealed(view.state, o)) for o in orders))
        if (estimate := win_chance(view, playouts=1)).exact:
            assert estimate.chance == pytest.approx(best)
            found.append(best)
        assert estimate.chance <= best + 1e-9
    assert len(found) > 45 and any(0 < best < 1 for best in found)


@pytest.mark.parametrize("name", cw.GAMES)
def test_the_hint_leads_the_ranking_and_has_the_chance_of_the_position(name):
    game = played(name, 7)
    for move_count in range(3, game.move_count, game.move_count // 3):
        game.go_to(move_count)
        table, hint = move_chances(game, playouts=8), game.hint(wait=True)
        if hint:
            assert table[hint] == win_chance(game, playouts=8) == next(iter(table.values()))
            assert table[hint].chance == max(estimate.chance for estimate in table.values())


def test_moves_that_differ_only_in_order_have_the_very_same_chance():
    table = move_chances(board(COURTYARD, "9S AH | 9C AD | KS"), playouts=8)
    assert table["t1-f"] == table["t2-f"]


def test_a_hard_ending_that_the_expert_wins_is_not_called_hopeless():
    view = cw.View.parse("""
        game         busy_aces
        foundations  8C AC 7D 3D 4H 4H 6S 4S
        t1           JC 10C
        t2           JS 10S 9S 8S
        t3           9H 8H
        t4           KD
        t5           7D 6D
        t6           10H 9H 8H 7H
        t7           10S 9S
        t8           KD QD JD
        t9           6C 5C 4C 3C
        t10          10D
        t11          JS
        t12          8D
        waste        4D 7C 8S 7S 6H 10D 6S 9D 9C 5H JD KS JC 9C KH 10C QD QS KS 8D KH 7S 7H 9D
                     QH JH KC 10H 8C QH 5D QS QC KC JH
        stock        (5 unseen)
    """)
    assert all(cw.bots.play_out(cw.bots.expert, view.sample(seed)).won for seed in range(3))
    assert win_chance(view, playouts=8).chance > 0.9


def test_every_game_has_a_calibration_that_keeps_order_and_stays_under_the_ceiling():
    for name in cw.GAMES:
        view = cw.Position.deal(name, 1).view()
        for ceiling in 1, 0.4:
            chances = [calibrated(view, ceiling * n / 20, ceiling) for n in range(21)]
            assert chances == sorted(chances) and (chances[0], chances[-1]) == (0, ceiling)
        assert calibrated(view, 0.6, 0.4) == 0.4


def test_the_last_chances_of_two_decks_count_the_solvers_wins_and_no_others():
    for deal in 7, 13, 14:
        game = cw.Game("courtyard", deal)
        game.play(*cw.bots.play_out(cw.bots.greedy, game).moves)
        view = next(p.view() for p in game.positions if len(p.view().unseen) == 7)
        chance = win_chance(view, playouts=16).chance
        verdicts = [cw.solve(view.sample(seed), nodes=50_000).verdict for seed in range(8)]
        assert "winnable" in verdicts or chance == 0
        assert calibrated(view, mean=0.0, ceiling=1.0) > 0.5


def test_the_error_matches_the_spread_between_seeds():
    game = cw.Game("klondike3", 3)
    estimates = [win_chance(game, playouts=24, seed=seed) for seed in range(30)]
    spread = statistics.stdev(estimate.chance for estimate in estimates)
    assert 0.6 < spread / statistics.fmean(estimate.error for estimate in estimates) < 1.4


def test_a_horizon_gives_much_the_same_chance_with_less_error():
    whole, short = win_chance(GAME, horizon=104), win_chance(GAME)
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
