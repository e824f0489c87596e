"""run.py installs what a command needs, and only when that is needed."""

import pytest

import run


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """What pip is asked for, with .venv in a temporary folder and nothing really run."""
    asked = []
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: run.PYTHON.touch())
    monkeypatch.setattr(run.subprocess, "run", lambda command, **_: asked.append(command[-1]))
    monkeypatch.setattr(run, "hand_over", lambda *_: 0)
    return asked


def test_each_extra_is_installed_once(installed):
    for arguments in [], ["site", "public"], ["solve", "coyote", "2"], ["site", "public"]:
        run.main(arguments)
    assert installed == [".[all]", ".[site]"]


def test_a_copy_of_the_package_gives_way_to_the_clone(installed):
    run.main([])
    copy = run.VENV / "lib/python3.11/site-packages/courtyard_widget"
    copy.mkdir(parents=True)
    (copy / "__init__.py").touch()
    run.main([])
    assert installed == [".[all]", ".[all]"]
