"""JupyterLite, built by its own builder around our wheels and the notebooks."""

import json
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from ...errors import CourtyardError
from . import runtime

KERNEL = "micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"
"""What the kernel installs one by one, unless they are loaded along with Pyodide."""
CORE_FOLDER = "static/pyodide"
STARTUP = "/lib/python{}/site-packages/courtyard_widget/widget/site/startup.py"
MATCHES_NOTHING = "(?!)"
PAGE_ONLY = "jupyterlab-widgets"
NOTEBOOK_SETTINGS = "@jupyterlab/notebook-extension:tracker"


def build(output: Path, contents: Mapping[str, Path], title: str, scratch: Path) -> None:
    """Build JupyterLite in `output`, which must be a folder of our own, as it is emptied first."""
    source, downloads = scratch / "source", scratch / "downloads"
    core = source / CORE_FOLDER
    for folder in core, downloads:
        folder.mkdir(parents=True)
    for name, path in contents.items():
        (source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, source / "files" / name)

    print("Fetching Python for the browser.", flush=True)
    kernel, lock = _kernel_extension(), runtime.fetch_core(core, downloads)
    given = [*sorted(kernel.glob("static/pypi/*.whl")), runtime.pack_ourselves(downloads)]
    found = runtime.gather(given, KERNEL, lock, downloads)
    # Taken from the very wheels, the page's half of each widget library suits Python's half.
    extensions = [kernel, found["anywidget"].path, found.pop(PAGE_ONLY).path]
    del found["ipywidgets"].needs[PAGE_ONLY]
    runtime.write_lock(core, lock, list(found.values()))

    print("Building JupyterLite.", flush=True)
    startup = STARTUP.format(lock["info"]["python"].rpartition(".")[0])
    loading = {"packages": [*KERNEL, runtime.OURS], "env": {"PYTHONSTARTUP": startup}}
    page = {
        "appName": title,
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: {"loadPyodideOptions": loading}},
        # A notebook names the kernel that it was written with, and there is only one to choose.
        "settingsOverrides": {NOTEBOOK_SETTINGS: {"autoStartDefaultKernel": True}},
    }
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    (source / "jupyter-lite.json").write_text(json.dumps(settings), "utf-8")
    options = {
        "output_dir": str(output),
        "contents": ["files"],
        # Its own list would drop Untitled.ipynb, or a folder called build. It needs one pattern.
        "ignore_contents": [MATCHES_NOTHING],
        "federated_extensions": [*map(str, extensions)],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
    }
    config = source / "jupyter_lite_config.json"
    config.write_text(json.dumps({"LiteBuildConfig": options}), "utf-8")
    runtime.run(
        "build JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", folder=source
    )


def version(output: Path) -> str:
    """Give the version of a JupyterLite that has been built."""
    settings = json.loads((output / "jupyter-lite.json").read_bytes())
    return str(settings["jupyter-config-data"]["appVersion"])


def _kernel_extension() -> Path:
    for folder in map(Path, jupyter_path("labextensions", PYODIDE_KERNEL_NPM_NAME)):
        if folder.is_dir():
            return folder
    raise CourtyardError("Jupyter can't find jupyterlite-pyodide-kernel. Install it again.")
