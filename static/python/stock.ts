// Runs a Python script in stock Pyodide under Node: stock.ts FOLDER SCRIPT ARGUMENTS...
// The build uses it to make bytecode that exactly this interpreter accepts.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [folder = "", script = "", ...args] = process.argv.slice(2);
const pyodide = await loadPyodide({
  // Left to itself, Pyodide reads its folder off a stack trace, and a bracket in the path misleads it.
  indexURL: fileURLToPath(new URL(".", import.meta.resolve("pyodide"))),
  // So that a trace of imports sees the start that students get.
  fsInit: async (fs, { sitePackages }) => {
    fs.mkdirTree(sitePackages);
    fs.writeFile(`${sitePackages}/sitecustomize.py`, readFileSync(join(dirname(script), "sitecustomize.py")));
  },
});
pyodide.pyimport("sitecustomize").finish();
pyodide.mountNodeFS("/cache", folder);
pyodide.pyimport("sys").argv.extend(args);
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
