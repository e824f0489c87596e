"""Builds a site, serves it on this machine, and drives its pages."""

import json
import threading
from contextlib import contextmanager

import courtyard_widget as cw
from courtyard_widget import cli
from courtyard_widget.cli.site.serving import Server
from tests.browser.lab import Notebook
from tests.browser.player import Player
from tests.lessons.samples import LESSON

STARTING = 150_000  # milliseconds, for Python to start on a busy machine


def build(folder, *options):
    assert cli.main(["site", str(folder), *map(str, options)]) == 0
    configure(folder, exposeAppInBrowser=True)


def configure(folder, **settings):
    path = folder / "jupyter" / "jupyter-lite.json"
    config = json.loads(path.read_text())
    config["jupyter-config-data"] |= settings
    path.write_text(json.dumps(config))


def titled(title):
    """The text of a lesson."""
    record = cw.Record.parse(LESSON)
    record.tags["Title"] = title
    return str(record)


@contextmanager
def served(folder):
    with Server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Visitor(Player):
    """A player on the site's own page, where the table is in a frame."""

    def __init__(self, page):
        page.locator("#waiting[hidden]").wait_for(state="attached", timeout=STARTING)
        frame = page.locator("iframe")
        self.page, self.corner = page, frame.bounding_box()
        self.table = frame.content_frame.locator(".cw-table")
        assert self.table.count(), frame.content_frame.locator("body").inner_text()
        self.board = self.table.locator(".cw-board")
        self.message = self.table.get_by_role("status")
        self.settle()

    def spot(self, pile, count=1):
        x, y = super().spot(pile, count)
        return x + self.corner["x"], y + self.corner["y"]

    def deal(self, game, number):
        self.choose_game(game)
        field = self.table.get_by_label("Deal", exact=True)
        field.fill(str(number))
        field.press("Enter")
        self.settle()

    def strip(self, name):
        return self.table.locator(f"[data-strip={name}]")


class LiteNotebook(Notebook):
    """The notebook that a page has opened."""

    def __init__(self, page):
        self.page = page
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.connectionStatus === "connected" """,
        )

    def run_all(self):
        """Returns the errors and warnings that the cells show."""
        self.command("notebook:run-all-cells")
        outputs = self.js("return cells.flatMap(cell => cell.model.outputs?.toJSON() ?? [])")
        return [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
