import pytest
from hypothesis import given

import courtyard_widget as cw
from tests import strategies
from tests.boards import BUSY_ACES, COURTYARD, KLONDIKE, board


@pytest.mark.parametrize(
    ("position", "useful"),
    [
        (board(COURTYARD, "8H 7H | 8H | 9C"), {"draw"}),
        (board(COURTYARD, "KC 7H | 8H | 9C"), {"t1-t2", "draw"}),
        (board(COURTYARD, "3H | KD | 9C", home="2H"), {"t1-f", "draw"}),
        (board(BUSY_ACES, "KC 7H | | "), {"t1-t2", "draw"}),
        (board(BUSY_ACES, "KC | | ", waste="5D"), {"w-t2", "draw"}),
    ],
    ids=["between twins", "off a stranger", "taking back", "first space", "whole column"],
)
def test_moves_that_gain_nothing_are_left_out(position, useful):
    assert set(position.view().useful_moves) == useful


@pytest.mark.parametrize(("waste", "useful"), [("JS 9H", ("redeal",)), ("JH 9H", ())])
def test_an_endless_stock_is_turned_only_for_a_card_that_plays(waste, useful):
    position = board(KLONDIKE, "QH | 5C | 5S", waste=waste, rest="t2")
    assert position.view().useful_moves == useful


@given(strategies.positions(), strategies.rngs)
def test_useful_moves_are_legal_and_only_turning_the_stock_comes_full_circle(position, rng):
    earlier = set()
    for _ in range(150):
        moves = position.view().useful_moves
        assert set(moves) <= set(position.legal_moves)
        if not moves:
            break
        move = rng.choice(moves)
        position = position.after(move)
        if not move.turns_stock:
            assert position.state not in earlier
        earlier.add(position.state)


@pytest.mark.parametrize("game", cw.GAMES)
def test_a_bot_that_takes_the_first_useful_move_never_loops(game):
    def first(view):
        return next(iter(view.useful_moves), None)

    endings = {cw.bots.play_out(first, cw.Position.deal(game, deal)).ending for deal in range(1, 6)}
    assert endings <= {"won", "stuck", "gave up"}
