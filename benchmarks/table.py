"""How quickly the table answers, in a real JupyterLab and Chromium."""

import tempfile
from pathlib import Path
from statistics import median

from courtyard_widget.widget.board import Board
from courtyard_widget.widget.in_notebook import STATIC
from tests.browser.lab import Notebook, chromium, jupyter_lab
from tests.browser.player import Player

REPEATS = 25

EMPTY_WIDGET = """
import anywidget, time, courtyard_widget as cw
class Empty(anywidget.AnyWidget):
    _esm = "export default {render({el}) { el.className = 'empty'; el.textContent = '.' }}"
"""

# A timer set inside an animation frame fires once that frame has been painted.
PAINTED = """
const painted = async (isReady) => {
    do await new Promise(requestAnimationFrame); while (!isReady());
    await new Promise(resolve => setTimeout(resolve));
    return performance.now();
};
"""


def first_paint(notebook, source, selector):
    """Milliseconds from running a cell until its widget is on the screen."""
    return notebook.js(
        PAINTED
        + """const [source, selector] = argument;
        panel.model.sharedModel.deleteCellRange(1, cells.length);
        const cell = panel.content.widgets[0].model;
        cell.outputs.clear();
        cell.sharedModel.source = source;
        panel.content.activeCellIndex = 0;
        // At any moment of a frame, or the frames would round each time the same way.
        await new Promise(resolve => setTimeout(resolve, 400 + Math.random() * 17));
        const start = performance.now();
        const running = jupyterapp.commands.execute("notebook:run-cell");
        const end = await painted(() => document.querySelector(selector));
        await running;
        return end - start;""",
        [source, selector],
    )


def tap_times(player):
    """Milliseconds from a pointer's release until a card moves, and until the kernel answers."""
    player.notebook.js(
        PAINTED
        + """const table = document.querySelector(".cw-table");
        window.times = new Promise(resolve => table.addEventListener("pointerup", (event) => {
            const moved = painted(() => table.querySelector(".cw-flying"));
            const answered = painted(() => table.dataset.waiting === "false");
            resolve(Promise.all([moved, answered]).then(ts => ts.map(t => t - event.timeStamp)));
        }, {once: true}));"""
    )
    player.tap("s")
    return player.page.evaluate("times")


def catch_up(notebook):
    """Milliseconds from the last of 10,000 scripted moves until the page shows it."""
    notebook.run("game.new_deal(1, 'klondike')")
    Player(notebook)
    notebook.js(
        PAINTED
        + """const facts = document.querySelector(".cw-score");
        window.shown = painted(() => facts.textContent.includes("10000")).then(Date.now);"""
    )
    ended = notebook.run(
        "for _ in range(10_000): game.play('draw' if game.position.stock else 'redeal')\n"
        "print(time.time() * 1000)"
    )
    return notebook.page.evaluate("shown") - float(ended)


def report(name, figure, target):
    print(f"{name:<44}{figure:>10}   {target}")


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        jupyter_lab(Path(home)) as server,
        chromium() as browser,
    ):
        notebook = Notebook(server, browser)
        notebook.run(EMPTY_WIDGET)
        paints = [
            (
                first_paint(notebook, "Empty()", ".empty"),
                first_paint(notebook, "game = cw.Game('courtyard', 617)\ngame", ".cw-card"),
            )
            for _ in range(REPEATS)
        ]
        empty, table = map(median, zip(*paints, strict=True))
        player = Player(notebook)
        moved, answered = map(median, zip(*[tap_times(player) for _ in range(30)], strict=True))
        lag = median(catch_up(notebook) for _ in range(5))

    size = sum(path.stat().st_size for path in STATIC.iterdir())
    sent = sum(len(Board.class_traits()[name].default()) for name in ("_esm", "_bundle"))
    report("Pointer release to first movement", f"{moved:.0f} ms", "at most 32 ms")
    trip = f"kernel's answer painted: {answered:.0f} ms"
    report("  as a share of a round trip", f"{moved / answered:.2f} x", f"at most 0.5 x; {trip}")
    peer = f"{table:.0f} ms; empty anywidget: {empty:.0f} ms"
    report("Cell run to first paint", f"{table / empty:.2f} x", f"at most 1.3 x; {peer}")
    report("10,000 scripted moves to the right picture", f"{lag:.0f} ms", "at most 500 ms")
    report("Bundle: script and styles", f"{size / 1000:.1f} KB", "under 70 KB")
    report("  as sent, deflated, with card art", f"{sent / 1000:.1f} KB", "under 70 KB")


if __name__ == "__main__":
    main()
