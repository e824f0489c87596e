"""A learner's scores, in a CSV file that any number of lessons share: a row for each question."""

import csv
import hashlib
import io
import json
import threading
from typing import Any

from .._support.files import FilePath, full_path, read_text
from .._support.spreadsheet import write_csv
from ..errors import FileError
from .attempt import Attempt, Question

COLUMNS = ("title", "game", "question", "step", "status", "tries", "hints", "reached", "lesson")
NUMBERS = ("question", "step", "tries", "hints", "reached")
STATUSES = ("open", "solved", "shown")
MAX_CHARACTERS = 10_000_000

Row = dict[str, Any]

_REWRITING = threading.Lock()


class ScoreFile:
    """One lesson's part of the file. A lesson with no questions has one row, to keep its place."""

    def __init__(self, path: FilePath, attempt: Attempt) -> None:
        self._path = full_path(path)
        self._lesson = _identity(attempt)
        self._saved: list[Row] = []

    def restore(self, attempt: Attempt) -> None:
        rows = {row["question"]: row for row in self._read() if row["lesson"] == self._lesson}
        for number, node in enumerate(attempt.scores, 1):
            if row := rows.get(number):
                fields = (row[name] for name in ("status", "tries", "hints"))
                attempt.scores[node] = Question(node.number, *fields)
        if rows:
            reached = [*rows.values()][-1]["reached"]
            attempt.go(attempt.record[min(reached, attempt.record.end.number)])

    def save(self, attempt: Attempt) -> None:
        """A score only rises, so a lesson that is open twice undoes none of the other's."""
        if (ours := self._rows(attempt)) == self._saved:
            return
        with _REWRITING:
            rows = {(row["lesson"], row["question"]): row for row in self._read()}
            for new in ours:
                old = rows.get(key := (self._lesson, new["question"]), new)
                status = new["status"] if old["status"] == "open" else old["status"]
                counts = {name: max(old[name], new[name]) for name in ("tries", "hints")}
                rows[key] = old | new | counts | {"status": status}
            write_csv(self._path, [*rows.values()])
        self._saved = ours

    def _rows(self, attempt: Attempt) -> list[Row]:
        record, reached = attempt.record, [*attempt.forks, attempt.node][0].number
        questions = [*enumerate(attempt.questions, 1)] or [(0, Question(0, "open", 0, 0))]
        return [
            {"title": attempt.title, "game": record.rules.title, "question": number}
            | vars(question)
            | {"reached": reached, "lesson": self._lesson}
            for number, question in questions
        ]

    def _read(self) -> list[Row]:
        text = read_text(self._path, MAX_CHARACTERS) if self._path.exists() else ""
        if len(text) > MAX_CHARACTERS:
            raise FileError(f"A file of scores holds at most {MAX_CHARACTERS:,} characters.")
        reader = csv.reader(io.StringIO(text))
        lines = (cells for cells in reader if "".join(cells).strip())
        try:
            names = [_column(name) for name in next(lines, COLUMNS)]
            if missing := [name for name in COLUMNS if name not in names]:
                raise ValueError(f"there is no column {missing[0]!r}")
            return [_checked(names, cells) for cells in lines]
        except (ValueError, csv.Error) as cause:
            where = f"In line {reader.line_num}, {cause}"
            raise FileError(f"{self._path} is not a file of lessons' scores. {where}.") from None


def _column(name: str) -> str:
    return typed if (typed := name.strip().lower()) in COLUMNS else name


def _checked(names: list[str], cells: list[str]) -> Row:
    if len(cells) != len(names):
        raise ValueError(f"there are {len(cells)} cells for {len(names)} columns")
    row: Row = dict(zip(names, cells, strict=True))
    row["status"], row["lesson"] = row["status"].strip().lower(), row["lesson"].strip().lower()
    if row["status"] not in STATUSES:
        raise ValueError("the status must be open, solved or shown")
    for name in NUMBERS:
        if not row[name].strip().isdecimal():
            raise ValueError(f"{name} must be a whole number")
        row[name] = int(row[name])
    return row


def _identity(attempt: Attempt) -> str:
    """From the cards, moves and questions, so that mending a lesson's words keeps its scores."""
    start = attempt.record.start
    piles = start.rules.changes, start.tableau, start.reserve, start.waste, start.stock
    moves = [(node.number, node.move, note.asks) for node, note in attempt.notes.items()]
    digest = hashlib.sha256(json.dumps([piles, moves], sort_keys=True).encode()).hexdigest()
    return f"id-{digest[:12]}"  # which no spreadsheet takes for a number
