"""Run notebooks and store their outputs, so that they read on GitHub with their pictures.

`python -m docs.run_notebooks` does every one in notebooks/; give paths to do only those.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from courtyard_widget.files import write_atomically

FOLDER = Path(__file__).resolve().parents[1] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
MAX_BYTES = 1_000_000
WIDGET = "application/vnd.jupyter.widget-view+json"


def executed(path: Path, folder: Path, *more_cells: str) -> nbformat.NotebookNode:
    """Run a notebook in a scratch folder, which gets the lessons and whatever the cells write."""
    shutil.copytree(FOLDER / "lessons", folder / "lessons", dirs_exist_ok=True)
    notebook = nbformat.read(path, as_version=4)
    notebook.cells += map(nbformat.v4.new_code_cell, more_cells)
    return NotebookClient(
        notebook,
        resources={"metadata": {"path": folder}},
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
    ).execute()


def for_reading(notebook: nbformat.NotebookNode) -> str:
    """Without widgets, which need their kernel, and without notices and progress bars."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [
                output
                for output in cell.outputs
                if WIDGET not in output.get("data", {}) and output.get("name") != "stderr"
            ]
    notebook.metadata.language_info = {"name": "python"}
    return nbformat.writes(notebook) + "\n"


def main(paths: list[Path]) -> None:
    for path in paths:
        with tempfile.TemporaryDirectory() as folder:
            text = for_reading(executed(path, Path(folder)))
        if (size := len(text.encode())) > MAX_BYTES:
            sys.exit(f"{path.name} would take {size:,} bytes. The limit is {MAX_BYTES:,}.")
        write_atomically(path, text)
        print(f"{path.name}: {size:,} bytes")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or NOTEBOOKS)
