"""A lesson's words as HTML that can run nothing and load nothing."""

import functools
import re
from collections.abc import Sequence
from html import escape
from typing import Any

from ...cards import CARD_IN_PROSE, with_symbols
from ...lessons.notes import Note
from ...position import View

RED = "#d93644"  # reads on light and dark pages alike


def _text(_renderer: object, tokens: Sequence[Any], index: int, *_: Any) -> str:
    return CARD_IN_PROSE.sub(_card, escape(tokens[index].content))


def _card(found: re.Match[str]) -> str:
    colour = f' style="color:{RED}"' if found[2] in "DH" else ""
    return f"<b{colour}>{with_symbols(found[0])}</b>"


def _link(_renderer: object, tokens: Sequence[Any], index: int, *_: Any) -> str:
    address = escape(str(tokens[index].attrs["href"]))
    return f'<a href="{address}" target="_blank" rel="noopener noreferrer">'


@functools.cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt  # slow to import, and a table has no prose

    class Safe(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.lower().startswith(("https://", "http://"))

    markdown = Safe("js-default", {"html": False, "maxNesting": 20}).disable("image")
    markdown.add_render_rule("text", _text)
    markdown.add_render_rule("link_open", _link)
    return markdown


@functools.lru_cache(maxsize=256)
def to_html(markdown: str) -> str:
    """Render Markdown. Raw HTML stays text, an image becomes a link, and `7H` a red 7♥."""
    return str(_markdown().render(markdown))


def listed_piles(note: Note, view: View) -> str:
    """List the piles that a note asks to show, as far as their cards have been seen."""
    piles = {"waste": ("Waste, top first", view.waste), "stock": ("Stock, next first", view.stock)}
    names = dict.fromkeys(name.lower() for show in note.all("show") for name in show.items)
    return "".join(
        to_html(f"*{title}:* " + (" ".join(card or "?" for card in cards[::-1]) or "empty"))
        for title, cards in map(piles.__getitem__, names)
    )
