"""Hard use of the game and its table, at any size. Each trial asserts, and says what it did."""

import contextlib
import gc
import random
import signal
import threading
import time
import tracemalloc
import weakref
from collections import Counter
from unittest.mock import patch

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import courtyard_widget as cw
from courtyard_widget.coach.watching import Watcher

from ..strategies import random_rules
from ..widget.page import Page

CACHE_BYTES, BYTES_A_RUN = 80_000, 1_000
"""Memory may grow by this much as caches fill, and by this much as IPython keeps each source."""


def cards_of(position):
    piles = (position.stock, position.waste, position.reserve)
    return Counter(c for pile in (*piles, *position.tableau, *position.foundations) for c in pile)


def assert_whole(game):
    """Its moves, those undone too, lead through its positions to the one that it shows."""
    with game.lock:
        replay = cw.Game(game.start)
        replay.play(*game.moves, *game.undone)
        replay.go_to(game.move_count)
        assert (replay.positions, replay.position) == (game.positions, game.position)


def random_moves(count):
    rng, made, games = random.Random(1), 0, 0
    while made < count:
        rules = rng.choice(list(cw.GAMES.values())) if games % 2 else random_rules(rng)
        game, games = cw.Game(rules, rng.randint(1, 10**12)), games + 1
        pack, line = cards_of(game.position), [game.position]
        assert pack.total() == rules.pack_size
        while len(line) <= 300 and game.legal_moves:
            game.play(rng.choice(game.legal_moves))
            line.append(game.position)
            assert cards_of(game.position) == pack, game.record
        for position in reversed(line[:-1]):
            game.undo()
            assert game.position == position, game.record
        made += len(line) - 1
    return f"{made:,} moves in {games:,} games; no card lost, every undo exact"


def all_at_once(seconds):
    """Two pages click, a bot plays, a verdict is kept on, and a script loops."""
    game = cw.Game(cw.COYOTE.replace(ranks=5, reserve=4), 1)
    cw.solve(game)  # compiled first, or no verdict would come in time
    table, verdicts, errors, done = cw.Table(game, autoplay=True), [], [], Counter()
    Page(table).press("keep_verdict", True)
    end, one_page = time.monotonic() + seconds, threading.Lock()

    def note_verdict(change):
        title = change.new["strips"]["verdict"]["title"]
        if title in ("It can be won", "It cannot be won"):
            verdicts.append((table.stage.now.position, title))

    def click(rng):
        page = Page(table)
        with one_page:  # the stand-in borrows the table's `send`
            page.revision -= rng.random() < 0.2
            command = rng.choice(["undo", "redo", "deal", "bring_back", "show_me", "s", "t1", "w"])
            notice = page.tap(command) if len(command) < 3 else page.ask(command)
        assert "Error" not in (notice or ""), notice

    def script(rng):
        with contextlib.suppress(cw.IllegalMove):  # another thread may have moved first
            for _ in range(rng.randint(1, 5)):
                game.play(rng.choice(game.legal_moves or ["draw"]))
        game.undo()

    def watch(_rng):
        watcher = Watcher(game, cw.bots.greedy, 0)
        watcher.resume()
        watcher.wait(0.05)
        assert watcher.error is None, watcher.trouble

    def repeat(action, seed):
        rng = random.Random(seed)
        try:
            while time.monotonic() < end or action.__name__ not in done:
                action(rng)
                done[action.__name__] += 1
                time.sleep(rng.choice([0, 0, 0, 0, 0.3]))  # lulls, in which verdicts arrive
        except BaseException as error:
            errors.append(error)

    table.observe(note_verdict, "_state")
    actors = enumerate([click, click, script, watch])
    threads = [threading.Thread(target=repeat, args=(a, n), daemon=True) for n, a in actors]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(seconds + 60)
        assert not thread.is_alive(), "deadlock"
    game.watcher.stop()
    for deal in range(1, 5):  # However busy the machine was, some verdicts are now sure to come.
        game.new_deal(deal)
        Page(table).wait_for(lambda _: any(position == game.position for position, _ in verdicts))
    Page(table).press("ping")
    table.close()
    if errors:
        raise errors[0]
    assert_whole(game)
    assert table._state["revision"] == game.revision
    assert done.keys() == {"click", "script", "watch"} and len(verdicts) >= 4
    for position, title in set(verdicts):
        right = "winnable" if title == "It can be won" else "unwinnable"
        assert cw.solve(position).verdict == right, position
    return f"{dict(done)}; {game.revision:,} changes, {len(set(verdicts))} verdicts, none stale"


def interrupts(count):
    """Ctrl+C at random moments of a loop that plays, undoes and deals."""
    game, rng = cw.Game("klondike", 1), random.Random(1)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    gc.disable()  # Python drops an interrupt that lands in a finalizer
    try:
        for _ in range(count):
            with contextlib.suppress(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_VIRTUAL, rng.uniform(1e-4, 1e-3))
                for _ in range(20_000):
                    if game.move_count > 20 or not game.legal_moves:
                        game.new_deal(rng.randint(1, 99))
                    game.play(rng.choice(game.legal_moves))
                    if rng.random() < 0.3:
                        game.undo()
            assert_whole(game)
            assert game.start == cw.Position.deal("klondike", game.deal)
    finally:
        gc.enable()
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    return f"{count:,} interrupts; the game was whole after each"


@contextlib.contextmanager
def cells():
    """A function that runs source as the cell with a given name, as JupyterLab would."""
    shell, requests = InteractiveShell.instance(), iter(range(10**9))

    def run(cell, source):
        header = {"metadata": {"cellId": cell}, "header": {"msg_id": f"{next(requests)}"}}
        with patch.object(shell, "parent_header", header, create=True), capture_output():
            shell.run_cell(source, silent=False).raise_error()
        return shell.user_ns

    shell.user_ns["cw"] = cw
    try:
        yield run
    finally:
        for widget in list(shell.user_ns.values()):
            if isinstance(widget, cw.Table | cw.Lesson):
                widget.close()
        InteractiveShell.clear_instance()


def reruns(count, making="cw.Table(cw.Game())"):
    """A cell that makes and shows a board. The first half of the runs only fill the caches."""
    boards, sizes, threads = weakref.WeakSet(), [], set(threading.enumerate())
    with cells() as run:
        threads |= set(threading.enumerate())
        tracemalloc.start()
        try:
            for _ in range(2):
                for _ in range(count // 2):
                    boards.add(run("cell", f"board = {making}\ndisplay(board)")["board"])
                for timer in set(threading.enumerate()) - threads:  # Each holds its board.
                    timer.join(60)
                gc.collect()
                sizes.append(tracemalloc.get_traced_memory()[0])
        finally:
            tracemalloc.stop()
        assert len(boards) == 1
    each = (sizes[1] - sizes[0]) / (count // 2)
    assert each < BYTES_A_RUN + CACHE_BYTES / (count // 2), f"Each run keeps {each:,.0f} bytes."
    return f"{count} runs leave one board alive, and {each / 1000:.1f} KB a run"
