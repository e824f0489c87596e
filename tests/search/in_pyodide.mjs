// Runs a Python expression in Pyodide, and prints its value: node in_pyodide.mjs PYODIDE SOURCE CODE
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, source, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONPATH: "/source", PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/source", source);
const wheels = readdirSync(folder).filter((name) => name.endsWith(".whl"));
await pyodide.loadPackage(
  wheels.map((name) => join(folder, name)),
  { messageCallback() {} },
);
// Python's own `process_time` is the wall clock here.
pyodide.globals.set("cpu_seconds", () => process.cpuUsage().user / 1e6);
try {
  console.log(pyodide.runPython(code));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
