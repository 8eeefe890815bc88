// The page's side of Python: starts the worker, queues requests, and stops or restarts it.
import { type Remote, transfer, wrap } from "comlink";
import { addressOf, loadPacked, loadWasm, received, sizeOf } from "../page/loader.ts";
import { portable, settings, strandedOnDisk } from "../page/settings.ts";
import { unpacked } from "./gunzip.ts";
import type { Output, Reply, Request } from "./protocol.ts";
import type { Kernel } from "./worker.ts";

const FIRST = ["worker.gz.bin", "python.wasm", "start.pack", "numpy.pack"];
/** How long an interrupt gets before the worker is ended instead. */
const PATIENCE_MS = 400;
/** A live worker acknowledges a request at once. One that the browser killed for memory says nothing. */
const SILENCE_MS = 5000;
const BREATHER_MS = 400;
const START_LIMIT_MS = 120_000;

const NO_DOWNLOAD = "Python could not be downloaded. Check your connection.";
const FROM_DISK = "Python cannot load in a page that was opened straight from disk.";
const NO_START = "Python could not start. This browser may be too old, or short of memory.";
const SILENT = "Python stopped answering, perhaps for lack of memory, so it has been restarted. Try again.";
const CRASHED =
  "That brought Python down, so it has been restarted. The usual causes are endless recursion and running " +
  "out of memory.";

export type Phase = "idle" | "loading" | "starting" | "ready" | "failed";

/** A request ended without a reply. The message is for the student. */
export class Interrupted extends Error {}

interface Job {
  id: number;
  request: Request;
  onOutput(output: Output[]): void;
  resolve(reply: Reply<never>): void;
  reject(reason: Interrupted): void;
  done: Promise<unknown>;
  stopUrl?: string;
  silence?: ReturnType<typeof setTimeout>;
  stopping?: { message: string; timer: ReturnType<typeof setTimeout> };
}

export interface Ticket<Result> {
  reply: Promise<Reply<Result>>;
  isRunning(): boolean;
  stop(message?: string): void;
}

/** Made from a blob or a data URL, the worker inherits the page's Content-Security-Policy. */
async function workerAddress(packed: ArrayBuffer): Promise<string> {
  const script = unpacked(packed, "text/javascript");
  // From disk, Chromium will not start a module worker from a blob.
  if (portable) return `data:text/javascript;charset=utf-8,${encodeURIComponent(await script.text())}`;
  return URL.createObjectURL(await script.blob());
}

class Python extends EventTarget {
  phase: Phase = "idle";
  problem = "";
  private worker?: Worker;
  private kernel?: Remote<Kernel>;
  private generation = 0;
  private lastId = 0;
  private running?: Job;
  private queue: Job[] = [];

  get downloaded(): number {
    const sum = (size: (name: string) => number) => FIRST.reduce((total, name) => total + size(name), 0);
    return Math.min(1, sum((name) => received.get(name) ?? 0) / sum(sizeOf));
  }

  private changed = (): void => void this.dispatchEvent(new Event("change"));

  private enter(phase: Phase, problem = ""): void {
    this.phase = phase;
    this.problem = problem;
    this.changed();
  }

  start(): void {
    if (this.phase === "idle" || this.phase === "failed") this.restart();
  }

  restart(message = "Python was restarted."): void {
    this.discard();
    this.finish()?.reject(new Interrupted(message));
    const generation = this.generation;
    this.boot(() => generation === this.generation).catch((error) => {
      if (generation !== this.generation) return;
      const problem = error instanceof Interrupted ? error.message : NO_START;
      this.discard();
      for (const job of this.queue.splice(0)) job.reject(new Interrupted(problem));
      this.enter("failed", problem);
    });
  }

  private discard(): void {
    this.generation++;
    this.worker?.terminate();
    this.worker = this.kernel = undefined;
  }

