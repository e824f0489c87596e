"""`courtyard [folder]`: copy the notebooks to a folder of the user's, and open JupyterLab there."""

import argparse
import importlib.metadata
import importlib.util
import os
from collections.abc import Sequence
from pathlib import Path

from ..errors import CourtyardError
from ..files import write_atomically

DEFAULT_FOLDER = "~/courtyard-notebooks"
FIRST_NOTEBOOK = "01-play.ipynb"


def shipped_folder() -> Path:
    """A wheel holds the notebooks inside the package, and a checkout beside it."""
    package = Path(__file__).resolve().parents[1]
    folder = package / "notebooks"
    return folder if folder.is_dir() else package.parent / "notebooks"


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy the notebooks and lessons that the folder lacks, and return the copies."""
    if folder.exists() and not folder.is_dir():
        raise CourtyardError(f"{folder} is a file. Name a folder to keep the notebooks in.")
    shipped, copies = shipped_folder(), []
    for original in sorted([*shipped.glob("*.ipynb"), *shipped.glob("lessons/*.txt")]):
        copy = folder / original.relative_to(shipped)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if not os.path.lexists(copy):
            # Half a copy under the real name would be kept for ever, as the user's own work.
            write_atomically(copy, original.read_bytes())
            copies.append(copy)
    return copies


def open_jupyterlab(folder: Path, options: Sequence[str]) -> None:
    if not importlib.util.find_spec("jupyterlab"):
        raise CourtyardError(
            f"The notebooks are in {folder}, but JupyterLab is not installed: "
            "run `pip install jupyterlab`, or open them in another editor."
        )
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    # Root is the only user in many containers.
    LabApp.launch_instance([FIRST_NOTEBOOK, "--allow-root", *options])  # type: ignore[no-untyped-call]


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="courtyard",
        description="Copy the solitaire notebooks to a folder and open JupyterLab there. "
        "Files that are already there are left alone.",
        epilog="Other options, written as --name or --name=value, go to JupyterLab. "
        "See also `courtyard solve --help` and `courtyard study --help`.",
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
            "Give one folder, or the command `solve` or `study`."
        )
    for name in ("port", "ip"):
        if (value := getattr(given, name)) is not None:
            options.append(f"--{name}={value}")
    folder = Path(given.folder).expanduser().resolve()
    copies = copy_notebooks(folder)
    print(f"Your notebooks are in {folder} ({len(copies)} new).", flush=True)
    if not given.copy_only:
        open_jupyterlab(folder, options)
    return 0
