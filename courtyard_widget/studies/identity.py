"""Telling whether a bot is the same as before, perhaps in another process.

A bot is its code, the values that its code uses, and the files that it reads. If any of them has
changed, it is another bot.
"""

import contextlib
import dis
import functools
import hashlib
import importlib.util
import marshal
import os
import pickle
import random
import sys
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, Literal, NamedTuple

import numpy as np

from .trials import BotTrial, Trial

_PLAIN = (type(None), bool, int, float, str)
_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
_MARSHAL_VERSION = 2  # the last whose bytes depend on the value alone
_STANDARD_LIBRARY = Path(random.__file__).parent
_THIS_PACKAGE = Path(__file__).parents[1]
_opened: ContextVar[set[tuple[str, bool]]] = ContextVar("opened")

Origin = Literal["user", "installed", "standard"]
"""Where code comes from. Python's own and this package's are both "standard"."""


class Identity(NamedTuple):
    digest: str | None
    """A digest of the bot's code and values. Comments, layout and file names do not count."""
    files: set[str]
    """The files of the installed packages that it uses."""


def identity(trial: Trial) -> Identity:
    """Visit everything that a bot can reach, as pickle would, and digest it.

    A pickle itself would not do, because its bytes differ from one process to the next.
    """
    if trial.is_built_in or not isinstance(trial, BotTrial):
        return Identity(None, set())
    digest = hashlib.sha256()
    packages: set[str] = set()
    visited: dict[int, tuple[int, object]] = {}  # holding each value, so that no id is used again
    pending: list[Any] = [trial.bot]
    while pending:
        value = pending.pop()
        if type(value) in (bytes, *_PLAIN):
            digest.update(marshal.dumps(value, _MARSHAL_VERSION))
        elif id(value) in visited:
            digest.update(f"visit {visited[id(value)][0]} ".encode())
        else:
            if type(value) not in (tuple, frozenset):  # equal ones may or may not be one object
                visited[id(value)] = len(visited), value
            parts = _parts(value)
            digest.update(f"{type(value).__name__} of {len(parts)} ".encode())
            pending += parts
            packages |= {name.partition(".")[0] for name in installed_modules_of(value)}
    modules = [m for name, m in sys.modules.copy().items() if name.partition(".")[0] in packages]
    return Identity(digest.hexdigest(), set(filter(None, map(_file_of, modules))))


