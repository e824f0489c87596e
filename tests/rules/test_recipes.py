"""The manual's recipes, against what PySolFC's source says of each game."""

import random
from pathlib import Path

import pytest

import courtyard_widget as cw
from courtyard_widget.cards import CARDS
from courtyard_widget.position.deals import shuffled
from tests import naive, strategies
from tests.test_docs import examples

RECIPES = {}
exec(examples(Path(__file__).parents[2] / "docs" / "rules.md"), RECIPES)

# Decks, columns, cards face down and up in each, building, runs, and taking back.
PYSOLFC = {
    "josephine": (2, 10, 0, 4, "suit", "any", True),
    "lucas": (2, 13, 0, 4, "suit", "any", True),
    "limited": (2, 12, 0, 3, "suit", "none", True),
    "streets": (2, 10, 0, 4, "alternate", "none", True),
    "maria": (2, 9, 0, 4, "alternate", "none", True),
    "rank_and_file": (2, 10, 3, 1, "alternate", "any", True),
    "fortunes_favor": (1, 12, 0, 1, "suit", "none", True),
    "rainbow": (1, 4, 0, 1, "any", "whole", False),
    "westcliff": (1, 10, 2, 1, "alternate", "any", False),
}


@pytest.mark.parametrize("name", PYSOLFC)
def test_a_recipe_is_pysolfcs_game(name):
    rules, (decks, columns, down, up, *playing) = RECIPES[name], PYSOLFC[name]
    assert [rules.decks, rules.build, rules.runs, rules.take_back] == [decks, *playing]
    assert (rules.turn, rules.passes, rules.space) == (1, 1, "any")
    assert rules.fill == {"fortunes_favor": "waste", "rainbow": "reserve"}.get(name, "none")
    assert rules.wraps == (name == "rainbow")

    position = cw.Position.deal(rules, 617)
    cards = [CARDS[code] for code in reversed(shuffled(rules, 617))]
    if name == "fortunes_favor":
        cards = [card for card in cards if card.rank > 1]
    if name == "rainbow":  # after the base card and the reserve, from the right
        cards = cards[14:18][::-1] + cards[18:]
    dealt = columns * (down + up)
    assert position.tableau == tuple(tuple(cards[n:dealt:columns]) for n in range(columns))
    assert position.face_down == (down,) * columns
    assert list(position.stock[::-1]) == cards[dealt:]


@pytest.mark.parametrize("name", PYSOLFC)
def test_a_recipe_plays_and_saves(name):
    game = cw.Game(rules := RECIPES[name], 1)
    for position, move in strategies.random_walk(random.Random(1), game.position, 40):
        assert sorted(position.legal_moves) == naive.legal_moves(rules, position.to_dict())
        game.play(move)
    assert cw.Record.parse(str(game.record)).end.position == game.position
