"""`courtyard site FOLDER`: a static site, which runs the table and notebooks in a browser."""

import argparse
import importlib.util
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..._support.files import full_path
from ...errors import CourtyardError, whole_number
from ...search import has_current_wasm
from ..copies import shipped_folder
from . import folder

if TYPE_CHECKING:
    from .contents import Contents

_NEEDED = "jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server", "packaging", "pip"


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="courtyard site",
        description="Build a static site on which the table and the notebooks run in the browser, "
        "with nothing to install. Building again renews it, and keeps any files of your own.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", help="where to build it")
    parser.add_argument(
        "--notebooks",
        action="append",
        metavar="PATH",
        help="a folder of notebooks and lessons, or one file, to publish in place of the course; "
        "may be given more than once",
    )
    parser.add_argument("--title", default="Courtyard", help="default: %(default)s")
    parser.add_argument("--serve", action="store_true", help="then show it on this machine")
    parser.add_argument("--port", type=int, default=8000, help="for --serve; default: %(default)s")
    return parser


def main(arguments: Sequence[str]) -> int:
    # These are imported late, as every command imports this module.
    from .contents import Contents
    from .serving import Server

    given = parser().parse_args(arguments)
    target, port = full_path(given.folder), whole_number("--port", given.port, 0, 65535)
    folder.check(target)
    contents = Contents([*map(full_path, given.notebooks or [shipped_folder()])], target)
    if not all(map(importlib.util.find_spec, _NEEDED)):
        raise CourtyardError(
            'Building a site needs the extra `site`: run `pip install ".[site]"` in the clone.'
        )
    for line in contents.report() if given.notebooks else ():
        print(line)
    if not given.serve:
        build(target, contents, given.title)
        return 0
    with Server(target, port) as server:  # first, so that a busy port costs no build
        build(target, contents, given.title)
        print(f"Open {server.url} in a browser. Ctrl-C stops the server.", flush=True)
        server.serve_forever()
    return 0


def build(target: Path, contents: "Contents", title: str) -> None:
    from . import lite, pages

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        built = Path(scratch, "site")
        lite.build(built / pages.JUPYTER, contents.files, title, Path(scratch))
        pages.write(built, contents, title)
        beside = folder.renew(target, built)
    if not has_current_wasm():
        print("The site's searches will be very slow. Run build_wasm.py, and then build it again.")
    for kept, new in beside.items():
        print(f"Your {kept} is kept as it is. The new version is {new}.")
    print(f"The site is in {target}. Any host of static files can publish it.", flush=True)
