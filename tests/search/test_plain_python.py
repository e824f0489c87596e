"""Without numba the same source runs as plain Python, with the same results for the same nodes."""

import subprocess
import sys

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget import search
from courtyard_widget.odds.playouts import play_orders
from tests.strategies import positions


def both_ways(answer):
    compiled = answer()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "COMPILED", False)
        assert answer() == compiled


def solved(position, nodes):
    solution = cw.solve(position, nodes=nodes)
    return solution, solution.moves


@pytest.mark.parametrize("game", cw.GAMES)
def test_the_solver_and_the_playouts(game):
    position = cw.Position.deal(game, 2)
    both_ways(lambda: solved(position, 1500))
    order = [card.code for card in position.view().unseen]
    both_ways(lambda: play_orders(position.view(), [order, order[::-1]], 6))
    both_ways(lambda: cw.bots.play_out(cw.bots.random, position))


@settings(max_examples=30)
@given(positions())
def test_any_rules(position):
    """Plain Python also checks the bounds that compiled code does not."""
    both_ways(lambda: solved(position, 200))


def test_everything_answers_where_numba_cannot_be_imported():
    script = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
import courtyard_widget as cw
from courtyard_widget import search
assert search.SPEED < 0.01 and search.scaled(10) == 1
game = cw.Game("coyote", 540)
assert not game.hint().quick and 0 < cw.odds.win_chance(game, playouts=2, horizon=3).chance < 1
assert cw.bots.play_out(cw.bots.expert, game).moves
print(*cw.solve(game, nodes=999).moves)
"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert tuple(said.split()) == cw.solve(cw.Game("coyote", 540), nodes=999).moves


def test_searching_needs_nothing_that_windows_lacks():
    script = """
import os, sys
del os.fork, os.register_at_fork, os.nice
sys.modules["fcntl"] = sys.modules["resource"] = None
import courtyard_widget as cw
game = cw.Game("coyote", 540)
print(cw.solve(game).verdict, bool(game.hint(wait=True)))
"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.split() == ["winnable", "True"]
