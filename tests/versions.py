"""Run the tests that touch our dependencies, on other versions of them. Needs uv on PATH.

python tests/versions.py SET [--python VERSION_OR_PATH] [PYTEST ARGUMENTS]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
# The extra has its own, higher bound for ipywidgets.
PLAIN = [need for need in PROJECT["dependencies"] if not need.startswith("ipywidgets")]
DECLARED = PLAIN + PROJECT["optional-dependencies"]["all"]
TOOLS = ["chess", "hypothesis", "nbclient", "playwright", "pytest"]

IN_THE_BROWSER = [f"tests/browser/test_{topic}.py" for topic in ("help", "kernel", "pointer")]
EVERY_LIBRARY = [
    f"tests/{folder}"
    for folder in ("coach", "drawing", "env", "journal", "lessons", "search", "studies", "widget")
]

SETS = {
    "oldest": (
        [bound.replace(">=", "==", 1) for bound in DECLARED],
        IN_THE_BROWSER + EVERY_LIBRARY,
    ),
    # Here a click arrives on another thread, in the middle of a running cell.
    "threaded": ([*DECLARED, "jupyterlab==4.5.*", "ipykernel==7.0.*"], IN_THE_BROWSER),
    # As Colab has it.
    "ipywidgets7": (
        [*PLAIN, "ipywidgets==7.7.1", "ipykernel", "pandas"],
        ["tests/widget", "tests/lessons/test_lesson.py"],
    ),
    "newest": (DECLARED, IN_THE_BROWSER + EVERY_LIBRARY),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("set", choices=SETS)
    parser.add_argument("--python", default=sys.executable)
    options, for_pytest = parser.parse_known_args()
    packages, tests = SETS[options.set]
    with tempfile.TemporaryDirectory() as folder:
        python = Path(folder, "Scripts/python.exe" if os.name == "nt" else "bin/python")
        subprocess.run(["uv", "venv", "--python", options.python, folder], check=True)
        install = ["uv", "pip", "install", "--python", python, "--editable", ROOT]
        subprocess.run([*install, *packages, *TOOLS], check=True)
        # Paths given as arguments take the place of these.
        pytest = [python, "-m", "pytest", "-o", f"testpaths={' '.join(tests)}"]
        pytest += ["--ignore", "tests/search/test_wasm.py"]  # Pyodide brings its own versions.
        return subprocess.run([*pytest, *for_pytest], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
