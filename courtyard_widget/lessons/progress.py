"""The progress file: a learner's scores and moves, as CSV, with a row for each question.

The file is the truth. A lesson reads it before each step and merges its own rows into it after,
so any number of lessons and kernels can share one, and deleting it is a fresh start.
"""

import contextlib
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from .._support import files
from .._support.spreadsheet import Row, SharedSheet, Sheet, as_text, number_in
from ..errors import CourtyardError, FileError, quoted
from ..record import Node
from .attempt import Attempt, Question
from .series import Series

FIRST_COLUMNS = "title", "game", "question", "step", "status", "tries", "hints", "reached", "lesson"
"""The columns that every progress file has. Version 0.2.0 wrote no others."""
COLUMNS = *FIRST_COLUMNS, "key", "learner", "moves"
NUMBERS = "question", "step", "tries", "hints", "reached"
STATUSES = "open", "solved", "shown"

LONGEST_CELL = 32_767
"""Excel holds no more characters than this. A longer line of moves is not kept."""

COURSE_IN_0_2_0 = {
    "id-22bdaaed18f4": "id-16a96f1889f0",  # Courtyard in seven questions
    "id-1e8df8a321d7": "id-dbf2b5f44135",  # Coyote in seven questions
}
"""What 0.2.0 called those lessons of the course whose side lines have changed since."""


class Ids:
    """The names by which a progress file knows one lesson and its questions.

    They are made from cards and moves alone, so that new words and side lines change none of them.
    """

    def __init__(self, attempt: Attempt) -> None:
        start = attempt.record.start
        piles = start.rules.changes, start.tableau, start.reserve, start.waste, start.stock
        self.lesson = _digest(piles, attempt.record.moves)
        """From the start and the main line."""
        self.keys = {
            node: _digest(piles, start.rules.standard.name, [step.move for step in node.path()])
            for node in attempt.scores
        }
        """For each question, from the moves that lead to it. A handout has the same keys."""
        tree = [(node.number, node.move, note.asks) for node, note in attempt.notes.items()]
        self.old_names = [_digest(piles, tree)]
        """What 0.2.0 called the lesson, from all of its lines. It knew a question by its number."""
        if self.lesson in COURSE_IN_0_2_0:
            self.old_names.append(COURSE_IN_0_2_0[self.lesson])

    def question_of_old_row(self, row: Row) -> Node | None:
        """Find the question that a row of 0.2.0 is about, if it is one of this lesson's."""
        is_ours = not row["key"] and row["lesson"] in self.old_names
        return dict(enumerate(self.keys, 1)).get(row["question"]) if is_ours else None


class ProgressFile:
    """Keeps a series of lessons and its rows in a file in step."""

    def __init__(self, path: files.FilePath, series: Series, learner: str | None = None) -> None:
        if learner is not None and not isinstance(learner, str):
            raise CourtyardError(f"learner must be a name, as text, not {quoted(learner)}.")
        self._ids = [Ids(attempt) for attempt in series.attempts]
        self._file = SharedSheet(files.full_path(path), read_sheet, self._merge)
        names = {row["learner"] for row in score_rows(self._file.read())} - {""}
        only_name = names.pop() if len(names) == 1 else ""
        self._learner = as_text(" ".join((learner or only_name).split()))
        self._saved: list[Row] | None = None

    def resume(self, series: Series) -> None:
        """Give the lessons their scores, and go to where the learner left off."""
        for attempt, rows in zip(series.attempts, self._restore(series), strict=True):
            if rows:
                attempt.go(attempt.record[min(rows[-1]["reached"], attempt.record.end.number)])
        series.go_to_unfinished()

    def refresh(self, series: Series) -> None:
        """Take the scores that the file has now, unless ours have yet to be saved."""
        if self._rows(series) == self._saved:
            with contextlib.suppress(FileError):  # saving will report it, after the move is made
                self._restore(series)
                self._saved = self._rows(series) if self._file.path.exists() else None

    def save(self, series: Series) -> None:
        """Merge the lessons' rows into the file, now or as soon as no other program holds it."""
        if (rows := self._rows(series)) != self._saved or self._file.is_held:
            self._file.add(rows)
            self._saved = rows

    def _rows(self, series: Series) -> list[Row]:
        rows: list[Row] = []
        for attempt, ids in zip(series.attempts, self._ids, strict=True):
            shared: Row = {
                "title": as_text(attempt.title),
                "game": as_text(attempt.record.rules.title),
                "reached": attempt.main_line_step,
                "lesson": ids.lesson,
                "learner": self._learner,
            }
            for number, (node, score) in enumerate(attempt.scores.items(), 1):
                rows.append(shared | _cells(score) | {"question": number, "key": ids.keys[node]})
            if not attempt.scores:  # a lesson without questions has one row, to keep its place
                rows.append(shared | _cells(Question(0)) | {"question": 0, "key": ""})
        return rows

    def _restore(self, series: Series) -> list[list[Row]]:
        """Set each score from the file. Return the rows that were found for each lesson."""
        index, found = _Index(self._file.read(), self._ids), []
        wanted = iter(self._rows(series))
        for attempt in series.attempts:
            rows = [index.find(next(wanted)) for _ in attempt.scores or [None]]
            for node, row in zip(attempt.scores, rows, strict=False):
                attempt.scores[node] = _score(node, row) if row else Question(node.number)
            found.append([row for row in rows if row])
        return found

    def _merge(self, sheet: Sheet, rows: Iterable[Row]) -> None:
        """Add rows to a sheet. A score only rises, so no kernel undoes another's."""
        index = _Index(sheet, self._ids)
        for new in rows:
            if old := index.find(new):
                ahead = old if _is_ahead(old, new) else new
                counts: Row = {name: max(old[name], new[name]) for name in ("tries", "hints")}
                old.update(new | counts | {"status": ahead["status"], "moves": ahead["moves"]})
            else:
                sheet.rows.append(dict(new))


