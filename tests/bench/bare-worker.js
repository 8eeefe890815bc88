// Stock Pyodide with nothing around it. Given setup and code, it replies with the time of each run.
import { loadPyodide } from "./pyodide/pyodide.mjs";

self.onmessage = async ({ data: { setup, code, runs } }) => {
  const pyodide = await loadPyodide({ packages: ["numpy"], stdout: () => {} });
  pyodide.runPython(setup);
  const times = Array.from({ length: runs }, () => {
    const started = performance.now();
    pyodide.runPython(code);
    return performance.now() - started;
  });
  postMessage(times);
};
