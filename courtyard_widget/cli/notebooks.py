"""`courtyard [folder]`: copy the notebooks to a folder of the user's, and open JupyterLab there."""

import argparse
import importlib.metadata
import importlib.util
import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..errors import CourtyardError
from ..search import compiling
from .copies import copy_notebooks

DEFAULT_FOLDER = "~/courtyard-notebooks"
FIRST_NOTEBOOK = "01-play.ipynb"
WORKSPACES_OPTION = "--LabApp.workspaces_dir"
# What JupyterLab opens with: the file browser is closed, which leaves its room to the cards.
WORKSPACE = {
    "data": {"layout-restorer:data": {"left": {"collapsed": True}, "right": {"collapsed": True}}},
    "metadata": {"id": "default"},
}


def open_jupyterlab(folder: Path, options: Sequence[str]) -> None:
    if not importlib.util.find_spec("jupyterlab"):
        raise CourtyardError(
            f"The notebooks are in {folder}, but JupyterLab is not installed: "
            "run `pip install jupyterlab`, or open them in another editor."
        )
    from jupyterlab.labapp import LabApp
    from jupyterlab_server.workspaces_handler import WorkspacesManager

    os.chdir(folder)
    compiling.start()  # while JupyterLab starts
    # A folder of its own, so that the layout of the user's other work is left as it is.
    with tempfile.TemporaryDirectory() as workspaces:
        WorkspacesManager(workspaces).save("default", json.dumps(WORKSPACE))
        if not any(option.startswith(f"{WORKSPACES_OPTION}=") for option in options):
            options = [f"{WORKSPACES_OPTION}={workspaces}", *options]
        # Root is the only user in many containers.
        LabApp.launch_instance([FIRST_NOTEBOOK, "--allow-root", *options])  # type: ignore[no-untyped-call]


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="courtyard",
        description="Copy the solitaire notebooks to a folder and open JupyterLab there. "
        "After an upgrade, copies that you have not changed are renewed.",
        epilog="Other options, written as --name or --name=value, go to JupyterLab. "
        "See also --help after the commands site, solve, study and tournament.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", nargs="?", default=DEFAULT_FOLDER, help="default: %(default)s")
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    parser.add_argument("--port", type=int, help="the port for JupyterLab")
    parser.add_argument("--ip", help="the address for JupyterLab; default: this machine only")
    version = importlib.metadata.version("courtyard-widget")
    parser.add_argument("--version", action="version", version=version)
    return parser


def main(arguments: Sequence[str]) -> int:
    given, options = parser().parse_known_args(arguments)
    if stray := [option for option in options if not option.startswith("-")]:
        raise CourtyardError(
            f"Can't use {stray[0]!r} after {given.folder!r}. "
            "Give one folder, or a command such as `solve` or `study`."
        )
    for name in ("port", "ip"):
        if (value := getattr(given, name)) is not None:
            options.append(f"--{name}={value}")
    folder = Path(given.folder).expanduser().resolve()
    copies = copy_notebooks(folder)
    renewed = f", {len(copies.renewed)} renewed" if copies.renewed else ""
    print(f"Your notebooks are in {folder} ({len(copies.new)} new{renewed}).", flush=True)
    for kept, beside in copies.beside.items():
        print(f"Your {kept.name} is kept as it is. The new version is {beside.name}.", flush=True)
    if not given.copy_only:
        open_jupyterlab(folder, options)
    return 0
