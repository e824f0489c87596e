"""Builds a site, serves it on this machine, and drives its pages."""

import functools
import json
import re
import threading
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import courtyard_widget as cw
from courtyard_widget import cli
from courtyard_widget.cli.site.serving import Server
from tests.browser.lab import Notebook
from tests.browser.player import Player
from tests.lessons.samples import LESSON

STARTING = 150_000  # milliseconds, for Python to start on a busy machine
EASILY_LOST = "Untitled.ipynb", "build/Łukasz.ipynb"
EVERYTHING = "^"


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


class Host(Server):
    """Serves a folder on this machine, notes what is asked for, and can be made to fail."""

    def __init__(self, folder):
        super().__init__(folder, 0)
        self.asked = []
        self.refused = None
        """A pattern for the paths whose connections are dropped."""
        host = self

        class Files(self.RequestHandlerClass.func):
            def send_head(self):
                path = unquote(urlsplit(self.path).path).lstrip("/")
                host.asked.append(path)
                is_refused = host.refused and re.search(host.refused, path)
                return None if is_refused else super().send_head()

        self.RequestHandlerClass = functools.partial(Files, **self.RequestHandlerClass.keywords)

    @contextmanager
    def refusing(self, pattern):
        self.refused = pattern
        try:
            yield
        finally:
            self.refused = None


@contextmanager
def served(folder):
    with Host(folder) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Visitor(Player):
    """A player on the play page, once Python has started."""

    def __init__(self, page):
        ended = page.locator("#waiting[hidden], #retry:not([hidden])").first
        ended.wait_for(state="attached", timeout=STARTING)
        assert page.locator("#waiting").is_hidden(), page.locator("#news").inner_text()
        super().__init__(SimpleNamespace(page=page))

    def deal(self, game, number):
        self.choose_game(game)
        field = self.table.get_by_label("Deal", exact=True)
        field.fill(str(number))
        field.press("Enter")
        self.settle()

    def news(self, name):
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

    def value(self, expression):
        """This kernel answers no `user_expressions`, so a cell prints it."""
        return json.loads(self.run(f"print(__import__('json').dumps({expression}))"))
