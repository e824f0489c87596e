"""`Series`: one lesson or several, taken one after another."""

import copy
import os
from collections.abc import Iterable, Sequence

from .._support.files import FilePath
from ..errors import CourtyardError, quoted, whole_number
from ..game import Game
from ..record import Record
from .attempt import Attempt, Question

Material = Record | Game | str | FilePath
"""A record, a game, the text of some records, or the path of a file of them."""

MAX_LESSONS = 1000


class Series:
    """An attempt at each of some records, and which of them is on the table."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.attempts = [Attempt(record) for record in records]
        self.index = 0

    def copy(self) -> "Series":
        """Return a copy that can be read while the series goes on."""
        twin = copy.copy(self)
        twin.attempts = [attempt.copy() for attempt in self.attempts]
        return twin

    @property
    def attempt(self) -> Attempt:
        """The attempt at the lesson on the table."""
        return self.attempts[self.index]

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(score for attempt in self.attempts for score in attempt.scores.values())

    @property
    def solved(self) -> int:
        return sum(attempt.solved for attempt in self.attempts)

    @property
    def has_next(self) -> bool:
        return self.index + 1 < len(self.attempts)

    def next(self) -> None:
        if not self.has_next:
            raise CourtyardError("This is the last lesson.")
        self.index += 1

    def go(self, index: int) -> None:
        """Go to a lesson, counting from the last if the index is negative."""
        count = len(self.attempts)
        self.index = whole_number("index", index, -count, count - 1) % count

    def go_to_unfinished(self) -> None:
        """Go to the first lesson that is not finished, or else to the last."""
        unfinished = (n for n, attempt in enumerate(self.attempts) if not is_finished(attempt))
        self.go(next(unfinished, -1))


def is_finished(attempt: Attempt) -> bool:
    """Tell whether no question is open, or a lesson without questions has been read to its end."""
    return not any(map(attempt.is_open, attempt.scores)) if attempt.scores else attempt.is_at_end


def records_of(material: Material | Iterable[Material]) -> list[Record]:
    """Read or copy the records that a user gave, so that later edits to theirs change nothing."""
    is_several = isinstance(material, Iterable) and not isinstance(material, Record | str | bytes)
    records: list[Record] = []
    for part in material if is_several else [material]:  # type: ignore[union-attr]
        records += _records_in(part)
        if len(records) > MAX_LESSONS:
            raise CourtyardError(f"A set of lessons has at most {MAX_LESSONS:,} records.")
    if not records:
        raise CourtyardError('There is no lesson here. One starts like [Game "coyote"].')
    return records


def _records_in(part: object) -> list[Record]:
    if isinstance(part, Record):
        return [part.copy()]
    if isinstance(part, Game):
        return [part.record]
    if not isinstance(part, str | os.PathLike):
        raise CourtyardError(f"A Lesson takes a Record, its text or a path, not {quoted(part)}.")
    looks_like_text = isinstance(part, str) and ("[" in part or "\n" in part or not part.strip())
    # Unlike `Path.is_file`, this does not raise for text that is too long to be a name.
    if looks_like_text and not os.path.isfile(part):  # noqa: PTH113
        return Record.parse_all(str(part))
    return Record.load_all(part)
