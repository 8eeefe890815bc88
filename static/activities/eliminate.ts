import { find, make, setValue } from "../page/dom.ts";
import type { Verdict } from "../progress/log.ts";
import { Activity } from "./activity.ts";
import { gradeStrike } from "./grading/verdicts.ts";
import { showNote } from "./marks.ts";
import { Options } from "./options.ts";

interface Answer {
  /** The student's reason for each option struck out so far. */
  struck: Record<string, string>;
  picked: string[];
  text: string;
}

export class Eliminate extends Activity<Answer> {
  private options!: Options;
  private field!: HTMLTextAreaElement;

  protected override mount(): void {
    super.mount();
    this.options = new Options(this.piece("[data-options]"), this.seed, (picked) => this.update({ picked }));
    this.field = this.piece("textarea");
    this.field.addEventListener("input", () => this.update({ text: this.field.value }));
  }

  protected fresh(): Answer {
    return { struck: {}, picked: [], text: "" };
  }

  protected override get closed(): boolean {
    return this.revealed;
  }

  protected grade(): Verdict {
    const { struck, picked, text } = this.answer;
    const { byKey, right } = this.options;
    const standing = [...byKey.keys()].filter((key) => !(key in struck) || right.includes(key));
    // The author may have removed the options that were still to be struck.
    if (standing.length === right.length) return { status: "right" };
    const verdict = gradeStrike(picked[0] ?? "", text, standing, right);
    if (verdict.status === "open" || verdict.status === "right") {
      this.answer = { ...this.fresh(), struck: { ...struck, [picked[0] ?? ""]: text } };
    }
    return verdict;
  }

  protected override details(verdict: Verdict): Node[] {
    return verdict.status === "open" ? this.options.spoken(Object.keys(this.answer.struck).slice(-1)) : [];
  }

  protected drawWork(): void {
    const { struck, picked, text } = this.answer;
    this.options.draw(picked, this.verdict, this.revealed, this.closed);
    for (const [key, option] of this.options.byKey) {
      showNote(option, this.revealed);
      const reason = this.options.right.includes(key) ? undefined : struck[key];
      option.classList.toggle("struck", reason !== undefined);
      option.querySelector(".own")?.remove();
      if (reason === undefined) continue;
      find<HTMLInputElement>(option, "input").disabled = true;
      find(option, "[data-note]").before(make("p", { class: "own" }, reason));
      showNote(option, true);
    }
    setValue(this.field, text);
    this.piece(".writing").hidden = this.piece(".instruction").hidden = this.closed;
  }
}
