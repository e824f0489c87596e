import random

from hypothesis import given
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget.coach.autoplay import Autoplay, safe_moves
from courtyard_widget.game.finish import finishing_moves
from tests.boards import COURTYARD, board
from tests.strategies import random_position, random_short_rules

from .games import in_plain_sight, nearly_won

DRAW = cw.Move("draw")


def test_a_card_that_its_twin_suit_may_need_is_left_alone():
    assert safe_moves(board(COURTYARD, "6S 5S|KH|KD", home="4S").view()) == []
    assert safe_moves(board(COURTYARD, "6S 5S|KH|KD", home="4S 4S").view()) == ["t1-f"]


def test_a_card_whose_column_would_fill_is_left_alone():
    assert safe_moves(board(COURTYARD, "AS|KH|KD").view()) == []
    assert safe_moves(cw.Position.deal("coyote", 1).view()) == []


@given(st.integers(0, 10**6))
def test_no_safe_move_costs_the_game(seed):
    rng = random.Random(seed)
    position = random_position(rng, random_short_rules(rng))
    if cw.solve(position, nodes=50_000).verdict == "winnable":
        for move in safe_moves(position.view()):
            assert cw.solve(position.after(move), nodes=500_000).verdict != "unwinnable"


def two_hearts_to_go():
    game = cw.Game(board(cw.COYOTE, "4H 3H 2H|KS|KD|KC", home="AC AD AH AS", stock="9S 9D 9C"))
    return game, Autoplay(game)


def test_safe_cards_follow_a_move_as_one_change():
    game, autoplay = two_hearts_to_go()
    autoplay.play(DRAW)
    assert game.moves == ("draw", "t1-f", "t1-f", "t1-f")
    assert game.revision == 2


def test_a_card_that_was_undone_is_not_sent_again_unless_its_cause_is_undone_too():
    game, autoplay = two_hearts_to_go()
    autoplay.play(DRAW)
    game.undo()
    autoplay.play(DRAW)
    assert game.moves == ("draw", "t1-f", "t1-f", "draw")
    game.restart()
    autoplay.play(DRAW)
    assert game.move_count == 4


def test_a_card_that_was_taken_back_stays():
    game = cw.Game(board(cw.COYOTE, "3H|KS|KD|KC", home="AC AD 2H AS", stock="9S 9D"))
    autoplay = Autoplay(game)
    autoplay.play(cw.Move("f3-t1"))
    autoplay.play(DRAW)
    assert game.moves == ("f3-t1", "draw")


def test_the_rest_is_certain_only_when_seen_and_won():
    assert finishing_moves(nearly_won().view())
    assert not finishing_moves(in_plain_sight().after("draw").view())
    assert not finishing_moves(board(cw.COYOTE, "KS", stock="QS JS", rest="home").view())
