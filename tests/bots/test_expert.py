import subprocess
import sys

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget.bots import expert, greedy, play_out
from courtyard_widget.search.expert import evaluation, features
from courtyard_widget.search.expert.rows import MAX_FEATURES, ROWS
from tests import strategies
from tests.boards import board, narrow


@settings(max_examples=40)
@given(strategies.positions())
def test_it_never_leads_in_a_circle_and_stops_only_with_no_way_on(position):
    earlier = set()
    while move := expert(view := position.view()):
        assert view.state not in earlier
        earlier.add(view.state)
        position = position.after(move)
    assert position.way_on == ()


def test_it_splits_a_run_into_a_space_to_free_a_card():
    rules = narrow(cw.BUSY_ACES, 2).replace(ranks=4)
    position = board(rules, "3H 4H 3H | ", home="2H 2H", rest="home", stock="4H")
    assert play_out(expert, position).won


def test_it_takes_a_card_back_to_hold_another():
    rules = narrow(cw.KLONDIKE, 2).replace(ranks=5)
    position = board(rules, "2S 3S | 5C", home="4H", rest="t1", face_down=[14, 0])
    assert position.view().useful_moves == ()
    assert expert(position.view()) == "f3-t2"


def test_it_plays_a_safe_card_before_looking_through_an_endless_stock():
    view = board(narrow(cw.KLONDIKE3, 3), "9C | 8H | AS").view()
    assert expert(view) == "t3-f"


@pytest.mark.parametrize(
    ("game", "deals", "lead"),
    [("courtyard", 12, 4), ("klondike3", 16, 3), ("canfield", 20, 3)],
)
def test_it_wins_far_more_than_greedy(game, deals, lead):
    positions = [cw.Position.deal(game, deal) for deal in range(1, deals + 1)]
    wins = {bot: sum(play_out(bot, p).won for p in positions) for bot in (expert, greedy)}
    assert wins[expert] >= wins[greedy] + lead


def test_another_process_plays_the_same_game():
    game = "cw.bots.play_out(cw.bots.expert.seeded(5), cw.Position.deal('klondike3', 2))"
    script = f"import courtyard_widget as cw; print({game})"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == str(eval(game))


def test_each_game_has_weights_of_its_own_that_fit_the_features():
    for name, rules in evaluation.FITTED.items():
        assert evaluation.weights_for(rules) is evaluation.load_weights(name)
        assert len(evaluation.weights_for(rules)) == ROWS * evaluation.LANES


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (cw.KLONDIKE.replace(passes=1, space="any", name="Mine"), "klondike_one_pass"),
        (cw.KLONDIKE.replace(passes=3), "klondike3_three_passes"),
        (cw.FORTY_THIEVES.replace(passes=None), "forty_thieves"),
        (cw.COURTYARD.replace(passes=2), "courtyard"),
        (cw.COYOTE.replace(passes=None), "coyote"),
    ],
)
def test_a_variant_gets_the_weights_of_its_own_kind(rules, name):
    assert evaluation.weights_for(rules) is evaluation.load_weights(name)


@given(strategies.positions())
def test_features_stay_within_the_weights(position):
    """In plain Python, as compiled code checks no bounds."""
    rows = {}
    count = features.describe(position.view().state, rows)
    assert sorted(rows) == list(range(count))
    assert count <= MAX_FEATURES
    assert all(0 <= row < ROWS for row in rows.values())
