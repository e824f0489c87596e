"""The HTML with which results show themselves in a notebook. Text given to it stays text."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape


def without_maths(html: str, css_class: str = "") -> str:
    """Markup in which MathJax, of any version, leaves dollar signs and backslashes alone."""
    return f'<div class="{escape(css_class)} tex2jax_ignore mathjax_ignore">{html}</div>'


def table(headings: Iterable[str], rows: Iterable[Iterable[str]], *, prose: bool = False) -> str:
    style = ' style="text-align:left"' * prose  # Jupyter sets cells to the right, as for numbers
    head = "".join(f'<th scope="col"{style}>{escape(heading)}</th>' for heading in headings)
    body = "".join(
        "<tr>" + "".join(f"<td{style}>{escape(cell)}</td>" for cell in row) + "</tr>"
        for row in rows
    )
    return without_maths(
        f'<table style="margin-left:0"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    )


def paragraphs(lines: Iterable[str]) -> str:
    return without_maths("".join(f"<p>{escape(line)}</p>" for line in lines))


def image(svg: str, alt: str, **attributes: object) -> str:
    """An SVG document as an `img`, because Jupyter strips inline SVG from an untrusted notebook."""
    source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    attributes = {"src": source, "alt": alt, **attributes, "style": "max-width:100%"}
    return "<img " + " ".join(f'{k}="{escape(str(v))}"' for k, v in attributes.items()) + ">"
