"""A run that is carried through spaces, in a game where cards move singly."""

import random

import pytest
from hypothesis import given

import courtyard_widget as cw
from tests import strategies
from tests.boards import board, narrow

RULES = narrow(cw.BUSY_ACES, 4).replace(ranks=6)
singly = strategies.wider_rules.map(lambda rules: rules.replace(runs="none"))


@pytest.mark.parametrize("text", ["t1-t2x3", "5H-6H", "5h"])
def test_two_spaces_carry_three_cards(text):
    position = board(RULES, "5H 4H 3H | 6H | | ")
    after = position.after(*position.single_moves(text))
    assert after.tableau == ((), ("6H", "5H", "4H", "3H"), (), ())


def test_a_legal_move_stands_for_itself():
    assert board(RULES, "5H 4H 3H | 6H | | ").single_moves("t1 to t3") == ("t1-t3",)


@pytest.mark.parametrize(
    ("columns", "move", "reason"),
    [
        ("5H 4H 3H | 6H | 6S | ", "t1-t2x3", "run of 3 takes 2 spaces"),
        ("5H 4H 3H | 6H | | ", "t1-t3x3", "takes 2 spaces besides that one"),
        ("5H 4H | 6H | 6S | 6D", "t1-t2x2", "no space is free"),
        ("5H 4H | 6S | | ", "t1-t2x2", "5H can't go on 6S"),
        ("5H 3H | 6H | | ", "t1-t2x2", "not a run"),
    ],
)
def test_a_run_that_cannot_be_carried_is_refused_with_the_reason(columns, move, reason):
    with pytest.raises(cw.IllegalMove, match=reason):
        board(RULES, columns).single_moves(move)


def test_cells_and_spaces_carry_a_run_together():
    rules = cw.CATALOGUE["bakers_game"].replace(ranks=7, cells=1, cards_per_column=[7, 7, 7, 7])
    position = board(rules, "5H 4H 3H 2H | 6H | | 7S", rest="t4")
    after = position.after(*position.single_moves("5H-6H"))
    assert (after.tableau[1], after.cells) == (("6H", "5H", "4H", "3H", "2H"), (None,))
    with pytest.raises(cw.IllegalMove, match="carry 2, not 4"):
        position.single_moves("t1-t3x4")


@given(strategies.rngs, singly)
def test_carrying_a_run_ends_as_moving_it_whole_would(rng, rules):
    for position, _ in strategies.random_walk(rng, strategies.random_deal(rng, rules), 80):
        for run in random.Random(1).sample(position.carried_runs, bool(position.carried_runs)):
            piles = position.to_dict()
            piles["rules"] = {**piles["rules"], "runs": "any"}
            whole = cw.Position.from_dict(piles).after(run)
            carried = position.after(*position.single_moves(run))
            assert (carried.tableau, carried.waste) == (whole.tableau, whole.waste)
            assert carried.cells == whole.cells
            assert (carried.stock, carried.reserve) == (whole.stock, whole.reserve)
