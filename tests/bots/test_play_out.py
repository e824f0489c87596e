import pickle
import subprocess
import sys

import pytest
from hypothesis import given

import courtyard_widget as cw
from courtyard_widget.bots import BotError, expert, greedy, play_out, random, textbook
from tests import strategies
from tests.boards import COURTYARD, KLONDIKE, board

DEAL = cw.Position.deal("courtyard", 617)


@pytest.mark.parametrize("bot", [random.seeded(-(10**30)), greedy], ids=repr)
@given(position=strategies.positions())
def test_compiled_games_match_those_played_move_by_move(bot, position):
    outcome = play_out(bot, position)
    assert outcome == play_out(lambda view: bot(view), position)
    end = position.after(*outcome.moves)
    assert (outcome.won, outcome.ending == "stuck") == (end.won, end.stuck)


def test_a_game_may_outlast_one_compiled_call():
    position = cw.Position.deal(cw.COYOTE.replace(passes=100), 4)
    outcome = play_out(greedy, position)
    assert len(outcome.moves) > 1024
    assert outcome == play_out(lambda view: greedy(view), position)


def test_a_bot_keeps_its_own_seed_and_otherwise_takes_the_games():
    assert play_out(random, DEAL, 1) == play_out(random.seeded(1), DEAL, 2)
    assert play_out(random, DEAL, 1) != play_out(random, DEAL, 2)


def test_the_random_bot_favours_no_move():
    view = board(COURTYARD, "7H | 8H | AC").view()
    choices = [random.seeded(seed)(view) for seed in range(900)]
    assert len(view.useful_moves) == 3
    assert all(250 < choices.count(move) < 350 for move in view.useful_moves)


def test_greedy_goes_home_then_builds_then_draws():
    moves = play_out(greedy, board(COURTYARD, "KC 7H | 8H | KD AC")).moves
    assert moves[:3] == ("t3-f", "t1-t2", "draw")


@pytest.mark.filterwarnings("ignore:The bot returned None")
def test_a_bot_may_give_up_or_answer_in_text():
    assert play_out(lambda view: None, DEAL) == (False, (), "gave up")
    outcome = play_out(lambda view: " Draw " if len(view.waste) < 2 else None, DEAL)
    assert outcome.moves == ("draw", "draw")


def test_a_bot_that_goes_to_and_fro_has_looped():
    def to_and_fro(view):
        return "t1-t2" if len(view.tableau[0]) == 2 else "t2-t1"

    assert play_out(to_and_fro, board(COURTYARD, "8H 7H | 8H | 9C")).ending == "looped"


def test_a_bot_is_not_asked_once_the_game_is_stuck():
    position = board(KLONDIKE, "QH | 5C | 5S", waste="JH 9H", rest="t2")
    assert play_out(lambda view: view.useful_moves[0], position) == (False, (), "stuck")


@pytest.mark.parametrize(
    ("fault", "cause", "words"),
    [
        (lambda: 1 / 0, ZeroDivisionError, "raised ZeroDivisionError"),
        (sys.exit, SystemExit, "raised SystemExit"),
        (lambda: "redeal", cw.IllegalMove, "chose 'redeal'"),
        (lambda: 7, cw.InvalidMove, "chose 7"),
    ],
)
def test_a_fault_is_reported_with_the_moves_before_it(fault, cause, words):
    with pytest.raises(BotError, match=f"At move 3 the bot {words}") as caught:
        play_out(lambda view: "draw" if len(view.waste) < 2 else fault(), DEAL)
    assert isinstance(caught.value.__cause__, cause)
    assert pickle.loads(pickle.dumps(caught.value)).moves == ("draw", "draw")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: play_out("greedy", DEAL), "A bot is a function"),
        (lambda: play_out(greedy, DEAL.view()), "starts from a Position"),
        (lambda: greedy("courtyard"), "needs a View"),
        (lambda: expert.seeded(1.5), "seed must be a whole number"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(cw.CourtyardError, match=words):
        call()


@pytest.mark.parametrize("bot", [random, greedy, textbook, expert, expert.seeded(4)], ids=repr)
def test_built_in_bots_pickle_and_print_as_they_are_written(bot):
    assert pickle.loads(pickle.dumps(bot)) == bot == eval(repr(bot))


def test_only_the_expert_waits_for_the_compiler():
    script = """
import sys
import courtyard_widget as cw
view = cw.Game("klondike", 1).view()
assert cw.bots.random(view) and cw.bots.greedy(view) and cw.odds.card_chance(view, "7H") >= 0
assert cw.bots.textbook(cw.Game("courtyard", 1).view())
assert not cw.bots.is_warm() and not {"numba", "numpy"} & set(sys.modules)
cw.bots.warm_up()
assert cw.bots.is_warm()
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_giving_up_with_useful_moves_in_hand_is_pointed_out(recwarn):
    start = cw.Position.deal("coyote", 1)
    cw.bots.play_out(lambda view: next(iter(view.useful_moves), None), start)
    assert not recwarn.list
    with pytest.warns(UserWarning, match="returned None, which gives up, while it had useful"):
        cw.bots.play_out(lambda view: None, start)


def test_a_bot_that_returns_all_of_its_moves_is_told_to_choose():
    with pytest.raises(cw.bots.BotError, match="Return one of them"):
        cw.bots.play_out(lambda view: view.useful_moves, cw.Position.deal("coyote", 1))


def test_greedy_does_not_turn_an_endless_stock_for_ever_while_a_cell_is_free():
    rules = cw.KLONDIKE3.replace(cells=2)
    for deal in range(1, 40):
        outcome = cw.bots.play_out(cw.bots.greedy, cw.Position.deal(rules, deal))
        assert len(outcome.moves) < 1000
