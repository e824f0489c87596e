"""What the play page loads: its scripts, a table to show at once, and Python without Jupyter."""

import functools
import hashlib
import io
import json
import zipfile
from pathlib import Path
from typing import Any

from ...game import Game
from ...position import Position
from ...rules import CATALOGUE, COURTYARD, Rules
from ...widget import Table
from ...widget.in_notebook import STATIC as TABLE
from ...widget.scene import ART, scene
from . import runtime

STATIC = Path(__file__).with_name("static")
FIRST = runtime.OURS, "traitlets", "markdown-it-py", "mdurl"
"""The wheels that the table and the lessons need. They are sent as one, without the weights."""
FOR_THE_COACH = "numpy", "tqdm", runtime.OURS


def write(site: Path, core: Path) -> tuple[str, dict[str, Any]]:
    """Write the files, given the folder of Pyodide's core within the site.

    Returns their folder, and what `Site` in js/site/messages.ts says of the downloads.
    """
    packages = json.loads((core / runtime.LOCK).read_bytes())["packages"]
    first, later = (
        [core / packages[name]["file_name"] for name in names] for names in (FIRST, FOR_THE_COACH)
    )
    assets = STATIC / "play.js", STATIC / "worker.js", TABLE / "table.js", TABLE / "table.css"
    files = {path.name: path.read_bytes() for path in assets}
    files |= {"openings.json": _openings(), "python.zip": _joined_without_weights(first)}
    # Named by its content, so that no browser mixes the files of two builds.
    folder = "table/" + hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    (site / folder).mkdir(parents=True)
    for name, content in files.items():
        (site / folder / name).write_bytes(content)
    fetched = [core / name for name in runtime.CORE if not name.endswith(".mjs")]
    return folder, {
        "pyodide": f"{core.relative_to(site).as_posix()}/",
        "python": f"{folder}/python.zip",
        "bytes": _size([*fetched, site / folder / "python.zip"]),
        "coach": {
            "addresses": [path.relative_to(site).as_posix() for path in later],
            "bytes": _size(later),
        },
    }


def _size(paths: list[Path]) -> int:
    return sum(path.stat().st_size for path in paths)


def _joined_without_weights(wheels: list[Path]) -> bytes:
    with zipfile.ZipFile(joined := io.BytesIO(), "w") as target:
        for wheel in wheels:
            with zipfile.ZipFile(wheel) as source:
                for member in source.infolist():
                    if not member.filename.endswith(".npz") and "/tests/" not in member.filename:
                        target.writestr(member, source.read(member))
    return joined.getvalue()


@functools.cache
def _openings() -> bytes:
    """Describe a table, and each game's cards face down, since only Python can deal them."""
    table = Table(Game(COURTYARD, 1))
    state = table.stage.describe()
    table.close()
    scenes = {name: _face_down(rules) for name, rules in CATALOGUE.items()}
    for control in state["toolbar"]:
        if control["kind"] in ("select", "field"):
            control |= {"value": "", "options": []}
    state |= {"scene": scenes[COURTYARD.name], "facts": {}, "clock": None, "announcement": ""}
    state |= {"answered": {}, "interactive": False}
    openings = {"art": ART, "state": state, "scenes": scenes}
    return json.dumps(openings, separators=(",", ":")).encode()


def _face_down(rules: Rules) -> dict[str, Any]:
    dealt = scene(Position.deal(rules, 1).view())
    for pile in dealt["piles"]:
        pile["cards"] = [(None, x, y) for _, x, y in pile["cards"]]
        pile["slot"] = pile["slot"] | {"rank": "", "suit": ""}
    return dealt | {"moves": []}
