// An element that holds some of the student's work: it keeps a draft, and answers its own buttons.
import { all } from "../page/dom.ts";
import { dismissNotices, notify } from "../page/notices.ts";
import { draftsOf, standingOf, store } from "../progress/current.ts";
import { type Standing, same, untouched } from "../progress/history.ts";
import type { Address, Draft } from "../progress/log.ts";
import { asideKey, draftKey } from "../progress/store.ts";
import { type Version, Versions } from "./versions.ts";

const mounted = new Set<{ follow(elsewhere: boolean): void }>();

store.onChange((table, elsewhere) => {
  if (table !== "log" && !(table === "draft" && elsewhere)) return;
  // After every listener has heard of the change, so that what is read off the log is current.
  queueMicrotask(() => {
    for (const work of mounted) work.follow(elsewhere);
  });
});

/** The code in the panel that shows a part's setup. */
export function setupOf(panel: string): string[] {
  return JSON.parse(document.getElementById(panel)?.dataset.code ?? "[]");
}

export abstract class Work<Answer extends object> extends HTMLElement {
  protected answer!: Answer;
  /** The stored work was done on an earlier wording of the question. */
  protected outdated = false;
  /** What the store held of this work when the element last caught up with it. */
  private seen = { saved: 0, resetAt: 0, attempts: 0 };
  private versions?: Versions<Answer>;
  private readonly actions = new Map<string, (source: HTMLButtonElement) => unknown>();

  /** Finds the element's parts and listens to them. Runs once. */
  protected abstract mount(): void;
  protected abstract fresh(): Answer;
  /** Makes the element show `this.answer`. */
  protected abstract draw(): void;

  connectedCallback(): void {
    if (!this.answer) {
      this.addEventListener("click", (event) => {
        const source = (event.target as Element).closest<HTMLButtonElement>("button[data-action]");
        if (source && this.owns(source)) this.actions.get(source.dataset.action ?? "")?.(source);
      });
      this.on("reset", () => this.reset());
      this.mount();
    }
    mounted.add(this);
    this.restore();
  }

  disconnectedCallback(): void {
    mounted.delete(this);
  }

  protected get address(): Address {
    const lesson = this.closest<HTMLElement>("[data-lesson]")?.dataset.lesson ?? "";
    return { lesson, activity: this.id, fingerprint: this.dataset.fingerprint ?? "" };
  }

  protected get standing(): Standing {
    const standing = standingOf(this.address.lesson, this.id);
    if (!this.reviewedSince) return standing;
    const attempts = standing.attempts.filter(({ time }) => time > this.reviewedSince);
    return { ...untouched(), attempts, current: attempts };
  }

  /** On the review page, when this sitting began: work starts afresh there, and leaves drafts alone. */
  protected get reviewedSince(): number {
    return Number(this.closest<HTMLElement>("[data-review]")?.dataset.review ?? 0);
  }

  /** The same for this student and question at every visit. */
  protected get seed(): string {
    return `${store.get("setting", "profile")}${this.dataset.fingerprint}${this.reviewedSince || ""}`;
  }

  protected get setup(): string[] {
    return setupOf(this.dataset.setup ?? "");
  }

  protected spec<T>(): T {
    return JSON.parse(this.piece("[data-spec]").textContent);
  }

  /** False for what belongs to a cell inside this activity. */
  protected owns(element: Element): boolean {
    return element.closest("[data-kind]") === this;
  }

  protected pieces<T extends Element = HTMLElement>(selector: string): T[] {
    return all<T>(this, selector).filter((element) => this.owns(element));
  }

  protected piece<T extends Element = HTMLElement>(selector: string): T {
    const [found] = this.pieces<T>(selector);
    if (!found) throw new Error(`${this.id} has no ${selector}`);
    return found;
  }

  protected on(action: string, handle: (source: HTMLButtonElement) => unknown): void {
    this.actions.set(action, handle);
  }

  protected save(): void {
    if (this.reviewedSince) return;
    const before = store.get("draft", draftKey(this.address));
    if (before && before.time <= this.seen.resetAt) this.setAside(before);
    const draft = { ...this.address, kind: this.dataset.kind ?? "", time: store.now(), answer: this.answer };
    this.seen.saved = draft.time;
    store.put("draft", draftKey(draft), draft);
  }

