"""Bots that are handed in as Python files or notebooks. None is run until a worker needs it."""

import ast
import contextlib
import inspect
import json
import re
import sys
from collections import Counter
from contextvars import ContextVar
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from .._support.files import FilePath, explaining, full_path
from ..bots import Bot
from ..errors import CourtyardError, explained
from ..position import View

IS_LOADING_NOTEBOOK = ContextVar("IS_LOADING_NOTEBOOK", default=False)
"""Studies refuse to run meanwhile: a student's own experiments would use up the time to load."""

_MODULE = "bot_file"
_BOT_NAMES = ("bot", "play", "my_bot")  # the last is its name in the notebook on writing a bot
# Windows hides the last ending, so a file that was saved from Notepad may be called ann.py.txt.
_CODE_ENDING = re.compile(r"\.(py|ipynb)(\.txt|\.json)?$", re.IGNORECASE)
# A line of a Python file starts after a line break, and one of a notebook's JSON after a quote.
_DEFINES_BOT = re.compile(rb'(^|"|\\n)(def (bot|play|my_bot) *\(|(bot|play|my_bot) *=)', re.M)
_BOT_LOOP = re.compile(r"\bbot\b")
_MAGIC = re.compile(r"^(\s*)(?:%[%a-z]|![^=]).*", re.MULTILINE)
_NOT_HANDED_IN = re.compile(r"\..*|__pycache__|__MACOSX|leaderboard.*\.csv|Thumbs\.db|desktop\.ini")
_students_folders: set[str] = set()


class BotFile:
    """The file's function `bot`, `play` or `my_bot`, or else its only function."""

    own_folder: Path | None = None
    """The student's own folder, if they handed one in."""
    _class_folder: Path | None = None
    _contents: bytes | None = None

    def __init__(self, path: Path, class_folder: Path | None = None) -> None:
        self._path = path
        self._bot: Bot | None = None
        self._class_folder = class_folder
        if class_folder and class_folder != path.parent:
            self.own_folder = path.parent
        with contextlib.suppress(OSError):  # loading will report it
            self._contents = path.read_bytes()  # now, so that every worker plays the same bot

    def load(self) -> Bot:
        """Run the file, the first time that this is called, and return its bot."""
        if self._bot is None:
            self._set_up_imports()
            module = sys.modules[_MODULE] = ModuleType(_MODULE)
            module.__file__ = str(self._path)
            contents = self._contents or self._path.read_bytes()
            errors = []
            if ".ipynb" in map(str.lower, self._path.suffixes):
                errors = _run_notebook(contents, self._path.name, module)
            else:
                exec(compile(contents, self._path, "exec", dont_inherit=True), vars(module))
            self._bot = _bot_in(module)
            if self._bot is None:
                hint = f" Its first error: {explained(errors[0])}" if errors else ""
                raise CourtyardError(
                    f"{self._path.name} has no function called bot that takes a view.{hint}"
                )
        return self._bot

    def _set_up_imports(self) -> None:
        """Let the file import its neighbours. In a browser, all students share one process."""
        if self.own_folder:
            if sys.path[0] in _students_folders:  # forget the last student's modules
                last_folder = sys.path.pop(0)
                for name, module in sys.modules.copy().items():
                    if Path(getattr(module, "__file__", None) or "").is_relative_to(last_folder):
                        del sys.modules[name]
            _students_folders.add(str(self.own_folder))
            sys.path.insert(0, str(self.own_folder))
        shared_folder = str(self._class_folder or self._path.parent)
        if shared_folder not in sys.path:
            sys.path.append(shared_folder)  # last, as a student's file may be called random.py

    def __call__(self, view: View) -> str | None:
        return (self._bot or self.load())(view)


def _bot_in(module: ModuleType) -> Bot | None:
    members = vars(module)
    for name in _BOT_NAMES:
        if callable(members.get(name)) and _takes_a_view(members[name]):
            return members[name]  # type: ignore[no-any-return]
    functions = [v for v in members.values() if inspect.isfunction(v) and v.__module__ == _MODULE]
    return functions[0] if len(functions) == 1 else None


def _takes_a_view(function: Bot) -> bool:
    """Return whether one argument will do. A helper called `play` may need more."""
    try:
        inspect.signature(function).bind(None)
    except (TypeError, ValueError) as error:
        return isinstance(error, ValueError)  # which means that its signature can't be read
    return True