def _parts(value: Any) -> list[Any]:
    """Return the values that this one is made of."""
    if type(value) in (tuple, list):
        return list(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    if type(value) is dict and "__firstlineno__" in value:  # a class's, which its annotations hold
        return [item for item in value.items() if item[0] != "__firstlineno__"]
    if isinstance(value, CodeType):
        imported = [sys.modules[name] for name in _modules_named(value) if origin(name) == "user"]
        return [value.co_code, value.co_names, value.co_consts, *imported]
    if isinstance(value, FunctionType):
        parts: list[Any] = [value.__name__, value.__defaults__, value.__kwdefaults__, vars(value)]
        for cell in value.__closure__ or ():
            with contextlib.suppress(ValueError):  # the variable has not been set
                parts.append(cell.cell_contents)
        if origin(value.__module__) == "user":
            parts += value.__code__, *map(value.__globals__.get, _globals_named(value.__code__))
        elif origin(value.__module__) == "installed":
            parts.append(settings_of(value.__module__))
        return parts
    if isinstance(value, type | ModuleType):
        module = value.__module__ if isinstance(value, type) else value.__name__
        if origin(module) != "user":
            return [value.__name__, origin(module) == "installed" and settings_of(module)]
        members = [(k, v) for k, v in vars(value).items() if k[:2] != "__" or callable(v)]
        return [*members, *getattr(value, "__bases__", ())]
    if isinstance(value, property | functools.cached_property):
        return [value.fget if isinstance(value, property) else value.func]
    if isinstance(value, _GENERATORS):
        return []  # its state is new in each process
    with contextlib.suppress(Exception):
        if origin(type(value).__module__) != "user":
            if hasattr(value, "__wrapped__"):  # as by functools.cache, staticmethod or numba.njit
                return [value.__wrapped__]
            if hasattr(value, "__dlpack__") and not isinstance(value, np.ndarray):
                return [pickle.dumps(value.tolist())]  # a tensor's own pickle holds its address
        recipe = value.__reduce_ex__(4)
        if isinstance(recipe, str):
            return [recipe]
        return [*recipe[:3], *(list(items or ()) for items in recipe[3:5])]
    return []  # such as a lock, which is known by its type alone


def _globals_named(code: CodeType) -> Iterator[str]:
    """Yield the global names that some code uses, with those of the functions inside it."""
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_named(constant)


def _modules_named(code: CodeType) -> list[str]:
    """Return the loaded modules that some code names, as it may import them while it runs."""
    words = [word for word in code.co_names + code.co_consts if isinstance(word, str)]
    return sorted({word.partition(".")[0] for word in words} & sys.modules.keys() - {"__main__"})


def installed_modules_of(value: object) -> list[str]:
    """Return the installed modules that a value is, comes from or names."""
    if isinstance(value, CodeType):
        names = _modules_named(value)
    elif isinstance(value, ModuleType):
        names = [value.__name__]
    else:
        names = [value.__module__] if isinstance(value, type | FunctionType) else []
    return [name for name in names if origin(name) == "installed"]


def settings_of(module: str) -> dict[str, Any]:
    """Return a module's public numbers, words and switches, and its lists and dicts of them."""
    members = vars(sys.modules[module]).items()
    return {name: value for name, value in members if name[0] != "_" and _is_setting(value)}


def _is_setting(value: Any, depth: int = 3) -> bool:
    if type(value) is dict:
        value = [*value, *value.values()]
    if type(value) in (list, tuple, set):
        return depth > 0 and all(_is_setting(part, depth - 1) for part in value)
    return type(value) in _PLAIN


def origin(module: str | None) -> Origin:
    """Return where a module comes from. Cells, and any code made in memory, are the user's."""
    loaded = sys.modules.get(module or "")
    if module == "__main__" or loaded is None:
        return "user"
    members = getattr(loaded, "__dict__", {})
    if place := _file_of(loaded) or next(iter(members.get("__path__") or ()), ""):
        return _origin_of_file(place)
    return "standard" if members.get("__spec__") or "." in str(module) else "user"


def _file_of(module: object) -> str:
    return str(getattr(module, "__dict__", {}).get("__file__") or "")


@functools.cache
def _origin_of_file(file: str) -> Origin:
    path = Path(file)
    if path.is_relative_to(_THIS_PACKAGE):
        return "standard"
    if {"site-packages", "dist-packages"} & {part.lower() for part in path.parts}:
        return "installed"
    if path.is_relative_to(_STANDARD_LIBRARY):
        return "standard"
    return "installed" if path.suffix in (".so", ".pyd") else "user"  # those can't be pickled


@contextlib.contextmanager
def noting_files(files: set[str]) -> Iterator[None]:
    """Add to a set the files that are read or imported meanwhile, but for those written too."""
    _listen_for_files()
    opened: set[tuple[str, bool]] = set()
    token = _opened.set(opened)
    try:
        yield
    finally:
        _opened.reset(token)
        for file, is_written in opened:
            is_numbas_cache = file.endswith((".nbi", ".nbc"))
            if not (is_written or (file, True) in opened or is_numbas_cache):
                with contextlib.suppress(ValueError):  # it is not a module's bytecode
                    file = importlib.util.source_from_cache(file)
                if _origin_of_file(file) != "standard":
                    files.add(file)


@functools.cache
def _listen_for_files() -> None:
    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (opened := _opened.get(None)) is not None:
            file, _, flags = arguments
            # Python reads source with tokenize to print a traceback or a warning.
            is_for_display = sys._getframe(1).f_globals.get("__name__") == "tokenize"
            if not (isinstance(file, int) or is_for_display):
                is_written = bool(flags & (os.O_WRONLY | os.O_RDWR))
                opened.add((str(Path(os.fsdecode(file)).absolute()), is_written))

    sys.addaudithook(on_event)


def file_digest(file: str) -> str | None:
    """Return a digest of a file's contents, or `None` if it is gone or is no ordinary file."""
    path = Path(file)
    with contextlib.suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size:  # the system's ever-changing files have no size
            with path.open("rb") as contents:
                return hashlib.file_digest(contents, "sha256").hexdigest()[:16]
    return None
