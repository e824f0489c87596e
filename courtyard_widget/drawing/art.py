"""The cards, drawn once as SVG for both the live table and the still picture.

A card is 100 by 140 units. In each template `{pip}` stands for the start of the tag that draws a
suit's symbol, `{rank}` for a rank's text, and `currentColor` for the suit's ink.
"""

from ..cards import RANKS
from ..rules import Rules

CARD_WIDTH = 100
CARD_HEIGHT = 140

RED, BLACK, GOLD, NAVY, SKIN = "#c9202f", "#1b1f27", "#e2ad3b", "#27406b", "#f8dfc3"
TWO_COLOURS = {"C": BLACK, "D": RED, "H": RED, "S": BLACK}
FOUR_COLOURS = {"C": "#11793d", "D": "#1559c7", "H": RED, "S": BLACK}
# Where cards build by colour, the red suits stay warm and the black suits cold.
WARM_AND_COLD = {"C": "#1559c7", "D": "#c85f00", "H": RED, "S": BLACK}

# Each symbol is about 20 units across, around the origin.
PIPS = {
    "C": "M0-10a4.7 4.7 0 0 1 3.7 7.6A4.7 4.7 0 1 1 1 4.1Q1.3 8 3.7 10H-3.7Q-1.3 8-1 4.1"
    "A4.7 4.7 0 1 1-3.7-2.4A4.7 4.7 0 0 1 0-10Z",
    "D": "M0-10.5Q3.6-4.6 8.4 0Q3.6 4.6 0 10.5Q-3.6 4.6-8.4 0Q-3.6-4.6 0-10.5Z",
    "H": "M0 10C-2.5 5.5-9.6 1.5-9.6-4C-9.6-10.5-1.5-11 0-4.8"
    "C1.5-11 9.6-10.5 9.6-4C9.6 1.5 2.5 5.5 0 10Z",
    "S": "M0-10.5C2.5-6 9.2-2.6 9.2 2.2C9.2 7.2 3 8 1 4.2Q1.3 8 3.7 10H-3.7"
    "Q-1.3 8-1 4.2C-3 8-9.2 7.2-9.2 2.2C-9.2-2.6-2.5-6 0-10.5Z",
}

_PANEL = 'rect x="9" y="41" width="82" height="91" rx="5"'
FONT = 'font-family="Helvetica Neue,Helvetica,Arial,sans-serif" font-weight="700"'


def _pip(x: float, y: float, scale: float) -> str:
    return f'<{{pip}} transform="translate({x} {y})scale({scale})"/>'


def _sides(*rows: int) -> list[tuple[int, int]]:
    return [(x, y) for y in rows for x in (29, 71)]


def _middle(*rows: int) -> list[tuple[int, int]]:
    return [(50, y) for y in rows]


def _pips(places: list[tuple[int, int]], scale: float) -> str:
    """Draw a card's pips on a panel, which keeps them from being counted with the index's."""
    panel = f'<{_PANEL} fill="#faf6ea" stroke="#e9dfc4"/>'
    return panel + "".join(_pip(x, y, scale) for x, y in places)


def _shape(colour: str, path: str) -> str:
    return f'<path fill="{colour}" d="{path}"/>'


def _line(colour: str, width: float, path: str) -> str:
    return (
        f'<path fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" '
        f'stroke-linejoin="round" d="{path}"/>'
    )


def _court(hair: str, headdress: str) -> str:
    """Draw a portrait in a gilt frame: the hair goes behind the face, the headdress over it."""
    return (
        f'<{_PANEL} fill="#f9f0d9"/>'
        + hair
        + _shape("currentColor", "M14 132Q14 106 39 102H61Q86 106 86 132Z")
        + _shape(GOLD, "M33 103.5L40 101H60L67 103.5L61 132H39Z")
        + _shape("#fffdf6", "M39 101H61L57 132H43Z")
        + _shape(SKIN, "M44 92H56V102Q50 109 44 102ZM37 68H63V83a13 14 0 0 1-26 0Z")
        + _line(BLACK, 2.4, "M44.5 80v.6M55.5 80v.6")
        + headdress
        + _pip(50, 122, 0.58)
        + _line(GOLD, 2, "M22 124h.1M27 114h.1M30 124h.1M78 124h.1M73 114h.1M70 124h.1")
        + f'<{_PANEL} fill="none" stroke="{GOLD}"/>'
    )


_BODIES = {
    "A": _pip(50, 84, 2.9),
    "2": _pips(_middle(67, 107), 1.45),
    "3": _pips(_middle(60, 87, 114), 1.1),
    "4": _pips(_sides(66, 108), 1.15),
    "5": _pips(_sides(61, 113) + _middle(87), 1.1),
    "6": _pips(_sides(60, 87, 114), 1.05),
    "7": _pips(_sides(59, 87, 115) + _middle(73), 0.92),
    "8": _pips(_sides(59, 87, 115) + _middle(73, 101), 0.92),
    "9": _pips(_sides(56, 76, 97, 117) + _middle(87), 0.84),
    "10": _pips(_sides(56, 76, 97, 117) + _middle(66, 107), 0.84),
    "J": _court(
        _shape("#a8672d", "M35 68H65Q70 84 67 92Q62 95 58 91H42Q38 95 33 92Q30 84 35 68Z"),
        _shape(GOLD, "M56 62Q62 45 82 46Q77 60 56 62Z")
        + _shape("currentColor", "M33 70Q24 58 43 55Q68 52 69 63L66 70Z")
        + _line(GOLD, 4, "M35 70.5H65")
        + _line("#a0503a", 1.4, "M46.5 89Q50 91.5 53.5 89"),
    ),
    "Q": _court(
        _shape("#7a4522", "M37 66H63Q70 76 69 88Q76 100 68 108H32Q24 100 31 88Q30 76 37 66Z"),
        _shape("#7a4522", "M36 66H64V82Q54 78 50 71Q46 78 36 82Z")
        + _shape(GOLD, "M36 69L32 55L42 61L50 50L58 61L68 55L64 69Q50 65 36 69Z")
        + _line("currentColor", 4, "M32 54h.1M50 49h.1M68 54h.1")
        + _shape(RED, "M46 89Q50 87 54 89Q50 94 46 89Z"),
    ),
    "K": _court(
        _shape("#b9bec6", "M35 68H65Q71 84 68 96H32Q29 84 35 68Z"),
        _shape("#b9bec6", "M36 83Q42 88 50 85Q58 88 64 83Q65 103 50 112Q35 103 36 83Z")
        + _line("#7d838d", 1.4, "M42 92Q47 92 50 89Q53 92 58 92")
        + _shape(GOLD, "M34 73L29 49L41 59L50 45L59 59L71 49L66 73Z")
        + _line("currentColor", 4, "M41 67h.1M50 67h.1M59 67h.1"),
    ),
}


