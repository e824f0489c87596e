"""A text file that only grows, shared between processes."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from .._support.files import explaining, write_atomically
from .._support.scheduler import IN_BROWSER
from ..errors import FileError

LOCK_SECONDS = 10
MAX_LINE_BYTES = 20_000_000
_REMEMBERED_BYTES = 256
_GLANCE_BYTES = 16_384
_BLOCK_BYTES = 1_000_000
_LINE_ENDS = b"\n", b"\r"


class Log:
    """Reads what has been added since it last looked, and adds lines under a lock."""

    def __init__(self, path: Path) -> None:
        with explaining("read the journal", path):
            if path.exists() and not path.is_file():
                raise FileError(f"{path} can't be a journal: it is not a plain file.")
        self.path = path
        self._lock = _lock_for(path)
        self.rewind()

    def rewind(self) -> None:
        self.offset = 0
        """How many bytes have been read."""
        self._tail = b""
        self._news: bytes | None = None  # all that is unread, if the last look took it in

    def was_rewritten(self) -> bool:
        """Whether what has been read is no longer there: the file was edited or removed."""
        try:
            with _opened(self.path, os.O_RDONLY) as file:
                os.lseek(file, self.offset - len(self._tail), os.SEEK_SET)
                found = os.read(file, _GLANCE_BYTES)
                is_all = not os.read(file, 1)
        except FileNotFoundError:
            found, is_all = b"", True
        tail, news = found[: len(self._tail)], found[len(self._tail) :]
        self._news = news if is_all else None
        return tail != self._tail or (bool(self._line_end) and news[:1] not in (b"", *_LINE_ENDS))

    def unread(self) -> Iterator[bytes]:
        """New lines, in blocks."""
        news, self._news = self._news, None
        if news is not None:
            yield news
            return
        with contextlib.suppress(FileNotFoundError), self.path.open("rb") as file:
            start = self.offset
            while file.seek(start) == start and (block := file.read(_BLOCK_BYTES)):
                while not (end := _end_of_lines(block)) and (more := file.read(_BLOCK_BYTES)):
                    if len(block := block + more) > MAX_LINE_BYTES:
                        raise FileError(f"{self.path} has a line of over {MAX_LINE_BYTES:,} bytes.")
                block = block[: end or len(block)]
                yield block
                start += len(block)

    def count_as_read(self, block: bytes, length: int) -> None:
        """The first bytes of the block that `unread` has just given."""
        self.offset += length
        last = block[max(length - _REMEMBERED_BYTES, 0) : length]
        self._tail = (self._tail + last)[-_REMEMBERED_BYTES:]

    def line_number(self, offset: int) -> int:
        with explaining("read the journal", self.path), self.path.open("rb") as file:
            return len((file.read(offset) + b".").splitlines())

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
        kept = change(self.path.read_bytes()[: self.offset])
        write_atomically(self.path, kept + self._line_end + text.encode())

    def append(self, text: str) -> None:
        """Add all of a text or none. Hold the lock, and read first: what is unread is dropped."""
        with _opened(self.path, os.O_WRONLY | os.O_CREAT | os.O_APPEND) as file:
            if os.lseek(file, 0, os.SEEK_END) > self.offset:
                os.ftruncate(file, self.offset)
            try:
                unwritten = self._line_end + text.encode()
                while unwritten:  # a disk that fills up takes a part before it refuses
                    unwritten = unwritten[os.write(file, unwritten) :]
                os.fsync(file)
            except BaseException:
                os.ftruncate(file, self.offset)
                raise


def _end_of_lines(block: bytes) -> int:
    """0 if no line ends in it."""
    return block.rfind(b"\n") + 1 or block.rfind(b"\r") + 1


@contextlib.contextmanager
def _opened(path: Path, flags: int) -> Iterator[int]:
    """A bare descriptor. `open` asks more of the system, and in a browser each question is slow."""
    file = os.open(path, flags | getattr(os, "O_BINARY", 0), 0o666)
    try:
        yield file
    finally:
        os.close(file)


def _lock_for(path: Path) -> contextlib.AbstractContextManager[object]:
    if IN_BROWSER:  # it has no lock that closing the tab would free
        return contextlib.nullcontext()
    from filelock import FileLock  # slow to import, and most games keep no journal

    return FileLock(f"{path}.lock", timeout=LOCK_SECONDS)
