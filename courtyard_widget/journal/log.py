"""A text file that only grows, shared between processes."""

import contextlib
import functools
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from .._support.files import explaining, write_atomically
from ..errors import FileError

LOCK_SECONDS = 10
MAX_LINE_BYTES = 20_000_000
_REMEMBERED_BYTES = 256
_LINE_ENDS = b"\n", b"\r"


class Log:
    """Reads what has been added since it last looked, and adds lines under a lock."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # slow to import, and most games keep no journal

        with explaining("read the journal", path):
            if path.exists() and not path.is_file():
                raise FileError(f"{path} can't be a journal: it is not a plain file.")
        self.path = path
        self._lock = FileLock(f"{path}.lock", timeout=LOCK_SECONDS)
        self.rewind()

    def rewind(self) -> None:
        self.line_count = 0
        self._offset = 0
        self._tail = b""

    def was_rewritten(self) -> bool:
        """Whether what has been read is no longer there: the file was edited or removed."""
        try:
            with self.path.open("rb", buffering=0) as file:
                file.seek(self._offset - len(self._tail))
                if file.read(len(self._tail)) != self._tail:
                    return True
                return bool(self._line_end) and file.read(1) not in (b"", *_LINE_ENDS)
        except FileNotFoundError:
            return self._offset > 0

    def unread(self) -> Iterator[bytes]:
        """New lines. Each counts as read once the next is asked for."""
        # Latin-1 keeps each byte as it is, and text mode knows every kind of line end.
        as_bytes = functools.partial(self.path.open, encoding="latin-1", newline="")
        with contextlib.suppress(FileNotFoundError), as_bytes() as file:
            file.seek(self._offset)
            while line := file.readline(MAX_LINE_BYTES).encode("latin-1"):
                if len(line) == MAX_LINE_BYTES:
                    raise FileError(f"{self.path} has a line of over {MAX_LINE_BYTES:,} bytes.")
                yield line
                self._offset += len(line)
                self._tail = (self._tail + line)[-_REMEMBERED_BYTES:]
                self.line_count += line.endswith(_LINE_ENDS)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out. The system frees the lock of a process that is killed."""
        with self._lock:
            yield

    @property
    def _line_end(self) -> bytes:
        """What the last line read still lacks."""
        return b"\n" if self._tail and not self._tail.endswith(_LINE_ENDS) else b""

    def rewrite(self, change: Callable[[bytes], bytes], text: str) -> None:
        """As `append`, and in the same step make a change that leaves the length as it is."""
        kept = change(self.path.read_bytes()[: self._offset])
        write_atomically(self.path, kept + self._line_end + text.encode())

    def append(self, text: str) -> None:
        """Add all of a text or none. Hold the lock, and read first: what is unread is dropped."""
        with self.path.open("ab", buffering=0) as file:
            if file.tell() > self._offset:
                file.truncate(self._offset)
            try:
                unwritten = self._line_end + text.encode()
                while unwritten:  # a disk that fills up takes a part before it refuses
                    unwritten = unwritten[file.write(unwritten) :]
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(self._offset)
                raise
