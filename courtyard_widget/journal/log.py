"""`Log`: a text file that only grows, and that several processes share."""

import contextlib
import os
import re
from collections.abc import Generator, Iterator
from pathlib import Path

from .._support import files
from ..errors import FileError

LOCK_SECONDS = 10
MAX_LINE_BYTES = 20_000_000
_BLOCK_BYTES = 120_000  # Larger blocks are slow to allocate.
_REMEMBERED_BYTES = 256
_LINE_ENDS = b"\n", b"\r"


class RewrittenError(Exception):
    """What has been read is no longer there, because the file was edited or removed."""


class Log:
    """Reads what has been added since it last looked, and adds lines under a lock."""

    def __init__(self, path: Path) -> None:
        with files.explaining("read the journal", path):
            if path.exists() and not path.is_file():
                raise FileError(f"{path} can't be a journal: it is not a plain file.")
        self.path = path
        self.lock = files.lock_for(path, LOCK_SECONDS)
        self.rewind()

    def rewind(self) -> None:
        self._offset = 0  # This many bytes have been read,
        self._tail = b""  # and these were the last of them.

    def unread(self) -> Generator[bytes, None, None]:
        """Give the new text in blocks of whole lines, and then any last line that has no end."""
        try:
            with self._opened(os.O_RDONLY) as file:
                os.lseek(file, self._offset - len(self._tail), os.SEEK_SET)
                text = self._after_tail(os.read(file, _BLOCK_BYTES))
                while True:
                    if end := text.rfind(b"\n") + 1 or text.rfind(b"\r") + 1:
                        yield text[:end]
                    more = os.read(file, _BLOCK_BYTES)
                    if len(text := text[end:] + more) > MAX_LINE_BYTES:
                        raise FileError(f"{self.path} has a line of over {MAX_LINE_BYTES:,} bytes.")
                    if not more:
                        break
        except FileNotFoundError:
            text = self._after_tail(b"")
        if text:
            yield text

    def count_as_read(self, block: bytes) -> None:
        self._offset += len(block)
        self._tail = (self._tail + block[-_REMEMBERED_BYTES:])[-_REMEMBERED_BYTES:]

    def append(self, text: str) -> bytes:
        """Add all of a text or none of it, and return what was added.

        Hold the lock and read first, as what is unread is lost.
        """
        unwritten = block = (b"\n" if self._is_in_mid_line else b"") + text.encode()
        with self._opened(os.O_WRONLY | os.O_CREAT | os.O_APPEND) as file:
            if os.lseek(file, 0, os.SEEK_END) > self._offset:
                os.ftruncate(file, self._offset)
            try:
                while unwritten:  # A disk that fills up takes a part before it refuses.
                    unwritten = unwritten[os.write(file, unwritten) :]
                os.fsync(file)
            except BaseException:
                os.ftruncate(file, self._offset)
                raise
        return block

    def overwrite_first(self, pattern: bytes, byte: bytes) -> None:
        """Change one byte near the start, in place. Windows allows that while others read."""
        with self._opened(os.O_RDWR) as file:
            if found := re.search(pattern, os.read(file, _BLOCK_BYTES)):
                os.lseek(file, found.start(), os.SEEK_SET)
                os.write(file, byte)

    @property
    def _is_in_mid_line(self) -> bool:
        return bool(self._tail) and not self._tail.endswith(_LINE_ENDS)

    def _after_tail(self, text: bytes) -> bytes:
        """Check that a text starts with the last bytes that were read, and return the rest."""
        rest = text[len(self._tail) :]
        has_line_grown = self._is_in_mid_line and rest and not rest.startswith(_LINE_ENDS)
        if has_line_grown or not text.startswith(self._tail):
            raise RewrittenError
        return rest

    @contextlib.contextmanager
    def _opened(self, flags: int) -> Iterator[int]:
        """Open a bare descriptor. `open` asks the system more, which is slow in a browser."""
        flags |= getattr(os, "O_BINARY", 0)  # Windows would change the line ends.
        file = files.once_free(self.path, lambda: os.open(self.path, flags, 0o666))
        try:
            yield file
        finally:
            os.close(file)
