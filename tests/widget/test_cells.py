"""Which boards go when a cell is run again."""

from unittest.mock import Mock

import ipywidgets
import pytest
from jupyter_client import run_kernel

import courtyard_widget as cw

from ..lessons.samples import LESSON
from ..stress.trials import cells
from .page import Page

MAKE = f"lesson = cw.Lesson({LESSON!r})\ndisplay(lesson)"


@pytest.fixture
def run():
    with cells() as run:
        yield run


def test_colab_names_its_cells_in_its_own_way(run):
    shell = run("a", "shell = get_ipython()")["shell"]
    boards = []
    for number, cell in enumerate("aba"):
        request = {"metadata": {"colab": {"cell_id": cell}}, "header": {"msg_id": f"{number}"}}
        shell.parent_header = request
        shell.run_cell(MAKE)
        boards.append(shell.user_ns["lesson"])
    assert [board.comm is not None for board in boards] == [False, True, True]
    boards[1].close()


def test_a_cells_old_lesson_is_closed_with_its_layout(run):
    old = run("a", MAKE)["lesson"]
    new = run("a", MAKE)["lesson"]
    assert (old.comm, old.layout.comm) == (None, None)
    assert new.comm is not None


def test_a_lesson_that_another_cell_made_or_shows_stays(run):
    lesson = run("a", MAKE)["lesson"]
    run("b", "display(lesson)")
    run("b", MAKE)
    run("a", MAKE)
    assert lesson.comm is not None


def test_a_closed_table_can_be_shown_again(run):
    table = run("a", "table = cw.Table(cw.Game('coyote', 1))\ndisplay(table)")["table"]
    first_model = table.model_id
    run("a", "display(cw.Game())")
    assert table.comm is None
    run("b", "table.game.play('draw')\ndisplay(table)")
    assert table.model_id != first_model
    assert table._state["facts"]["Moves"] == "1"
    run("c", "table.game.play('draw')")
    assert table._state["facts"]["Moves"] == "2"
    assert Page(table).tap("s") is None


def test_a_layout_of_the_users_own_is_not_closed():
    layout = ipywidgets.Layout()
    cw.Table(cw.Game(), layout=layout).close()
    assert layout.comm is not None


LIVE = """
import ipywidgets, courtyard_widget as cw
from IPython.display import clear_output
made = []
ipywidgets.Widget.on_widget_constructed(made.append)
def live():
    return [w.game.deal for w in made if isinstance(w, cw.Table) and w.comm]
"""
SLIDE = """
slider = ipywidgets.interact(lambda deal: cw.Game("coyote", deal), deal=(1, 99)).widget.children[0]
for slider.value in range(1, 31): pass
assert live() == [30], live()
"""
TWO_IN_AN_OUTPUT = """
with ipywidgets.Output():
    display(cw.Game("coyote", 41), cw.Game("coyote", 42))
"""
LOOP = """
for deal in range(50, 60):
    clear_output(wait=True)
    display(cw.Game("coyote", deal))
"""


def test_tables_that_nothing_shows_are_closed_in_a_host_that_names_no_cells():
    sources = [
        *(LIVE, SLIDE, TWO_IN_AN_OUTPUT, LOOP),
        *["game = cw.Game('coyote', 7)\ngame"] * 3,
        *["game"] * 3,
        *("game = cw.Game('coyote', 8)", "game"),
        "assert live() == [30, 41, 42, 59, 7, 7, 8], live()",
    ]
    # Not nbclient, which can miss a cell's reply while it stands in for an Output widget.
    with run_kernel() as kernel:
        for source in sources:
            reply = kernel.execute_interactive(source, timeout=120, output_hook=lambda _: None)
            assert reply["content"]["status"] == "ok", reply["content"]


def test_only_the_first_board_of_a_cell_holds_the_cell_up(run, monkeypatch):
    pauses = []
    monkeypatch.setattr("courtyard_widget.widget.in_notebook.time", Mock(sleep=pauses.append))
    for cell in "ab":
        run(cell, "for deal in 1, 2, 3: display(cw.Game('coyote', deal))")
    assert len(pauses) == 2
