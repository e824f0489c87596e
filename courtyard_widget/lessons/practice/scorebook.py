"""A learner's answers in practice, and the rating and strengths that follow from them."""

import contextlib
import datetime
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..._support.spreadsheet import Row, SharedSheet, Sheet, as_text, number_in
from ...errors import FileError

COLUMNS = "date", "game", "theme", "right", "level", "guess", "position"

FIRST_RATING, FIRST_ERROR = 1000, 350
ELO_SCALE = 400
"""A learner this far above a question's level is ten times as likely to know the answer as not."""
ANSWERS_RATED = 100
"""Only the latest answers count, so that the rating follows a learner who improves."""
FIRST_INTERVAL = 4
"""A mistake that is missed comes back after this many questions, and then after twice as many."""


class Answer(NamedTuple):
    """How one question went."""

    theme: str
    right: bool
    """Whether the first answer was right, without a hint."""
    level: int
    """The question's place on the scale of ratings; 0 for a mistake from the journal."""
    guess: int
    """How many guesses in 100 would be right."""
    position: str
    """A digest of the position."""


class Strength(NamedTuple):
    """How the questions on one theme have gone."""

    right: int
    asked: int


class Scorebook:
    """The answers in one game. With a journal, they are kept in a CSV file beside it."""

    def __init__(self, game: str, journal: Path | None) -> None:
        self._game = game
        self._file = None
        self.answers: Sequence[Answer] = ()
        if journal:
            path = journal.with_name(f"{journal.stem}-practice.csv")
            self._file = SharedSheet(path, _read_sheet, _append)
        self._read()

    def add(self, answer: Answer) -> None:
        """Count an answer, along with any that another kernel has added to the file."""
        with contextlib.suppress(FileError):  # writing will report it
            self._read()
        self._count([*self.answers, answer])
        if self._file:
            row: Row = {name: as_text(cell) for name, cell in answer._asdict().items()}
            today = datetime.date.today().isoformat()
            self._file.add([row | {"date": today, "game": self._game, "right": int(answer.right)}])

    def strengths(self) -> dict[str, Strength]:
        """Sum up the answers by theme, the weakest first."""
        results: dict[str, list[bool]] = {}
        for answer in self.answers:
            results.setdefault(answer.theme, []).append(answer.right)
        ranked = sorted(results.items(), key=lambda item: sum(item[1]) / len(item[1]))
        return {theme: Strength(sum(rights), len(rights)) for theme, rights in ranked}

    def is_due(self, position: str) -> bool:
        """Tell whether a mistake from the journal should be asked now."""
        asked = [index for index, answer in enumerate(self.answers) if answer.position == position]
        if not asked:
            return True
        since = len(self.answers) - asked[-1]
        return not self.answers[asked[-1]].right and since >= FIRST_INTERVAL << (len(asked) - 1)

    def _read(self) -> None:
        rows = self._file.read().rows if self._file else []
        answers = [
            Answer(row["theme"], bool(row["right"]), row["level"], row["guess"], row["position"])
            for row in rows
            if row["position"] and row["game"].strip().lower() == self._game
        ]
        self._count(answers if self._file else self.answers)

    def _count(self, answers: Sequence[Answer]) -> None:
        self.answers = answers
        self.rating, self.rating_error = _rating([answer for answer in answers if answer.level])


def _rating(answers: Sequence[Answer]) -> tuple[float, float]:
    """Weigh each possible rating by how well it explains the answers. Return the mean and spread.

    A learner knows an answer with the chance that Elo's formula gives, and otherwise guesses.
    """
    ratings = range(FIRST_RATING - 4 * FIRST_ERROR, FIRST_RATING + 4 * FIRST_ERROR + 1, 25)
    weights = []
    for rating in ratings:
        weight = math.exp(-(((rating - FIRST_RATING) / FIRST_ERROR) ** 2) / 2)
        for answer in answers[-ANSWERS_RATED:]:
            knows = 1 / (1 + 10 ** ((answer.level - rating) / ELO_SCALE))
            misses = (1 - knows) * (1 - answer.guess / 100)
            weight *= 1 - misses if answer.right else misses
        weights.append(weight)
    total = sum(weights)
    shares = [(rating, weight / total) for rating, weight in zip(ratings, weights, strict=True)]
    mean = sum(rating * share for rating, share in shares)
    return mean, math.sqrt(sum((rating - mean) ** 2 * share for rating, share in shares))


def _append(sheet: Sheet, rows: Iterable[Row]) -> None:
    sheet.rows += rows


def _read_sheet(path: Path, patience: float) -> Sheet:
    """Read and check the file. Any other file is refused, so that it is never replaced."""
    sheet = Sheet(path, COLUMNS, patience)
    refusal = f"{path} is not a file of answers in practice."
    if sheet.missing:
        raise FileError(f"{refusal} It has no column {sheet.missing[0]!r}.")
    for number, row in enumerate(sheet.rows, 2):
        if not row["position"]:  # the user's own row
            continue
        for name, most in ("right", 1), ("level", 3000), ("guess", 99):
            row[name] = number_in(row[name])
            if row[name] is None or row[name] > most:
                raise FileError(f"{refusal} In row {number}, {name} must be from 0 to {most}.")
    return sheet