  private async boot(isCurrent: () => boolean): Promise<void> {
    this.enter("loading");
    if (!("WebAssembly" in window && "DecompressionStream" in window)) throw new Interrupted(NO_START);
    const fetchOne = (name: string) =>
      (name === "python.wasm" ? loadWasm : loadPacked)(name, this.changed).catch((error) =>
        Promise.reject(
          error instanceof WebAssembly.CompileError
            ? error
            : new Interrupted(strandedOnDisk ? FROM_DISK : NO_DOWNLOAD),
        ),
      );
    // NumPy waits its turn, so that on a slow link the interpreter starts while it is on its way.
    const download = (name: string) =>
      name === "numpy.pack" ? fetchOne("python.wasm").then(() => fetchOne(name)) : fetchOne(name);
    const downloads = FIRST.map(download);
    const arrived = Promise.all(downloads);
    const script = await Promise.race([downloads[0], arrived.then(([first]) => first)]);
    if (!isCurrent() || !(script instanceof ArrayBuffer)) return;

    const url = await workerAddress(script);
    if (!isCurrent()) return;
    const worker = new Worker(url, { type: "module" });
    const kernel = wrap<Kernel>(worker);
    this.worker = worker;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: [id, message] }) => this.receive(id, message);
    const addresses = Object.fromEntries(Object.keys(settings.assets).map((name) => [name, addressOf(name)]));
    const started = kernel.start(
      transfer(port2, [port2]),
      addresses,
      settings.python?.files ?? {},
      settings.python?.modules ?? [],
    );
    const supply = async (name: string) => void kernel.supply(name, await download(name));
    const broken = new Promise((_, reject) => {
      worker.onerror = reject;
      arrived.then(() => setTimeout(reject, START_LIMIT_MS), reject);
    });
    await Promise.race([Promise.all(FIRST.slice(1).map(supply)), broken]);
    if (isCurrent()) this.enter("starting");
    // From disk the worker can fetch nothing for itself, so it gets everything before its first run.
    const late = Object.keys(settings.assets).filter((name) => /\.pack$|^(data|python)\//.test(name));
    const everything = portable ? late.filter((name) => !FIRST.includes(name)).map(supply) : [];
    await Promise.race([Promise.all([started, ...everything]), broken]).finally(() =>
      URL.revokeObjectURL(url),
    );
    if (!isCurrent()) return;

    this.kernel = kernel;
    this.enter("ready");
    this.dispatchEvent(new Event("ready"));
    this.next();
    // A run that was waiting goes first, with the machine to itself.
    do await Promise.all([this.running?.done, new Promise((later) => setTimeout(later, BREATHER_MS))]);
    while (this.running?.request.op === "run");
    // One at a time, most likely first. The worker fetches for itself whatever it needs sooner.
    for (const name of settings.python?.soon ?? []) if (isCurrent()) await supply(name).catch(() => {});
    this.dispatchEvent(new Event("settled"));
  }

  request<Result>(request: Request, onOutput: (output: Output[]) => void = () => {}): Ticket<Result> {
    const { promise, resolve, reject } = Promise.withResolvers<Reply<Result>>();
    const job: Job = { id: ++this.lastId, request, onOutput, resolve, reject, done: promise.catch(() => {}) };
    this.queue.push(job);
    this.start();
    this.next();
    return { reply: promise, isRunning: () => this.running === job, stop: (why) => this.stop(job, why) };
  }

  private next(): void {
    const job = !this.running && this.kernel && this.queue.shift();
    if (!job) return;
    this.running = job;
    job.silence = setTimeout(() => this.restart(SILENT), SILENCE_MS);
    // From disk the worker cannot read the page's blob URLs, so there only a restart stops a run.
    job.stopUrl = portable ? "" : URL.createObjectURL(new Blob(["go"]));
    this.kernel?.run(job.id, JSON.stringify(job.request), job.stopUrl).catch(() => {
      if (this.running === job) this.restart(job.stopping?.message ?? CRASHED);
    });
    this.changed();
  }

  private finish(): Job | undefined {
    const job = this.running;
    this.running = undefined;
    clearTimeout(job?.stopping?.timer);
    clearTimeout(job?.silence);
    if (job?.stopUrl) URL.revokeObjectURL(job.stopUrl);
    return job;
  }

  private receive(id: number, message: Output[] | string): void {
    const job = this.running;
    if (job?.id !== id) return;
    clearTimeout(job.silence);
    if (typeof message !== "string") {
      job.onOutput(message);
      return;
    }
    this.finish();
    if (job.stopping) job.reject(new Interrupted(job.stopping.message));
    else job.resolve(JSON.parse(message));
    // WebAssembly memory never shrinks, so only a new interpreter gives it back.
    if (message.includes('"type": "MemoryError"')) this.restart();
    this.next();
  }

  /** Whether the worker is only getting a slide ready or drawing a frame, which the student did not start. */
  get doingChore(): boolean {
    return ["warm", "explore", "project"].includes(this.running?.request.op ?? "");
  }

  /** Stops whatever holds the worker. */
  stopRunning(): void {
    if (this.running) this.stop(this.running);
  }

  private stop(job: Job, message = "Stopped."): void {
    if (this.running !== job) {
      this.queue = this.queue.filter((other) => other !== job);
      job.reject(new Interrupted(message));
    } else if (!job.stopping) {
      URL.revokeObjectURL(job.stopUrl ?? "");
      job.stopping = { message, timer: setTimeout(() => this.restart(message), PATIENCE_MS) };
    }
  }
}

export const python = new Python();
