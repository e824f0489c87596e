"""Starts a real JupyterLab, and drives a notebook in it."""

import ast
import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from shutil import which
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from playwright.sync_api import sync_playwright

PATIENCE = 60  # seconds; generous, as only a failing test waits it out
LONGEST_CELL = 240  # seconds; a cell may have to compile the solver
VIEWPORT = {"width": 1400, "height": 1000}
# As `%reset` would do, without its search for garbage.
START_AFRESH = """
import ipywidgets
ipywidgets.Widget.close_all()
for _name in get_ipython().run_line_magic("who_ls", ""):
    del globals()[_name]
import courtyard_widget as cw
"""

SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}


@dataclass
class Server:
    url: str
    token: str
    folder: Path

    def call(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.url}/api/{path}", headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, home, environment):
    """Run a Python module in `home`, from when it listens on a port until the block ends."""
    # The kernelspec names a bare `python`.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", *command],
            cwd=home,
            env=os.environ | environment | {"PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not is_listening(port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield
    finally:
        process.terminate()
        process.wait(PATIENCE)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def jupyter_lab(home, message_limit=100, program=("jupyterlab", "--allow-root")):
    """A server on this machine only, which keeps all its settings and notebooks under `home`."""
    for plugin, values in SETTINGS.items():
        path = home / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    port = free_port()
    server = Server(f"http://127.0.0.1:{port}", secrets.token_hex(16), home / "notebooks")
    server.folder.mkdir(exist_ok=True)
    environment = {
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "JUPYTER_TOKEN": server.token,
    }
    command = [
        *(*program, "--no-browser", "--ip=127.0.0.1", f"--port={port}"),
        *("--ServerApp.port_retries=0", f"--ServerApp.root_dir={server.folder}"),
        *("--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"),
        "--JupyterNotebookApp.expose_app_in_browser=True",
        # By default far below the usual 1,000 a second, which a busy machine could not exceed.
        f"--ZMQChannelsWebsocketConnection.iopub_msg_rate_limit={message_limit}",
    ]
    with serving(command, port, home, environment):
        yield server


@contextmanager
def chromium():
    """The Chromium on PATH, or else Playwright's own. It can reach this machine only."""
    offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    program = which("chromium-headless-shell") or which("chromium")  # the first is lighter
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=offline)
        browser.playwright = playwright  # a thread can have only one, and Firefox needs it too
        yield browser
        browser.close()


@contextmanager
def firefox(playwright):
    """A stock Firefox, which Playwright drives over WebDriver BiDi."""
    program = which("firefox-esr") or which("firefox")
    assert program, "There is no Firefox on PATH."
    browser = playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=program,
        firefox_user_prefs={"ui.prefersReducedMotion": 1, "dom.w3c_touch_events.enabled": 1},
    )
    try:
        yield browser
    finally:
        browser.close()


def new_page(browser, **options):
    page = browser.new_context(**{"viewport": VIEWPORT} | options).new_page()
    page.set_default_timeout(PATIENCE * 1000)
    return page


def write_notebook(folder, *sources):
    path = folder / f"{secrets.token_hex(4)}.ipynb"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


class Notebook:
    """A notebook, new unless it is named, with its own kernel, open in its own page."""

    route = "lab/workspaces/{0.stem}/tree/{0.name}"

    def __init__(self, server, browser, name=None, **page_options):
        self.server = server
        self.path = server.folder / name if name else write_notebook(server.folder)
        self.page = new_page(browser, **page_options)
        self.open()

    def open(self):
        """Load the page, or load it afresh, with the file browser closed."""
        self.load()
        self.js("jupyterapp.shell.collapseLeft()")

    def load(self):
        """Go to the page, and wait until the kernel answers."""
        route = self.route.format(self.path)
        self.page.goto(f"{self.server.url}/{route}?token={self.server.token}")
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.connectionStatus === "connected" && !window["jupyterlab-splash"]"""
        )
        self.js("await panel.sessionContext.session.kernel.info")

    def js(self, body, argument=None):
        """Run JavaScript that can use `panel`, `cells` and `argument`."""
        return self.page.evaluate(
            f"""async (argument) => {{
                const panel = jupyterapp.shell.currentWidget, cells = panel.content.widgets;
                let timer;
                const late = new Promise((_, fail) => {{
                    timer = setTimeout(fail, {LONGEST_CELL * 1000}, new Error("No answer."));
                }});
                const answer = (async () => {{ {body}
                }})();
                return Promise.race([answer, late]).finally(() => clearTimeout(timer));
            }}""",
            argument,
        )

    def command(self, name, **arguments):
        self.js("await jupyterapp.commands.execute(...argument)", [name, arguments])

    def set_theme(self, shade):
        """Switch to "Light" or "Dark". The server keeps the choice for its other pages too."""
        self.command("apputils:change-theme", theme=f"JupyterLab {shade}")
        self.page.wait_for_function(
            """shade => document.body.dataset.jpThemeName.endsWith(shade)
                && !window["jupyterlab-splash"]""",
            arg=shade,
        )

    def start(self, source):
        """Add a cell at the end and start it, without waiting for it."""
        self.js(
            """const notebook = panel.model.sharedModel;
            notebook.addCell({cell_type: "code", source: argument, metadata: {trusted: true}});
            panel.content.activeCellIndex = notebook.cells.length - 1;
            await panel.content.activeCell.ready;
            window.isRunning = true;
            window.running = jupyterapp.commands.execute("notebook:run-cell")
                .finally(() => window.isRunning = false);""",
            source,
        )

    def finish(self):
        """Wait for the cell that was started, and return its outputs."""
        return self.js("await window.running; return cells.at(-1).model.outputs.toJSON()")

    def run(self, source):
        """Run a new cell, which must not fail. Returns what it printed."""
        self.start(source)
        outputs = self.finish()
        errors = [output for output in outputs if output["output_type"] == "error"]
        assert not errors, "\n".join(errors[0]["traceback"])
        return "".join("".join(output.get("text", "")) for output in outputs).strip()

    def execute(self, source, **expressions):
        """Run code in the kernel without the cost of a cell. Returns the expressions' results."""
        reply = self.js(
            """const {kernel} = panel.sessionContext.session;
            return (await kernel.requestExecute(argument).done).content""",
            {"code": source, "user_expressions": expressions},
        )
        assert reply["status"] == "ok", reply
        return reply["user_expressions"]

    def value(self, expression):
        """What the kernel makes of an expression, by way of JSON."""
        result = self.execute("", it=f"__import__('json').dumps({expression})")["it"]
        assert result["status"] == "ok", result
        return json.loads(ast.literal_eval(result["data"]["text/plain"]))

    def sources(self):
        return self.js("return cells.map(({model}) => [model.type, model.sharedModel.source])")

    def save(self):
        self.js("await panel.context.save()")
        return nbformat.read(self.path, as_version=4)

    def clear(self):
        """Remove every cell and variable, which is far quicker than a new kernel and page."""
        # A test that failed may have left its cell running.
        self.js(
            """if (window.isRunning) await panel.sessionContext.session.kernel.interrupt();
            await window.running;"""
        )
        self.execute(START_AFRESH)
        self.js("panel.model.sharedModel.deleteCellRange(0, cells.length)")

    def close(self):
        self.page.context.close()
        for session in self.server.call("sessions"):
            if session["path"] == self.path.name:
                self.server.call(f"sessions/{session['id']}", "DELETE")
