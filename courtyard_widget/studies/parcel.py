"""Packing a trial for a worker, so that the worker plays the bot as it is now.

The user's own code is sent as it stands in memory, and is never imported from its files, which may
differ. Whatever cannot be sent is refused.
"""

import functools
import importlib.machinery
import importlib.util
import io
import marshal
import pickle
import sys
import threading
from collections.abc import Callable, Collection
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from ..errors import CourtyardError, explained
from .bot_files import BotFile
from .identity import installed_modules_of, origin, settings_of
from .trials import BotTrial, Trial

LOAD_SECONDS = 10.0
"""The least time that a bot with a time limit gets for loading."""
_CACHED_FUNCTION = type(functools.cache(len))
_LOCK_MAKERS = {type(threading.Lock()): threading.Lock, type(threading.RLock()): threading.RLock}
_SET_BY_IMPORT = ("__builtins__", "__cached__", "__loader__", "__path__", "__spec__")
_REGISTRY_LOCK = threading.Lock()


class CannotSend(CourtyardError):
    """A bot that can play only in the process that made it."""

    @classmethod
    def because(cls, name: str, reason: str) -> "CannotSend":
        return cls(
            f"The bot {name} can't be sent to another process ({reason}). "
            "Study it with n_jobs=1 and no limits."
        )


class Parcel(NamedTuple):
    """A pickled trial, with what must be known before it is opened."""

    job: str
    """Names the job. A worker that has played a user's bot plays for no other job."""
    name: str
    pickled: bytes
    is_built_in: bool
    notes_files: bool
    load_seconds: float | None = None
    """The time allowed for loading the bot, apart from its imports."""
    memory: int | None = None
    folder: Path | None = None
    """Where the worker runs, if not in the current folder."""
    settings: tuple[tuple[str, dict[str, Any]], ...] = ()
    """The settings of the installed modules that the bot uses."""
    users_modules: frozenset[str] = frozenset()
    """The user's modules that the caller has loaded. A worker must ask for these."""
    sent_modules: frozenset[str] = frozenset()
    """Those that a worker has asked for, and that are now inside."""


def pack(trial: Trial, job: str, wanted_modules: Collection[str], notes_files: bool) -> Parcel:
    """Pickle a trial, with any modules that its bot was found to import while it plays."""
    if trial.is_built_in or not isinstance(trial, BotTrial):
        return Parcel(job, trial.name, pickle.dumps([trial]), True, False)
    load_seconds = trial.seconds_per_move and max(trial.seconds_per_move, LOAD_SECONDS)
    parcel = Parcel(job, trial.name, b"", False, notes_files, load_seconds, trial.memory)
    if isinstance(trial.bot, BotFile):
        return parcel._replace(pickled=pickle.dumps([trial]), folder=trial.bot.own_folder)
    file = io.BytesIO()
    pickler = _Pickler(file)
    try:
        pickler.dump([*(sys.modules[name] for name in wanted_modules), trial])
    except Exception as error:
        raise CannotSend.because(trial.name, explained(error)) from error
    return parcel._replace(
        pickled=file.getvalue(),
        settings=tuple((name, settings_of(name)) for name in sorted(pickler.installed_modules)),
        users_modules=frozenset(pickler.users_modules),
        sent_modules=frozenset(wanted_modules),
    )


def unpack(parcel: Parcel) -> Trial:
    try:
        for module, settings in parcel.settings:
            _take_settings(vars(importlib.import_module(module)), settings)
        trial: Trial = pickle.loads(parcel.pickled)[-1]  # any modules come before it
    except Exception as error:
        raise CannotSend.because(parcel.name, explained(error)) from error
    return trial


def _take_settings(variables: dict[str, Any], settings: dict[str, Any]) -> None:
    """Set a module's variables. A list or a dict is changed in place, as others may hold it."""
    for name, value in settings.items():
        held: Any = variables.get(name)
        if type(held) is not type(value) or type(value) not in (list, dict, set):
            variables[name] = value
        elif held != value:
            held.clear()
            (held.extend if type(value) is list else held.update)(value)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles the user's modules, functions and classes by value, and all others by name."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.installed_modules: set[str] = set()
        self.users_modules = {
            name: module
            for name, module in sys.modules.copy().items()
            if type(module) is ModuleType
            and module.__name__ == name != "__main__"
            and origin(name) == "user"
        }
        for module in self.users_modules.values():
            # Otherwise a module's functions would not see a change to its variables.
            self.globals_ref[id(vars(module))] = _Globals(module)

    def dump(self, value: object) -> None:
        with _REGISTRY_LOCK:
            added = self.users_modules.keys() - cloudpickle.list_registry_pickle_by_value()
            for name in added:
                cloudpickle.register_pickle_by_value(self.users_modules[name])
            try:
                super().dump(value)
            finally:
                for name in added:
                    cloudpickle.unregister_pickle_by_value(self.users_modules[name])

    def reducer_override(self, value: Any) -> Any:
        self.installed_modules.update(installed_modules_of(value))
        if type(value) is ModuleType and self.users_modules.get(value.__name__) is value:
            members = {k: v for k, v in vars(value).items() if k not in _SET_BY_IMPORT}
            return _imported_module, _address(value), members
        if isinstance(value, CodeType):  # cloudpickle drops the file's name, which tracebacks need
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, _CACHED_FUNCTION) and origin(value.__module__) == "user":
            return _cached, (value.__wrapped__, value.cache_parameters())
        if type(value) in _LOCK_MAKERS:
            return _LOCK_MAKERS[type(value)], ()
        return super().reducer_override(value)


class _Globals:
    """Stands for a module's variables. It unpickles as those of the worker's copy of the module."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __reduce__(self) -> tuple[Any, ...]:
        return _module_globals, _address(self._module)


def _address(module: ModuleType) -> tuple[str, str, tuple[str, ...]]:
    """Return a module's name, its file, and a package's folders."""
    file = vars(module).get("__file__") or f"{module.__name__}.py"
    return module.__name__, file, tuple(vars(module).get("__path__", ()))


# The rest run in the worker, as the pickle is opened.


@functools.cache
def _empty_module(name: str, file: str, folders: tuple[str, ...]) -> ModuleType:
    loader = importlib.machinery.SourceFileLoader(name, file)
    spec = importlib.util.spec_from_file_location(
        name, file, loader=loader, submodule_search_locations=list(folders) or None
    )
    assert spec
    return importlib.util.module_from_spec(spec)


def _module_globals(name: str, file: str, folders: tuple[str, ...]) -> dict[str, Any]:
    return vars(_empty_module(name, file, folders))


def _imported_module(name: str, file: str, folders: tuple[str, ...]) -> ModuleType:
    sys.modules[name] = _empty_module(name, file, folders)
    return sys.modules[name]


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
