"""Text being read, which can say where in it a mistake lies."""

import bisect
import contextlib
import functools
import re
from collections.abc import Iterator

from ..errors import CourtyardError, quoted

QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e\xab\xbb"
"""Straight quotes, and what word processors turn them into."""


class Source:
    """Typed text with plain line ends. Readers pass around offsets into `text`."""

    def __init__(
        self, text: str, kind: type[CourtyardError], limit: int, first_line: int = 1
    ) -> None:
        if not isinstance(text, str):
            raise kind(f"Expected text, not {quoted(text)}.")
        if len(text) > limit:
            raise kind(f"The text is too long: the limit is {limit:,} characters.")
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self._kind = kind
        self._first_line = first_line

    @functools.cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer("\n", self.text))]

    def place(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        index = bisect.bisect_right(self._line_starts, offset) - 1
        return self._first_line + index, offset - self._line_starts[index] + 1

    def error(
        self, offset: int, cause: str, kind: type[CourtyardError] | None = None
    ) -> CourtyardError:
        """An error that gives line, column and cause."""
        line, column = self.place(offset)
        error = (kind or self._kind)(f"Line {line}, column {column}: {cause}")
        error.line, error.column = line, column
        return error

    @contextlib.contextmanager
    def at(self, offset: int) -> Iterator[None]:
        """Give this place to an error that has none yet."""
        try:
            yield
        except CourtyardError as error:
            if error.line is not None:
                raise
            raise self.error(offset, str(error), type(error)) from None
