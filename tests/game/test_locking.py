"""Reading takes no lock, and no observer runs under one."""

import threading
from concurrent.futures import ThreadPoolExecutor

import courtyard_widget as cw
from tests.widget.page import Page


def on_another_thread(action):
    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(action).result(30)
    finally:
        pool.shutdown(wait=False)


def is_free(lock):
    return on_another_thread(lambda: lock.acquire(timeout=5) and not lock.release())


def test_reading_waits_for_no_one():
    game = cw.Game("coyote", 1)
    with game.lock:
        game.play("draw")
        read = on_another_thread(
            lambda: (game.moves, game.undone, len(game.positions), game.record.moves, game.copy())
        )
    assert read[:4] == (("draw",), (), 2, ("draw",))


def test_no_observer_runs_under_the_lock_whoever_moves():
    game, found = cw.Game("coyote", 1), []
    table = cw.Table(game, autoplay=True)
    game.observe(lambda _: found.append(is_free(game.lock)), ["position", "watcher"])
    game.play("draw")
    Page(table).tap("s")
    table.play("draw")
    watcher = cw.Watcher(game, cw.bots.greedy, 0)
    watcher.observe(lambda _: found.append(is_free(game.lock)), "state")
    watcher.step()
    watcher.wait(60)
    Page(table).press("deal")
    table.close()
    assert found == [True] * 7


def test_two_watched_games_can_share_an_observer_that_reads_both():
    a, b = cw.Game("coyote", 2), cw.Game("coyote", 3)
    together, heard = threading.Barrier(2), set()

    def observer(change):
        if change.owner not in heard:
            heard.add(change.owner)
            together.wait(30)
        return a.moves, b.moves

    watchers = [cw.Watcher(game, cw.bots.greedy, 0) for game in (a, b)]
    for watcher in watchers:
        watcher.game.observe(observer, "position")
        watcher.resume()
    for watcher in watchers:
        watcher.wait(60)
        assert (watcher.state, watcher.error) == ("ended", None)


def test_changes_are_told_in_order_when_an_observer_plays():
    game, heard = cw.Game("coyote", 1), []
    game.observe(lambda _: game.move_count < 3 and game.play("draw"), "position")
    game.observe(lambda change: heard.append(change.new), "position")
    game.play("draw")
    assert tuple(heard) == game.positions[1:]


def test_the_same_cards_dealt_again_are_a_new_deal():
    game = cw.Game("coyote", 1)
    watcher = cw.Watcher(game, cw.bots.greedy, 600)
    game.restart()
    assert watcher.state == "paused"
    game.new_deal(1)
    assert watcher.state == "ended"
