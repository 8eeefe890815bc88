import { clamp, setText } from "../page/dom.ts";
import type { Verdict } from "../progress/log.ts";
import { Activity } from "./activity.ts";
import { arrange, enableDragging, keyOf } from "./cards.ts";
import { scrambled } from "./grading/shuffle.ts";
import { gradeOrder } from "./grading/verdicts.ts";
import { showMark, showNote } from "./marks.ts";

export class Order extends Activity<{ sequence: string[] }> {
  private list!: HTMLElement;
  private stages!: string[][];

  protected override mount(): void {
    super.mount();
    this.list = this.piece("[data-sequence]");
    const byStage = Object.groupBy(this.pieces(".card"), (card) => Number(card.dataset.stage));
    this.stages = Object.values(byStage).map((cards = []) => cards.map(keyOf));
    this.on("earlier", (source) => this.move(source, -1));
    this.on("later", (source) => this.move(source, 1));
    enableDragging(this, [this.list], () => this.update({ sequence: this.cards.map(keyOf) }));
  }

  private get cards(): HTMLElement[] {
    return [...this.list.querySelectorAll<HTMLElement>(":scope > .card:not(.sortable-fallback)")];
  }

  protected fresh() {
    return { sequence: scrambled(this.stages, this.seed) };
  }

  private move(source: HTMLElement, by: number): void {
    const { cards } = this;
    const from = cards.findIndex((card) => card.contains(source));
    const to = clamp(from + by, 0, cards.length - 1);
    cards.splice(to, 0, ...cards.splice(from, 1));
    arrange(this.list, cards);
    this.update({ sequence: cards.map(keyOf) });
    setText(this.piece("[data-moved]"), `Now ${to + 1} of ${cards.length}.`);
  }

  protected grade(): Verdict {
    return gradeOrder(this.cards.map(keyOf), this.stages);
  }

  protected drawWork(): void {
    // Cards that the author has since added go last, and those removed drop out.
    const left = this.cards;
    const take = (key: string) => {
      const place = left.findIndex((card) => keyOf(card) === key);
      return place < 0 ? [] : left.splice(place, 1);
    };
    const cards = [...this.answer.sequence.flatMap(take), ...left];
    arrange(this.list, cards);
    for (const [place, card] of cards.entries()) {
      const mark = this.verdict?.marks?.[place];
      showMark(card, mark);
      showNote(card, this.revealed || mark?.status === "wrong");
    }
  }
}
