"""The user's copies of the notebooks and lessons: making them, and renewing them on an upgrade."""

import hashlib
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

from .._support.files import names_beside, write_atomically
from ..errors import CourtyardError

HANDED_OUT = ".courtyard-copies"
"""A file among the copies, with the fingerprint of every version that was put there."""

FIRST_RELEASE = Path(__file__).with_name("copies-0.1.0.txt")
"""The same for 0.1.0, which left no such file."""


@dataclass
class Copies:
    new: list[Path] = field(default_factory=list)
    renewed: list[Path] = field(default_factory=list)
    beside: dict[Path, Path] = field(default_factory=dict)
    """For each copy that the user has changed, where its new version went."""


def shipped_folder() -> Path:
    """Find the course: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    folder = package / "notebooks"
    return folder if folder.is_dir() else package.parent / "notebooks"


def copy_notebooks(folder: Path) -> Copies:
    """Bring a folder up to date, without ever replacing what the user wrote."""
    if folder.exists() and not folder.is_dir():
        raise CourtyardError(f"{folder} is a file. Name a folder to keep the notebooks in.")
    shipped, copies, log = shipped_folder(), Copies(), folder / HANDED_OUT
    logged = set(log.read_text("ascii", "replace").split()) if log.is_file() else set()
    known = logged | set(FIRST_RELEASE.read_text("ascii").split())
    originals = sorted([*shipped.glob("*.ipynb"), *shipped.glob("lessons/*.txt")])
    versions = {original: fingerprint(original) for original in originals}

    def is_replaceable(path: Path) -> bool:
        return fingerprint(path) in known and os.access(path, os.W_OK)

    for original, version in versions.items():
        target = copy = folder / original.relative_to(shipped)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if not os.path.lexists(copy):
            copies.new.append(copy)
        elif fingerprint(copy) == version:
            continue
        elif is_replaceable(copy):
            copies.renewed.append(copy)
        elif version in known:
            continue
        else:
            names = names_beside(copy)
            target = next(p for p in names if not os.path.lexists(p) or is_replaceable(p))
            copies.beside[copy] = target
        # Half a copy under the real name would be kept for ever, as the user's own work.
        write_atomically(target, original.read_bytes())
    if not logged.issuperset(versions.values()):
        write_atomically(log, "\n".join(sorted(logged.union(versions.values()))) + "\n")
    return copies


def fingerprint(path: Path) -> str:
    """Digest what was typed in a file, which running and saving a notebook do not change.

    It is empty for a file that cannot be read.
    """
    try:
        parts = [path.read_text("utf-8-sig")]
        if path.suffix == ".ipynb":
            parts = ["".join(cell["source"]) for cell in json.loads(parts[0])["cells"]]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return ""
    typed = [part.strip() for part in parts if part.strip()]  # Shift+Enter adds an empty cell
    return hashlib.sha256(json.dumps(typed).encode()).hexdigest()[:16]
