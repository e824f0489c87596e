"""Every cell of the course, in the site's JupyterLite, with Pyodide's server out of reach."""

import pytest

from docs.run_notebooks import NOTEBOOKS
from tests.browser.lab import new_page

from .visiting import LiteNotebook


@pytest.mark.course
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_cell_runs_or_says_what_it_needs(browser, host, path):
    page = new_page(browser)
    page.goto(f"{host.address}jupyter/notebooks/index.html?path={path.name}")
    notebook = LiteNotebook(page)
    assert notebook.run_all() == []
    cells = notebook.js("return cells.map(cell => cell.model.toJSON())")
    counts = [cell["execution_count"] for cell in cells if cell["cell_type"] == "code"]
    assert counts == list(range(1, len(counts) + 1))
    page.context.close()
