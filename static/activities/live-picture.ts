// A picture driven by code in the lesson, which the student can open, edit and run.
import { type NumberTable, numbersButton } from "../figures/numbers.ts";
import { bringIntoView, button, make, onceVisible, setText, withCode } from "../page/dom.ts";
import { loadJson } from "../page/loader.ts";
import { DOUBLE_CLICK_MS } from "../page/presses.ts";
import { store } from "../progress/current.ts";
import { draftKey } from "../progress/store.ts";
import { python } from "../python/client.ts";
import { CodeField } from "../python/code-field.ts";
import { Console } from "../python/console.ts";
import { Latest } from "../python/latest.ts";
import type { PythonError } from "../python/protocol.ts";
import { describePython } from "../python/status.ts";
import { Work } from "./work.ts";

const EDITS = {
  waiting: "Your edits wait until you press Run.",
  running: "Your edits will show once they have run.",
  failed: "Your edits failed, and are not in use.",
  applied: "Drawn by your edited code.",
};

/** `Opening` is what the code gives when first run, and `Frame` is what it gives for each change. */
export abstract class LivePicture<Answer extends { code: string }, Opening, Frame> extends Work<Answer> {
  protected opening?: Opening;
  /** The code behind the picture. */
  protected applied = "";
  /** The latest run of the code, unless it has been applied. */
  private trial?: { code: string; state: "running" | "failed" };
  /** Whether what is on show was computed in this page. */
  private live = false;
  private field!: CodeField;
  private source!: HTMLElement;
  private console!: Console;
  private latest!: Latest<Frame>;
  private problem!: HTMLElement;
  /** Disabled while there is no picture to take numbers from. */
  protected numbersButton!: HTMLButtonElement;

  protected abstract readonly openOperation: string;
  /** Starts afresh from `this.opening`. */
  protected abstract open(opening: Opening): void;
  protected abstract frameRequest(): { op: string };
  protected abstract showFrame(frame: Frame): void | Promise<void>;
  protected abstract drawPicture(): void;
  protected abstract numbers(): NumberTable[];

  protected get request() {
    return { setup: this.setup, code: this.applied, ...this.frameRequest() };
  }

  protected get originalCode(): string {
    return this.field.original;
  }

  protected override textOf({ code }: Answer): string {
    return code === this.originalCode ? "" : code;
  }

  protected mount(): void {
    this.problem = this.piece("[data-problem]");
    this.source = this.piece(".source");
    const edit = (code: string) => this.update({ code } as Partial<Answer>);
    this.console = new Console(this.source);
    this.field = new CodeField(this.source, edit, this.run);
    this.applied = this.originalCode;
    this.on("run", this.run);
    this.on("code", () => this.showCode(Boolean(this.source.hidden)));
    this.numbersButton = numbersButton(() => this.numbers());
    this.numbersButton.disabled = true;
    this.piece(".tools").append(this.numbersButton);
    this.latest = new Latest<Frame>({
      stage: this.piece(".stage"),
      wait: this.piece("[data-frame-wait]"),
      request: () => this.request,
      show: async (reply) => {
        this.live = true;
        if (!reply.error) await this.showFrame(reply.result);
        this.showProblem(reply.error);
      },
      interrupted: (message) => this.say(message, () => this.refresh()),
    });
    onceVisible(this, async () => {
      await this.load();
      python.addEventListener("change", () => this.live || this.awaitPython());
    });
  }

  private async load(): Promise<void> {
    try {
      const opening = await loadJson<Opening>(this.spec<{ source: string }>().source);
      if (this.applied !== this.originalCode) return; // the student's own code got there first
      this.resume();
      this.take(opening);
    } catch {
      this.say("The picture did not load.", () => this.load());
    }
  }

  private take(opening: Opening): void {
    this.latest.disregard();
    this.opening = opening;
    this.live = false;
    this.dataset.opened = "";
    this.open(opening);
    this.draw();
    this.refresh();
    this.awaitPython();
  }

  /** Starts afresh from what the code gave, after a change that is more than a new frame. */
  protected reopen(): void {
    if (this.opening) this.take(this.opening);
  }

  private awaitPython(): void {
    if (!this.opening) return;
    if (python.phase === "failed")
      this.say(`The picture cannot move without Python. ${python.problem}`, () => python.start());
    else if (python.phase !== "ready")
      this.say(`${describePython()}… The picture will move once Python is ready.`);
    else if (!this.latest.busy) this.refresh();
  }

