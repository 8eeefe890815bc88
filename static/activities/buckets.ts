import { find } from "../page/dom.ts";
import type { Verdict } from "../progress/log.ts";
import { Activity } from "./activity.ts";
import { arrange, enableDragging, keyOf } from "./cards.ts";
import { shuffled } from "./grading/shuffle.ts";
import { gradeBuckets } from "./grading/verdicts.ts";
import { showMark, showNote } from "./marks.ts";

/** From each sorted card's key to its bucket's. */
type Placed = Record<string, string>;

export class Buckets extends Activity<{ placed: Placed }> {
  private cards!: HTMLElement[];
  private lists!: HTMLElement[];
  private destinations!: HTMLElement;
  private selected?: HTMLElement;

  protected override mount(): void {
    super.mount();
    const byKey = new Map(this.pieces(".card").map((card) => [keyOf(card), card]));
    this.cards = shuffled([...byKey.keys()], this.seed).flatMap((key) => byKey.get(key) ?? []);
    this.lists = this.pieces("[data-bucket]");
    this.destinations = this.piece("[data-destinations]");
    this.on("pick", (source) => {
      const card = source.closest<HTMLElement>(".card") ?? undefined;
      this.select(card === this.selected ? undefined : card);
      if (this.selected) find(this.destinations, "button:not([hidden])").focus();
    });
    this.on("place", ({ value }) => this.place(value));
    this.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !this.selected) return;
      find(this.selected, "button").focus();
      this.select(undefined);
    });
    enableDragging(this, this.lists, () => {
      const pairs = this.cards.map((card) => [keyOf(card), card.parentElement?.dataset.bucket]);
      this.select(undefined);
      this.update({ placed: Object.fromEntries(pairs.filter(([, bucket]) => bucket)) });
    });
  }

  protected fresh() {
    return { placed: {} };
  }

  /** Leaves out buckets that the author has since removed. */
  private bucketOf(card: HTMLElement): string {
    const bucket = this.answer.placed[keyOf(card)] ?? "";
    return this.lists.some((list) => list.dataset.bucket === bucket) ? bucket : "";
  }

  /** The buckets are offered right under the card, so that they are in reach on any screen. */
  private select(card: HTMLElement | undefined): void {
    this.selected = card;
    for (const each of this.cards) find(each, "button").ariaExpanded = String(each === card);
    this.destinations.hidden = !card;
    if (!card) return;
    card.append(this.destinations);
    for (const choice of this.destinations.querySelectorAll("button")) {
      choice.hidden = choice.value === this.bucketOf(card);
    }
  }

  private place(bucket: string): void {
    const card = this.selected;
    if (!card) return;
    this.select(undefined);
    this.update({ placed: { ...this.answer.placed, [keyOf(card)]: bucket } });
    const next = this.cards.find((other) => !this.bucketOf(other));
    (next ? find(next, "button") : this.piece('[data-action="check"]')).focus();
  }

  protected grade(): Verdict {
    const by = (value: (card: HTMLElement) => string) =>
      Object.fromEntries(this.cards.map((card) => [keyOf(card), value(card)]));
    return gradeBuckets(
      by((card) => this.bucketOf(card)),
      by((card) => card.dataset.home ?? ""),
    );
  }

  protected drawWork(): void {
    for (const list of this.lists) {
      arrange(
        list,
        this.cards.filter((card) => this.bucketOf(card) === list.dataset.bucket),
      );
    }
    for (const card of this.cards) {
      const mark = this.verdict?.marks?.[keyOf(card)];
      showMark(card, mark);
      showNote(card, this.revealed || mark?.status === "wrong");
    }
  }
}