  /** Keeps a draft that is about to be replaced, unless it holds no text or is kept elsewhere already. */
  private setAside(draft: Draft): void {
    const others = [...draftsOf(this.address.lesson, this.id), ...this.standing.attempts];
    const kept = others.some((other) => other !== draft && same(other.answer, draft.answer));
    if (!kept && this.readable(draft.answer as Answer)) store.put("draft", asideKey(draft), draft);
  }

  /** The answer's own text, in a kind where that is worth getting back. */
  protected textOf(_: Answer): string {
    return "";
  }

  /** An answer from a damaged file has no text, and so is not offered. */
  private readable(answer: Answer): string {
    try {
      return this.textOf(answer).trim();
    } catch {
      return "";
    }
  }

  /** Every other answer that was checked, or that an import or a reset set aside, the newest first. */
  private otherVersions(): Version<Answer>[] {
    const drafts = this.reviewedSince ? [] : draftsOf(this.address.lesson, this.id);
    const stored = [...drafts.filter(({ kind }) => kind === this.dataset.kind), ...this.standing.attempts];
    const byText = new Map<string, Version<Answer>>();
    for (const each of stored) {
      const answer = { ...this.fresh(), ...(each.answer as Answer) };
      const status = "verdict" in each ? each.verdict.status : undefined;
      const version = { answer, status, time: each.time, text: this.readable(answer) };
      if (version.text && !same(answer, this.fresh())) byText.set(JSON.stringify(answer), version);
    }
    byText.delete(JSON.stringify(this.answer));
    return [...byText.values()].sort((a, b) => b.time - a.time);
  }

  protected offerVersions(): void {
    const others = this.otherVersions();
    if (others.length) {
      this.versions ??= new Versions(this.piece('[data-action="reset"]'), (answer) => this.goBackTo(answer));
    }
    this.versions?.offer(others);
  }

  private goBackTo(answer: Answer): void {
    const draft = store.get("draft", draftKey(this.address));
    if (draft && !this.reviewedSince) this.setAside(draft);
    this.answer = answer;
    this.update({});
    if (!this.reviewedSince) this.restore();
    this.pieces("button:is([data-action=check], [data-action=run], [data-action=reset])")
      .find((each) => each.offsetParent)
      ?.focus();
  }

  protected update(change: Partial<Answer>): void {
    this.answer = { ...this.answer, ...change };
    this.outdated = false;
    dismissNotices(); // an Undo from before this edit would overwrite it
    this.save();
    this.draw();
  }

  private get stored() {
    const { resetAt, attempts } = this.standing;
    const saved = draftsOf(this.address.lesson, this.id).at(-1)?.time ?? 0;
    return { saved, resetAt, attempts: attempts.length };
  }

  /** Catches up with an import, with this question's work in another tab, or with a reset or its undoing. */
  follow(elsewhere: boolean): void {
    if (this.reviewedSince) return;
    const { stored, seen } = this;
    this.seen = stored;
    if (elsewhere ? !same(stored, seen) : stored.resetAt !== seen.resetAt) this.restore();
  }

  restore(): void {
    const draft = this.reviewedSince ? undefined : draftsOf(this.address.lesson, this.id).at(-1);
    this.seen = this.stored;
    const kept = draft && draft.kind === this.dataset.kind && draft.time > this.seen.resetAt;
    this.outdated = Boolean(kept) && draft?.fingerprint !== this.address.fingerprint;
    this.answer = { ...this.fresh(), ...(kept ? (draft.answer as Answer) : {}) };
    if (this.outdated && "committed" in this.answer) this.answer.committed = false;
    try {
      this.draw();
    } catch {
      // A draft from a damaged file must not take the activity with it.
      this.answer = this.fresh();
      this.draw();
    }
  }

  protected reset(): void {
    if (this.reviewedSince) {
      this.restore();
      return;
    }
    const { id } = store.append({ type: "reset", ...this.address });
    const before = this.answer;
    this.restore();
    const undo = () => {
      store.append({ type: "undo", entry: id });
      this.answer = before;
      this.save();
      this.piece('[data-action="check"], [data-action="run"]').focus();
    };
    notify("Back to the start.", { action: ["Undo", undo] });
  }
}
