"""The static site in Chromium, served from this machine: a first visit, and then the table's help.

python -m benchmarks.site [FOLDER]    FOLDER is a site that has been built; else one is built
"""

import gzip
import itertools
import json
import shutil
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

import jupyterlite_core
import nbformat
from playwright.sync_api import expect

import courtyard_widget as cw
from tests.browser.lab import chromium, new_page
from tests.browser.player import LAPTOP
from tests.site.visiting import STARTING, LiteNotebook, Visitor, build, configure, served

COYOTE_DEALS = range(1, 9)

# From the next release of the pointer, until a frame is painted in which `isDone` holds.
TIMING = """(table, done) => {
    const isDone = new Function("table", `return ${done}`);
    window.timing = new Promise(resolve => table.addEventListener("pointerup", async (event) => {
        do await new Promise(requestAnimationFrame);
        while (table.dataset.waiting === "true" || !isDone(table));
        setTimeout(() => resolve(performance.now() - event.timeStamp));
    }, {once: true, capture: true}));
}"""


def timed(player, action, done="true"):
    """In milliseconds."""
    player.ask(TIMING, done)
    action()
    taken = player.ask("() => window.timing")
    player.settle()
    return taken


def timed_menu_entry(player, name, done):
    player.button("Coach").click()
    return timed(player, player.button(name).click, done)


def show(what, figure, target=""):
    print(f"{what:52}{figure:>26}   {target}", flush=True)


def spread(times):
    return f"{median(times):.0f} ms, at worst {max(times):.0f}"


def stock_worker():
    """JupyterLite's own service worker, which keeps no copy of the site."""
    [archive] = Path(jupyterlite_core.__file__).parent.glob("jupyterlite-*.tgz")
    with tarfile.open(archive) as app:
        return app.extractfile("package/service-worker.js").read()


def empty_notebook(browser, site, scratch):
    """Seconds until its first cell has run, with the same Pyodide and the stock settings."""
    plain = shutil.copytree(site, scratch / "plain")
    config = json.loads((plain / "jupyter/jupyter-lite.json").read_text())["jupyter-config-data"]
    for settings in (plugins := config["litePluginSettings"]).values():
        del settings["loadPyodideOptions"]
    configure(plain, litePluginSettings=plugins, exposeAppInBrowser=True)
    (plain / "jupyter/service-worker.js").write_bytes(stock_worker())
    first = min((plain / "jupyter/files").glob("*.ipynb"))
    kernel = {"name": "python", "display_name": "Python", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(metadata={"kernelspec": kernel}), first)
    with served(plain) as server:
        page, start = new_page(browser, viewport=LAPTOP), time.perf_counter()
        page.goto(f"{server.url}jupyter/notebooks/index.html?path={first.name}")
        assert LiteNotebook(page).run("print(1)") == "1"
        taken = time.perf_counter() - start
        page.context.close()
    return taken


def lost_game(deal=1):
    game = cw.Game("courtyard", deal)
    while move := cw.bots.greedy(game.view()):
        game.play(move)
    return game


def review_time_here(game):
    """Seconds, once another review has loaded the compiled code."""
    lost_game(3).review()
    start = time.perf_counter()
    game.review()
    return time.perf_counter() - start


def first_move(browser, server):
    """Seconds from a link until a move is shown, the files fetched before it could be, a player."""
    page, start = new_page(browser, viewport=LAPTOP), time.perf_counter()
    page.goto(f"{server.url}play.html?game=courtyard&deal=1")
    player = Visitor(page)
    player.tap("s")
    expect(player.fact("Moves")).to_have_text("1")
    taken = time.perf_counter() - start
    # The page asks for the coach only once the table is live.
    paths = itertools.takewhile(lambda path: not path.endswith(".whl"), server.asked)
    return taken, set(paths), player


def visit(browser, site, server, baseline):
    taken, paths, player = first_move(browser, server)
    show("An empty notebook's first cell", f"{baseline:.1f} s")
    show("Link to first move", f"{taken:.1f} s, {taken / baseline:.2f} times", "0.4 times")
    files = [(site / path).read_bytes() for path in paths if (site / path).is_file()]
    sizes = [sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files))]
    show("Downloaded by then", "{:.1f} MB, {:.1f} gzipped".format(*sizes), "8 gzipped")
    clicks = [timed(player, lambda: player.tap("s")) for _ in range(40)]
    show("A click while the coach is being installed", spread(clicks))
    player.page.evaluate("navigator.serviceWorker.ready")

    player.deal("courtyard", 2)
    clicks, hints = [], []
    for _ in range(15):
        clicks.append(timed(player, lambda: player.tap("s")))
        hints.append(timed(player, player.button("Hint").click))
    show("A click on the stock, journalled and answered", spread(clicks), "100 ms")
    show("The first hint", f"{hints[0]:.0f} ms", "1,000 ms")
    show("Later hints", spread(hints[1:]), "1,000 ms")

    lost = lost_game()
    player.press("Copy or paste the game")
    player.table.locator("textarea").fill(str(lost.record))
    player.press("Open")
    chart = """table.querySelector("[aria-label^='Chart of']")?.checkVisibility()"""
    taken = timed_menu_entry(player, "Review the game", chart)
    installed = review_time_here(lost)
    figure = f"{taken / 1000:.1f} s, {taken / 1000 / installed:.1f} times"
    show(
        f"A review of Courtyard, {lost.move_count} moves; here {installed:.1f} s", figure, "3 times"
    )

    verdicts = []
    for deal in COYOTE_DEALS:
        player.deal("coyote", deal)
        said = "/be won|No win found/.test(table.querySelector('[data-strip=verdict]')?.innerText)"
        verdicts.append(timed_menu_entry(player, "Can it still be won?", said))
    show(f"A Coyote verdict, {len(verdicts)} deals", spread(verdicts), "1,000 ms")

    player.deal("forty_thieves", 1)
    player.press("Can it still be won?")
    player.button("Keep on").click(timeout=STARTING)
    clicks = [timed(player, lambda: player.tap("s")) for _ in range(15)]
    assert "Thinking" in player.news("verdict").inner_text()
    show("A click while the solver is at work", spread(clicks), "100 ms at worst")


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        site = Path(sys.argv[1] if sys.argv[1:] else f"{scratch}/site")
        if not sys.argv[1:]:
            build(site)
        baseline = empty_notebook(browser, site, Path(scratch))
        with served(site) as server:
            visit(browser, site, server, baseline)


if __name__ == "__main__":
    main()