def _run_notebook(contents: bytes, name: str, module: ModuleType) -> list[BaseException]:
    """Run a notebook's code, but not its magics. Skip any statement that fails, and return why."""
    try:
        cells = [cell for cell in json.loads(contents)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise CourtyardError(f"{name} is not a notebook.") from None
    errors: list[BaseException] = []
    token = IS_LOADING_NOTEBOOK.set(True)
    try:
        for number, cell in enumerate(cells, 1):
            source, place = "".join(cell["source"]), f"{name} cell {number}"
            try:
                statements = _statements(source, place)
            except SyntaxError as error:
                if _DEFINES_BOT.search(source.encode()):
                    raise  # or an earlier draft of the bot would be graded
                errors.append(error)
                continue
            for statement in statements:
                if isinstance(statement, ast.For) and _BOT_LOOP.search(
                    ast.unparse(statement.target)
                ):
                    continue  # a comparison of bots, which would leave `bot` set to the last one
                try:
                    code = compile(ast.Module([statement], []), place, "exec", dont_inherit=True)
                    exec(code, vars(module))
                except (Exception, SystemExit) as error:
                    if isinstance(statement, ast.FunctionDef) and statement.name in _BOT_NAMES:
                        raise  # for the same reason
                    errors.append(error)
    finally:
        IS_LOADING_NOTEBOOK.reset(token)
    return errors


def _statements(source: str, place: str) -> list[ast.stmt]:
    try:
        return ast.parse(source, place).body
    except SyntaxError:
        return ast.parse(_MAGIC.sub(r"\1pass", source), place).body


class Submissions(NamedTuple):
    """What a class has handed in."""

    bots: dict[str, Bot]
    left_out: dict[str, str]
    """The reason, for each file or folder that is not a player."""


def submissions_in(folder: FilePath) -> Submissions:
    """Find a bot for each Python file, each notebook and each student's folder."""
    folder = full_path(folder)
    with explaining("read the folder", folder):
        entries = [e for e in sorted(folder.iterdir()) if not _NOT_HANDED_IN.fullmatch(e.name)]
    files, left_out = {}, {}
    for entry in entries:
        try:
            files[entry.name] = _bot_file_of(entry)
        except (CourtyardError, OSError) as error:
            left_out[entry.name] = str(error)
    if not files:
        reasons = "".join(f" {name}: {reason}." for name, reason in left_out.items())
        raise CourtyardError(f"There are no .py files or notebooks to play in {folder}.{reasons}")
    # A player is named without its file's ending, unless two would then share a name.
    short = {name: _CODE_ENDING.sub("", name) for name in files}
    uses = Counter(used for name in files for used in {name, short[name]})
    bots: dict[str, Bot] = {
        short[name] if uses[short[name]] == 1 else name: BotFile(file, folder)
        for name, file in files.items()
    }
    return Submissions(bots, left_out)


def _bot_file_of(entry: Path) -> Path:
    """Return the file that holds a submission's bot, or raise the reason why there is none."""
    if entry.name.startswith("_"):
        raise CourtyardError("its name starts with _")
    if not entry.is_dir():
        if not _CODE_ENDING.search(entry.name):
            raise CourtyardError("it is not a .py file, a notebook or a folder")
        return entry
    files = _code_files_in(entry)
    if len(files) == 1:
        return files[0]
    with_bot = [file for file in files if _DEFINES_BOT.search(file.read_bytes())]
    called_bot = [file for file in files if file.name.lower() in ("bot.py", "bot.ipynb")]
    for choice in (with_bot, called_bot):
        if len(choice) == 1:
            return choice[0]
    if not with_bot:
        raise CourtyardError("it has no .py file or notebook with a function called bot")
    names = ", ".join(file.relative_to(entry).as_posix() for file in with_bot)
    raise CourtyardError(f"it has several bots ({names}); rename the right one bot.py or bot.ipynb")


def _code_files_in(folder: Path, depth: int = 3) -> list[Path]:
    """List a folder's Python files and notebooks. Unzipping often puts them a level or two down."""
    entries = [e for e in sorted(folder.iterdir()) if not e.name.startswith(("_", "."))]
    files = [entry for entry in entries if _CODE_ENDING.search(entry.name) and entry.is_file()]
    for inner in entries:
        if depth > 1 and inner.is_dir() and not (inner / "pyvenv.cfg").exists():
            files += _code_files_in(inner, depth - 1)
    return files
