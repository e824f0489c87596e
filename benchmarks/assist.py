"""How quickly help comes: hints, and dragging while the solver thinks."""

import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import courtyard_widget as cw
from tests.browser.lab import Notebook, chromium, jupyter_lab
from tests.browser.player import Player

from .table import report

DEALS = range(101, 106)
DRAGS = 3
LATE_FRAME_MS = 25  # a frame and a half at 60 Hz


def timed(action):
    start = time.perf_counter()
    return action(), time.perf_counter() - start


def hint_times():
    """Seconds for every hint of some whole games."""
    for name in ("courtyard", "coyote"):
        for deal in DEALS:
            game, hint = cw.Game(name, deal), True
            while hint:
                hint, seconds = timed(game.hint)
                game.play(*filter(None, [hint]))
                yield seconds


def played_greedily(deal):
    game = cw.Game("courtyard", deal)
    game.play(*cw.bots.play_out(cw.bots.greedy, game.position).moves)
    return game


def hard_game():
    """A game at a position that keeps the solver busy for its whole budget."""
    for deal in range(1, 100):
        game = played_greedily(deal)
        game.go_to(game.move_count // 2)
        if cw.solve(game, nodes=5_000_000).verdict == "unknown":
            return game
    raise RuntimeError("The solver settled every position.")


def frame_times(notebook, game, *, verdict):
    """Milliseconds between frames, while a card is dragged about for a second."""
    notebook.clear()
    notebook.run(f"{game.as_python()}cw.solve(game, nodes=1)\ngame")
    player = Player(notebook)
    if verdict:
        player.press("Can it still be won?")
    player.carry("t1", "t2")
    x, y = player.spot("t2")
    notebook.js(
        """const stamps = window.stamps = [];
        const note = (now) => window.stamps === stamps && stamps.push(now)
            && requestAnimationFrame(note);
        requestAnimationFrame(note);"""
    )
    for step in range(60):
        player.page.mouse.move(x + 8 * step, y + step)
    gaps = notebook.js(
        "const seen = stamps; stamps = null; return seen.slice(1).map((t, i) => t - seen[i])"
    )
    player.page.mouse.up()
    return gaps


def dropped(notebook, game, *, verdict):
    gaps = [gap for _ in range(DRAGS) for gap in frame_times(notebook, game, verdict=verdict)]
    return f"{sum(gap > LATE_FRAME_MS for gap in gaps)} of {len(gaps)}"


def main():
    cw.bots.warm_up()
    hints = [seconds * 1000 for seconds in hint_times()]
    usual = f"median {median(hints):.1f} ms, 99th percentile {quantiles(hints, n=100)[-1]:.0f} ms"
    report(f"Slowest of {len(hints):,} hints", f"{max(hints):.0f} ms", f"under 100 ms; {usual}")

    game = hard_game()
    with (
        tempfile.TemporaryDirectory() as home,
        jupyter_lab(Path(home)) as server,
        chromium() as browser,
    ):
        notebook = Notebook(server, browser)
        off, on = (dropped(notebook, game, verdict=verdict) for verdict in (False, True))
    report("Frames dropped dragging, with the verdict on", on, f"none; with it off: {off}")


if __name__ == "__main__":
    main()
