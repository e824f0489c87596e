import subprocess
import sys

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget.bots import expert, greedy, play_out
from courtyard_widget.engine.state import played
from courtyard_widget.moves import move_from_code
from courtyard_widget.search.common.kernels import END_OF_GROUP, LANES
from courtyard_widget.search.common.steps import add_run_steps, legal_steps
from courtyard_widget.search.expert import evaluation, timetable
from courtyard_widget.search.expert.rows import ROWS
from courtyard_widget.search.expert.tree import BY_CARD, BY_SUIT, Network, new_tree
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
        assert evaluation.network_for(rules) is evaluation.load_network(name)
        assert len(evaluation.network_for(rules).weights) == ROWS * LANES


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
    assert evaluation.network_for(rules) is evaluation.load_network(name)


def rows_of(view, judge):
    """In plain Python, as compiled code checks no bounds."""
    tree = new_tree(view.rules, view.state, 0, Network(judge, memoryview(b"")))
    return tree, tree.features[: evaluation.list_rows(tree, view.state)].tolist()


@pytest.mark.parametrize("judge", [BY_CARD, BY_SUIT])
@given(strategies.positions())
def test_features_stay_within_the_weights(judge, position):
    view = position.view()
    for each in view, *map(view.after, view.legal_moves[-2:]):  # these may await a card
        rows = rows_of(each, judge)[1]
        assert rows[-1] == END_OF_GROUP
        assert all(0 <= row < ROWS or row == END_OF_GROUP for row in rows)


def test_the_timetable_counts_the_columns_that_digging_out_the_waste_takes():
    """5H and 4H wait for the two. Then 3H comes up onto 4H, which is by then on 5H."""
    rules = narrow(cw.BUSY_ACES, 2).replace(decks=1, ranks=5)
    view = board(rules, "5H | ", home="AH", waste="2H 3H 4H", rest="home").view()
    table = rows_of(view, BY_SUIT)[0].timetable
    assert table[timetable.LOOSE + timetable.DEALT :][:4].tolist() == [1, 1, 1, 0]
    view = board(rules, "5H | ", home="AH", waste="2H 4H 3H", rest="home").view()
    table = rows_of(view, BY_SUIT)[0].timetable
    assert table[timetable.LOOSE + timetable.DEALT :][:4].tolist() == [1, 2, 1, 0]


@pytest.mark.parametrize(("spaces", "moves"), [(1, None), (2, 9), (3, 7)])
def test_a_run_moves_card_by_card_if_there_are_spaces_enough(spaces, moves):
    rules = narrow(cw.BUSY_ACES, 2 + spaces).replace(decks=1, ranks=6)
    position = board(rules, "5H 4H 3H 2H | 6H" + " | " * spaces, stock="AH", rest="home")
    steps = {}
    count = add_run_steps(position.state, steps, 0)
    assert count == (moves is not None)
    for step in list(steps.values())[:count]:
        line = [move_from_code(move) for move in legal_steps(position.state, step)]
        assert len(line) == moves
        assert position.after(*line).state == played(position.state, step)


def test_it_sees_the_move_of_a_run_through():
    """The waste's cards need three columns, so the hearts must be joined first."""
    rules = narrow(cw.BUSY_ACES, 4).replace(decks=1, ranks=7)
    position = board(
        rules, "6H 5H 4H 3H | 7H | | ", home="AH 5C 5D 5S", waste="2H 6S 6D 6C 7S 7D 7C"
    )
    assert play_out(expert, position).won
