"""Each game's rules and each ruling, by example."""

import pytest

import courtyard_widget as cw
from tests.boards import BUSY_ACES, COURTYARD, KLONDIKE, board


@pytest.mark.parametrize(
    ("name", "heights", "reserve", "home", "stock"),
    [
        ("courtyard", [1] * 12, 0, 0, 92),
        ("busy_aces", [1] * 12, 0, 0, 92),
        ("forty_thieves", [4] * 10, 0, 0, 64),
        ("coyote", [1] * 4, 13, 4, 31),
        ("acme", [1] * 4, 13, 4, 31),
        ("canfield", [1] * 4, 13, 1, 34),
        ("klondike", [1, 2, 3, 4, 5, 6, 7], 0, 0, 24),
        ("klondike3", [1, 2, 3, 4, 5, 6, 7], 0, 0, 24),
    ],
)
def test_openings(name, heights, reserve, home, stock):
    opening = cw.Position.deal(name, 5)
    assert [len(column) for column in opening.tableau] == heights
    assert (len(opening.reserve), opening.cards_home, len(opening.stock)) == (reserve, home, stock)
    assert opening.face_down == tuple((height - 1) * ("klondike" in name) for height in heights)
    assert opening.waste == ()


@pytest.mark.parametrize(
    "row",
    [
        ("courtyard", "suit", False, "none", "waste", "any", 1, 1, True),
        ("busy_aces", "suit", False, "none", "none", "any", 1, 1, True),
        ("forty_thieves", "suit", False, "none", "none", "any", 1, 1, True),
        ("coyote", "suit", False, "any", "reserve", "any", 1, 2, True),
        ("acme", "suit", False, "none", "none", "reserve", 1, 2, True),
        ("canfield", "alternate", True, "whole", "reserve", "any", 3, None, False),
        ("klondike", "alternate", False, "any", "none", "king", 1, None, True),
        ("klondike3", "alternate", False, "any", "none", "king", 3, None, True),
    ],
    ids=lambda row: row[0],
)
def test_the_eight_games(row):
    fields = ("name", "build", "wraps", "runs", "fill", "space", "turn", "passes", "take_back")
    assert tuple(getattr(cw.GAMES[row[0]], field) for field in fields) == row


def test_courtyard_builds_down_in_suit_one_card_at_a_time():
    position = board(COURTYARD, "8H 7H | 9H | 8D", waste="6H")
    assert set(position.legal_moves) == {"draw", "w-t1"}


def test_coyote_moves_a_run_whole_or_in_part():
    position = board(cw.COYOTE, "8H 7H 6H | 9H | KS", home="AC AD AH AS")
    assert {"t1-t2x3", "t1-t4", "t1-t4x2", "t1-t4x3"} <= set(position.legal_moves)
    assert position.after("t1-t4x2").tableau == (("8H",), ("9H",), ("KS",), ("7H", "6H"))


def test_drawing_is_allowed_while_a_card_is_playable():
    position = board(COURTYARD, "AH | 5C | 9D", stock="2S")
    assert set(position.legal_moves) == {"t1-f", "draw"}
    assert position.after("draw").waste == ("2S",)


def test_a_space_takes_the_top_of_the_waste():
    after = board(COURTYARD, "AH | 5C | 9D", waste="3S 4S", stock="2S").after("t1-f")
    assert (after.tableau[0], after.waste, after.stock[-1]) == (("4S",), ("3S",), "2S")


def test_a_fill_from_the_stock_turns_no_card_and_goes_nowhere_by_itself():
    after = board(COURTYARD, "AH | 5C | 9D", stock="2H").after("t1-f")
    assert (after.tableau[0], after.waste, after.cards_home) == (("2H",), (), 1)


def test_a_space_stays_open_when_stock_and_waste_are_spent():
    after = board(COURTYARD, "KH | KC QC | KD", rest="home").after("t1-f")
    assert after.tableau[0] == ()
    assert {"t2-t1", "t3-t1", "f1-t1"} <= set(after.legal_moves)


def test_busy_aces_saves_its_spaces():
    after = board(BUSY_ACES, "AH | 5C | 9D", waste="4S").after("t1-f")
    assert after.tableau[0] == ()
    assert {"w-t1", "t2-t1", "draw"} <= set(after.legal_moves)


def test_a_move_and_its_fill_are_one_undo():
    game = cw.Game("coyote", deal=1)
    opening = game.position
    column = opening.tableau.index(("2S",))
    game.play("2S")
    assert (game.position.tableau[column], game.position.foundations[3]) == (("QC",), ("AS", "2S"))
    assert len(game.moves) == 1
    game.undo()
    assert game.position == opening


