"""One JupyterLab and one Chromium serve the whole run."""

import pytest

from .lab import Notebook, chromium, jupyter_lab
from .player import Player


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
def shared_notebook(server, browser):
    notebook = Notebook(server, browser, has_touch=True)
    notebook.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    yield notebook
    notebook.close()


@pytest.fixture
def notebook(shared_notebook):
    """An empty notebook with `cw` imported. Motion is reduced, so that tests need not wait."""
    shared_notebook.page.emulate_media(reduced_motion="reduce")
    shared_notebook.page.set_viewport_size({"width": 1400, "height": 1000})
    shared_notebook.clear()
    shared_notebook.execute("import courtyard_widget as cw")
    return shared_notebook


@pytest.fixture
def own_notebook(server, browser):
    """A notebook for a test that restarts the kernel or reloads the page."""
    notebook = Notebook(server, browser, reduced_motion="reduce")
    notebook.run("import courtyard_widget as cw")
    yield notebook
    notebook.close()


@pytest.fixture
def sit_down(notebook):
    """Show `game = cw.Game(...)` with these arguments, and return its player."""

    def sit_down(arguments):
        notebook.run(f"game = cw.Game({arguments})\ngame")
        return Player(notebook)

    return sit_down
