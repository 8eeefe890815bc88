// Downloads what Python needs and starts a worker on it.
import { type Remote, transfer, wrap } from "comlink";
import { addressOf, loadBytes, loadWasm, received, sizeOf } from "../page/loader.ts";
import { portable, settings, strandedOnDisk } from "../page/settings.ts";
import type { Output } from "./protocol.ts";
import type { Kernel } from "./worker.ts";

const SCRIPT = "worker.js";
const FIRST = ["python.wasm", "start.pack", "numpy.pack"];
const START_LIMIT_MS = 120_000;

/** The message is for the student. */
export class NotDownloaded extends Error {}
const NO_CONNECTION = "Python could not be downloaded. Check your connection.";
const FROM_DISK = "Python cannot load in a page that was opened straight from disk.";

class ScriptFailed extends Error {}

export interface Owner {
  /** Ends the worker. */
  signal: AbortSignal;
  onProgress(): void;
  onDownloaded(): void;
  /** A run's output, or its reply. */
  onMessage(id: number, message: Output[] | string): void;
}

export function shareDownloaded(): number {
  const sum = (size: (name: string) => number) => FIRST.reduce((total, name) => total + size(name), 0);
  return Math.min(1, sum((name) => received.get(name) ?? 0) / sum(sizeOf));
}

async function download(name: string, onProgress: () => void): Promise<ArrayBuffer | WebAssembly.Module> {
  // NumPy waits its turn, so that on a slow link the interpreter starts while it is on its way.
  if (name === "numpy.pack") await download("python.wasm", onProgress);
  try {
    return await (name === "python.wasm" ? loadWasm : loadBytes)(name, onProgress);
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) throw error;
    throw new NotDownloaded(strandedOnDisk ? FROM_DISK : NO_CONNECTION);
  }
}

/** Made from a blob or a data URL, the worker inherits the page's Content-Security-Policy. */
function addressFor(script: string): string {
  // From disk, Chromium will not start a module worker from a blob.
  if (portable) return `data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`;
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

async function supply(kernel: Remote<Kernel>, name: string, onProgress = () => {}): Promise<void> {
  const given = await download(name, onProgress);
  if (!FIRST.includes(name) || name === "python.wasm") return void kernel.supply(name, given);
  // Unpacked here, since the worker is what everything waits for.
  const stream = new Response(given as ArrayBuffer).body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(stream).arrayBuffer();
  void kernel.supply(name, transfer(bytes, [bytes]));
}

async function startWorker(script: string, owner: Owner): Promise<Remote<Kernel>> {
  owner.signal.throwIfAborted();
  const url = addressFor(script);
  const worker = new Worker(url, { type: "module" });
  owner.signal.addEventListener("abort", () => worker.terminate());
  const kernel = wrap<Kernel>(worker);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: [id, message] }) => owner.onMessage(id, message);
  const names = Object.keys(settings.assets);
  const addresses = Object.fromEntries(names.map((name) => [name, addressOf(name)]));
  const { files = {}, modules = [] } = settings.python ?? {};
  const started = kernel.start(transfer(port2, [port2]), addresses, files, modules);
  const { promise: broken, reject } = Promise.withResolvers<never>();
  worker.onerror = () => reject(new ScriptFailed());
  try {
    await Promise.race([Promise.all(FIRST.map((name) => supply(kernel, name, owner.onProgress))), broken]);
    owner.signal.throwIfAborted();
    owner.onDownloaded();
    setTimeout(reject, START_LIMIT_MS);
    // From disk the worker can fetch nothing for itself, so it gets everything before its first run.
    const late = names.filter((name) => portable && /\.pack$|^(data|python)\//.test(name));
    const everything = late.filter((name) => !FIRST.includes(name)).map((name) => supply(kernel, name));
    await Promise.race([Promise.all([started, ...everything]), broken]);
    return kernel;
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    URL.revokeObjectURL(url);
  }
}

let launches = 0;

/**
 * The first worker fetches its own script, because the page is still busy with its slides. Later ones get the
 * page's copy, so that a restart needs no network. So does the first, if its own fetch fails.
 */
export async function launch(owner: Owner): Promise<Remote<Kernel>> {
  if (!("WebAssembly" in window && "DecompressionStream" in window))
    throw new Error("This browser is too old");
  if (launches++ === 0 && !portable) {
    try {
      return await startWorker(`import ${JSON.stringify(addressOf(SCRIPT))};`, owner);
    } catch (error) {
      if (!(error instanceof ScriptFailed)) throw error;
    }
  }
  const script = (await download(SCRIPT, owner.onProgress)) as ArrayBuffer;
  return startWorker(new TextDecoder().decode(script), owner);
}

/** One at a time, most likely first. The worker fetches for itself whatever it needs sooner. */
export async function supplyTheRest(kernel: Remote<Kernel>, signal: AbortSignal): Promise<void> {
  await download(SCRIPT, () => {}).catch(() => {});
  for (const name of settings.python?.soon ?? [])
    if (!signal.aborted) await supply(kernel, name).catch(() => {});
}
