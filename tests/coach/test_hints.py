import pickle
import random
import subprocess
import sys
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget.search import compiling
from tests.boards import board
from tests.strategies import random_position

from .games import nearly_won, played


def hurry(monkeypatch):
    monkeypatch.setattr(cw.bots, "is_warm", lambda: False)
    monkeypatch.setattr(compiling, "interpreted", Mock(side_effect=compiling.OutOfTime))


@pytest.fixture(params=["quick", "expert"])
def hint(request, monkeypatch):
    if request.param == "expert":
        return lambda game: game.hint(wait=True)
    hurry(monkeypatch)
    return cw.Game.hint


def follow(game, hint):
    """Play every hint, and check that no position comes twice."""
    seen = {game.position.state}
    while move := hint(game):
        assert move.reason.endswith(".") and move.reason.count(".") == 1
        game.play(move)
        if not move.move.turns_stock:
            assert game.position.state not in seen, game.record
        assert game.move_count < 2000
        seen.add(game.position.state)
    return move


@pytest.mark.parametrize("name", cw.GAMES)
def test_hints_lead_to_the_end_of_a_game(name, hint):
    game = played(name, 2, moves=100 * (cw.GAMES[name].decks - 1))  # two decks take long
    last = follow(game, hint)
    assert ("won" in last.reason) == (game.status == "won")
    assert ("is stuck" in last.reason) == (game.status == "stuck")
    assert not game.position.way_on


def test_hints_never_circle_under_any_rules(hint):
    for seed in range(12):
        game = cw.Game(random_position(random.Random(seed)))
        follow(game, hint)
        assert not game.position.way_on


def test_the_hint_splits_a_run_when_nothing_else_gets_on(hint):
    rules = cw.COYOTE.replace(build="alternate", passes=1)
    game = cw.Game(board(rules, "5S 4H 3S | | KD | KS", home="AC AD 3H AS", rest="t4"))
    assert game.status == "playing"
    follow(game, hint)
    assert game.position.cards_home > game.start.cards_home


def test_a_card_taken_back_is_not_sent_straight_home(hint):
    game = cw.Game(
        board(cw.BUSY_ACES.replace(columns=2), "KC|6H", home="5H 2H", waste="4H", rest="t1")
    )
    game.play(hint(game))
    follow(game, hint)
    assert not game.position.waste


def test_with_only_a_redeal_left_the_hint_points_at_the_stock(hint):
    position = board(
        cw.COYOTE.replace(columns=1), "9S", home="AC AD AH AS", waste="KD", rest="waste"
    )
    advice = hint(cw.Game(position))
    assert advice == "redeal"
    assert advice.marks[:2] == (["s"], [])


def test_after_a_pass_that_changed_nothing_the_hint_says_stuck(hint):
    game = cw.Game(board(cw.KLONDIKE.replace(columns=1), "KS", stock="5H 9C", rest="t1"))
    game.play("draw", "draw", "redeal")
    advice = hint(game)
    assert not advice and advice.move is None
    assert "stuck" in advice.reason


@settings(max_examples=15)
@given(st.sampled_from(list(cw.GAMES)), st.integers(1, 1000), st.integers(0, 40))
def test_a_hint_is_the_same_wherever_the_unseen_cards_lie(name, deal, steps):
    game = cw.Game(name, deal)
    for move in cw.bots.play_out(lambda view: cw.bots.greedy(view), game.position).moves[:steps]:
        game.play(move)
    one, other = (cw.Game(game.view().sample(seed)).hint(wait=True) for seed in (1, 2))
    assert (one, one.reason) == (other, other.reason)


def test_a_hint_gives_its_reason_and_draws_itself(monkeypatch):
    hurry(monkeypatch)
    advice = cw.Game(nearly_won()).hint()
    assert advice.reason == "Send the jack of spades home, so that the queen of spades can go home."
    assert advice.reason in advice._repr_html_()
    assert pickle.loads(pickle.dumps(advice)).reason == advice.reason


def test_the_first_hint_does_not_wait_for_the_expert():
    script = """
import sys, threading, courtyard_widget as cw
from courtyard_widget.coach import hints
table = cw.Table(game := cw.Game("coyote", 1), autoplay=True, move_list=True)
table.play(cw.Move("draw"))
game.as_python(), cw.daily_deal(), table._transport.state()
assert not {"numba", "numpy"} & set(sys.modules)
asked, later = threading.Event(), cw.bots.built_in.later
cw.bots.built_in.later = lambda delay, action: later(delay, lambda: (asked.wait(), action()))
game.new_deal(617, "courtyard")
hints.PLAIN_SECONDS = 0
hurried = game.hint()
assert hurried.quick and hurried in game.legal_moves
hints.PLAIN_SECONDS = 300
first = game.hint()
assert not first.quick and "numba" not in sys.modules
asked.set()
while not cw.bots.is_warm():
    threading.Event().wait(0.05)
assert game.hint() == first
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)


def test_a_move_that_gains_nothing_itself_is_explained_by_what_follows(hint):
    rules = cw.COYOTE.replace(build="alternate", passes=1)
    game = cw.Game(board(rules, "9C 4H 3S | 4D | KD | KS", home="AC AD 3H AS", rest="t4"))
    assert hint(game).reason == (
        "Put the three of spades on the four of diamonds, "
        "so that the four of hearts can then go home."
    )


def test_with_every_card_seen_from_the_start_hints_win_and_a_review_is_exact():
    game = cw.Game("freecell", 1)
    follow(game, lambda game: game.hint(wait=True))
    assert game.position.won and game.review().cost == 0
    game.go_to(0)
    game.play(*cw.bots.play_out(cw.bots.greedy, game).moves)
    review = game.review()
    [mistake] = review.mistakes
    assert (mistake.number, mistake.cost, mistake.error) == (review.losing_move, 1, 0)
