"""One site serves every test in a browser. It is built from the registries' packages."""

import nbformat
import pytest

from courtyard_widget.cli.copies import shipped_folder
from tests.browser.lab import chromium

from .visiting import EASILY_LOST, build, served, titled

LAST_CARD = """[Game "coyote"] [Position "foundations KC KD KH QS
t1 KS"]
{Where does the king go? [%ask]} t1-f

"""
HOMEWORK = """import courtyard_widget as cw
from helper import bot

game = cw.Game(journal="../my-games.txt")
game"""


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """It has the course and a teacher's files, and lies below the root, as on GitHub Pages."""
    own, root = tmp_path_factory.mktemp("teacher"), tmp_path_factory.mktemp("host")
    cells = [nbformat.v4.new_markdown_cell("# Homework"), nbformat.v4.new_code_cell(HOMEWORK)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    (own / "week 1").mkdir()
    nbformat.write(notebook, own / "week 1" / "home & work.ipynb")
    (own / "week 1" / "helper.py").write_text("from courtyard_widget.bots import greedy as bot\n")
    lessons = LAST_CARD + titled("The next")
    (own / "week 1" / "Zoë's lesson.txt").write_text(lessons, "utf-8")
    (own / "build").mkdir()
    for name in EASILY_LOST:
        cells = [nbformat.v4.new_markdown_cell(f"# About {name}")]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), own / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONIOENCODING", "cp1252")  # as on Windows
        build(root / "class", "--notebooks", shipped_folder(), "--notebooks", own)
    return root / "class"


@pytest.fixture(scope="module")
def host(built):
    with served(built.parent) as host:
        host.address = f"{host.url}{built.name}/"
        yield host


# Playwright keeps an event loop running, which other tests must not inherit.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
