"""How long each notebook takes: `python -m benchmarks.notebooks [NUMBER ...]`."""

import contextlib
import io
import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "notebooks"
TARGET_SECONDS = 40
"""Two minutes in a browser, where everything takes about three times as long."""


def main(numbers: list[str]) -> None:
    os.environ["MPLBACKEND"] = "agg"
    for path in sorted(FOLDER.glob("*.ipynb")):
        if not numbers or path.name[:2] in numbers:
            print(f"{path.name}: {cpu_seconds(path):.0f} s of CPU (target: {TARGET_SECONDS} s)")


def cpu_seconds(path: Path) -> float:
    cells = json.loads(path.read_text("utf-8"))["cells"]
    names: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(FOLDER / "lessons", "lessons")
        started = time.process_time()
        with contextlib.redirect_stdout(io.StringIO()):
            for cell in cells:
                source = "".join(cell["source"])
                # Outside a notebook, watching a bot would sleep through its whole game.
                if cell["cell_type"] == "code" and ".watch(" not in source:
                    exec(source, names)
        return time.process_time() - started


if __name__ == "__main__":
    main(sys.argv[1:])
