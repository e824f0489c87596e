"""What nbconvert makes of a notebook, short of running TeX."""

import io
import re

import nbformat
import pytest
from hypothesis import given
from nbclient import NotebookClient
from nbconvert import LatexExporter
from PIL import Image

import courtyard_widget as cw
from courtyard_widget.drawing.picture import draw, still_png
from courtyard_widget.widget.lesson.printing import to_latex
from courtyard_widget.widget.lesson.prose import to_html
from tests.record.samples import any_text

NOTES = " ".join(f"draw {{Note {n}: 50% of **7H** [%highlight w]}}" for n in range(1, 6))
CELLS = {
    "position": "import courtyard_widget as cw\ngame = cw.Game('coyote', 1)\ngame.position",
    "picture": "game.view().picture(arrows='2S')",
    "table": "game",
    "move": "game.play('2S-f')",
    "lesson": f"""cw.Lesson('[Game "coyote"] [Deal "1"] {NOTES}')""",
}


@pytest.fixture(scope="module")
def notebook():
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS.values()]
    return NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute()


def test_latex_has_every_picture_and_a_lessons_words(notebook):
    latex, resources = LatexExporter().from_notebook_node(notebook)
    figures = re.findall(r"\\adjustimage\{.*\}\{(.*\.png)\}", latex)
    assert [name.split("_")[1] for name in figures] == ["0", "1", "2", "4", "4"]
    for name in figures:
        assert Image.open(io.BytesIO(resources["outputs"][name])).width > 400
    assert re.findall(r"Diagram (\d)", latex) == list("123456")
    assert r"Note 5: 50\% of {\bfseries {\bfseries 7$\heartsuit$}}" in latex


def test_a_tables_png_is_current_and_no_larger_than_its_html(notebook):
    data = notebook.cells[2].outputs[-1].data
    assert data["image/png"] == still_png(draw(cw.Position.deal("coyote", 1).after("2S-f").view()))
    assert len(data["image/png"]) < len(data["text/html"])


@given(any_text)
def test_a_comment_is_never_a_tex_command(text):
    latex = to_latex(to_html(text + r" \input{x} ^^5c $a_1$ & #1 ~"))
    ours = r"\\(text\w+\{\}|[#$%&_{}]|(bf|it|tt)\w+|par|advance|leftskip)|\$\\\w+suit\$"
    rest = re.sub(ours, "", latex)
    assert not re.search(r"[\\#$%&_^~]", rest)
    assert rest.count("{") == rest.count("}")
