"""Pickling a bot as it is now, so that a worker plays the code that the caller would."""

import functools
import io
import sys
import sysconfig
import threading
from collections.abc import Callable
from types import ModuleType
from typing import Any

import cloudpickle

from ..errors import CourtyardError, explained

_PACKAGE = __name__.partition(".")[0]
_CACHED_FUNCTION = type(functools.cache(len))
_REGISTRY_LOCK = threading.Lock()


class CannotSend(CourtyardError):
    """A bot that can play only in the process that made it."""

    @classmethod
    def because(cls, name: str, error: BaseException) -> "CannotSend":
        return cls(
            f"The bot {name} can't be sent to another process ({explained(error)}). "
            "Study it with n_jobs=1."
        )


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _CACHED_FUNCTION):  # which would otherwise go by name
            module = value.__module__
            if module == "__main__" or module in cloudpickle.list_registry_pickle_by_value():
                return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def pack(value: object, name: str) -> bytes:
    """Pickle the user's own modules by value: their files may differ from what was imported."""
    try:
        return _dumps(value, by_value=_users_modules())
    except Exception:  # such as a lock in a module, which the worker can make by importing it
        try:
            return _dumps(value, by_value=[])
        except Exception as error:
            raise CannotSend.because(name, error) from error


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


def _users_modules() -> list[ModuleType]:
    standard_library = sysconfig.get_path("stdlib")

    def is_users(name: str, module: ModuleType) -> bool:
        file = vars(module).get("__file__") or ""
        installed = file.startswith(standard_library) or "-packages" in file
        ours = name.partition(".")[0] == _PACKAGE
        return file.endswith(".py") and not installed and not ours and module.__name__ == name

    modules = sys.modules.copy().items()
    return [m for name, m in modules if type(m) is ModuleType and is_users(name, m)]
