"""What a site publishes: notebooks, lessons, and the files that go with them."""

import itertools
import json
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..._support.files import read_text
from ..._support.wording import counted
from ...errors import CourtyardError, InvalidRecord
from ...record import Record
from ...record.record import is_journal
from .folder import WRITTEN, own_files

SUFFIXES = ".ipynb", ".txt", ".py", ".md", ".png", ".jpg", ".jpeg", ".gif", ".svg"
"""What is taken from a folder. A table of marks, say, is published only if it is named."""
MAX_FILES = 2000
MAX_BYTES = 50_000_000
LONGEST_SUMMARY = 190


class Notebook(NamedTuple):
    name: str
    title: str
    summary: str


class Lessons(NamedTuple):
    """A file's games that have commentary, each by its index there."""

    name: str
    records: dict[int, Record]


class Contents:
    """The files to publish by their names in the site, and those left out with the reasons."""

    def __init__(self, sources: Sequence[Path], site: Path) -> None:
        self.files: dict[str, Path] = {}
        self.left_out: dict[str, str] = {}
        self._by_folded_name: dict[str, Path] = {}
        for source in sources:
            if source.is_file():
                self._add(source.name, source)
            elif source.is_dir():
                self._add_folder(source, site)
            else:
                raise CourtyardError(f"There is no file or folder {source}.")
        files = sorted(self.files.items(), key=lambda file: _naturally(file[0]))
        self.notebooks = [_notebook(*file) for file in files if file[1].suffix == ".ipynb"]
        texts = (_lessons(*file) for file in files if file[1].suffix.lower() == ".txt")
        self.lessons = [lessons for lessons in texts if lessons.records]
        if not (self.notebooks or self.lessons):
            raise CourtyardError(f"There is no notebook or lesson in {sources[0]}.")

    def report(self) -> Iterator[str]:
        yield f"Publishing {counted(len(self.files), 'file')}: {', '.join(self.files)}"
        for name, reason in self.left_out.items():
            yield f"Left out {name}: {reason}."

    def _add_folder(self, source: Path, site: Path) -> None:
        if source.is_relative_to(site / "jupyter") and (site / WRITTEN).exists():
            raise CourtyardError(f"{source} is part of the site. Keep your notebooks outside it.")
        built = own_files(site)
        for folder, inner, names in os.walk(source):
            here = Path(folder)
            inner[:] = sorted(name for name in inner if not _is_machinery(here / name, site))
            for link in (here / name for name in inner if (here / name).is_symlink()):
                self.left_out[link.relative_to(source).as_posix()] = "it is a link to a folder"
            for path in (here / name for name in sorted(names) if not name.startswith(".")):
                name = path.relative_to(source).as_posix()
                if path in built or path.suffix == ".lock":
                    continue
                if path.suffix.lower() not in SUFFIXES:
                    self.left_out[name] = "to publish it, name it with --notebooks"
                elif path.name == "jupyter-lite.ipynb":
                    self.left_out[name] = "JupyterLite would take it for its own settings"
                elif path.suffix.lower() == ".txt" and is_journal(path):
                    self.left_out[name] = "it is a journal, and each visitor keeps their own"
                else:
                    self._add(name, path)
        self.left_out = {n: why for n, why in self.left_out.items() if n not in self.files}

    def _add(self, name: str, path: Path) -> None:
        # Windows and macOS ignore case, and Git on a Mac composes accents as it publishes.
        name = unicodedata.normalize("NFC", name)
        if (other := self._by_folded_name.setdefault(name.casefold(), path)) != path:
            raise CourtyardError(f"{other} and {path} would both be {name}.")
        self.files[name] = path
        self.left_out.pop(name, None)
        if len(self.files) > MAX_FILES:
            raise CourtyardError(f"A site takes {MAX_FILES:,} files. Name a smaller folder.")
        if path.stat().st_size > MAX_BYTES:
            raise CourtyardError(f"{path} is over {MAX_BYTES:,} bytes: too large for a browser.")


def _is_machinery(folder: Path, site: Path) -> bool:
    """Tell whether a folder is hidden, a cache, a virtual environment or a site."""
    return (
        folder.name.startswith(".")
        or folder.name in ("__pycache__", "node_modules")
        or folder == site / "jupyter"
        or any((folder / mark).exists() for mark in ("pyvenv.cfg", WRITTEN))
    )


def _naturally(name: str) -> list[str]:
    """Make a key that sorts week 2 before week 10."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]


def _notebook(name: str, path: Path) -> Notebook:
    """Take a notebook's first heading, and its opening up to a question, or else one sentence."""
    text = read_text(path, MAX_BYTES)
    try:
        cells = json.loads(text)["cells"]
        prose = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise CourtyardError(f"{path} is not a notebook that Jupyter can open.") from None
    blocks = MarkdownIt().parse("\n\n".join(prose[:2]))
    first: dict[str, list[Token]] = {}
    for opening, block in itertools.pairwise(blocks):
        first.setdefault(opening.type, block.children or [])
    title = _plain(first.get("heading_open", []))
    sentences = re.split(r"(?<=[.?!]) ", _plain(first.get("paragraph_open", [])))
    question = next((n for n, text in enumerate(sentences) if text.endswith("?")), 0)
    choices = " ".join(sentences[: question + 1]), sentences[0], ""
    summary = next(text for text in choices if len(text) <= LONGEST_SUMMARY)
    return Notebook(name, title or titled(path), summary)


def _plain(words: list[Token]) -> str:
    kept = {"text": "", "code_inline": "", "softbreak": " ", "hardbreak": " "}
    return "".join(word.content + kept[word.type] for word in words if word.type in kept)


def titled(path: Path) -> str:
    words = re.sub(r"^\d+[-_ ]+(?=\D)", "", path.stem).replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


def _lessons(name: str, path: Path) -> Lessons:
    """Read a text's lessons. One that asks a question and cannot be read stops the build."""
    try:
        records = Record.load_all(path)
    except CourtyardError as error:
        if re.search(rb"(?i)\[\s*%?\s*ask\s*\]", path.read_bytes().replace(b"\0", b"")):
            raise InvalidRecord(f"The lesson {name} can't be read. {error}") from None
        records = []
    return Lessons(name, {n: r for n, r in enumerate(records) if any(node.comment for node in r)})
