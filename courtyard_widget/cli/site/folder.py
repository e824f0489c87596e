"""Putting a site into the user's folder, where only what an earlier build wrote is replaced."""

import contextlib
import hashlib
import itertools
import os
from pathlib import Path

from ..._support.files import names_beside, once_free, write_atomically
from ...errors import CourtyardError

WRITTEN = ".courtyard-site"
"""A file in the site, with a line for each file that a build wrote: its digest, and its name."""


def check(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise CourtyardError(f"{target} is a file. Name a folder to build the site in.")


def renew(target: Path, built: Path) -> dict[str, str]:
    """Copy a new build into the folder.

    Returns, for each file of the user's that was in the way, where the new one went.
    """
    files = (path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file())
    digests = {name: _digest(built, name) or "" for name in sorted(files)}
    for name in digests:
        _check_folders(target, name)
    earlier = _written(target)
    ours = {name for digest, name in earlier if _digest(target, name) == digest}

    # First, because where names have no case, the old Week1.ipynb is the new week1.ipynb.
    for name in ours - digests.keys():
        once_free(target / name, (target / name).unlink)
        with contextlib.suppress(OSError):
            os.removedirs((target / name).parent)  # only as far as they are empty

    def is_free(place: str, digest: str) -> bool:
        is_empty = not os.path.lexists(target / place)
        return place in ours or is_empty or _digest(target, place) == digest

    places = {}
    for name, digest in digests.items():
        choices = itertools.chain([name], map(Path.as_posix, names_beside(Path(name))))
        places[name] = next(place for place in choices if is_free(place, digest))
    now = {(digests[name], place) for name, place in places.items()}
    target.mkdir(parents=True, exist_ok=True)
    _note(target, earlier | now)  # so that a build that is cut short can be made again
    for name, place in places.items():
        if _digest(target, place) != digests[name]:
            (target / place).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target / place, (built / name).read_bytes())
    _note(target, now)
    return {name: place for name, place in places.items() if place != name}


def _check_folders(target: Path, name: str) -> None:
    for folder in (target / parent for parent in Path(name).parents):
        if folder.is_symlink() or folder.is_file():
            raise CourtyardError(f"The site needs a folder at {folder}. Move what is there.")


def own_files(target: Path) -> set[Path]:
    """List the files that earlier builds wrote."""
    return {target / name for _, name in _written(target)}


def _written(target: Path) -> set[tuple[str, str]]:
    log = target / WRITTEN
    lines = log.read_text("utf-8-sig", "replace").splitlines() if log.is_file() else []
    return {(digest, name) for digest, _, name in (line.partition(" ") for line in lines)}


def _note(target: Path, files: set[tuple[str, str]]) -> None:
    lines = [f"{digest} {name}\n" for digest, name in sorted(files, key=lambda file: file[::-1])]
    write_atomically(target / WRITTEN, "".join(lines))


def _digest(root: Path, name: str) -> str | None:
    """Return the digest of a file, or `None` unless it is a plain file within the folder."""
    path = root / name
    if not (path.is_file() and path.resolve().is_relative_to(root.resolve())) or path.is_symlink():
        return None
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]
