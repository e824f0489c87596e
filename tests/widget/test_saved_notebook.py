"""What is left in a notebook that was run without a browser."""

import base64

import nbformat
from nbclient import NotebookClient

import courtyard_widget as cw
from courtyard_widget.drawing.picture import still_svg

CELLS = [
    "import courtyard_widget as cw\ngame = cw.Game('courtyard', 617)\ngame",
    "for deal in range(1, 20): display(cw.Game('courtyard', deal))",
    "for _ in range(30): game.play('draw')",
]


def test_twenty_tables_leave_current_pictures_in_under_two_megabytes():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in CELLS])
    NotebookClient(notebook).execute()
    view = cw.Position.deal("courtyard", 617).after(*["draw"] * 30).view()
    picture = base64.b64encode(still_svg(view).encode()).decode()
    assert picture in notebook.cells[0].outputs[1].data["text/html"]
    assert notebook.metadata.widgets
    assert len(nbformat.writes(notebook)) < 2_000_000
