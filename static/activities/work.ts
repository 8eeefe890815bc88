// An element that holds some of the student's work: it keeps a draft, and answers its own buttons.
import { all } from "../page/dom.ts";
import { notify } from "../page/notices.ts";
import { standingOf, store } from "../progress/current.ts";
import { latestDrafts, type Standing } from "../progress/history.ts";
import type { Address, Draft } from "../progress/log.ts";

const mounted = new Set<Work<object>>();
let drafts: Map<string, Map<string, Draft>> | undefined;

store.onChange((table, elsewhere) => {
  if (table === "draft") drafts = undefined;
  if (elsewhere && (table === "draft" || table === "log")) for (const work of mounted) work.restore();
});

function draftOf({ lesson, activity }: Address): Draft | undefined {
  drafts ??= new Map();
  if (!drafts.has(lesson)) {
    const questions = all(document, `[data-lesson="${CSS.escape(lesson)}"] [data-fingerprint]`).map(
      ({ id, dataset }) => ({ id, fingerprint: dataset.fingerprint ?? "" }),
    );
    drafts.set(lesson, latestDrafts(store.list("draft"), lesson, questions));
  }
  return drafts.get(lesson)?.get(activity);
}

/** The code in the panel that shows a part's setup. */
export function setupOf(panel: string): string[] {
  return JSON.parse(document.getElementById(panel)?.dataset.code ?? "[]");
}

export abstract class Work<Answer extends object> extends HTMLElement {
  protected answer!: Answer;
  /** The stored work was done on an earlier wording of the question. */
  protected outdated = false;
  private readonly actions = new Map<string, (source: HTMLButtonElement) => unknown>();

  /** Finds the element's parts and listens to them. Runs once. */
  protected abstract mount(): void;
  protected abstract fresh(): Answer;
  /** Makes the element show `this.answer`. */
  protected abstract draw(): void;

  connectedCallback(): void {
    if (!this.answer) {
      this.addEventListener("click", ({ target }) => {
        const source = (target as Element).closest<HTMLButtonElement>("button[data-action]");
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
    return standingOf(this.address.lesson, this.id);
  }

  /** The same for this student and question at every visit. */
  protected get seed(): string {
    return `${store.get("setting", "profile")}${this.dataset.fingerprint}`;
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
    const { lesson, activity, fingerprint } = this.address;
    const draft = { ...this.address, kind: this.dataset.kind ?? "", time: store.now(), answer: this.answer };
    // The fingerprint is in the key, so that work is never overwritten when ids move between questions.
    store.put("draft", `${lesson}/${activity}/${fingerprint}`, draft);
  }

  protected update(change: Partial<Answer>): void {
    this.answer = { ...this.answer, ...change };
    this.outdated = false;
    this.save();
    this.draw();
  }

  restore(): void {
    const draft = draftOf(this.address);
    const kept = draft && draft.kind === this.dataset.kind && draft.time > this.standing.resetAt;
    this.outdated = Boolean(kept) && draft?.fingerprint !== this.address.fingerprint;
    this.answer = { ...this.fresh(), ...(kept ? (draft.answer as Answer) : {}) };
    if (this.outdated && "committed" in this.answer) this.answer.committed = false;
    this.draw();
  }

  protected reset(): void {
    const before = this.answer;
    const entry = store.append({ type: "reset", ...this.address });
    const take = (answer: Answer) => {
      this.answer = answer;
      this.save();
      this.restore();
    };
    take(this.fresh());
    const undo = () => {
      store.append({ type: "undo", entry: entry.id });
      take(before);
    };
    notify("Back to the start.", { action: ["Undo", undo] });
  }
}
