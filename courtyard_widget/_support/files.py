"""Reading and writing the user's files, so that a failure is explained and loses nothing."""

import contextlib
import functools
import itertools
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from ..errors import FileError, quoted
from .scheduler import IN_BROWSER

FilePath = str | os.PathLike[str]
Result = TypeVar("Result")

PATIENCE = 2.0
"""Seconds to wait for a file that is held. A virus scanner lets go sooner."""
_PAUSE = 0.02


class FileInUse(FileError):
    """A file that another program holds. The same call may work later."""


def full_path(path: FilePath) -> Path:
    """Return the absolute path, past any link, so that a change of directory does not move it."""
    try:
        return Path(path).expanduser().resolve()
    except (TypeError, ValueError, RuntimeError):
        raise FileError(f"{quoted(path)} is not the name of a file.") from None


@contextlib.contextmanager
def explaining(action: str, path: Path) -> Iterator[None]:
    """Turn the system's errors into a `FileError` that says what could not be done."""
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        raise FileError(f"Can't {action} {path}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        raise FileError(f"Can't {action} {path}: it is not UTF-8. Save it as UTF-8.") from error


def read_text(path: FilePath, limit: int, patience: float = PATIENCE) -> str:
    """Return a UTF-8 file's text, or just enough of it to show that it is longer than `limit`."""
    path = full_path(path)
    opening = functools.partial(path.open, encoding="utf-8-sig")
    with explaining("read", path), once_free(path, opening, patience) as file:
        return file.read(limit + 1)


def write_atomically(path: FilePath, content: str | bytes, patience: float = PATIENCE) -> None:
    """Replace a file in one step: whatever happens, it holds all of the old or all of the new.

    If another program holds the file for more than `patience` seconds, this raises `FileInUse`.
    """
    path = full_path(path)
    draft = path.parent / f".{secrets.token_hex(8)}.tmp"
    with explaining("write", path):
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise FileError(f"Can't write {path}: it is read-only, or not a plain file.")
        try:
            with draft.open("xb") as file:
                if path.exists():
                    shutil.copymode(path, draft)
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            once_free(path, lambda: draft.replace(path), patience)
        finally:
            with contextlib.suppress(OSError):  # a virus scanner may hold the draft too
                draft.unlink()


def once_free(path: Path, action: Callable[[], Result], patience: float = PATIENCE) -> Result:
    """Replace, delete or open a file, trying again while another program holds it.

    Windows refuses these with a `PermissionError` while a spreadsheet, a virus scanner or a backup
    program has the file open.
    """
    for _ in range(round(patience / _PAUSE)):
        try:
            return action()
        except PermissionError:
            time.sleep(_PAUSE)
    try:
        return action()
    except PermissionError as error:
        raise FileInUse(
            f"Can't use {path}: {error.strerror or error}. "
            "If another program has it open, close it there and try again."
        ) from error


def hidden_beside(path: Path, suffix: str) -> Path:
    """Name a file that goes with this one, and that Jupyter's file browser does not list."""
    return path.with_name(f".{path.name}.{suffix}")


def lock_for(path: Path, seconds: float) -> contextlib.AbstractContextManager[object]:
    """Return a lock that lets one thread of one process at a time change a file.

    Entering it raises `TimeoutError` after `seconds`. The system frees it if its holder is killed.
    """
    if IN_BROWSER:  # it has no lock that closing the tab would free
        return contextlib.nullcontext()
    from filelock import FileLock  # slow to import, and most games keep no file

    return FileLock(hidden_beside(path, "lock"), timeout=seconds)


def names_beside(path: Path) -> Iterator[Path]:
    """Yield names for a new version of a file that must be kept: `a-new.txt`, `a-new1.txt`..."""
    return (path.with_stem(f"{path.stem}-new{n or ''}") for n in itertools.count())
