"""The engine agrees with a naive reading of the rules, in every game and under house rules."""

import pickle
import random

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from tests import naive
from tests.strategies import house_rules, positions, random_deal, random_walk, rngs, wider_rules


def check_a_game(rules, rng):
    for position, move in random_walk(rng, random_deal(rng, rules), 3 * rules.pack_size):
        piles = position.to_dict()
        assert sorted(position.legal_moves) == naive.legal_moves(rules, piles)
        after = position.after(move)
        assert after.to_dict() == naive.after(rules, piles, move)
        assert after.won == naive.won(rules, after.to_dict())
        assert sorted(naive.all_cards(piles)) == sorted(naive.pack(rules))


@pytest.mark.parametrize("name", cw.GAMES)
def test_the_eight_games(name):
    for seed in range(4):
        check_a_game(cw.GAMES[name], random.Random(seed))


@settings(max_examples=150)
@given(house_rules | wider_rules, rngs)
def test_house_rules(rules, rng):
    check_a_game(rules, rng)


@given(house_rules | wider_rules, rngs)
def test_cards_scattered_at_random(rules, rng):
    """Custom positions hold columns and wastes that no deal leads to."""
    piles = random_deal(rng, rules).to_dict()
    loose = [*piles["tableau"], piles["stock"], piles["waste"]]
    loose += [piles["reserve"]] * bool(rules.reserve)
    cards = [pile.pop() for pile in loose for _ in range(len(pile))]
    favourites = rng.choices(loose, k=4)
    for card in cards:
        rng.choice(favourites).append(card)
    piles["face_down"] = [rng.randrange(len(column) or 1) for column in piles["tableau"]]
    start = cw.Position.from_dict(piles)
    naive.settle(rules, piles)
    for position, move in random_walk(rng, start, 100):
        assert {"face_down": list(position.face_down)} | position.to_dict() == piles
        assert sorted(position.legal_moves) == naive.legal_moves(rules, piles)
        piles = naive.after(rules, piles, move)


@given(positions())
def test_every_move_does_what_it_says(position):
    rules, piles = position.rules, position.to_dict()
    for move in position.legal_moves:
        after = position.after(move)
        assert after.to_dict() == naive.after(rules, piles, move)
        if move.turns_stock:
            assert position.card(move) is None
            continue
        source = position.pile(move.source)
        assert after.pile(position.destination(move))[-move.count :] == source[-move.count :]
        assert position.card(move) == source[-move.count]
        emptied = move.source.startswith("t") and len(source) == move.count
        assert position.empties_column(move) == emptied
        if emptied:
            filler = position.fill_source(move)
            assert after.pile(move.source) == (position.pile(filler)[-1:] if filler else ())


@given(positions())
def test_a_position_survives_its_dict_and_a_pickle(position):
    for copy in (cw.Position.from_dict(position.to_dict()), pickle.loads(pickle.dumps(position))):
        assert (copy, hash(copy)) == (position, hash(position))
        assert (copy.rules, copy.legal_moves) == (position.rules, position.legal_moves)
    assert all(position.after(move) != position for move in position.legal_moves)
