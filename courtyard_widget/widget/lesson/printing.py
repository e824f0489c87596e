"""A lesson for a notebook's export to PDF, which takes LaTeX and PNG but leaves HTML out."""

import html
import re
from collections.abc import Iterator, Sequence

from ...drawing.parts import Drawing, numbered
from ...drawing.picture import draw, still_png
from .still import Diagram

DIAGRAMS_PER_SHEET = 4
"""Each sheet is an output, and JupyterLab shows only a cell's first fifty."""

_PARAGRAPH = "\n\n"
_TAGS = {
    **dict.fromkeys(("b", "strong"), (r"{\bfseries ", "}")),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), (r"\par{\bfseries ", r"}\par ")),
    **dict.fromkeys(("p", "pre", "tr"), (_PARAGRAPH, _PARAGRAPH)),
    **dict.fromkeys(("br", "td", "th"), (" ", " ")),
    "summary": (_PARAGRAPH + r"{\itshape ", ":}" + _PARAGRAPH),
    "em": (r"{\itshape ", "}"),
    "code": (r"{\ttfamily ", "}"),
    "li": (_PARAGRAPH + r"\textbullet{} ", _PARAGRAPH),
    "blockquote": (r"{\par\advance\leftskip 2em ", r"\par}"),
}
_CHARACTERS = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"♣": r"$\clubsuit$", "♦": r"$\diamondsuit$", "♥": r"$\heartsuit$", "♠": r"$\spadesuit$"}
)


def printed(parts: Sequence[str | Diagram]) -> Iterator[dict[str, object]]:
    """Turn HTML and diagrams into outputs: a sheet of numbered diagrams, their words, and so on."""
    sheet: list[Drawing] = []
    words, count = "", 0
    for part in [*parts, None]:
        if isinstance(part, str):
            words += part
            continue
        if part is None or len(sheet) == DIAGRAMS_PER_SHEET:
            if png := still_png(numbered(sheet, first=count - len(sheet) + 1)):
                yield {"image/png": png}
            yield {"text/latex": to_latex(words)}
            sheet, words = [], ""
        if part:
            sheet.append(draw(*part))
            words += f"<p><em>Diagram {(count := count + 1)}.</em></p>"


def to_latex(markup: str) -> str:
    """Convert our own markup, in which every `<` starts a tag. Unknown tags are dropped."""
    return re.sub(r"<(/?)(\w+)[^>]*>|[^<]+", _converted, markup) + _PARAGRAPH


def _converted(found: re.Match[str]) -> str:
    if found[2]:
        return _TAGS.get(found[2], ("", ""))[bool(found[1])]
    # Control characters would stop TeX.
    return re.sub(r"[\x00-\x1f\x7f]", " ", html.unescape(found[0])).translate(_CHARACTERS)
