"""Bots handed in as Python files. None is run until a worker needs it."""

import inspect
import sys
from collections import Counter
from pathlib import Path
from types import ModuleType
from typing import Any

from .._support.files import FilePath, explaining, full_path
from ..bots import Bot
from ..errors import CourtyardError
from ..position import View

_MODULE = "bot_file"


class BotFile:
    """The file's function `bot`, or `play`, or else its only function."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._bot: Bot | None = None

    def load(self) -> Bot:
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = str(self._path)
        if str(self._path.parent) not in sys.path:
            sys.path.append(str(self._path.parent))  # last, as a file may be called random.py
        exec(compile(self._path.read_bytes(), self._path, "exec", dont_inherit=True), vars(module))
        named: list[Any] = [vars(module).get(name) for name in ("bot", "play")]
        own = [
            v for v in vars(module).values() if inspect.isfunction(v) and v.__module__ == _MODULE
        ]
        bots: list[Bot] = [bot for bot in named + own * (len(own) == 1) if callable(bot)]
        if not bots:
            raise CourtyardError(f"{self._path.name} has no function called bot.")
        self._bot = bots[0]
        return self._bot

    def __call__(self, view: View) -> str | None:
        return (self._bot or self.load())(view)


def bots_in(folder: FilePath) -> dict[str, Bot]:
    """A bot for each Python file, by its name. Those that start with `_` or `.` are left out."""
    folder = full_path(folder)
    with explaining("read the folder", folder):
        files = [file for file in sorted(folder.iterdir()) if not file.name.startswith(("_", "."))]
    files = [file for file in files if file.suffix.lower() == ".py" and not file.is_dir()]
    if not files:
        raise CourtyardError(f"There are no .py files in {folder}.")
    names = Counter(name for file in files for name in (file.stem, file.name))
    return {file.stem if names[file.stem] == 1 else file.name: BotFile(file) for file in files}
