"""What lets the site open with no network, and stand on a phone's home screen."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import resvg_py

from ...drawing.art import PIPS
from .play import STATIC

WORKER = "service-worker.js"
FELT = "#17694a"
ICON_SIZES = 192, 512


def write_manifest(site: Path, title: str) -> None:
    """Write the manifest and the icons. A phone cuts its own shape out of the square ones."""
    spade = f'<path fill="#fff" d="{PIPS["S"]}"/>'
    (site / "courtyard.svg").write_text(
        _icon(16, f'<circle r="16" fill="{FELT}"/>{spade}'), "utf-8"
    )
    icons = []
    for size in ICON_SIZES:
        png = resvg_py.svg_to_bytes(
            _icon(20, spade), background=FELT, width=size, height=size, skip_system_fonts=True
        )
        (site / f"courtyard-{size}.png").write_bytes(png)
        icons.append(
            {"src": f"courtyard-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        )
    manifest = {
        "name": title,
        "start_url": "play.html",
        "scope": "./",
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": icons,
    }
    (site / "courtyard.webmanifest").write_text(json.dumps(manifest), "utf-8")


def _icon(radius: int, content: str) -> str:
    box = f"{-radius} {-radius} {2 * radius} {2 * radius}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{content}</svg>'


def write_workers(site: Path, jupyter: Path, for_play: Iterable[str]) -> None:
    """Write the service worker. `for_play` names what the play page needs of JupyterLite's files.

    A page has only one service worker, and a kernel reaches its files through JupyterLite's. So
    that one is joined to ours. JupyterLite registers it if a notebook is the first page opened.
    """
    theirs = (jupyter / WORKER).read_text("utf-8")
    paths = sorted(path for path in site.rglob("*") if path.is_file() and path.name[0] != ".")
    version = hashlib.sha256()
    for path in paths:
        version.update(path.read_bytes())
    names = {path: path.relative_to(site).as_posix() for path in paths}
    play = [*(name for path, name in names.items() if jupyter not in path.parents), *for_play]
    facts = {
        "version": version.hexdigest()[:12],
        "play": play,
        "notebooks": sorted(set(names.values()) - set(play)),
    }
    ours = (STATIC / WORKER).read_text("utf-8")
    for folder, root in (site, "./"), (jupyter, "../"):
        script = f"const SITE = {json.dumps(facts | {'root': root})};\n{ours}\n{theirs}"
        (folder / WORKER).write_text(script, "utf-8", newline="\n")
