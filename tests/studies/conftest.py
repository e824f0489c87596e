import importlib
import os
import subprocess
import sys

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a user's file in a folder that is current and on the path. Its modules are dropped
    afterwards, or on `write.restart()`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    packages = set()

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        packages.add(name.removeprefix("site-packages/").split("/")[0].removesuffix(".py"))
        importlib.invalidate_caches()

    def restart():
        for name in [name for name in sys.modules if name.partition(".")[0] in packages]:
            del sys.modules[name]

    write.restart = restart
    yield write
    restart()


@pytest.fixture
def run_python(tmp_path):
    """Runs a script in a new process, in the test's folder, with more environment variables."""

    def run(source, **variables):
        (tmp_path / "_script.py").write_text(source, encoding="utf-8")
        command, environment = [sys.executable, "-P", "_script.py"], os.environ | variables
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, errors="replace"
        )

    return run
