"""Writing a file that another program holds, as Windows reports it."""

import os

import pytest

from courtyard_widget._support import files


def hold(monkeypatch, refusals):
    """Refuse to replace any file, that many times."""
    left, replace = iter(range(refusals)), os.replace

    def refusing(source, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)


def test_a_file_that_is_held_for_a_moment_is_written(tmp_path, monkeypatch):
    hold(monkeypatch, 3)
    files.write_atomically(tmp_path / "a.txt", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.txt": "new"}


def test_a_file_that_stays_held_is_left_whole_and_the_error_says_what_to_do(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("old")
    hold(monkeypatch, 1000)
    with pytest.raises(files.FileInUse, match="close it there and try again"):
        files.write_atomically(tmp_path / "a.txt", "new", patience=0.05)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.txt": "old"}


def test_a_lock_keeps_others_out_and_is_hidden(tmp_path):
    with files.lock_for(tmp_path / "a.txt", 1):
        assert [path.name for path in tmp_path.iterdir()] == [".a.txt.lock"]
        with pytest.raises(TimeoutError), files.lock_for(tmp_path / "a.txt", 0):
            pass
