"""Pickling a bot as it is now, so that a worker plays the code that the caller would."""

import functools
import io
import marshal
import sys
import threading
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from ..errors import CourtyardError, explained
from .trials import BotTrial, Trial

_PACKAGE = __name__.partition(".")[0]
CACHED_FUNCTION = type(functools.cache(len))
_REGISTRY_LOCK = threading.Lock()


class CannotSend(CourtyardError):
    """A bot that can play only in the process that made it."""

    @classmethod
    def because(cls, name: str, error: BaseException) -> "CannotSend":
        return cls(
            f"The bot {name} can't be sent to another process ({explained(error)}). "
            "Study it with n_jobs=1 and no limits."
        )


class PackedTrial(NamedTuple):
    """A trial ready to send, with what its workers must know before they open it."""

    job: str
    name: str
    pickled: bytes
    is_built_in: bool
    """Workers that run only this package's code are kept warm for later jobs. No others are."""
    is_quiet: bool = False
    seconds_per_move: float | None = None
    memory: int | None = None

    @property
    def is_limited(self) -> bool:
        return bool(self.seconds_per_move or self.memory)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops the file's name, which tracebacks need
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, CACHED_FUNCTION):  # which would otherwise go by name
            module = value.__module__
            if module == "__main__" or module in cloudpickle.list_registry_pickle_by_value():
                return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def pack(trial: Trial, job: str) -> PackedTrial:
    """Pickle the user's own modules by value: their files may differ from what was imported."""
    try:
        pickled = _dumps(trial, by_value=[] if trial.is_built_in else _users_modules())
    except Exception:  # such as a lock in a module, which the worker can make by importing it
        try:
            pickled = _dumps(trial, by_value=[])
        except Exception as error:
            raise CannotSend.because(trial.name, error) from error
    packed = PackedTrial(job, trial.name, pickled, trial.is_built_in)
    if isinstance(trial, BotTrial) and trial.is_limited:
        return packed._replace(is_quiet=bool(trial.entrant), **trial.budget)
    return packed


def _dumps(value: object, by_value: list[ModuleType]) -> bytes:
    with _REGISTRY_LOCK, io.BytesIO() as file:
        registered = cloudpickle.list_registry_pickle_by_value()
        added = [module for module in by_value if module.__name__ not in registered]
        for module in added:
            cloudpickle.register_pickle_by_value(module)
        try:
            _Pickler(file).dump(value)
        finally:
            for module in added:
                cloudpickle.unregister_pickle_by_value(module)
        return file.getvalue()


def is_library(name: str | None) -> bool:
    """Whether a module is installed, or part of Python or of this package, and not the user's."""
    module = sys.modules.get(name or "")
    if name == "__main__" or module is None:
        return False
    return not is_users_file(str(name), getattr(module, "__dict__", {}).get("__file__") or "")


def is_users_file(module: str, file: str) -> bool:
    package = module.partition(".")[0]
    is_installed = package in sys.stdlib_module_names or "-packages" in file
    return not is_installed and package != _PACKAGE and file.endswith(".py")


def _users_modules() -> list[ModuleType]:
    modules = [(name, m) for name, m in sys.modules.copy().items() if type(m) is ModuleType]
    return [m for name, m in modules if not is_library(name) and m.__name__ == name]
