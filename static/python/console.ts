// The Run and Stop buttons of one piece of live code, and the output under them.
import { offerNumbers } from "../figures/numbers.ts";
import { drawFigure, removeFigure } from "../figures/plot.ts";
import { all, bringIntoView, button, find, make, onceVisible, setText, withCode } from "../page/dom.ts";
import { loadJson } from "../page/loader.ts";
import { showArrays } from "./arrays.ts";
import { Interrupted, python, type Ticket } from "./client.ts";
import type { Output, PythonError, Request, RunResult } from "./protocol.ts";
import { explainWait, NOTICEABLE_MS } from "./status.ts";

const CHECK_LIMIT_MS = 10_000;
const TOO_SLOW = "Checking was stopped after 10 s. Look for a loop that never ends.";
const NO_TASK = "The checks for this code did not load. Check your connection, and try again.";

function traceback(error: PythonError): HTMLElement {
  const lines = error.frames
    .filter(({ source }) => source === "code" || source.startsWith("earlier"))
    .map(({ source, line, text }) => {
      const place = source === "code" ? `Line ${line}` : `Earlier code, line ${line}`;
      return make("div", { class: "frame" }, make("span", {}, place), make("code", {}, text));
    });
  const message = make("p", { class: "message" }, [error.type, error.message].filter(Boolean).join(": "));
  const advice = error.advice ? [make("p", { class: "advice" }, ...withCode(error.advice))] : [];
  return make("div", { class: "error", "data-error": error.type }, ...lines, message, ...advice);
}

export class Console {
  private readonly root: HTMLElement;
  private readonly output: HTMLElement;
  private ticket?: Ticket<unknown>;
  private downloading = "";
  private stopExplaining = () => {};

  constructor(root: HTMLElement) {
    this.root = root;
    this.output = find(root, "[data-output]");
    find(root, '[data-action="stop"]').addEventListener("click", () => this.stop());
  }

  stop(): void {
    this.ticket?.stop();
  }

  clear(): void {
    this.stop();
    for (const figure of all(this.output, ".plot")) removeFigure(figure);
    this.output.replaceChildren();
    find(this.root, "[data-arrays]").replaceChildren();
  }

  /** What Python needs in order to grade this code is a file of its own, which keeps it out of the page. */
  taskFrom(source: string): () => Promise<unknown> {
    onceVisible(this.root, () => loadJson(source).catch(() => {}));
    return async () => {
      const wait = find(this.root, "[data-wait]");
      const late = setTimeout(setText, NOTICEABLE_MS, wait, "Getting ready…");
      const task = await loadJson(source).catch(() => {
        this.clear();
        setText(wait, "");
        this.print([["notice", NO_TASK]]);
      });
      clearTimeout(late);
      return task;
    };
  }

  /** Resolves to the kernel's result, or to nothing once the output has said why there is none. */
  async request<Result>(request: Request, { checking = false } = {}): Promise<Result | undefined> {
    // The old output keeps its room until the new is there, so that nothing below it jumps.
    this.output.style.minHeight = `${this.output.offsetHeight}px`;
    this.clear();
    const ticket = python.request<Result>(request, (output) => ticket === this.ticket && this.print(output));
    const doing = () => (this.downloading ? `Downloading ${this.downloading}…` : "Running…");
    this.stopExplaining();
    const stopExplaining = explainWait(find(this.root, "[data-wait]"), ticket, doing);
    this.stopExplaining = stopExplaining;
    let spent = 0;
    const limit = setInterval(() => {
      if (checking && ticket.isRunning() && !this.downloading) spent += 250;
      if (spent >= CHECK_LIMIT_MS) ticket.stop(TOO_SLOW);
    }, 250);
    this.setBusy(ticket);
    try {
      const reply = await ticket.reply;
      if (!reply.error) return reply.result;
      this.showError(reply.error);
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
      if (ticket === this.ticket) this.sayInterrupted(error.message, checking);
    } finally {
      clearInterval(limit);
      if (ticket === this.ticket) {
        stopExplaining();
        this.setBusy(undefined);
      }
    }
    return undefined;
  }

  showError(error: PythonError): void {
    this.output.append(traceback(error));
  }

  /** Shows how a run ended, and the arrays that it made. */
  showResult(result: RunResult | undefined, { quietly = false } = {}): void {
    if (!result) return;
    if (result.error) this.showError(result.error);
    else if (!quietly && !this.output.hasChildNodes())
      this.print([["notice", "The code ran, and printed nothing."]]);
    showArrays(find(this.root, "[data-arrays]"), result.arrays);
    if (!quietly) bringIntoView(this.output);
  }

  private sayInterrupted(message: string, checking: boolean): void {
    const notice = make("p", { class: "notice" }, message, " ");
    const again = checking
      ? this.root.closest("[data-kind]")?.querySelector<HTMLElement>('[data-action="check"]')
      : find(this.root, '[data-action="run"]');
    if (python.phase === "failed") notice.append(button("Try again", () => again?.click()));
    this.output.append(notice);
  }

  private setBusy(ticket: Ticket<unknown> | undefined): void {
    const [run, stop] = [find(this.root, '[data-action="run"]'), find(this.root, '[data-action="stop"]')];
    if (!ticket && document.activeElement === stop) run.focus();
    this.ticket = ticket;
    this.downloading = "";
    stop.hidden = !ticket;
    this.output.setAttribute("aria-busy", String(Boolean(ticket)));
    if (!ticket) this.output.style.minHeight = "";
  }

  private print(output: Output[]): void {
    for (const [kind, text] of output) {
      const last = this.output.lastElementChild;
      if (kind === "loading") {
        this.downloading = text.endsWith(".pack")
          ? text.startsWith("plotly")
            ? "Plotly"
            : "a library"
          : text;
      } else if (kind === "figure") {
        const plot = make("div", { class: "plot", role: "img", "aria-label": "A figure drawn by this code" });
        this.output.append(make("figure", {}, plot));
        offerNumbers(plot);
        void drawFigure(plot, JSON.parse(text));
      } else if (kind === "notice") {
        this.output.append(make("p", { class: "notice" }, text));
      } else if (last?.className === kind) {
        last.append(text);
      } else {
        this.output.append(make("pre", { class: kind, tabindex: 0 }, text));
      }
    }
  }
}
