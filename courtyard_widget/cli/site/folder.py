"""Putting a site into the user's folder, where only what an earlier build wrote is replaced."""

import contextlib
import hashlib
import itertools
import os
from pathlib import Path

from ..._support.files import names_beside, write_atomically
from ...errors import CourtyardError

WRITTEN = ".courtyard-site"
"""A file in the site, with a line for each file that a build wrote: its digest, and its name."""


def check(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise CourtyardError(f"{target} is a file. Name a folder to build the site in.")


def renew(target: Path, built: Path) -> dict[str, str]:
    """Returns, for each file of the user's that was in the way, where the new one went."""
    earlier = _written(target)
    ours = {name for digest, name in earlier if _digest(target, name) == digest}
    plan: dict[str, tuple[str, Path]] = {}
    beside = {}
    for source in sorted(path for path in built.rglob("*") if path.is_file()):
        name = source.relative_to(built).as_posix()
        _check_folders(target, name)
        digest = _digest(built, name) or ""
        for place in itertools.chain([name], map(Path.as_posix, names_beside(Path(name)))):
            is_free = place in ours or not os.path.lexists(target / place)
            if is_free or _digest(target, place) == digest:
                break
        plan[place] = digest, source
        if place != name:
            beside[name] = place

    now = {(digest, name) for name, (digest, _) in plan.items()}
    target.mkdir(parents=True, exist_ok=True)
    _note(target, earlier | now)  # first, so that a build that is cut short can be made again
    for name, (digest, source) in plan.items():
        if _digest(target, name) != digest:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target / name, source.read_bytes())
    for name in ours - plan.keys():  # a notebook that was taken out must not stay published
        (target / name).unlink()
        with contextlib.suppress(OSError):
            os.removedirs((target / name).parent)  # only as far as they are empty
    _note(target, now)
    return beside


def _check_folders(target: Path, name: str) -> None:
    for folder in (target / parent for parent in Path(name).parents):
        if folder.is_symlink() or folder.is_file():
            raise CourtyardError(f"The site needs a folder at {folder}. Move what is there.")


def own_files(target: Path) -> set[Path]:
    return {target / name for _, name in _written(target)}


def _written(target: Path) -> set[tuple[str, str]]:
    log = target / WRITTEN
    lines = log.read_text("utf-8-sig", "replace").splitlines() if log.is_file() else []
    return {(digest, name) for digest, _, name in (line.partition(" ") for line in lines)}


def _note(target: Path, files: set[tuple[str, str]]) -> None:
    lines = [f"{digest} {name}\n" for digest, name in sorted(files, key=lambda file: file[::-1])]
    write_atomically(target / WRITTEN, "".join(lines))


def _digest(root: Path, name: str) -> str | None:
    """Only a plain file within the folder has one."""
    path = root / name
    if not (path.is_file() and path.resolve().is_relative_to(root.resolve())) or path.is_symlink():
        return None
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]
