// A shuffled list of options, as `choice`, `eliminate` and `predict` have.
import { all, find, make } from "../page/dom.ts";
import type { Verdict } from "../progress/log.ts";
import { shuffled } from "./grading/shuffle.ts";
import { showMark, showNote } from "./marks.ts";

export class Options {
  readonly right: string[];
  readonly byKey: Map<string, HTMLElement>;

  constructor(list: HTMLElement, seed: string, onPick: (keys: string[]) => void) {
    this.right = JSON.parse(list.dataset.options ?? "");
    this.byKey = new Map(all(list, ".option").map((option) => [option.dataset.key ?? "", option]));
    const keys = "shuffled" in list.dataset ? shuffled([...this.byKey.keys()], seed) : [];
    list.append(...keys.flatMap((key) => this.byKey.get(key) ?? []));
    list.addEventListener("change", () => {
      const keys = all<HTMLInputElement>(list, "input:checked").map(({ value }) => value);
      onPick(keys.sort());
    });
  }

  /** Leaves out options that the author has since removed. */
  existing(keys: string[]): string[] {
    return keys.filter((key) => this.byKey.has(key));
  }

  /** Once `revealed`, the right options are marked and every option says why it is right or wrong. */
  draw(picked: string[], verdict: Verdict | undefined, revealed: boolean, locked = false): void {
    for (const [key, option] of this.byKey) {
      const input = find<HTMLInputElement>(option, "input");
      const mark =
        revealed && this.right.includes(key) ? { status: "right" as const } : verdict?.marks?.[key];
      input.checked = picked.includes(key);
      input.disabled = locked;
      showMark(option, mark);
      showNote(option, revealed || Boolean(mark));
    }
  }

  /** The notes that have just opened, for a screen reader, which is not looking at the options. */
  spoken(keys: string[]): HTMLElement[] {
    return keys.map((key) => {
      const note = this.byKey.get(key)?.querySelector("[data-note]")?.cloneNode(true);
      return make("div", { class: "unseen" }, ...(note?.childNodes ?? []));
    });
  }
}
