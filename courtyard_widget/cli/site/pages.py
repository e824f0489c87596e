"""The site's own two pages: the front page, and the one that shows a live table or lesson."""

import functools
import json
import shutil
import string
from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import urlencode

from ...bots import greedy
from ...lessons.practice.drill import GAMES as PRACTICE_GAMES
from ...position import Position
from ...rules import GAMES, KLONDIKE
from . import lite, offline, play, runtime
from .contents import Contents, Lessons, Notebook, titled

JUPYTER = "jupyter"
_TEMPLATES = Path(__file__).with_name("templates")


def write(site: Path, contents: Contents, title: str) -> None:
    """Write all of the site but JupyterLite, which must be there already."""
    folder, settings = play.write(site, site / JUPYTER / lite.CORE_FOLDER)
    lessons = {each.name: _game_of(each) for each in contents.lessons}
    settings |= {"jupyter": f"{JUPYTER}/", "lessons": lessons}
    games = (_link(f"play.html?game={name}", rules.title) for name, rules in GAMES.items())
    practice = (_link(f"play.html?practice={rules.name}", rules.title) for rules in PRACTICE_GAMES)
    values = {
        "title": escape(title),
        "folder": folder,
        "site": json.dumps(settings).replace("<", r"\u003c"),
        "jupyterlite": lite.version(site / JUPYTER),
        "games": "".join(games),
        "practice": "".join(practice),
        "notebooks": "".join(map(_notebook_card, contents.notebooks)),
        "lessons": "".join(map(_lesson_card, contents.lessons)),
        "picture": _picture(),
    }
    for page in "index.html", "play.html":
        template = string.Template((_TEMPLATES / page).read_text("utf-8"))
        (site / page).write_text(template.substitute(values), "utf-8", newline="\n")
    shutil.copyfile(_TEMPLATES / "courtyard.css", site / "courtyard.css")
    shutil.copyfile(play.STATIC / "front.js", site / "courtyard.js")
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out names that start with _
    offline.write_manifest(site, title)
    borrowed = [
        *(settings["pyodide"] + name for name in runtime.CORE),
        *settings["coach"]["addresses"],
        *(f"{JUPYTER}/files/{name}" for name in lessons),
    ]
    offline.write_workers(site, site / JUPYTER, borrowed)


@functools.cache
def _picture() -> str:
    """Draw a game that is well under way."""
    position = Position.deal(KLONDIKE, 5)
    for _ in range(40):
        position = position.after(greedy(position.view()) or "draw")
    return position.picture().svg()


def _game_of(lessons: Lessons) -> str:
    first, *_ = lessons.records.values()
    return first.rules.standard.name


def _query(name: str, index: int | None = None) -> str:
    """Address one lesson of a file, or without an index the first that is not finished."""
    number = {} if index is None else {"number": str(index + 1)}
    return urlencode({"lesson": name} | number, safe="/")


def _link(address: str, text: str, tip: str = "") -> str:
    tooltip = f' title="{escape(tip)}"' if tip else ""
    return f'<a href="{escape(address)}"{tooltip}>{escape(text)}</a>'


def _notebook_card(notebook: Notebook) -> str:
    address = f"{JUPYTER}/notebooks/index.html?{urlencode({'path': notebook.name})}"
    return _card(_link(address, notebook.title), f"<p>{escape(notebook.summary)}</p>")


def _lesson_card(lessons: Lessons) -> str:
    name, records = lessons
    record, *others = records.values()
    address, title = f"play.html?{_query(name)}", titled(Path(name))
    if others:
        return _card(_link(address, title), f'<p class="chips">{"".join(_numbers(lessons))}</p>')
    link = _link(address, record.tags.get("Title") or title)
    return _card(link, f"<p>{escape(record.rules.title)}</p>")


def _numbers(lessons: Lessons) -> Iterator[str]:
    for index, record in lessons.records.items():
        address = f"play.html?{_query(lessons.name, index)}"
        yield _link(address, str(index + 1), record.tags.get("Title", ""))


def _card(link: str, more: str) -> str:
    return f"<li><h3>{link}</h3>{more}</li>\n"
