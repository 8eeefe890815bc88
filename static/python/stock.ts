// Runs a Python script in stock Pyodide under Node: stock.ts FOLDER SCRIPT ARGUMENTS...
// The build uses it to make bytecode that exactly this interpreter accepts.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [folder = "", script = "", ...args] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/cache", folder);
pyodide.pyimport("sys").argv.extend(args);
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
