"""`gradebook`: a class's scores, found by replaying the moves in their progress files."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .._support import files, markup
from .._support.installed import optional
from .._support.scheduler import run_now
from .._support.spreadsheet import Row, write_csv
from .._support.wording import counted
from ..errors import CourtyardError, FileError
from ..record import Node
from .attempt import Attempt
from .judging import by_solver
from .progress import Ids, read_sheet, score_rows
from .series import Material, records_of

MAX_FILES = 10_000
COLUMNS = "learner", "solved", "questions", "unproved", "tries", "hints", "files"


@dataclass
class Gradebook:
    """The scores of a class on one homework."""

    rows: list[dict[str, Any]]
    """For each learner: `learner`, `solved`, `questions`, `unproved`, `tries`, `hints`, `files`,
    and how many were solved in each lesson. `unproved` counts questions that the file calls solved
    without moves that solve them. Tries and hints are the file's own word."""
    unused: dict[str, str]
    """Each file that could not be used, with the reason."""

    def to_pandas(self) -> Any:
        """Return the rows as a DataFrame, and print the name of any file that was not used."""
        self._print_unused()
        return optional("pandas").DataFrame(self.rows, columns=None if self.rows else COLUMNS)

    def to_csv(self, path: files.FilePath) -> None:
        """Write the rows for a spreadsheet, and print the name of any file that was not used."""
        self._print_unused()
        write_csv(path, self.rows)

    def _notes(self) -> list[str]:
        return [f"Left out {name}: {reason}" for name, reason in self.unused.items()]

    def _print_unused(self) -> None:
        for note in self._notes():
            print(note)

    def __repr__(self) -> str:
        lines = [f"{row['learner']}: {row['solved']} of {row['questions']}" for row in self.rows]
        return "\n".join([f"Gradebook of {counted(len(lines), 'learner')}", *lines, *self._notes()])

    def _repr_html_(self) -> str:
        cells = ([str(row[name]) for name in COLUMNS] for row in self.rows)
        return markup.table(COLUMNS, cells) + markup.paragraphs(self._notes())


def gradebook(folder: files.FilePath, homework: Material | Iterable[Material]) -> Gradebook:
    """Grade a folder of progress files, and any folders within it, against the homework.

    A question counts as solved only if the moves in the file solve it when they are played again.
    `homework` is whatever the learners gave to `Lesson`, or the same with its answers.
    """
    marker, root = _Marker(homework), files.full_path(folder)
    learners: dict[str, _Work] = {}
    unused = {}
    for path in _files_in(root):
        name = path.relative_to(root).as_posix()
        try:
            rows = marker.rows_in(path)
        except FileError as error:
            unused[name] = str(error).replace(str(path), path.name)
            continue
        for question, row in rows:
            learner = row["learner"] or name.removesuffix(path.suffix)
            work = learners.setdefault(learner.casefold(), _Work(learner))
            work.files[name] = None
            work.rows.append((question, row))
    asked = marker.count_asked(learners.values())
    return Gradebook([marker.mark(learners[name], asked) for name in sorted(learners)], unused)


@dataclass
class _Work:
    """All that one learner handed in."""

    learner: str
    files: dict[str, None] = field(default_factory=dict)
    rows: list[tuple[Node, Row]] = field(default_factory=list)


class _Marker:
    """Finds a homework's questions in progress files, and replays the answers to them."""

    def __init__(self, homework: Material | Iterable[Material]) -> None:
        self._lessons = [Attempt(record) for record in records_of(homework)]
        self._ids = [Ids(lesson) for lesson in self._lessons]
        self._lesson_of = {node: lesson for lesson in self._lessons for node in lesson.scores}
        if not self._lesson_of:
            raise CourtyardError("This homework has no questions. Mark one with [%ask].")
        self._questions: dict[str, list[Node]] = {}
        for ids in self._ids:
            for node, key in ids.keys.items():
                self._questions.setdefault(key, []).append(node)
        self._verdicts: dict[tuple[Node, str], bool] = {}

    def rows_in(self, path: Path) -> list[tuple[Node, Row]]:
        """Pair each of a file's rows for this homework with its question."""
        if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
            raise FileError(f"{path} is not a CSV file.")
        found = []
        for row in score_rows(read_sheet(path, patience=0)):
            found += [(question, row) for question in self._questions.get(row["key"], ())]
            if not row["key"]:
                old = (ids.question_of_old_row(row) for ids in self._ids)
                found += [(question, row) for question in old if question]
        if not found:
            raise FileError(f"{path} has no row for any question of this homework.")
        return found

    def count_asked(self, works: Iterable[_Work]) -> int:
        """Count the questions that the class was given.

        A file has a row for every question of a lesson. So if the class has rows for only the
        first, it was given a handout, which ends there.
        """
        seen = {question for work in works for question, _ in work.rows}
        count = 0
        for lesson in self._lessons:
            questions = list(lesson.scores)
            given = [question for question in questions if question in seen]
            count += len(given if given == questions[:1] else questions)
        return count

    def mark(self, work: _Work, asked: int) -> dict[str, Any]:
        shown = {question for question, row in work.rows if row["status"] == "shown"}
        claimed = {question for question, row in work.rows if row["status"] == "solved"}
        solved = {question for question, row in work.rows if self._solves(question, row["moves"])}
        solved -= shown
        totals = {
            "learner": work.learner,
            "solved": len(solved),
            "questions": asked,
            "unproved": len(claimed - solved),
            "tries": sum(row["tries"] for _, row in work.rows),
            "hints": sum(row["hints"] for _, row in work.rows),
            "files": ", ".join(work.files),
        }
        return totals | {
            f"{number}. {lesson.title}": len(solved & lesson.scores.keys())
            for number, lesson in enumerate(self._lessons, 1)
        }

    def _solves(self, question: Node, moves: str) -> bool:
        if (question, moves) not in self._verdicts:
            self._verdicts[question, moves] = _replay(self._lesson_of[question], question, moves)
        return self._verdicts[question, moves]


def _replay(lesson: Attempt, question: Node, moves: str) -> bool:
    """Play some moves in a fresh lesson, as a learner would, and tell if they solve a question."""
    lesson.start_again()
    try:
        for text in moves.split():
            lesson.play(lesson.position.parse_move(text))
    except CourtyardError:
        return False
    last = lesson.now
    if last.awaits_solver and last.before and last.move:
        lesson.judge(last, last.node, run_now(by_solver(last.node, last.before, last.move)))
    return lesson.scores[question].status == "solved"


def _files_in(root: Path) -> list[Path]:
    """List the files in a folder and below it, but for hidden ones."""
    if not root.is_dir():
        raise FileError(f"There is no folder {root}.")
    paths = list(itertools.islice(root.rglob("*"), MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise FileError(f"{root} has over {MAX_FILES:,} files. Name a smaller folder.")
    return [
        path
        for path in sorted(paths)
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(root).parts)
    ]
