// The page's side of Python: queues requests for the worker, and stops or restarts it.
import type { Remote } from "comlink";
import { portable } from "../page/settings.ts";
import { launch, NotDownloaded, supplyTheRest } from "./launch.ts";
import type { Output, Reply, Request } from "./protocol.ts";
import type { Kernel } from "./worker.ts";

/** How long an interrupt gets before the worker is ended instead. */
const PATIENCE_MS = 400;
/** A live worker acknowledges a request at once. One that the browser killed for memory says nothing. */
const SILENCE_MS = 5000;
const BREATHER_MS = 400;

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

class Python extends EventTarget {
  phase: Phase = "idle";
  problem = "";
  private kernel?: Remote<Kernel>;
  private life = new AbortController();
  private lastId = 0;
  private running?: Job;
  private queue: Job[] = [];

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
    const { signal } = this.life;
    this.boot(signal).catch((error) => {
      if (signal.aborted) return;
      const problem = error instanceof NotDownloaded ? error.message : NO_START;
      this.discard();
      for (const job of this.queue.splice(0)) job.reject(new Interrupted(problem));
      this.enter("failed", problem);
    });
  }

  private discard(): void {
    this.life.abort();
    this.life = new AbortController();
    this.kernel = undefined;
  }

  private async boot(signal: AbortSignal): Promise<void> {
    this.enter("loading");
    const kernel = await launch({
      signal,
      onProgress: this.changed,
      onDownloaded: () => this.enter("starting"),
      onMessage: (id, message) => this.receive(id, message),
    });
    signal.throwIfAborted();
    this.kernel = kernel;
    this.enter("ready");
    this.dispatchEvent(new Event("ready"));
    this.next();
    // A run that was waiting goes first, with the machine to itself.
    do await Promise.all([this.running?.done, new Promise((later) => setTimeout(later, BREATHER_MS))]);
    while (this.running?.request.op === "run");
    await supplyTheRest(kernel, signal);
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
