"""The WebAssembly module is built from this source, and gives numba's results in Pyodide."""

import shutil

import pytest

from courtyard_widget import search
from tests.search import findings, in_pyodide


def test_the_module_was_built_from_this_source():
    assert search.has_current_wasm(), "Run: python build_wasm.py"
    assert in_pyodide.ROOT.as_posix().encode() not in search.WASM_FILE.read_bytes()


def test_it_is_stale_after_an_edit_but_not_after_a_change_of_line_ends(tmp_path, monkeypatch):
    copies = [shutil.copytree(each, tmp_path / each.name) for each in search.KERNEL_FOLDERS]
    monkeypatch.setattr(search, "WASM_FILE", tmp_path / "kernels.wasm")
    assert not search.has_current_wasm()
    search.WASM_FILE.write_text(search.digest_of(search.KERNEL_FOLDERS))
    monkeypatch.setattr(search, "KERNEL_FOLDERS", copies)
    for file in tmp_path.glob("*/*.py"):
        file.write_text(file.read_text("utf-8"), "utf-8", newline="\r\n")
    assert search._can_use_wasm()
    with (tmp_path / "engine" / "talon.py").open("a") as file:
        file.write("TURNS = 4")
    with pytest.warns(UserWarning, match="not built from this source"):
        assert not search._can_use_wasm()


def test_pyodide_finds_what_numba_does(tmp_path):
    assert search.has_current_wasm()  # or else plain Python would take many minutes
    in_pyodide.fetch_pyodide(tmp_path)
    there = in_pyodide.call(tmp_path, "tests.search.findings", "a_little_of_everything()")
    assert "table of positions is full" in there["error"]
    assert there == findings.a_little_of_everything()
