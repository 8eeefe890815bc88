// The worker that Python runs in. It runs one request at a time.
import { expose } from "comlink";
import { gunzipSync } from "fflate";
import { startInterpreter } from "./interpreter.ts";
import type { Output, OutputKind } from "./protocol.ts";

const STOP_POLL_MS = 60;
const BATCH_MS = 40;
/** This many lines of a run are sent one by one, so they show even if a long NumPy call follows. */
const PROMPT_LINES = 100;

// Bytes rather than blobs, which WebKit cannot read in a worker that was started from disk.
const supplied = new Map<string, ArrayBuffer>();
const waiting = new Map<string, (bytes: ArrayBuffer) => void>();
let handle: (request: string) => string;
let urls: Record<string, string> = {};
let outputPort: MessagePort;
let run = { id: 0, stopUrl: "", nextPoll: 0, nextFlush: 0, lines: 0 };
let pending: Output[] = [];

function flush(): void {
  if (pending.length) outputPort.postMessage([run.id, pending]);
  pending = [];
  run.nextFlush = Date.now() + BATCH_MS;
}

function emit(kind: OutputKind, text: string): void {
  const last = pending.at(-1);
  const stream = kind === "out" || kind === "err";
  if (stream && last?.[0] === kind) last[1] += text;
  else pending.push([kind, text]);
  if (!stream || (text.includes("\n") && run.lines++ < PROMPT_LINES) || Date.now() > run.nextFlush) flush();
}

function requestNow(url: string): ArrayBuffer {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url} answered ${request.status}`);
  return request.response;
}

/** The page stops a run by revoking a blob URL, which a busy worker can notice without messages. */
function interrupted(): boolean {
  if (Date.now() < run.nextPoll) return false;
  run.nextPoll = Date.now() + STOP_POLL_MS;
  flush();
  try {
    if (run.stopUrl) requestNow(run.stopUrl);
    return false;
  } catch {
    run.stopUrl = "";
    return true;
  }
}

function download(name: string): ArrayBuffer {
  emit("loading", name);
  try {
    const bytes = requestNow(urls[name] ?? name);
    supplied.set(name, bytes);
    return bytes;
  } finally {
    emit("loading", "");
  }
}

/** Late files stay packed until they are needed, since most never are. */
function read(name: string): Uint8Array {
  return gunzipSync(new Uint8Array(supplied.get(name) ?? download(name)));
}

function arrival(name: string): Promise<ArrayBuffer> {
  return new Promise((resolve) => waiting.set(name, resolve));
}

/** Keeps lesson code away from the site's storage. A guard against accidents, not a sandbox. */
function withdrawStorage(): void {
  for (let scope: object | null = self; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of ["indexedDB", "caches", "Worker", "BroadcastChannel", "navigator"]) {
      Reflect.deleteProperty(scope, name);
    }
  }
}

const kernel = {
  async start(
    port: MessagePort,
    late: Record<string, string>,
    courseFiles: Record<string, number>,
    extraModules: string[],
  ) {
    outputPort = port;
    urls = late;
    const wasm = arrival("python.wasm");
    const [realFetch, realInstantiate] = [self.fetch, WebAssembly.instantiateStreaming];
    // Pyodide fetches its WebAssembly, which the page supplies, and a library, which the packs replace.
    self.fetch = async () => new Response("");
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const given: ArrayBuffer | WebAssembly.Module = await wasm;
      const module = given instanceof ArrayBuffer ? await WebAssembly.compile(given) : given;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    };
    handle = await startInterpreter({
      indexURL: "memory:/",
      awaitPack: async (name) => new Uint8Array(await arrival(name)),
      courseFiles,
      extraModules,
      read,
      emit,
      interrupted,
    });
    [self.fetch, WebAssembly.instantiateStreaming] = [realFetch, realInstantiate];
    withdrawStorage();
  },

  /** Only the interpreter itself may come as a compiled module. */
  supply(name: string, given: ArrayBuffer | WebAssembly.Module): void {
    const resolve = waiting.get(name);
    waiting.delete(name);
    if (resolve) resolve(given as ArrayBuffer);
    else supplied.set(name, given as ArrayBuffer);
  },

  /** The reply follows the run's output through the same port, so the two arrive in order. */
  run(id: number, request: string, stopUrl: string): void {
    run = { id, stopUrl, nextPoll: Date.now() + STOP_POLL_MS, nextFlush: Date.now() + BATCH_MS, lines: 0 };
    outputPort.postMessage([id, []]);
    let reply: string;
    try {
      reply = handle(request);
    } catch (error) {
      throw new Error(String(error)); // what Pyodide throws cannot always be sent to the page
    } finally {
      run.stopUrl = "";
      flush();
    }
    outputPort.postMessage([id, reply]);
  },
};

export type Kernel = typeof kernel;
expose(kernel);
