"""Which boards go when a cell is run again."""

import ipywidgets
import pytest

import courtyard_widget as cw

from ..lessons.samples import LESSON
from ..stress.trials import cells
from .page import Page

MAKE = f"lesson = cw.Lesson({LESSON!r})\ndisplay(lesson)"


@pytest.fixture
def run():
    with cells() as run:
        yield run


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
