"""JupyterLite, built by its own builder around our wheels and the notebooks."""

import json
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from ...errors import CourtyardError
from . import pyodide, wheels
from .tools import run

KERNEL = "micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"
"""What the kernel installs one by one, unless they are loaded along with Pyodide."""
PAGE_ONLY = "jupyterlab-widgets"
NOTEBOOK_SETTINGS = "@jupyterlab/notebook-extension:tracker"


def build(output: Path, contents: Mapping[str, Path], title: str, scratch: Path) -> None:
    """The builder empties `output` first, so it must be a folder of our own."""
    source, downloads = scratch / "source", scratch / "downloads"
    runtime = source / "static" / "pyodide"
    for folder in runtime, downloads:
        folder.mkdir(parents=True)
    for name, path in contents.items():
        (source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, source / "files" / name)

    print("Fetching Python for the browser.", flush=True)
    kernel, lock = _kernel_extension(), pyodide.fetch_core(runtime, downloads)
    given = [*sorted(kernel.glob("static/pypi/*.whl")), wheels.pack_ourselves(downloads)]
    found = wheels.gather(given, KERNEL, lock, downloads)
    # Taken from the very wheels, the page's half of each widget library suits Python's half.
    extensions = [kernel, found["anywidget"].path, found.pop(PAGE_ONLY).path]
    del found["ipywidgets"].needs[PAGE_ONLY]
    pyodide.write_lock(runtime, lock, list(found.values()))

    print("Building JupyterLite.", flush=True)
    loading = {"loadPyodideOptions": {"packages": [*KERNEL, wheels.OURS]}}
    page = {
        "appName": title,
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: loading},
        # A notebook names the kernel that it was written with, and there is only one to choose.
        "settingsOverrides": {NOTEBOOK_SETTINGS: {"autoStartDefaultKernel": True}},
    }
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    (source / "jupyter-lite.json").write_text(json.dumps(settings), "utf-8")
    options = {
        "output_dir": str(output),
        "contents": ["files"],
        "federated_extensions": [*map(str, extensions)],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
    }
    config = source / "jupyter_lite_config.json"
    config.write_text(json.dumps({"LiteBuildConfig": options}), "utf-8")
    run("build JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", folder=source)


def _kernel_extension() -> Path:
    for folder in map(Path, jupyter_path("labextensions", PYODIDE_KERNEL_NPM_NAME)):
        if folder.is_dir():
            return folder
    raise CourtyardError("Jupyter can't find jupyterlite-pyodide-kernel. Install it again.")
