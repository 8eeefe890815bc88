// The clock and the source of randomness, as Python meets them: among the interpreter's imports.
// The build watches and moves them to prove that lesson code repeats. See `kernel/chance.py`.
import type { PyodideConfig } from "pyodide";

type Settings = Parameters<NonNullable<PyodideConfig["createPyodideModule"]>>[0];
type Import = (...values: unknown[]) => unknown;

export const outside = {
  /** How often Python has asked for the time or for random bytes. */
  asked: 0,
  /** Milliseconds that are added to the date. */
  shift: 0,
};

/** Emscripten reads the date from `Date.now`, which the host's own code must find unmoved. */
function watched(ask: Import): Import {
  return (...values) => {
    outside.asked++;
    if (!outside.shift) return ask(...values);
    const { now } = Date;
    Date.now = () => now() + outside.shift;
    try {
      return ask(...values);
    } finally {
      Date.now = now;
    }
  };
}

export function watching(settings: Settings): Settings {
  const original = settings.instantiateWasm;
  const instantiateWasm: typeof original = (imports, done) => {
    for (const name of ["random_get", "clock_time_get", "emscripten_date_now"]) {
      const ask = imports.env[name];
      if (!ask) throw new Error(`This Pyodide does not import ${name}`);
      imports.env[name] = Object.assign(watched(ask), ask);
    }
    original?.(imports, done);
  };
  return Object.assign(settings, { instantiateWasm });
}
