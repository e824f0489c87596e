"""NumPy and the weights, which the play page downloads after the first move can be made."""

import importlib
import io
import sys
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ... import bots
from ..._support.scheduler import Task, Work
from ...errors import CourtyardError

FAILED = "The coach could not be downloaded. Check your connection, and try again."
SLICE_BYTES = 100_000
PACKAGES = Path(__file__).parents[3]
IMPORTED = (
    *("numpy/*.py", "numpy/_core/*.py", "numpy/_typing/*.py", "numpy/lib/_*.py"),
    *("numpy/linalg/*.py", "courtyard_widget/search/*/*.py"),
)
"""Most of the source that the first search imports."""


class Downloads:
    """Installs some wheels in the background, or at once if a search needs them sooner.

    Every search begins by importing NumPy, so this stands among Python's finders of modules.
    `fetch` waits for the wheels, and gives their JavaScript buffers, or none if it has failed.
    """

    def __init__(self, fetch: Callable[[], Iterable[Any]]) -> None:
        self._fetch = fetch
        self._unpacking: Work[None] | None = None
        sys.meta_path.insert(0, self)

    def prepare(self) -> None:
        """Get the searches ready between clicks, now that the wheels have come."""
        if not self._unpacking:
            Task(self._get_ready())

    def find_spec(self, name: str, *_: object) -> None:
        if name == "numpy":
            for _slice in self._unpack():
                pass

    def _unpack(self) -> Work[None]:
        """Give the one piece of work that unpacks the wheels, however far it has got."""
        if not self._unpacking:
            if not (wheels := [buffer.to_bytes() for buffer in self._fetch()]):
                raise CourtyardError(FAILED)
            self._unpacking = _unpack(wheels)
        return self._unpacking

    def _get_ready(self) -> Work[None]:
        import py_compile

        yield from self._unpack()
        # An import can't give way to a click, so as much as possible is done before it.
        for path in (path for pattern in IMPORTED for path in PACKAGES.glob(pattern)):
            if "numpy" not in sys.modules:
                py_compile.compile(str(path))
                yield None
        for name in "pickle", "ctypes", "platform", "numpy", "courtyard_widget.search.solver":
            importlib.import_module(name)
            yield 0
        bots.warm_up()


def _unpack(wheels: list[bytes]) -> Work[None]:
    for wheel in wheels:
        with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
            for name in archive.namelist():
                path = PACKAGES / name
                if name.endswith(("/", ".pyi")) or "/tests/" in name or path.exists():
                    continue
                path.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(name) as source, path.open("wb") as target:
                    while target.write(source.read(SLICE_BYTES)):
                        yield None
    importlib.invalidate_caches()
