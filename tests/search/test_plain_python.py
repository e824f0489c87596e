"""Without numba the same source runs as plain Python, for answers that are never different."""

import datetime
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget import search
from courtyard_widget.odds.playouts import play_orders
from courtyard_widget.search.expert import expert
from courtyard_widget.search.expert.choice import THOROUGH, Choice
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


def test_answers_are_the_same_where_numba_cannot_be_imported():
    answers = """[
    cw.solve(game := cw.Game("coyote", 540)).moves,
    game.hint(wait=True).reason,
    cw.odds.win_chance(game, playouts=8, horizon=3),
    cw.bots.play_out(cw.bots.expert, game),
    cw.daily_deal(datetime.date(2031, 2, 9), "acme"),
]"""
    script = f"""
import datetime, sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
import courtyard_widget as cw
from courtyard_widget.search import COMPILED, scaled
assert not COMPILED and scaled(1000) < 10  # users' copies of older notebooks ask these
assert not cw.Game("coyote", 540).hint().quick
print({answers})
"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.strip() == str(eval(answers, {"cw": cw, "datetime": datetime}))


def test_the_table_says_why_a_review_is_slow_without_numba():
    script = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
import courtyard_widget as cw
from tests.widget.page import Page
game = cw.Game("courtyard", 110)
game.play(*cw.bots.play_out(cw.bots.greedy, game.position).moves)
page = Page(cw.Table(game))
page.press("review")
page.strip("review", "minutes, as no tested numba is installed")
page.table.close()
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)


def test_the_expert_is_as_thorough_as_plain_python(monkeypatch):
    def efforts():
        monkeypatch.setattr(expert, "choose", choose := Mock(return_value=Choice(0, {})))
        cw.bots.expert(cw.Position.deal("forty_thieves", 2).view())
        return {call.args[2] for call in choose.call_args_list}

    assert efforts() == {THOROUGH}
    both_ways(efforts)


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
