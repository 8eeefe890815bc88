// A picture driven by code in the lesson, which the student can open, edit and run.
import { type NumberTable, numbersButton } from "../figures/numbers.ts";
import { button, make, onceVisible, setText } from "../page/dom.ts";
import { loadJson } from "../page/loader.ts";
import { python } from "../python/client.ts";
import { CodeField } from "../python/code-field.ts";
import { Console } from "../python/console.ts";
import { Latest } from "../python/latest.ts";
import type { PythonError } from "../python/protocol.ts";
import { describePython } from "../python/status.ts";
import { Work } from "./work.ts";

const STORED = "This is the state computed when the course was built.";

/** `Opening` is what the code gives when first run, and `Frame` is what it gives for each change. */
export abstract class LivePicture<Answer extends { code: string }, Opening, Frame> extends Work<Answer> {
  protected opening?: Opening;
  /** The code behind the picture. Stored edits never run until the student presses Run. */
  protected applied = "";
  /** Whether what is on show was computed in this page. */
  private live = false;
  private given!: { code: string; source: string };
  private field!: CodeField;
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
    return this.given.code;
  }

  protected mount(): void {
    this.given = this.spec();
    this.applied = this.given.code;
    this.problem = this.piece("[data-problem]");
    const cell = this.piece(".source .cell");
    const edit = (code: string) => this.update({ code } as Partial<Answer>);
    this.console = new Console(cell);
    this.field = new CodeField(cell, this.given.code, edit, this.apply);
    this.on("run", this.apply);
    this.numbersButton = numbersButton(() => this.numbers());
    this.numbersButton.disabled = true;
    this.piece(".stage").after(this.numbersButton);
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
      this.take(await loadJson<Opening>(this.given.source));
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

  private awaitPython(): void {
    if (!this.opening) return;
    if (python.phase === "failed") this.say(`${STORED} ${python.problem}`, () => python.start());
    else if (python.phase !== "ready") this.say(`${STORED} ${describePython()}…`);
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
        error.advice,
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

  private apply = async (): Promise<void> => {
    const { code } = this.answer;
    this.latest.stop();
    const opening = await this.console.request<Opening>({ op: this.openOperation, setup: this.setup, code });
    if (opening === undefined) return;
    this.applied = code;
    this.take(opening);
  };

  override restore(): void {
    super.restore();
    if (this.opening && this.answer.code === this.given.code && this.applied !== this.given.code) {
      this.applied = this.given.code;
      this.console.clear();
      void this.load();
    } else if (this.opening) {
      this.take(this.opening);
    }
  }

  protected draw(): void {
    this.field.show(this.answer.code);
    this.piece("[data-unapplied]").hidden = this.answer.code === this.applied;
    if (this.opening) this.drawPicture();
  }
}
