"""The record that a game is opened from, given as text or as a file."""

import os
import re

from .._support import files
from ..journal import Journal
from ..record import Record
from ..record.opening import record_from
from ..record.record import game_index, is_journal, text_of
from ..rules import Rules


def read_record(given: str | os.PathLike[str], rules: Rules | None) -> Record:
    """Read a record from text or from a file. `rules` apply to a text that names no game."""
    if isinstance(given, os.PathLike) or (isinstance(given, str) and _names_file(given)):
        path = files.full_path(given)
        return saved_record(path, None) if is_journal(path) else record_from(text_of(path), rules)
    return record_from(given, rules)


def _names_file(text: str) -> bool:
    return bool(re.fullmatch(r"[^\n\[{]*\.\w{1,8}", text)) or os.path.isfile(text)  # noqa: PTH113


def saved_record(path: files.FilePath, index: int | None) -> Record:
    if not is_journal(files.full_path(path)):
        return Record.load(path, index)
    journal = Journal(path)
    return journal[game_index(-1 if index is None else index, len(journal))]