class _Index:
    """Finds the row that a file already has for a question."""

    def __init__(self, sheet: Sheet, lessons: list[Ids]) -> None:
        self._old_names = {ids.lesson: ids.old_names for ids in lessons}
        self._rows: dict[tuple[object, ...], Row] = {}
        for row in score_rows(sheet):
            learner = row["learner"].casefold()
            self._rows[learner, row["lesson"], row["key"] or row["question"]] = row
            if row["key"] and (row["status"] != "open" or row["tries"] or row["hints"]):
                self._rows[learner, row["title"], row["key"]] = row

    def find(self, new: Row) -> Row | None:
        """Return the learner's row for the same question, or else one that has no name on it."""
        names = [
            (new["lesson"], new["key"] or new["question"]),
            (new["title"], new["key"]),  # the lesson's main line has changed since
            *((name, new["question"]) for name in self._old_names.get(new["lesson"], ())),
        ]
        keys = ((learner, *name) for learner in (new["learner"].casefold(), "") for name in names)
        return next((self._rows[key] for key in keys if key in self._rows), None)


def read_sheet(path: Path, patience: float) -> Sheet:
    """Read and check a progress file. Any other file is refused, so that it is never replaced."""
    sheet = Sheet(path, COLUMNS, patience)
    refusal = f"{path} is not a file of lessons' scores."
    if missing := [name for name in FIRST_COLUMNS if name in sheet.missing]:
        raise FileError(f"{refusal} It has no column {missing[0]!r}.")
    for number, row in enumerate(sheet.rows, 2):
        if not row["lesson"].strip():
            continue
        for name in "status", "lesson", "key", "moves":
            row[name] = row[name].strip().lower()
        row["learner"] = " ".join(row["learner"].split())
        if row["status"] not in STATUSES:
            raise FileError(f"{refusal} In row {number}, the status must be open, solved or shown.")
        for name in NUMBERS:
            row[name] = number_in(row[name])
            if row[name] is None:
                raise FileError(f"{refusal} In row {number}, {name} must be a whole number.")
    return sheet


def score_rows(sheet: Sheet) -> list[Row]:
    """List the rows that hold scores. One that names no lesson is the user's own, such as a sum."""
    return [row for row in sheet.rows if row["lesson"].strip()]


def _is_ahead(old: Row, new: Row) -> bool:
    """Tell whether the file's answer stands: it settled the question, or it is the later try."""
    return bool(
        old["status"] != "open" or (new["status"] == "open" and old["tries"] > new["tries"])
    )


def _cells(score: Question) -> Row:
    moves = " ".join(score.moves)
    counts: Row = {"step": score.step, "tries": score.tries, "hints": score.hints}
    return counts | {"status": score.status, "moves": moves if len(moves) <= LONGEST_CELL else ""}


def _score(question: Node, row: Row) -> Question:
    moves = tuple(row["moves"].split())
    return Question(question.number, row["status"], row["tries"], row["hints"], moves)


def _digest(*parts: object) -> str:
    digest = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
    return f"id-{digest[:12]}"  # with the prefix, no spreadsheet takes it for a number
