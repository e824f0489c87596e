"""`courtyard [folder]`: copy the notebooks to a folder of the user's, and open JupyterLab there."""

import argparse
import difflib
import importlib.util
import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .._support.files import full_path
from .._support.installed import version
from ..errors import CourtyardError
from ..search import compiling
from .copies import copy_notebooks

DEFAULT_FOLDER = "~/courtyard-notebooks"
FIRST_NOTEBOOK = "01-play.ipynb"
COMMANDS = {
    "solve": "find a winning line, or prove that there is none",
    "study": "solve or play many deals, and give the win rate",
    "tournament": "rank a folder of bots",
    "site": "build a static site on which the table runs in the browser",
}
# Its question about Jupyter's news would cover a corner of the table.
PAGE_CONFIG = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}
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
    # A folder of its own, so that the set-up of the user's other work is left as it is.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as own:
        WorkspacesManager(own).save("default", json.dumps(WORKSPACE))
        Path(own, "labconfig").mkdir()
        Path(own, "labconfig", "page_config.json").write_text(json.dumps(PAGE_CONFIG))
        others = os.environ.get("JUPYTER_CONFIG_PATH")
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [others, own]))
        defaults = {"workspaces_dir": own, "default_url": f"/lab/tree/{FIRST_NOTEBOOK}"}
        given = {option.partition("=")[0] for option in options}
        ours = [f"--LabApp.{n}={v}" for n, v in defaults.items() if f"--LabApp.{n}" not in given]
        # Root is the only user in many containers.
        LabApp.launch_instance([FIRST_NOTEBOOK, "--allow-root", *ours, *options])  # type: ignore[no-untyped-call]


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="courtyard",
        description="Copy the solitaire notebooks to a folder and open JupyterLab there.\n"
        "After an upgrade, copies that you have not changed are renewed.\n"
        "Other options, written as --name or --name=value, go to JupyterLab.",
        epilog="commands, each with a --help of its own:\n"
        + "\n".join(f"  courtyard {name:<12}{job}" for name, job in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("folder", nargs="?", default=DEFAULT_FOLDER, help="default: %(default)s")
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    parser.add_argument("--port", type=int, help="the port for JupyterLab")
    parser.add_argument("--ip", help="the address for JupyterLab; default: this machine only")
    parser.add_argument("--version", action="version", version=version())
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
    folder = full_path(given.folder)
    meant = difflib.get_close_matches(given.folder.lower(), COMMANDS, 1, cutoff=0.75)
    if meant and given.folder.isalpha() and not folder.exists():
        raise CourtyardError(
            f"There is no command {given.folder!r}. Did you mean `courtyard {meant[0]}`? "
            f"For a new folder of that name, write ./{given.folder}."
        )
    copies = copy_notebooks(folder)
    counts = {"new": len(copies.new), "renewed": len(copies.renewed)}
    news = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    print(f"Your notebooks are in {folder}" + (f" ({news})." if news else "."), flush=True)
    for kept, beside in copies.beside.items():
        print(f"Your {kept.name} is kept as it is. The new version is {beside.name}.", flush=True)
    if not given.copy_only:
        open_jupyterlab(folder, options)
    return 0
