// What every question shares: Check, feedback, hints, the solution, the explanation and the log.
import { bringIntoView, make } from "../page/dom.ts";
import { store } from "../progress/current.ts";
import type { Attempt, Mark, Status, Verdict } from "../progress/log.ts";
import { Work } from "./work.ts";

const TRIES_BEFORE_SOLUTION = 2;
const HEADLINES: Record<Status, string> = {
  unfinished: "Not finished.",
  open: "",
  wrong: "Not quite.",
  right: "Right.",
  done: "",
};
const OUTDATED = "This question has changed since you worked on it. What you wrote is kept: check it again.";

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export abstract class Activity<Answer extends object> extends Work<Answer> {
  /** The verdict on the answer as it stands. Any edit withdraws it. */
  protected verdict?: Verdict;
  private checking = false;

  /** May move the answer on to its next stage. Returns nothing if the check could not be made. */
  protected abstract grade(): Verdict | undefined | Promise<Verdict | undefined>;
  /** Makes the work area show `this.answer` and `this.verdict`. */
  protected abstract drawWork(): void;

  protected mount(): void {
    this.on("check", () => this.check());
    this.on("hint", () => this.giveHint());
    this.on("solution", () => this.giveSolution());
    this.addEventListener("keydown", (event) => {
      const field = event.target;
      if (event.key !== "Enter" || event.isComposing || event.defaultPrevented) return;
      if (!(field instanceof Element) || !this.owns(field)) return;
      if (field.matches("input") || (field.matches("textarea") && (event.ctrlKey || event.metaKey))) {
        event.preventDefault();
        if (!this.piece('[data-action="check"]').hidden) void this.check();
      }
    });
  }

  /** Whether the answer and the explanation are on show. */
  protected get revealed(): boolean {
    return this.verdict?.status === "right" || this.verdict?.status === "done";
  }

  /** Whether there is nothing left to check until the student starts again. */
  protected get closed(): boolean {
    return false;
  }

  /** What an attempt records beside the answer and the verdict. */
  protected get remarks(): Pick<Attempt, "confidence" | "rating"> {
    return {};
  }

  /** The lines of feedback under the headline. */
  protected details(verdict: Verdict): Node[] {
    return verdict.mistake ? [this.explain(verdict)] : [];
  }

  protected headline(verdict: Verdict): string {
    return HEADLINES[verdict.status];
  }

  /** The author's feedback for a known mistake, or else the grader's own message. */
  protected explain({ mistake, message }: Mark, label = ""): HTMLElement {
    const known = this.pieces<HTMLTemplateElement>("[data-mistake]").find(
      (t) => t.dataset.mistake === mistake,
    );
    return make("p", {}, label, known?.content.cloneNode(true) ?? message ?? "");
  }

  protected override update(change: Partial<Answer>): void {
    this.verdict = undefined;
    super.update(change);
  }

  override restore(): void {
    this.verdict = undefined;
    super.restore();
    const last = this.standing.current.at(-1);
    if (!last || !same(last.answer, this.answer)) return;
    this.verdict = last.verdict;
    this.draw();
  }

  protected override reset(): void {
    for (const aside of this.pieces("[data-hint], [data-solution]")) aside.hidden = true;
    super.reset();
    this.piece('[data-action="check"]').focus();
  }

  protected async check(): Promise<void> {
    if (this.checking) return;
    const pending = this.grade();
    const asked = this.answer;
    this.checking = true;
    const verdict = await Promise.resolve(pending).finally(() => {
      this.checking = false;
    });
    // An answer edited while Python was judging it has not been judged.
    if (verdict && asked === this.answer) this.conclude(verdict);
  }

  protected conclude(verdict: Verdict): void {
    const { current, solutionShown } = this.standing;
    const judged = verdict.status !== "unfinished" && verdict.status !== "open";
    const hadFocus = this.contains(document.activeElement);
    this.verdict = verdict;
    this.outdated = false;
    this.save();
    const last = current.at(-1);
    if (judged && (last?.imported || !same(last?.answer, this.answer))) {
      const context = this.reviewedSince ? "review" : "lesson";
      const attempt = { ...this.address, ...this.remarks, answer: this.answer, verdict };
      store.append({
        type: "attempt",
        context,
        solutionShown: solutionShown || this.solutionOpen,
        ...attempt,
      });
    }
    this.draw();
    const [reveal] = this.revealed ? this.pieces("[data-reveal]") : [];
    if (hadFocus && this.closed && !document.activeElement?.matches("[data-action=rate]")) {
      (reveal ?? this.piece('.actions [data-action="reset"]')).focus({ preventScroll: true });
    }
    bringIntoView(reveal ?? this.piece("[data-feedback]"));
  }

  protected draw(): void {
    const status = this.verdict?.status ?? "open";
    this.dataset.state = status === "unfinished" ? "open" : status;
    this.drawWork();
    this.drawFeedback();
    const { attempts } = this.standing;
    const wrong = attempts.filter(({ verdict }) => verdict.status === "wrong");
    const tries = new Set(wrong.map(({ answer }) => JSON.stringify(answer))).size;
    const shown = {
      "[data-reveal]": this.revealed,
      '[data-action="check"]': !this.closed,
      '[data-action="hint"]': !this.revealed && this.pieces("[data-hint][hidden]").length > 0,
      '[data-action="solution"]': !this.revealed && tries >= TRIES_BEFORE_SOLUTION && !this.solutionOpen,
      '[data-action="reset"]': !same(this.answer, this.fresh()),
    };
    for (const [selector, visible] of Object.entries(shown)) {
      for (const element of this.pieces(selector)) element.hidden = !visible;
    }
  }

  private drawFeedback(): void {
    const area = this.piece("[data-feedback]");
    const { verdict } = this;
    const lines: Node[] = this.outdated ? [make("p", {}, OUTDATED)] : [];
    if (verdict) {
      const details = this.details(verdict);
      const retry = verdict.status === "wrong" && !this.closed && !details.length ? "Have another go." : "";
      const message = verdict.mistake && !verdict.marks ? "" : (verdict.message ?? retry);
      lines.push(make("p", {}, make("b", {}, this.headline(verdict)), ` ${message}`), ...details);
    }
    area.dataset.status = verdict?.status ?? "open";
    const filled = lines.filter((line) => line.textContent?.trim());
    if (area.textContent !== filled.map((line) => line.textContent).join("")) area.replaceChildren(...filled);
  }

  protected get solutionOpen(): boolean {
    return !this.piece("[data-solution]").hidden;
  }

  private open(aside: HTMLElement): void {
    aside.hidden = false;
    this.draw();
    aside.focus({ preventScroll: true });
    bringIntoView(aside);
  }

  private giveHint(): void {
    this.open(this.piece("[data-hint][hidden]"));
  }

  private giveSolution(): void {
    store.append({ type: "solution", ...this.address });
    this.open(this.piece("[data-solution]"));
  }
}
