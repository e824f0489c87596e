"""Other places that show widgets. Each runs the same two cells, and yields a `Host`."""

import secrets
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from textwrap import indent

from playwright.sync_api import Page

from .lab import Notebook, firefox, free_port, new_page, serving, write_notebook


@dataclass
class Host:
    page: Page
    go_dark: Callable[[], object]
    cells: Callable[[], object]
    """The page's cells and their text, which keys meant for the table must not change."""


class Notebook7(Notebook):
    route = "notebooks/{0.name}"


@contextmanager
def in_notebook(notebook, sources):
    try:
        for source in sources:
            notebook.run(source)
        yield Host(notebook.page, lambda: notebook.set_theme("Dark"), notebook.sources)
    finally:
        notebook.set_theme("Light")
        notebook.close()


def notebook_7(server, browser, _home, sources):
    return in_notebook(Notebook7(server, browser, reduced_motion="reduce"), sources)


@contextmanager
def lab_in_firefox(server, browser, _home, sources):
    with (
        firefox(browser.playwright) as other,
        in_notebook(Notebook(server, other), sources) as host,
    ):
        yield host


def kernels(server):
    return {kernel["id"] for kernel in server.call("kernels")}


@contextmanager
def voila(server, browser, _home, sources):
    path = write_notebook(server.folder, *sources)
    address = f"{server.url}/voila/render/{path.name}?token={server.token}"
    page, others = new_page(browser, reduced_motion="reduce"), kernels(server)
    try:
        page.goto(address)
        yield Host(page, lambda: page.goto(f"{address}&theme=dark"), page.locator(".jp-Cell").count)
    finally:
        page.context.close()
        for kernel in kernels(server) - others:
            server.call(f"kernels/{kernel}", "DELETE")


MARIMO_SETTINGS = """
[display]
theme = "system"
[runtime]
auto_instantiate = true
[save]
autosave = "off"
"""


@contextmanager
def marimo(_server, browser, home, sources):
    cells = "".join(f"@app.cell\ndef _():\n{indent(source, '    ')}\n" for source in sources)
    (home / "app.py").write_text(f"import marimo\napp = marimo.App()\n{cells}")
    (home / ".marimo.toml").write_text(MARIMO_SETTINGS)
    port, token = free_port(), secrets.token_hex(16)
    command = [
        *("marimo", "edit", "app.py", "--headless", "--skip-update-check"),
        *("--host=127.0.0.1", f"--port={port}", f"--token-password={token}"),
    ]
    folders = {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "STATE")}
    with serving(command, port, home, folders):
        page = new_page(browser, reduced_motion="reduce")
        try:
            page.goto(f"http://127.0.0.1:{port}/?access_token={token}")
            editors = page.locator(".marimo-cell .cm-content")
            yield Host(
                page, lambda: page.emulate_media(color_scheme="dark"), editors.all_text_contents
            )
        finally:
            page.context.close()
