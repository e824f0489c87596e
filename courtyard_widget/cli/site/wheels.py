"""The wheels that a browser needs: this package as it is installed, and all that it requires."""

import importlib.metadata
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .tools import run

OURS = "courtyard-widget"
_PACKAGE = Path(__file__).resolve().parents[2]
_NOT_FOR_A_BROWSER = {"__pycache__", "notebooks", "cli"}


class Wheel:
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
    """An installation keeps no wheel, and no registry has this one."""
    installed = importlib.metadata.distribution(OURS)
    stem = f"{_PACKAGE.name}-{installed.version}"
    files = {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file() and _NOT_FOR_A_BROWSER.isdisjoint(path.relative_to(_PACKAGE).parts)
    }
    for path in installed.files or []:
        if path.parts[0] == f"{stem}.dist-info" and path.parts[1] in (
            "METADATA",
            "WHEEL",
            "licenses",
        ):
            files[path.as_posix()] = path.read_binary()
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{name},,\n" for name in [*files, record]).encode()
    with zipfile.ZipFile(wheel := folder / f"{stem}-py3-none-any.whl", "w") as archive:
        for name, content in files.items():  # undated, so that the same source gives the same file
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return wheel


def gather(
    given: Iterable[Path], wanted: Iterable[str], lock: dict[str, Any], folder: Path
) -> dict[str, Wheel]:
    """These wheels, those named, and all that they need.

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


def _pinned(name: str, bounds: str, lock: dict[str, Any]) -> str:
    """The version that Pyodide was tested with, unless only Pyodide has a build of it."""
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
