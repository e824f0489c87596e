"""Hard use of the game and its table. `--size 1` is the full trial, and takes a few minutes."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

from playwright.sync_api import expect

import courtyard_widget as cw
from tests.browser.lab import Notebook, chromium, jupyter_lab
from tests.browser.player import Player
from tests.lessons.samples import LESSON
from tests.stress import trials

MEMORY_CAP = 1_500_000_000
ALL = {"maxNumberOutputs": 10_000}  # JupyterLab otherwise folds those after the fiftieth

READER = f"""
import resource, sys, courtyard_widget as cw
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {MEMORY_CAP}))
try:
    cw.Lesson(sys.argv[1])._stage.still("")
    print("shown")
except cw.CourtyardError:
    print("refused")
"""

# Root may write anywhere, so once all is imported it becomes nobody. A limit on the size of files
# stands for a full disk: the system itself cuts each write short, and then refuses it.
WRITER = """
import encodings.utf_8_sig  # now, as the user that this becomes may not read Python's own files
import os, resource, sys, courtyard_widget as cw
folder, trouble = sys.argv[1:]
game = cw.Game("coyote", 1, journal=folder + "/journal.txt")
game.save(folder + "/saved.txt")
table = cw.Table(game)
read = lambda: {name: open(f"{folder}/{name}").read() for name in os.listdir(folder)}
before = read()
if trouble == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
else:
    for name in [*before, "."]:
        os.chmod(f"{folder}/{name}", 0o555)
    if os.geteuid() == 0:
        os.seteuid(65534)
for change in lambda: game.play("draw"), game.new_deal, lambda: game.save(folder + "/saved.txt"):
    try:
        change()
        sys.exit("It was not refused.")
    except cw.FileError:
        assert (game.deal, game.moves, read()) == (1, (), before)
"""


def python(source, *arguments):
    command = [sys.executable, "-c", source, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert result.returncode == 0, result.stderr[-500:]
    return result.stdout.strip()


def unwritable_folders():
    for trouble in ("full", "read-only"):
        with tempfile.TemporaryDirectory() as folder:
            python(WRITER, folder, trouble)
    return "moves, deals and saves are refused; game and files stay as they were"


def outsized_lessons(size):
    start, times = '[Game "klondike"]\n[Deal "1"]\n', max(int(1000 * size), 1)
    texts = {
        "40 MB": start + "draw " * 8_000_000,
        "a million brackets": start + "draw " + "(" * 1_000_000,
        "deep variations": start + "draw " + "(draw " * times + ")" * times,
        "long": start + ("draw " * 24 + "redeal ") * (4 * times - 1),
        "many comments": start + ("draw {Why? [%highlight w]} " * 24 + "redeal ") * times,
        "huge comment": start + "{" + "a " * 5_000_000 + "}",
        "nested markdown": start + "".join(f"{{{mark * 6000}}} draw " for mark in ">[*"),
    }
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            path, began = Path(folder, "lesson.txt"), time.monotonic()
            path.write_text(text)
            results.append(f"{name}: {python(READER, path)} in {time.monotonic() - began:.1f} s")
    return "; ".join(results)


def many_tables(notebook, count):
    began = time.monotonic()
    notebook.execute(f"games = [cw.Game('coyote', 1) for _ in range({count})]")
    notebook.js(
        "panel.content.notebookConfig = {...panel.content.notebookConfig, ...argument}", ALL
    )
    notebook.run("display(*games)")
    expect(notebook.page.locator(".cw-table")).to_have_count(count)
    seconds = time.monotonic() - began
    Player(notebook, count - 1).tap("s")
    assert notebook.value("[game.move_count for game in games]") == [0] * (count - 1) + [1]
    size = len(json.dumps(notebook.save())) / 1e6
    return f"{count} drawn in {seconds:.1f} s, saved in {size:.1f} MB; the last plays alone"


def awkward_moments(notebook):
    """Each comes in the middle of a cell that plays without end."""
    journal = str(notebook.path.with_suffix(".txt"))
    show = f"from courtyard_widget import *\n(game := Game('klondike', 1, journal={journal!r}))"
    kernel = "panel.sessionContext.session.kernel"
    loop = "while True: game.play('draw' if game.position.stock else 'redeal')"

    def expect_to_agree():
        Player(notebook).expect_to_show(cw.load(journal).position)

    for moment in ("interrupt", "reload", "restart", "kill"):
        notebook.js("panel.model.sharedModel.deleteCellRange(0, cells.length)")
        notebook.run(show)
        expect_to_agree()
        notebook.save()
        killer = "import os, threading\nthreading.Timer(0.7, os.kill, [os.getpid(), 9]).start()\n"
        notebook.js(
            f"{kernel}.requestExecute({{code: argument}})", killer * (moment == "kill") + loop
        )
        time.sleep(0.5)
        if moment == "reload":
            notebook.page.reload()
            for running in notebook.server.call("kernels"):
                notebook.server.call(f"kernels/{running['id']}/interrupt", "POST")
            notebook.open()
        elif moment == "interrupt":
            notebook.js(f"await {kernel}.interrupt()")
        elif moment == "restart":
            notebook.js("await panel.sessionContext.restartKernel()")
        else:
            notebook.page.get_by_role("button", name="Ok").click()
        if moment in ("restart", "kill"):
            expect(Player(notebook).message).to_contain_text("kernel has")
        else:
            notebook.execute("pass")
            player = Player(notebook)
            player.expect_to_show(cw.Position.from_dict(notebook.value("game.position.to_dict()")))
            player.tap("s")
            expect_to_agree()
    return f"interrupt, reload, restart and kill; {cw.load(journal).move_count} moves journalled"


def in_jupyter(trial, *arguments):
    with (
        tempfile.TemporaryDirectory() as home,
        jupyter_lab(Path(home), message_limit=1000) as server,
        chromium() as browser,
    ):
        notebook = Notebook(server, browser, reduced_motion="reduce")
        notebook.execute("import courtyard_widget as cw")
        return trial(notebook, *arguments)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=float, default=0.1, help="share of the full trial")
    parser.add_argument("names", nargs="*", help="run only these trials")
    options = parser.parse_args()

    def sized(full):
        return max(round(full * options.size), 2)

    everything = {
        "moves": lambda: trials.random_moves(sized(1_000_000)),
        "threads": lambda: trials.all_at_once(sized(20)),
        "interrupts": lambda: trials.interrupts(sized(3000)),
        "table-reruns": lambda: trials.reruns(sized(200)),
        "lesson-reruns": lambda: trials.reruns(sized(200), f"cw.Lesson({LESSON!r})"),
        "folders": unwritable_folders,
        "outsized": lambda: outsized_lessons(options.size),
        "tables": lambda: in_jupyter(many_tables, sized(50)),
        "moments": lambda: in_jupyter(awkward_moments),
    }
    if unknown := set(options.names) - everything.keys():
        parser.error(f"no trial is called {min(unknown)}: choose from {', '.join(everything)}")
    failed = False
    for name in options.names or everything:
        try:
            print(f"{name:<15}{everything[name]()}", flush=True)
        except Exception:
            failed = True
            print(f"{name:<15}FAILED\n{traceback.format_exc()}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