def _face(rank: str, body: str) -> str:
    squeeze = ' textLength="38" lengthAdjust="spacingAndGlyphs"' if rank == "10" else ""
    return (
        '<rect width="100" height="140" rx="9" fill="#fffefb"/><g fill="currentColor">'
        f'<text x="8" y="30" font-size="34" {FONT}{squeeze}>{rank}</text>'
        f"{_pip(79, 18.5, 1.2)}{body}</g>"
    )


FACES = {rank: _face(rank, _BODIES[rank]) for rank in RANKS}
INDEXES = {rank: _face(rank, "") for rank in RANKS}
"""All that shows of a card that is covered in a column."""

FANNED = '<rect x="5" y="38" width="90" height="97" fill="#fffefb"/>' + (
    f'<g fill="currentColor">{_pip(24, 56, 1.4)}</g>'
)
"""Laid over a face in a fan, where only the left side shows."""


def _back(ground: str, weave: str, emblem: str) -> str:
    return (
        '<pattern id="weave" width="11" height="11" patternUnits="userSpaceOnUse" '
        f'patternTransform="translate(50 70)rotate(45)"><path d="M0 0H11V11H0Z" fill="{ground}"/>'
        f'<path d="{weave}" fill="none" stroke="#fff" stroke-opacity=".3"/></pattern>'
        '<rect width="100" height="140" rx="9" fill="#fffefb"/>'
        '<rect x="5" y="5" width="90" height="130" rx="5" fill="url(#weave)"/>'
        f'<rect x="9" y="9" width="82" height="122" rx="3" fill="none" stroke="{GOLD}"/>'
        f'<path d="{emblem}" fill="{ground}" stroke="{GOLD}" stroke-width="2"/>'
        + _shape(GOLD, "M50 57Q52 68 63 70Q52 72 50 83Q48 72 37 70Q48 68 50 57Z")
    )


BACK_COLOURS = {"navy": NAVY, "crimson": "#9a1f2e", "teal": "#12666b", "black": "#24272e"}
_BACK_PATTERNS = [
    (
        "M0 0H11V11H0ZM5 5h1v1H5Z",
        "M39 59a11 11 0 0 1 22 0a11 11 0 0 1 0 22a11 11 0 0 1-22 0a11 11 0 0 1 0-22Z",
    ),
    ("M2 2H9V9H2ZM5 5h1v1H5Z", "M50 42L72 70L50 98L28 70Z"),
    ("M0 11A11 11 0 0 1 11 0M5 11A6 6 0 0 1 11 5", "M30 70a20 20 0 0 0 40 0a20 20 0 0 0-40 0Z"),
    ("M5.5 2V9M2 5.5H9", "M50 46L69 58V82L50 94L31 82V58Z"),
]
BACKS = {
    name: _back(colour, *pattern)
    for (name, colour), pattern in zip(BACK_COLOURS.items(), _BACK_PATTERNS, strict=True)
}
BACK = BACKS["navy"]

FELTS = {
    "green": ("#227657", "#145840"),
    "blue": ("#2a6496", "#1a456e"),
    "wine": ("#84303f", "#5c1d2a"),
    "slate": ("#4f5a66", "#343c46"),
}
"""The colours at the top and the foot of each felt."""


def _slot(content: str = "") -> str:
    return (
        '<rect x="1" y="1" width="98" height="138" rx="8" fill="#000" fill-opacity=".13" '
        'stroke="#fff" stroke-opacity=".22" stroke-width="2"/>'
        f'<g fill="#fff" opacity=".3">{content}</g>'
    )


def _slot_rank(y: int) -> str:
    return f'<text x="50" y="{y}" font-size="38" text-anchor="middle" {FONT}>{{rank}}</text>'


SLOTS = {
    "plain": _slot(),
    "rank": _slot(_slot_rank(84)),
    "foundation": _slot(_slot_rank(58) + _pip(50, 94, 2)),
    "cell": _slot(_line("#fff", 4, "M30 70a20 20 0 1 0 40 0a20 20 0 1 0-40 0")),
    "redeal": _slot(_line("#fff", 7, "M72 76A23 23 0 1 1 66 54M69 40V57H52")),
    "spent": _slot(_line("#fff", 7, "M35 55L65 85M65 55L35 85")),
}


def svg(width: float, height: float, content: str) -> str:
    """Wrap content as a whole SVG document, in card units."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{content}</svg>'


def inks(rules: Rules, four_colours: bool) -> dict[str, str]:
    """Choose the colour of each suit."""
    if not four_colours:
        return TWO_COLOURS
    return WARM_AND_COLD if rules.build == "alternate" else FOUR_COLOURS
