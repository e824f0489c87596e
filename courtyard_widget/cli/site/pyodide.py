"""The Python that runs in the browser: Pyodide's core, and a lock file that adds our wheels."""

import hashlib
import json
import shutil
import tarfile
import urllib.request
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_LOCK, PYODIDE_VERSION
from packaging.utils import canonicalize_name

from ...errors import CourtyardError
from .tools import run
from .wheels import Wheel

CORE = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", PYODIDE_LOCK
PATIENCE = 60  # seconds without a byte

Lock = dict[str, Any]


def fetch_core(folder: Path, scratch: Path) -> Lock:
    """npm is preferred, as it knows a school's mirror. Pyodide's own server has the same files."""
    if npm := shutil.which("npm"):
        run("fetch Pyodide with npm", npm, "pack", f"pyodide@{PYODIDE_VERSION}", folder=scratch)
        with tarfile.open(scratch / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
            for name in CORE:
                member = archive.extractfile(f"package/{name}")
                assert member
                (folder / name).write_bytes(member.read())
    else:
        for name in CORE:
            (folder / name).write_bytes(_download(f"{PYODIDE_CDN_URL}/{name}"))
    lock: Lock = json.loads((folder / PYODIDE_LOCK).read_bytes())
    return lock


def write_lock(folder: Path, lock: Lock, wheels: list[Wheel]) -> None:
    """Our wheels come from the site. The rest, such as pandas, come from Pyodide's own server."""
    packages = lock["packages"]
    for package in packages.values():
        package["file_name"] = f"{PYODIDE_CDN_URL}/{package['file_name']}"
        package["depends"] = [*map(canonicalize_name, package["depends"])]
    for wheel in wheels:
        # Named by its content, so that no browser keeps the wheel of an earlier build.
        digest = hashlib.sha256(wheel.path.read_bytes()).hexdigest()
        (folder / digest[:12]).mkdir()
        shutil.copy(wheel.path, folder / digest[:12])
        packages[wheel.name] = {
            "name": wheel.name,
            "version": wheel.version,
            "file_name": f"{digest[:12]}/{wheel.path.name}",
            "sha256": digest,
            "imports": wheel.imports,
            "depends": sorted(wheel.needs),
            "install_dir": "site",
            "package_type": "package",
        }
    (folder / PYODIDE_LOCK).write_text(json.dumps(lock), "utf-8")


def _download(url: str) -> bytes:
    try:
        with urllib.request.urlopen(url, timeout=PATIENCE) as response:
            return bytes(response.read())
    except OSError as error:
        raise CourtyardError(
            f"Can't fetch {url}: {error}. With npm installed, Pyodide comes from npm's registry."
        ) from None
