import asyncio
import sys
import threading

import pytest

import courtyard_widget as cw

from .games import nearly_won


def watch(game, bot, delay=0):
    """As a notebook's cell would."""

    async def cell():
        return game.watch(bot, delay=delay)

    return asyncio.run(cell())


class Thinker:
    """A bot that draws, once it is allowed to."""

    def __init__(self):
        self.asked, self.allowed = threading.Event(), threading.Event()

    def __call__(self, view):
        self.asked.set()
        assert self.allowed.wait(60)
        return "draw"


def test_a_bot_plays_to_the_end_seeing_only_views():
    seen, game = [], cw.Game("coyote", 2)
    watcher = watch(game, lambda view: seen.append(view) or cw.bots.greedy(view))
    watcher.wait(60)
    assert watcher.state == "ended"
    assert game.moves == cw.bots.play_out(cw.bots.greedy, game.start).moves
    assert {type(view) for view in seen} == {cw.View}


def test_pause_step_and_hand_back():
    game = cw.Game(nearly_won())
    watcher = watch(game, cw.bots.greedy, delay=600)
    watcher.step()
    watcher.wait(60)
    assert (watcher.state, game.move_count) == ("paused", 1)
    watcher.delay = 0
    watcher.resume()
    watcher.wait(60)
    assert (watcher.state, game.status, watcher.trouble) == ("ended", "won", "")


def test_a_move_made_while_the_bot_thinks_takes_over():
    game, bot = cw.Game("coyote", 1), Thinker()
    watcher = watch(game, bot)
    assert bot.asked.wait(60)
    game.play("t2-f")
    bot.allowed.set()
    watcher.wait(60)
    assert (watcher.state, game.moves) == ("paused", ("t2-f",))


def test_a_second_bot_replaces_the_first_and_a_new_deal_ends_it():
    game = cw.Game("coyote", 1)
    first, second = (watch(game, cw.bots.greedy, delay=600) for _ in range(2))
    assert (first.state, second.state, game.watcher) == ("ended", "playing", second)
    game.new_deal()
    assert second.state == "ended"


@pytest.mark.parametrize(
    ("bot", "trouble"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: sys.exit(), "SystemExit"),
        (lambda view: "t1-f", "can't"),
        (lambda view: None, "no move"),
        (lambda view: view.best_move("s"), "circles"),
    ],
)
def test_a_bot_in_trouble_ends_and_says_why(bot, trouble):
    watcher = watch(cw.Game("klondike", 2), bot)
    watcher.wait(60)
    assert watcher.state == "ended" and trouble in watcher.trouble


def test_outside_a_notebook_the_game_is_printed(capsys):
    game = cw.Game(nearly_won())
    assert game.watch(cw.bots.greedy, delay=0).state == "ended"
    printed = capsys.readouterr().out
    assert "5. t2-f" in printed and printed.endswith("The game is won.\n")


@pytest.mark.parametrize(("bot", "delay"), [("expert", 1), (id, -1), (id, "1"), (id, float("nan"))])
def test_bad_arguments_change_nothing(bot, delay):
    game = cw.Game("coyote", 1)
    with pytest.raises(cw.CourtyardError):
        game.watch(bot, delay=delay)
    assert game.watcher is None
