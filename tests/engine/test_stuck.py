"""A game is called stuck only by proof."""

import random
from collections import Counter

import courtyard_widget as cw
from courtyard_widget.engine import progress
from tests import naive
from tests.boards import BUSY_ACES, KLONDIKE, board
from tests.strategies import random_position, random_rules

LAST_PASS = {"pass": 2}
ACES = "AC AD AH AS"


def test_a_run_can_go_into_a_space_to_reach_the_card_beneath():
    position = board(cw.COYOTE, "2C 5H 4H | | 9D | KS", home=ACES, rest="t4", **LAST_PASS)
    assert cw.Game(position).status == "playing"
    assert position.after(*position.way_on).foundations[0] == ("AC", "2C")


def test_the_only_way_on_is_to_split_a_run_into_a_space():
    rules = cw.COYOTE.replace(build="alternate")
    position = board(rules, "9C 4H 3S | | KD | KS", home="AC AD 3H AS", rest="t4", **LAST_PASS)
    assert position.way_on == ("t1-t2", "t1-f")


def test_a_redeal_is_a_way_on_if_a_card_in_the_waste_can_be_played():
    blocked = {"home": ACES, "waste": "2C 9S", "rest": "t4"}
    assert board(cw.COYOTE, "5C | 5D | 5H | KS", **blocked).way_on == ("redeal", "draw", "w-f")
    assert board(cw.COYOTE, "5C | 5D | 5H | KS", **blocked, **LAST_PASS).stuck


def test_klondike_is_stuck_after_a_pass_that_changed_nothing():
    game = cw.Game(board(KLONDIKE, "5C | 5S | KS", stock="9H 9D", rest="t3"))
    game.play("draw")
    assert game.status == "playing"
    game.play("draw")
    assert game.status == "stuck"
    game.play("redeal")
    assert game.status == "stuck"
    game.undo()
    game.undo()
    assert game.status == "playing"


def test_a_card_that_turning_three_never_reaches_is_no_way_on():
    piles = {"waste": "9H AH 9D", "rest": "t3"}
    assert board(KLONDIKE.replace(turn=3), "5C | 5S | KS", **piles).stuck
    assert not board(KLONDIKE, "5C | 5S | KS", **piles).stuck


def test_moving_cards_to_and_fro_is_no_way_on():
    position = board(BUSY_ACES, "9C 8H 7H | 9D 8H | KS", rest="t3")
    assert position.legal_moves == ("t1-t2",)
    assert position.stuck


def test_taking_a_card_back_can_be_the_only_way_on():
    piles = {"home": "4H", "waste": "3S", "rest": "t3"}
    assert board(KLONDIKE, "5C | 9C | KS", **piles).way_on == ("f3-t1", "w-t1")
    assert board(KLONDIKE.replace(take_back=False), "5C | 9C | KS", **piles).stuck


def test_a_search_that_is_cut_short_does_not_say_stuck(monkeypatch):
    monkeypatch.setattr(progress, "MAX_ARRANGEMENTS", 1)
    assert not board(BUSY_ACES, "9C 8H 7H | 9D 8H | KS", rest="t3").stuck


def test_stuck_agrees_with_a_plain_search():
    rng, answers = random.Random(7), Counter()
    for _ in range(500):
        rules = random_rules(rng, ranks=(4, 5, 7), max_columns=4)
        position = random_position(rng, rules)
        expected = naive.stuck(rules, position.to_dict(), limit=300)
        answers[expected] += 1
        if expected is not None:
            assert position.stuck == position.view().stuck == expected, position.to_dict()
        if position.way_on:
            assert position.after(*position.way_on) != position
    assert min(answers[True], answers[False]) > 50