def test_a_move_and_the_card_that_it_turns_are_one_undo():
    game = cw.Game(board(KLONDIKE, "4C 9D AH | 5S | 9C", face_down=[2, 0, 0]))
    game.play("t1-f")
    assert game.view().tableau[0] == (None, "9D")
    game.undo()
    assert game.view().tableau[0] == (None, None, "AH")


def test_a_redeal_restores_the_order_turns_no_card_and_is_coyotes_last():
    opening = cw.Position.deal("coyote", 1)
    assert "redeal" not in opening.after(*["draw"] * 30).legal_moves
    second = opening.after(*["draw"] * 31, "redeal")
    assert (second.stock, second.waste, second.pass_number) == (opening.stock, (), 2)
    assert not {"draw", "redeal"} & set(second.after(*["draw"] * 31).legal_moves)


def test_a_redeal_needs_a_waste():
    assert "redeal" not in board(cw.COYOTE, "KS | KH", rest="home").legal_moves


def test_unlimited_passes_never_run_out():
    position = cw.Position.deal("klondike3", 1).after(*(["draw"] * 8 + ["redeal"]) * 300)
    assert (position.pass_number, len(position.stock)) == (301, 24)


def test_turning_three_takes_what_is_left():
    position = board(cw.CANFIELD, "", stock="2C 3C 4C 5C", base="A", rest="reserve")
    assert position.after("draw").waste == ("5C", "4C", "3C")
    assert position.after("draw", "draw").waste == ("5C", "4C", "3C", "2C")


def test_a_card_goes_to_the_leftmost_foundation_of_its_suit():
    position = board(BUSY_ACES, "AH | AH | 2H")
    assert position.after("t1-f").foundations[4:6] == (("AH",), ())
    assert position.after("t1-f", "t2-f", "t3-f").foundations[4:6] == (("AH", "2H"), ("AH",))


def test_an_ace_comes_back_but_never_crosses_to_another_foundation():
    position = board(BUSY_ACES, "2H | 9C | 9D", home="AH")
    assert [move for move in position.legal_moves if move.source == "f5"] == ["f5-t1"]
    assert position.after("f5-t1").cards_home == 0


def test_a_whole_column_may_move_to_each_space():
    assert set(board(BUSY_ACES, "9H").legal_moves) == {"t1-t2", "t1-t3", "draw"}


def test_acme_keeps_spaces_for_the_reserve_while_it_lasts():
    position = board(cw.ACME, "| 5C | 9D | JS", reserve="KH", waste="7S")
    assert set(position.legal_moves) == {"r-t1", "draw"}
    assert "w-t1" in board(cw.ACME, "| 5C | 9D | JS", waste="7S").legal_moves


def test_klondike_keeps_spaces_for_kings_and_their_runs():
    position = board(KLONDIKE, "| 4C KH QS | 9D", waste="KC", face_down=[0, 1, 0])
    assert set(position.legal_moves) == {"w-t1", "t2-t1x2", "draw"}


def test_a_face_down_card_is_no_part_of_a_run():
    position = board(KLONDIKE, "8H 7S | 9C | 2D", face_down=[1, 0, 0])
    assert position.legal_moves == ("draw",)


def test_canfield_wraps_on_foundations_and_in_columns():
    position = board(cw.CANFIELD, "AH | KS | QD | 5C", home="KH", base="Q")
    assert set(position.legal_moves) == {"t1-f", "t2-t1", "t3-f", "t3-t2", "draw"}
    assert position.after("t1-f").foundations[2] == ("QH", "KH", "AH")


def test_canfield_moves_the_top_card_or_the_whole_column():
    position = board(cw.CANFIELD, "9H 8S 7H | 10C | 9D | 8C", base="A")
    assert {move for move in position.legal_moves if move.source == "t1"} == {"t1-t2x3", "t1-t4"}


def test_a_won_game_has_no_moves_and_can_be_undone():
    game = cw.Game(board(cw.COYOTE, "KS", rest="home"))
    game.play("KS")
    assert (game.status, game.legal_moves, game.position.won) == ("won", (), True)
    game.undo()
    assert game.status == "playing"


def test_a_card_that_was_seen_stays_known():
    opening = cw.Position.deal("coyote", 1)
    assert opening.after("draw", "draw").view().waste == opening.stock[:-3:-1]
    assert opening.after(*["draw"] * 31, "redeal").view().stock == opening.stock


def test_spaces_are_filled_on_loading_from_left_to_right():
    position = board(COURTYARD, "| 5C |", waste="4S", stock="9H")
    assert (position.tableau, position.waste) == ((("4S",), ("5C",), ("9H",)), ())
    assert board(cw.COYOTE, "", reserve="3S 4S").tableau == (("4S",), ("3S",), (), ())
