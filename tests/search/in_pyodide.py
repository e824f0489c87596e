"""Runs this checkout in the site's own Pyodide, under Node and with no browser."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import playwright

from courtyard_widget.cli.site import runtime

ROOT = Path(__file__).resolve().parents[2]
NODE = shutil.which("node", path=Path(playwright.__file__).parent / "driver")
"""Playwright brings a recent one."""


def fetch_pyodide(folder):
    with tempfile.TemporaryDirectory() as scratch:
        lock = runtime.fetch_core(folder, Path(scratch))
    runtime.gather([], ["numpy", "traitlets"], lock, folder)


def call(folder, module, expression):
    """Give the value of an expression, with a module's names, as JSON brings it back."""
    code = f"import json\nfrom {module} import *\njson.dumps({expression})"
    command = [NODE, Path(__file__).with_suffix(".mjs"), folder, ROOT, code]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=3000)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
