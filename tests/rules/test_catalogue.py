"""The named games. `.ci/` also holds their moves to those that PySolFC accepts."""

import pickle
import random

import pytest

import courtyard_widget as cw
from courtyard_widget.cards import CARDS
from courtyard_widget.position.deals import shuffled
from tests import naive, strategies

FREECELL_1 = """
JD KD 2S 4C 3S 6D 6S
2D KC KS 5C TD 8S 9C
9H 9S 9D TS 4S 8D 2H
JC 5S QD QH TH QS 6H
5D AD JS 4H 8H 6C
7H QC AS AC 2C 3D
7C KH AH 4D JH 8C
5H 3H 3C 7S 7D TC
"""


def test_the_eight_come_first_and_no_two_games_share_a_name():
    assert list(cw.CATALOGUE.items())[:8] == list(cw.GAMES.items())
    assert len(cw.CATALOGUE) >= 120
    for name, rules in cw.CATALOGUE.items():
        assert cw.Position.deal(rules.title.upper(), 1).rules.name == name == rules.name
        assert (rules.standard, rules.changes) == (rules, {})


def test_each_game_plays_by_the_naive_rules_and_saves():
    for rules in cw.CATALOGUE.values():
        game = cw.Game(rules, 1)
        for position, move in strategies.random_walk(random.Random(1), game.position, 12):
            assert sorted(position.legal_moves) == naive.legal_moves(rules, position.to_dict())
            game.play(move)
        assert cw.Record.parse(str(game.record)).end.position == game.position
        assert pickle.loads(pickle.dumps(game)).rules.title == rules.title


@pytest.mark.parametrize("name", ["josephine", "limited", "rank_and_file", "westcliff"])
def test_these_are_dealt_row_by_row_from_the_left(name):
    position = cw.Position.deal(name, 617)
    cards = [CARDS[code] for code in reversed(shuffled(position.rules, 617))]
    columns, dealt = position.rules.columns, sum(position.rules.column_heights)
    assert position.tableau == tuple(tuple(cards[n:dealt:columns]) for n in range(columns))


def test_freecells_deals_are_microsofts():
    assert cw.Position.parse(FREECELL_1, "freecell") == cw.Position.deal("FreeCell", 1)
    assert cw.solve(cw.Game("freecell", 11982), nodes=10**7).verdict == "unwinnable"


def test_a_board_with_cells_is_written_and_read():
    position = cw.Position.deal("freecell", 1).after("t1-c", "t2 to cell", "2H-c", "t6-c")
    assert position.cells == ("6S", "9C", "2H", "3D")
    assert "Freecells: 6S 9C 2H 3D" in position.export("fc-solve")
    assert cw.Position.parse(position.export("fc-solve"), "freecell") == position


def test_solvitaire_is_not_given_cards_in_cells_as_it_cannot_read_them():
    opening = cw.Position.deal("freecell", 1)
    assert cw.Position.parse(opening.export("solvitaire"), "freecell") == opening
    with pytest.raises(cw.InvalidPosition, match="cards in cells"):
        opening.after("t1-c").export("solvitaire")


def test_a_name_that_is_nearly_right_is_suggested():
    with pytest.raises(cw.InvalidRules, match="Did you mean Josephine"):
        cw.Game("josefine")


def test_a_variant_that_shares_a_title_stays_a_variant():
    mine = cw.FORTY_THIEVES.replace(name="josephine", passes=2)
    assert cw.Record.parse(str(cw.Record(mine, 1))).rules.standard == cw.FORTY_THIEVES


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"columns": 9}, "cards_per_column lists 8 columns, and this game has 9"),
        ({"face_down": [7] * 8}, "Column 1 has 7 cards, so 7 can't be face down"),
        ({"dealt_to_cells": 5}, "there are 4 cells"),
        ({"dealt_to_cells": 1}, "needs 53 cards"),
        ({"base_rank": 2, "foundation_start": "card"}, "the deal chooses the base"),
        ({"cards_per_column": [3, 0], "fill": "waste"}, "no column can start empty"),
    ],
)
def test_rules_that_cannot_work_together_say_why(changes, reason):
    with pytest.raises(cw.InvalidRules, match=reason):
        cw.CATALOGUE["freecell"].replace(**changes)
