"""The site's own two pages: the front page, and the one that shows a live table or lesson."""

import json
import shutil
import string
from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import urlencode

from ...bots import greedy
from ...drawing.art import PIPS
from ...position import Position
from ...rules import GAMES, KLONDIKE
from .contents import Contents, Lessons, Notebook, titled

JUPYTER = "jupyter"
JOURNAL = "my-games.txt"
"""The first notebook's, so that a game begun on either goes on on the other."""
PROGRESS = "my-lessons.csv"
_TEMPLATES = Path(__file__).with_name("templates")
_ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-16 -16 32 32">{}</svg>'


def write(site: Path, contents: Contents, title: str) -> None:
    shows = {"": f"cw.Game(journal={JOURNAL!r})"}
    shows |= {f"game={name}": f"cw.Game({name!r}, journal={JOURNAL!r})" for name in GAMES}
    for name, records in contents.lessons:
        for index in None, *records:
            shows[_query(name, index)] = (
                f"cw.Lesson({name!r}, index={index}, progress={PROGRESS!r})"
            )
    games = (_link(f"play.html?game={name}", rules.title) for name, rules in GAMES.items())
    values = {
        "title": escape(title),
        "shows": json.dumps(shows).replace("<", r"\u003c"),
        "games": "".join(games),
        "notebooks": "".join(map(_notebook_card, contents.notebooks)),
        "lessons": "".join(map(_lesson_card, contents.lessons)),
        "picture": _picture(),
    }
    for page in "index.html", "play.html":
        template = string.Template((_TEMPLATES / page).read_text("utf-8"))
        (site / page).write_text(template.substitute(values), "utf-8", newline="\n")
    for asset in "courtyard.css", "courtyard.js":
        shutil.copyfile(_TEMPLATES / asset, site / asset)
    spade = f'<circle r="16" fill="#17694a"/><path fill="#fff" d="{PIPS["S"]}"/>'
    (site / "courtyard.svg").write_text(_ICON.format(spade), "utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out names that start with _


def _picture() -> str:
    """Draw a game that is well under way."""
    position = Position.deal(KLONDIKE, 5)
    for _ in range(40):
        position = position.after(greedy(position.view()) or "draw")
    return position.picture().svg()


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
