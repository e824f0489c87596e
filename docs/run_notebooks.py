"""Run notebooks and store their outputs, so that they read on GitHub with their pictures.

`python -m docs.run_notebooks` does every one in notebooks/; give paths to do only those.
"""

import copy
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import courtyard_widget as cw
from courtyard_widget._support.files import write_atomically

FOLDER = Path(__file__).resolve().parents[1] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
MAX_BYTES = 1_000_000
WIDGET = "application/vnd.jupyter.widget-view+json"


def executed(path: Path, folder: Path, *more_cells: str) -> nbformat.NotebookNode:
    """Run a notebook in a scratch folder, which gets the lessons and whatever the cells write.

    A cell's metadata may list `claims`: lines that hold the prose to its results, and run after it.
    In the cell itself they would stop a learner who changes a number. It may also list a `picture`:
    lines whose output is stored in place of the cell's, where that is too large or only widgets.
    """
    shutil.copytree(FOLDER / "lessons", folder / "lessons", dirs_exist_ok=True)
    notebook = nbformat.read(path, as_version=4)
    cells = [*notebook.cells, *map(nbformat.v4.new_code_cell, more_cells)]
    notebook.cells, owners = [], []
    for cell in cells:
        scripts = (cell.metadata.get(name) for name in ("picture", "claims"))
        extras = [nbformat.v4.new_code_cell("\n".join(lines)) for lines in scripts if lines]
        notebook.cells += copy.deepcopy(cell), *extras
        owners += [cell] * (1 + len(extras))
        if cell.cell_type == "code":
            cell.outputs = []

    def keep_outputs(cell: nbformat.NotebookNode, cell_index: int, **_: object) -> None:
        """At once, since a table's picture follows its game, and the prose does not."""
        if "picture" not in cell.metadata:
            owners[cell_index].outputs += copy.deepcopy(cell.outputs)

    NotebookClient(
        notebook,
        resources={"metadata": {"path": folder}},
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
        on_cell_executed=keep_outputs,
    ).execute()
    notebook.cells = cells
    return notebook


def for_reading(notebook: nbformat.NotebookNode) -> str:
    """Without widgets, which need their kernel, and without notices and progress bars."""
    for count, cell in enumerate((c for c in notebook.cells if c.cell_type == "code"), 1):
        cell.outputs = [
            output
            for output in cell.outputs
            if WIDGET not in output.get("data", {}) and output.get("name") != "stderr"
        ]
        for numbered in (cell, *cell.outputs):  # without the gaps that claims leave
            if "execution_count" in numbered:
                numbered.execution_count = count
    notebook.metadata.language_info = {"name": "python"}
    return nbformat.writes(notebook) + "\n"


def main(paths: list[Path]) -> None:
    # Here, so that no notebook is stored with the notice of compiling.
    cw.study("coyote", 1), cw.study("coyote", 1, player=cw.bots.greedy), cw.bots.warm_up()
    for path in paths:
        with tempfile.TemporaryDirectory() as folder:
            text = for_reading(executed(path, Path(folder)))
        if (size := len(text.encode())) > MAX_BYTES:
            sys.exit(f"{path.name} would take {size:,} bytes. The limit is {MAX_BYTES:,}.")
        write_atomically(path, text)
        print(f"{path.name}: {size:,} bytes")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or NOTEBOOKS)
