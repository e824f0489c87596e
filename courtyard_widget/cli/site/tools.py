"""Running the other programs that a build needs."""

import subprocess
from pathlib import Path

from ...errors import CourtyardError

LINES_SHOWN = 12


def run(purpose: str, *command: str | Path, folder: Path) -> None:
    """It is quiet unless it fails."""
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        last_words = "\n".join(done.stdout.splitlines()[-LINES_SHOWN:])
        raise CourtyardError(f"Can't {purpose}:\n{last_words}")
