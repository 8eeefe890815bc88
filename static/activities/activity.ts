// What every question shares: Check, feedback, hints, the solution, the explanation and the log.
import { bringIntoView, make, withCode } from "../page/dom.ts";
import { store } from "../progress/current.ts";
import { same } from "../progress/history.ts";
import type { Attempt, Mark, Status, Verdict } from "../progress/log.ts";
import { draftKey } from "../progress/store.ts";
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

const EDITED = "You changed your answer while it was being checked. Check it again.";

export abstract class Activity<Answer extends object> extends Work<Answer> {
  /** The verdict on the answer as it stands. Any edit withdraws it. */
  protected verdict?: Verdict;
  private checks = 0;

  /** May move the answer on to its next stage. Returns nothing if the check could not be made. */
  protected abstract grade(): Verdict | undefined | Promise<Verdict | undefined>;
  /** Makes the work area show `this.answer` and `this.verdict`. */
  protected abstract drawWork(): void;

  protected mount(): void {
    this.on("check", () => this.check());
    this.on("hint", () => this.giveHint());
    this.on("solution", () => this.giveSolution());
    this.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** Enter goes on to the next empty blank, or else checks. In a longer answer it takes Ctrl+Enter. */
  private onKey(event: KeyboardEvent): void {
    const field = event.target as HTMLInputElement;
    if (event.key !== "Enter" || event.isComposing || event.defaultPrevented || !this.owns(field)) return;
    if (field.localName !== (event.ctrlKey || event.metaKey ? "textarea" : "input")) return;
    event.preventDefault();
    const blanks = this.pieces<HTMLInputElement>(".blank input").filter((each) => each.offsetParent);
    const empty = blanks.slice(blanks.indexOf(field) + 1).find(({ value }) => !value.trim());
    const justMovedOn = this.verdict?.status === "open";
    if (empty && blanks.includes(field) && field.value.trim()) empty.focus();
    else if (!this.closed && !justMovedOn) void this.check();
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
  protected readonly explain = ({ mistake, message }: Mark, label = ""): HTMLElement => {
    const known = this.pieces<HTMLTemplateElement>("[data-mistake]").find(
      (t) => t.dataset.mistake === mistake,
    );
    return make("p", {}, label, ...(known ? [known.content.cloneNode(true)] : withCode(message)));
  };

  protected override update(change: Partial<Answer>): void {
    this.verdict = undefined;
    super.update(change);
  }

  override restore(): void {
    this.verdict = undefined;
    for (const aside of this.pieces("[data-hint], [data-solution]")) aside.hidden = !this.wasOpened(aside);
    super.restore();
    const checked = this.standing.current.findLast(({ answer }) => same(answer, this.answer));
    if (!checked) return;
    this.verdict = checked.verdict;
    this.draw();
  }

  private settingOf(aside: HTMLElement): string {
    return `opened/${draftKey(this.address)}/${aside.dataset.hint ?? "solution"}`;
  }

  /** A hint or solution stays open until the student starts again. */
  private wasOpened(aside: HTMLElement): boolean {
    if (this.reviewedSince || !(aside.dataset.hint || this.standing.solutionShown)) return false;
    return Number(store.get("setting", this.settingOf(aside))) > this.standing.resetAt;
  }

  protected override reset(): void {
    super.reset();
    this.piece('[data-action="check"]').focus();
  }

  protected async check(): Promise<void> {
    const check = ++this.checks;
    const pending = this.grade();
    const asked = this.answer;
    const verdict = await pending;
    if (!verdict || check !== this.checks) return;
    this.conclude(same(asked, this.answer) ? verdict : { status: "unfinished", message: EDITED });
  }

  protected conclude(verdict: Verdict): void {
    const { current, solutionShown } = this.standing;
    // A wrong step on the way counts at once, since the student may never reach the last.
    const judged = !["unfinished", "open"].includes(verdict.status) || verdict.tone === "wrong";
    const hadFocus = this.contains(document.activeElement);
    this.verdict = verdict;
    this.outdated = false;
    this.save();
    const last = current.at(-1);
    // The same answer can get another verdict, once the author has changed a tolerance or a check.
    const repeated = same(last?.answer, this.answer) && last?.verdict.status === verdict.status;
    if (judged && (last?.imported || !repeated)) {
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
    } else if (hadFocus && verdict.status === "right" && document.activeElement?.matches("input")) {
      // The arrow keys now mean the next slide, not the next option.
      this.piece('[data-action="check"]').focus({ preventScroll: true });
    }
    const [feedback, rating] = [this.piece("[data-feedback]"), this.pieces("[data-rating]:not([hidden])")[0]];
    // The verdict must show. What follows it may, as long as the student's own answer stays in sight.
    const [answer = feedback] = this.pieces("[data-result]");
    if (rating && !feedback.hasChildNodes()) bringIntoView(reveal ?? rating, rating);
    else bringIntoView(feedback, rating ? feedback : reveal, answer);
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
      "[data-reveal]": this.revealed || this.solutionOpen,
      '[data-action="check"]': !this.closed,
      '[data-action="hint"]': !this.revealed && this.pieces("[data-hint][hidden]").length > 0,
      '[data-action="solution"]': !this.revealed && tries >= TRIES_BEFORE_SOLUTION && !this.solutionOpen,
      '[data-action="reset"]': !same(this.answer, this.fresh()),
    };
    for (const [selector, visible] of Object.entries(shown)) {
      for (const element of this.pieces(selector)) element.hidden = !visible;
    }
    this.offerVersions();
  }

  private drawFeedback(): void {
    const area = this.piece("[data-feedback]");
    const { verdict } = this;
    const lines: Node[] = this.outdated ? [make("p", {}, OUTDATED)] : [];
    if (verdict) {
      const details = this.details(verdict);
      const retry = verdict.status === "wrong" && !this.closed && !details.length ? "Have another go." : "";
      const message = verdict.mistake && !verdict.marks ? "" : (verdict.message ?? retry);
      lines.push(make("p", {}, make("b", {}, this.headline(verdict)), " ", ...withCode(message)), ...details);
    }
    area.dataset.status = verdict?.tone ?? verdict?.status ?? "open";
    const filled = lines.filter((line) => line.textContent?.trim());
    if (area.textContent !== filled.map((line) => line.textContent).join("")) area.replaceChildren(...filled);
  }

  protected get solutionOpen(): boolean {
    return !this.piece("[data-solution]").hidden;
  }

  private open(aside: HTMLElement): void {
    aside.hidden = false;
    if (!this.reviewedSince) store.put("setting", this.settingOf(aside), store.now());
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
