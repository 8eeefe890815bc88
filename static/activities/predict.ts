import type { Confidence, Verdict } from "../progress/log.ts";
import { Blanks } from "./blanks.ts";
import { type Commitment, Committed } from "./committed.ts";
import { gradeChoice, gradeGuess } from "./grading/verdicts.ts";
import { Options } from "./options.ts";

interface Answer extends Commitment {
  blanks: string[];
  picked: string[];
  /** Only if the student gave one. */
  confidence?: Confidence;
}

export class Predict extends Committed<Answer> {
  private blanks!: Blanks;
  private options?: Options;

  protected override mount(): void {
    super.mount();
    this.blanks = new Blanks(this.pieces("[data-blank]"), (blanks) => this.update({ blanks }));
    for (const list of this.pieces("[data-options]")) {
      this.options = new Options(list, this.seed, (picked) => this.update({ picked }));
    }
    this.piece("[data-confidence]").addEventListener("change", ({ target }) => {
      this.update({ confidence: (target as HTMLInputElement).value as Confidence });
    });
  }

  protected fresh(): Answer {
    return { text: "", committed: false, blanks: [], picked: [] };
  }

  protected override get remarks() {
    return { ...super.remarks, confidence: this.answer.confidence };
  }

  protected grade(): Verdict | Promise<Verdict> {
    const { options, answer } = this;
    if (options) return gradeChoice(options.existing(answer.picked), options.right);
    if (this.blanks.elements.length) return this.blanks.grade(this.piece("[data-feedback]")).then(gradeGuess);
    return this.commit(!answer.text.trim() && "Write a guess first. A wrong one teaches you as much.");
  }

  protected override conclude(verdict: Verdict): void {
    if (verdict.status === "right" || verdict.status === "wrong")
      this.answer = { ...this.answer, committed: true };
    super.conclude(verdict);
  }

  protected override headline(verdict: Verdict): string {
    if (verdict.status === "right") return "As you predicted.";
    if (verdict.status !== "wrong") return super.headline(verdict);
    return this.answer.confidence === "high" ? "A surprise, so one to remember." : "Not what you predicted.";
  }

  protected override details(verdict: Verdict): Node[] {
    return (
      this.options?.spoken(Object.keys(verdict.marks ?? {})) ??
      this.blanks.messages(verdict.marks, this.explain)
    );
  }

  protected override drawWork(): void {
    super.drawWork();
    const { blanks, picked, confidence, committed } = this.answer;
    this.blanks.draw(blanks, this.verdict?.marks, () => committed, true);
    this.options?.draw(picked, this.verdict, committed, committed);
    for (const radio of this.pieces<HTMLInputElement>("[data-confidence] input")) {
      radio.checked = radio.value === confidence;
      radio.disabled = committed;
    }
  }
}
