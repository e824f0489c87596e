"""Set up this checkout in .venv, then play or test. Needs only Python.

python3 run.py [FOLDER]         open the notebooks in JupyterLab; takes `courtyard`'s arguments
python3 run.py test [OPTIONS]   run the tests on every core; takes pytest's arguments

On Windows, type py in place of python3.
"""

import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# A file's tests stay together and in order, so that a worker opens JupyterLab only once.
ON_EVERY_CORE = ["-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder"]


def is_copied() -> bool:
    """Whether `pip install .` has put a copy in .venv, which would not follow `git pull`."""
    folders = "Lib" if os.name == "nt" else "lib/*"
    return any(VENV.glob(f"{folders}/site-packages/courtyard_widget/__init__.py"))


def install(extra: str) -> None:
    """Install the package with an extra, unless that was done for this pyproject.toml."""
    project, stamp = (ROOT / "pyproject.toml").read_bytes(), VENV / f"installed-{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == project and not is_copied():
        return
    print("Installing into .venv. The first time, this takes a few minutes.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check", "--quiet"]
    subprocess.run([*pip, "install", "--editable", f".[{extra}]"], cwd=ROOT, check=True)
    stamp.write_bytes(project)


def install_browser() -> None:
    """Unless Chromium is on PATH: the system's build for root on Debian, or else Playwright's."""
    if shutil.which("chromium-headless-shell") or shutil.which("chromium"):
        return
    if shutil.which("apt-get") and os.geteuid() == 0 and not is_ubuntu():
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        apt = ["apt-get", "install", "-qq", "-y", "--no-install-recommends"]
        fonts = ["fonts-dejavu-core", "fonts-liberation"]
        subprocess.run([*apt, "chromium-headless-shell", *fonts], check=True)
    else:
        subprocess.run([PYTHON, "-m", "playwright", "install", "chromium"], check=True)


def is_ubuntu() -> bool:
    """Its Chromium is a snap, which does not run in a container."""
    return Path("/etc/dpkg/origins/ubuntu").exists()


def hand_over(module: str, arguments: list, folder: Path) -> int:
    child = subprocess.Popen([PYTHON, "-m", module, *arguments], cwd=folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the child to answer
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def main(arguments: list) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"This needs Python 3.11 or later, and was run with {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("dev")
        install_browser()
        return hand_over("pytest", [*ON_EVERY_CORE, *arguments[1:]], ROOT)
    install("site" if arguments[:1] == ["site"] else "all")
    return hand_over("courtyard_widget", arguments, Path.cwd())


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError as failure:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, failure.cmd))}")
