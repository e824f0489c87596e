"""Write the letters that saved pictures use, from a font: `python -m docs.write_lettering FONT`.

The font is Arimo Bold, which is as wide as the Arial that most browsers draw the table in.
"""

import json
import string
import sys
from pathlib import Path

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from courtyard_widget.drawing.svg import EM, GLYPHS_FILE


def main(path: Path) -> None:
    font = TTFont(path)
    shapes, names, scale = font.getGlyphSet(), font.getBestCmap(), EM / font["head"].unitsPerEm
    glyphs = {}
    for character in string.digits + string.ascii_letters + " ?":
        shape, pen = shapes[names[ord(character)]], SVGPathPen(shapes, lambda n: str(round(n)))
        shape.draw(TransformPen(pen, (scale, 0, 0, -scale, 0, 0)))
        glyphs[character] = round(shape.width * scale), pen.getCommands()
    lines = (f"{json.dumps(key)}: {json.dumps(glyph)}" for key, glyph in glyphs.items())
    GLYPHS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
