"""One JupyterLab and one Chromium serve the whole run, and one Firefox if it is asked for."""

import pytest

from .lab import VIEWPORT, Notebook, chromium, firefox, jupyter_lab
from .player import Player

IN_BOTH_BROWSERS = pytest.mark.parametrize(
    "notebook", ["chromium", pytest.param("firefox", marks=pytest.mark.firefox)], indirect=True
)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


# Playwright keeps an event loop running, which tests outside this folder must not inherit.
@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def chromium_notebook(server, browser):
    notebook = Notebook(server, browser, has_touch=True)
    notebook.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    yield notebook
    notebook.close()


@pytest.fixture(scope="package")
def firefox_notebook(server, browser):
    with firefox(browser.playwright) as other_browser:
        notebook = Notebook(server, other_browser)
        yield notebook
        notebook.close()


@pytest.fixture
def notebook(request):
    """An empty notebook with `cw` imported. Motion is reduced, so that tests need not wait."""
    name = getattr(request, "param", "chromium")
    notebook = request.getfixturevalue(f"{name}_notebook")
    if name == "chromium":  # Firefox is told when it starts
        notebook.page.emulate_media(reduced_motion="reduce")
    notebook.page.set_viewport_size(VIEWPORT)
    notebook.clear()
    return notebook


@pytest.fixture
def sit_down(notebook):
    """Show `game = cw.Game(...)` with these arguments, and return its player."""

    def sit_down(arguments):
        notebook.run(f"game = cw.Game({arguments})\ngame")
        return Player(notebook)

    return sit_down
