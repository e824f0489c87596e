"""Reading and writing the user's files, so that a failure is explained and loses nothing."""

import contextlib
import itertools
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

from ..errors import FileError, quoted

FilePath = str | os.PathLike[str]


def full_path(path: FilePath) -> Path:
    """The file itself, past any link, and the same after a change of directory."""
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


def read_text(path: FilePath, limit: int) -> str:
    """A UTF-8 file's text, or just enough of it to show that it is longer than `limit`."""
    path = full_path(path)
    with explaining("read", path), path.open(encoding="utf-8-sig") as file:
        return file.read(limit + 1)


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace a file in one step: whatever happens, it holds all of the old or all of the new."""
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
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def names_beside(path: Path) -> Iterator[Path]:
    """Where a new version may go when a file of the user's is in its way: `a-new.txt`, and on."""
    return (path.with_stem(f"{path.stem}-new{n or ''}") for n in itertools.count())