  protected say(text: string, retry?: () => void): void {
    this.problem.className = "notice";
    if (retry) this.problem.replaceChildren(`${text} `, button("Try again", retry));
    else setText(this.problem, text);
    delete this.dataset.live;
  }

  private showProblem(error: PythonError | undefined): void {
    this.toggleAttribute("data-live", !error);
    this.problem.className = error ? "error" : "";
    if (!error) setText(this.problem, "");
    else
      this.problem.replaceChildren(
        make("p", { class: "message" }, `${error.type}: ${error.message}`),
        ...withCode(error.advice),
      );
  }

  protected get canCompute(): boolean {
    return python.phase === "ready";
  }

  /** A change in the middle of a drag, which is saved when the drag ends. */
  protected change(change: Partial<Answer>): void {
    this.answer = { ...this.answer, ...change };
    this.refresh();
    if (!this.canCompute) this.drawPicture();
  }

  /** Asks for a frame of the current state. Until Python is ready, the picture says what it shows instead. */
  protected refresh(): void {
    if (this.canCompute) this.latest.refresh();
    else this.live = false;
  }

  /** Scrolls to the picture, but not so soon that the page moves under the second half of a double click. */
  protected reveal(must: Element, also?: Element): void {
    setTimeout(() => this.offsetParent && bringIntoView(must, also), DOUBLE_CLICK_MS);
  }

  private showCode(shown: boolean): void {
    this.source.hidden = !shown;
    this.toggleAttribute("data-coding", shown);
    this.piece('[data-action="code"]').ariaExpanded = String(shown);
    this.drawEdits();
    if (shown) this.reveal(this.piece(".tools"), this.source.parentElement ?? undefined);
  }

  /** The setting that holds the code last run here. Settings stay in their browser, so no file can set it. */
  private get lastRun(): string {
    return `ran/${draftKey(this.address)}`;
  }

  /** Runs a kept edit again if the student has run it in this browser. Any other waits for Run. */
  private resume(): void {
    const { code } = this.answer;
    const settled = [this.originalCode, this.applied, this.trial?.code].includes(code);
    if (!settled && code === store.get("setting", this.lastRun)) void this.apply();
  }

  private run = (): void => {
    this.latest.stop();
    void this.apply();
  };

  private async apply(): Promise<void> {
    const { code } = this.answer;
    const trial: typeof this.trial = { code, state: "running" };
    this.trial = trial;
    this.drawEdits();
    const opening = await this.console.request<Opening>({ op: this.openOperation, setup: this.setup, code });
    if (this.trial !== trial) return;
    if (opening === undefined) {
      trial.state = "failed";
      this.drawEdits();
      return;
    }
    this.trial = undefined;
    this.applied = code;
    store.put("setting", this.lastRun, code);
    this.take(opening);
  }

  override restore(): void {
    super.restore();
    // A draft holds the code whether or not it was edited, and the lesson's old code must not pass for an edit.
    if (this.outdated && this.answer.code !== this.originalCode) {
      this.answer = { ...this.answer, code: this.originalCode };
      this.draw();
    }
    if (!this.opening) return;
    if (this.answer.code === this.originalCode) {
      this.trial = undefined;
      this.console.clear();
    }
    if (this.answer.code === this.originalCode && this.applied !== this.originalCode) {
      this.applied = this.originalCode;
      void this.load();
    } else {
      this.resume();
      this.reopen();
    }
  }

  /** Says whose code the picture follows, unless that is the lesson's own and nothing has been edited. */
  private drawEdits(): void {
    const { code } = this.answer;
    const area = this.piece("[data-edits]");
    const state =
      code === this.applied ? "applied" : this.trial?.code === code ? this.trial.state : "waiting";
    const text = state === "applied" && code === this.originalCode ? "" : EDITS[state];
    const offered = this.source.hidden && (state === "waiting" || state === "failed");
    if (!offered) setText(area, text);
    else if (area.firstChild?.textContent !== `${text} `) {
      const show = () => {
        this.piece('[data-action="code"]').focus({ preventScroll: true });
        this.showCode(true);
      };
      area.replaceChildren(`${text} `, button("Show", show));
    }
  }

  protected draw(): void {
    this.field.show(this.answer.code);
    this.drawEdits();
    this.offerVersions();
    if (this.opening) this.drawPicture();
  }
}
