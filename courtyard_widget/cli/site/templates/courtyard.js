// Runs one line in JupyterLite's console, in a frame that shows nothing but its output.
const frame = document.querySelector("iframe");
const waiting = document.querySelector("#waiting");
const PATIENCE = 90_000;

const ONLY_THE_OUTPUT = `
  .jp-CodeConsole-input, .jp-Cell-inputWrapper, .jp-OutputPrompt, .jp-Collapser,
  .jp-OutputArea-promptOverlay, .lm-SplitPanel-handle { display: none !important; }
  .jp-CodeConsole-content { position: fixed !important; inset: 0 !important;
    width: auto !important; height: auto !important; padding: 2px 8px 0 !important; }
  .jp-CodeConsole, .jp-CodeConsole .lm-Widget { contain: none !important; }
  .jp-Cell, .jp-Cell-outputWrapper { margin: 0 !important; padding: 0 !important; }
  .cw-table.cw-table:not(:fullscreen, [popover]) {
    --room: max(100svh - 12px, 250px); margin: 0 auto; }`;

function giveUp(reason) {
  waiting.querySelector(".suits").hidden = true;
  waiting.querySelector("[role=status]").textContent = reason;
}

// Only what the site lists can be shown. Mail and chat programs add parameters of their own.
function chosen() {
  const asked = new URLSearchParams(location.search);
  const shows = Object.entries(JSON.parse(document.querySelector("#shows").textContent));
  const key = (query) => JSON.stringify(["game", "lesson", "number"].map((n) => query.get(n)));
  return shows.find(([query]) => key(new URLSearchParams(query)) === key(asked))?.[1];
}

function showWhenReady() {
  const page = frame.contentDocument;
  page.head.appendChild(page.createElement("style")).textContent = ONLY_THE_OUTPUT;
  const watcher = new MutationObserver(() => {
    const shown = page.querySelector(".cw-table, .jp-OutputArea [data-mime-type$=stderr]");
    if (!shown) return;
    watcher.disconnect();
    waiting.hidden = true;
    shown.querySelector(".cw-board")?.focus();
  });
  watcher.observe(page, { childList: true, subtree: true });
}

function start(expression) {
  const options = new URLSearchParams({
    kernel: "python",
    showBanner: 0,
    code: `import courtyard_widget as cw\n${expression}`,
  });
  if (matchMedia("(prefers-color-scheme: dark)").matches) options.set("theme", "JupyterLab Dark");
  frame.addEventListener("load", showWhenReady);
  frame.src = `jupyter/repl/index.html?${options}`;
  setTimeout(giveUp, PATIENCE, "This is taking long. Wait, or check your connection and reload.");
  if (!navigator.serviceWorker) {
    document.querySelector("#warning").textContent =
      "Games are not kept here: that needs an https address, and a window that is not private.";
  }
}

if (location.protocol === "file:") {
  giveUp("A browser runs this only from a server. Try: courtyard site FOLDER --serve");
} else if (chosen()) {
  start(chosen());
} else {
  giveUp("This site has no such game or lesson.");
}
