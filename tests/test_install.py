"""The wheel, and the command that hands out its notebooks."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import courtyard_widget
from courtyard_widget import cli

ROOT = Path(__file__).resolve().parents[1]
COURSE = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/lessons/*.txt")]
NOTEBOOKS = sorted(path.name for path in COURSE)


def names(folder):
    return sorted(path.name for path in folder.rglob("[!.]*") if path.is_file())


def test_the_package_and_the_command_give_one_version(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--version"])
    assert capsys.readouterr().out.strip() == courtyard_widget.__version__


def test_the_command_copies_what_is_missing_and_overwrites_nothing(tmp_path):
    folder = tmp_path / "my games" / "new"
    assert cli.main([str(folder), "--copy-only"]) == 0
    assert names(folder) == NOTEBOOKS
    (folder / "01-play.ipynb").write_text("my work")
    assert cli.main([str(folder), "--copy-only"]) == 0
    assert (folder / "01-play.ipynb").read_text() == "my work"
    (folder / "01-play.ipynb").unlink()
    assert cli.main([str(folder), "--copy-only"]) == 0
    assert names(folder) == NOTEBOOKS


def test_the_command_opens_jupyterlab_in_the_folder(tmp_path, monkeypatch):
    launches, compilations = [], []
    monkeypatch.setattr(cli.notebooks.compiling, "start", lambda: compilations.append(Path.cwd()))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(
        "jupyterlab.labapp.LabApp.launch_instance",
        lambda arguments: launches.append((Path.cwd(), arguments)),
    )
    assert cli.main(["--port", "8899", "--no-browser", str(tmp_path)]) == 0
    [(folder, arguments)] = launches
    assert folder == tmp_path.resolve()
    assert {"01-play.ipynb", "--no-browser", "--port=8899"} <= set(arguments)
    assert "--LabApp.default_url=/lab/tree/01-play.ipynb" in arguments
    assert compilations == [folder]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["a-file"], "is a file"),
        (["solv", "coyote"], "`solve` or `study`"),
        (["sovle"], "`courtyard solve`"),
    ],
)
def test_the_command_refuses_bad_arguments(arguments, reason, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a-file").touch()
    assert cli.main(arguments) == 2
    assert reason in capsys.readouterr().err
    assert names(tmp_path) == ["a-file"]


def test_the_wheel_plays_outside_the_checkout(tmp_path):
    site = tmp_path / "site"
    environment = os.environ | {"PYTHONPATH": str(site)}

    def run(*command, folder=tmp_path):
        return subprocess.check_output(command, cwd=folder, env=environment, text=True)

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, folder=ROOT)
    [wheel] = tmp_path.glob("*.whl")
    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
    run(*pip, "install", "--no-index", "--no-deps", "--target", site, wheel)
    script = """
import json
import courtyard_widget as cw
game = cw.Game("coyote", deal=1)
table = cw.Table(game)
game.play("2S-f", "draw")
print(json.dumps([cw.__file__, game.position.cards_home, len(table._bundle)]))
"""
    location, cards_home, bundle_size = json.loads(run(sys.executable, "-c", script))
    assert Path(location).is_relative_to(site)
    assert cards_home == 5
    assert bundle_size > 1000
    assert (site / "courtyard_widget" / "py.typed").exists()
    [command] = site.glob("*/courtyard*")
    run(command, "mine", "--copy-only")
    assert names(tmp_path / "mine") == NOTEBOOKS
