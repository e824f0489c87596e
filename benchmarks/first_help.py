"""A new install's first verdict and hint, in the README's notebook, in a real JupyterLab.

Each trial has an empty numba cache, and clicks as soon as the cards show. With `--deals 50`, it
times the first verdict on so many fresh deals instead, each in a new process and with no browser.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from courtyard_widget.cli.copies import copy_notebooks
from courtyard_widget.cli.notebooks import FIRST_NOTEBOOK
from tests.browser.lab import Notebook, chromium, jupyter_lab
from tests.browser.player import Player

from .table import report

PROGRAMS = {
    "courtyard": ("courtyard_widget", "notebooks"),
    "jupyter lab": ("jupyterlab", "--allow-root"),
}
FIRST_VERDICT = """
import time, courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.coach.verdicts import Verdicts
from courtyard_widget.widget.panels.verdict import NODES
position, start = cw.Game("courtyard").position, time.perf_counter()
run_now(Verdicts().solve(position, NODES))
print(time.perf_counter() - start)
"""


def hint(player):
    player.press("Hint")
    assert (words := player.message.inner_text()) and "quick hint" not in words, words


def verdict(player):
    player.press("Can it still be won?")
    player.page.wait_for_function(
        "!document.querySelector('[data-strip=verdict]').textContent.includes('Thinking')"
    )


def click(player):
    player.tap("s")


def trial(browser, name, steps):
    with tempfile.TemporaryDirectory() as home:
        os.environ["NUMBA_CACHE_DIR"] = str(Path(home, "numba"))
        copy_notebooks(Path(home, "notebooks"))
        with jupyter_lab(Path(home), program=PROGRAMS[name]) as server:
            notebook = Notebook(server, browser, FIRST_NOTEBOOK, reduced_motion="reduce")
            notebook.command("notebook:run-all-cells")
            player = Player(notebook)
            deal = player.table.get_by_label("Deal", exact=True).input_value()
            for step in steps:
                start = time.perf_counter()
                step(player)
                seconds = time.perf_counter() - start
                target = "while it compiles" if step is click else f"under 2 s; deal {deal}"
                report(f"{name}: first {step.__name__}", f"{seconds:.2f} s", target)
            assert not notebook.page.locator('[data-mime-type$="stderr"]').count()
            notebook.close()


def first_verdict_seconds():
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache}
        said = subprocess.check_output([sys.executable, "-c", FIRST_VERDICT], env=environment)
    return float(said)


def many_deals(count):
    times = sorted(first_verdict_seconds() for _ in range(count))
    slowest = ", ".join(f"{seconds:.1f}" for seconds in times[-5:])
    report("first verdict, median", f"{statistics.median(times):.2f} s", "under 2 s")
    report(f"the slowest five of {count}", f"{slowest} s", "under 2 s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--deals", type=int)
    given = parser.parse_args()
    if given.deals:
        return many_deals(given.deals)
    with chromium() as browser:
        for _ in range(given.rounds):
            trial(browser, "courtyard", (hint, verdict, click))
            trial(browser, "jupyter lab", (verdict, hint, click))


if __name__ == "__main__":
    main()
