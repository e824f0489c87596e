"""After an upgrade, the user's notebooks are renewed, and their work is kept."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from courtyard_widget.cli import copies
from courtyard_widget.cli.copies import copy_notebooks

PLAY, PUZZLES = "01-play.ipynb", "lessons/puzzles.txt"
FIRST_PLAY = Path(__file__).with_name("play-0.1.0.ipynb")


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    folder = shutil.copytree(copies.shipped_folder(), tmp_path / "shipped")
    monkeypatch.setattr(copies, "shipped_folder", lambda: folder)
    return folder


@pytest.fixture
def mine(tmp_path, shipped):
    copy_notebooks(tmp_path / "mine")
    return tmp_path / "mine"


def add_cell(path, source):
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(source, execution_count=99))
    notebook.metadata.language_info = {"name": "python", "version": "3.12"}
    path.write_text(json.dumps(notebook, indent=3), newline="\r\n")


def test_a_copy_that_was_only_run_and_saved_is_renewed_when_there_is_a_new_one(shipped, mine):
    add_cell(mine / PLAY, "")
    assert copy_notebooks(mine) == copies.Copies()
    add_cell(shipped / PLAY, "new")
    (shipped / PUZZLES).write_text("new")
    assert copy_notebooks(mine) == copies.Copies(renewed=[mine / PLAY, mine / PUZZLES])
    assert (mine / PLAY).read_bytes() == (shipped / PLAY).read_bytes()


def test_a_copy_made_by_the_first_release_is_recognised(shipped, tmp_path):
    shutil.copy(FIRST_PLAY, tmp_path / PLAY)
    add_cell(tmp_path / PLAY, "")
    assert copy_notebooks(tmp_path).renewed == [tmp_path / PLAY]


@pytest.mark.parametrize("spoil", [lambda p: add_cell(p, "mine"), lambda p: p.write_text("[1]")])
def test_a_changed_copy_is_kept_and_each_new_version_is_put_beside_it_once(shipped, mine, spoil):
    spoil(mine / PLAY)
    work, beside = (mine / PLAY).read_bytes(), mine / "01-play-new.ipynb"
    assert copy_notebooks(mine) == copies.Copies()
    for version in "23":
        add_cell(shipped / PLAY, version)
        assert copy_notebooks(mine) == copies.Copies(beside={mine / PLAY: beside})
        assert beside.read_bytes() == (shipped / PLAY).read_bytes()
        assert copy_notebooks(mine) == copies.Copies()
    add_cell(beside, "mine too")
    add_cell(shipped / PLAY, "4")
    assert copy_notebooks(mine).beside == {mine / PLAY: mine / "01-play-new1.ipynb"}
    assert (mine / PLAY).read_bytes() == work
