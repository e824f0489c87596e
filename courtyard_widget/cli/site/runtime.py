"""The Python that runs in the browser: Pyodide's core, this package, and all that it requires."""

import hashlib
import importlib.metadata
import json
import os
import shutil
import subprocess
import sys
import tarfile
import urllib.request
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_LOCK, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ...errors import CourtyardError

LINES_SHOWN = 12
OURS = "courtyard-widget"
_PACKAGE = Path(__file__).resolve().parents[2]
_METADATA = "METADATA", "WHEEL", "licenses"
_NOT_FOR_A_BROWSER = {"__pycache__", "notebooks", "cli"}
LOCK: str = PYODIDE_LOCK
CORE = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK
NUMPY = "numpy==2.6.*"
"""Pyodide's pandas and Matplotlib were built for its own NumPy, which no registry has. This is the
oldest that PyPI has for a browser, and docs/hosts.md says how they were checked with it."""
PATIENCE = 60  # seconds without a byte

Lock = dict[str, Any]
"""Pyodide's lock file, which lists the packages that it can load."""


class Wheel:
    """A wheel file, with what it needs in a browser."""

    def __init__(self, path: Path, python: str) -> None:
        with zipfile.ZipFile(path) as archive:
            [info] = [p for p in zipfile.Path(archive).iterdir() if p.name.endswith(".dist-info")]
            metadata = importlib.metadata.PathDistribution(info).metadata
            modules = (name for name in archive.namelist() if name.endswith(".py"))
            tops = {name.partition("/")[0].removesuffix(".py") for name in modules}
        self.path, self.version = path, metadata["Version"]
        self.name: str = canonicalize_name(metadata["Name"])
        self.imports = sorted(filter(str.isidentifier, tops))
        requirements = map(Requirement, metadata.get_all("Requires-Dist") or [])
        self.needs: dict[str, str] = {
            canonicalize_name(need.name): str(need.specifier)
            for need in requirements
            if not need.marker or need.marker.evaluate(_browser(python))
        }


def pack_ourselves(folder: Path) -> Path:
    """Make a wheel of this package as it is installed, since no registry has it."""
    installed = importlib.metadata.distribution(OURS)
    stem = f"{_PACKAGE.name}-{installed.version}"
    files = {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file() and _NOT_FOR_A_BROWSER.isdisjoint(path.relative_to(_PACKAGE).parts)
    }
    for path in installed.files or []:
        if path.parts[0] == f"{stem}.dist-info" and path.parts[1] in _METADATA:
            files[path.as_posix()] = path.read_binary()
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{name},,\n" for name in [*files, record]).encode()
    with zipfile.ZipFile(wheel := folder / f"{stem}-py3-none-any.whl", "w") as archive:
        for name, content in files.items():  # undated, so that the same source gives the same file
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return wheel


def gather(
    given: Iterable[Path], wanted: Iterable[str], lock: Lock, folder: Path
) -> dict[str, Wheel]:
    """Collect the wheels given, those named, and all that they need.

    pip would follow the requirements of this machine, numba and all, so it only fetches.
    """
    python, abi = lock["info"]["python"], lock["info"]["abi_version"]
    pip = [
        *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        *(f"--platform=pyemscripten_{abi}_wasm32", f"--python-version={python}"),
    ]
    wheels: dict[str, Wheel] = {}
    needs = dict.fromkeys(wanted, "")
    while True:
        for wheel in (Wheel(path, python) for path in given):
            wheels[wheel.name] = wheel
            needs |= {name: f"{needs.get(name, '')},{s}" for name, s in wheel.needs.items()}
        if not (missing := [_pinned(n, needs[n], lock) for n in needs if n not in wheels]):
            return wheels
        before = set(folder.glob("*.whl"))
        run("fetch wheels with pip", *pip, *missing, folder=folder)
        given = sorted(set(folder.glob("*.whl")) - before)
        assert given, missing


def _pinned(name: str, bounds: str, lock: Lock) -> str:
    """Ask for the version that Pyodide was tested with, unless only Pyodide has built it."""
    if name == "numpy":
        return NUMPY
    need = Requirement(name + ",".join(filter(None, bounds.split(","))))
    known = lock["packages"].get(name)
    if known and known["file_name"].endswith("-any.whl") and known["version"] in need.specifier:
        return f"{name}=={known['version']}"
    return str(need)


def _browser(python: str) -> dict[str, str]:
    return {
        **{"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix"},
        **{"platform_machine": "wasm32", "platform_python_implementation": "CPython"},
        **{"python_full_version": python, "python_version": python.rpartition(".")[0]},
        **{"implementation_name": "cpython", "extra": ""},
    }


def fetch_core(folder: Path, scratch: Path) -> Lock:
    """Download Pyodide: with npm, which knows a school's mirror, or else from its own server."""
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
    lock: Lock = json.loads((folder / LOCK).read_bytes())
    return lock


def write_lock(folder: Path, lock: Lock, wheels: list[Wheel]) -> None:
    """Tell Pyodide to load our wheels from the site, and other packages from its own server."""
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
    (folder / LOCK).write_text(json.dumps(lock), "utf-8")


def _download(url: str) -> bytes:
    try:
        with urllib.request.urlopen(url, timeout=PATIENCE) as response:
            return bytes(response.read())
    except OSError as error:
        raise CourtyardError(
            f"Can't fetch {url}: {error}. With npm installed, Pyodide comes from npm's registry."
        ) from None


def run(purpose: str, *command: str | Path, folder: Path) -> None:
    """Run another program, which is quiet unless it fails."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"},  # for names on Windows
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        last_words = "\n".join(done.stdout.splitlines()[-LINES_SHOWN:])
        raise CourtyardError(f"Can't {purpose}:\n{last_words}")
