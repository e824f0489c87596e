"""Telling whether a bot is the one that made a checkpoint, perhaps in another process."""

import contextlib
import dis
import hashlib
import importlib.machinery
import os
import pickle
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from ..bots import Bot
from .pickling import CACHED_FUNCTION, is_library, is_users_file

_GENERATORS = random.Random, np.random.Generator, np.random.RandomState


class Fingerprint(NamedTuple):
    code: str
    """Of its functions, and all that they use. Comments, layout and file names don't count."""
    data: str
    """Of the values and files that they use. This also changes when a cache or a log fills."""


def fingerprint(bot: Bot) -> Fingerprint:
    data = hashlib.sha256()
    walker = _Walker(SimpleNamespace(write=data.update))
    walker.code, walker.files = set(), {}
    with contextlib.suppress(RecursionError):  # a very deep value is known by its top
        walker.dump(bot)
    data.update(b"".join(sorted(walker.files.values())))
    code = hashlib.sha256(repr(sorted(walker.code)).encode())
    return Fingerprint(code.hexdigest(), data.hexdigest())


class _Walker(pickle.Pickler):
    """Visits all that a bot can reach. What it writes is hashed, and never loaded."""

    code: set[str]
    files: dict[Path, bytes]
    """The digest of each file that it names, or imports only once it plays."""

    def persistent_id(self, value: Any) -> None:
        """Unlike `reducer_override`, this is shown strings."""
        if isinstance(value, Path) or (isinstance(value, str) and "." in value):
            self._note_file(value)

    def reducer_override(self, value: Any) -> Any:
        if value is str:
            return NotImplemented
        if isinstance(value, FunctionType):
            return str, (), self._used_by(value)
        if isinstance(value, CACHED_FUNCTION):
            return str, (), [value.__wrapped__]
        if isinstance(value, type | ModuleType):
            if is_library(value.__module__ if isinstance(value, type) else value.__name__):
                return str, (value.__name__,)
            members = [v for k, v in vars(value).items() if k[:2] != "__" or callable(v)]
            return str, (), [members, getattr(value, "__bases__", ())]
        if isinstance(value, staticmethod | classmethod | property):
            return str, (), [value.fget if isinstance(value, property) else value.__func__]
        if not isinstance(value, _GENERATORS):
            with contextlib.suppress(Exception):  # such as a lock, which is known by its type
                reduced = value.__reduce_ex__(pickle.DEFAULT_PROTOCOL)
                if not isinstance(reduced, str):
                    items = [list(part) for part in reduced[3:5] if part]
                    return str, (), [reduced[:3], items]
        return str, (type(value).__name__, str(getattr(value, "__name__", "")))

    def _used_by(self, function: FunctionType) -> list[Any]:
        used = [function.__name__, function.__defaults__, function.__kwdefaults__]
        for cell in function.__closure__ or ():
            with contextlib.suppress(ValueError):  # not yet set
                used.append(cell.cell_contents)
        if not is_library(function.__module__):
            for code in _nested(function.__code__):
                constants = [_stable(c) for c in code.co_consts if not isinstance(c, CodeType)]
                self.code.add(repr((code.co_code, code.co_names, constants)))
                used += [function.__globals__.get(name) for name in code.co_names]
                self._note_files(code, Path(function.__code__.co_filename).parent)
        return used

    def _note_files(self, code: CodeType, folder: Path) -> None:
        for text in code.co_consts:
            if isinstance(text, str):
                self._note_file(text)
                self._note_file(folder / text)
        for module in _imported_by(code):
            if self._note_file(module):
                with contextlib.suppress(SyntaxError, ValueError):  # the bot will meet it too
                    for inner in _nested(compile(module.read_bytes(), module, "exec")):
                        self._note_files(inner, module.parent)

    def _note_file(self, name: str | Path) -> bool:
        """Whether there is such a file, and it is new."""
        if not os.path.isfile(name) or (path := Path(name).resolve()) in self.files:  # noqa: PTH113
            return False
        with contextlib.suppress(OSError), path.open("rb") as file:
            self.files[path] = hashlib.file_digest(file, "sha256").digest()
        return path in self.files


def _imported_by(code: CodeType) -> Iterable[Path]:
    """The files of the user's own modules and packages, found without running them."""
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME":
            spec = importlib.machinery.PathFinder.find_spec(step.argval.partition(".")[0])
            if spec and spec.origin and is_users_file(spec.name, spec.origin):
                file = Path(spec.origin)
                yield from file.parent.rglob("*.py") if spec.submodule_search_locations else [file]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _stable(constant: object) -> object:
    return sorted(map(repr, constant)) if isinstance(constant, frozenset) else constant
