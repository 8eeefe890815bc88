import type { Verdict } from "../progress/log.ts";
import { Activity } from "./activity.ts";
import { gradeChoice } from "./grading/verdicts.ts";
import { Options } from "./options.ts";

export class Choice extends Activity<{ picked: string[] }> {
  private options!: Options;

  protected override mount(): void {
    super.mount();
    this.options = new Options(this.piece("[data-options]"), this.seed, (picked) => this.update({ picked }));
  }

  protected fresh() {
    return { picked: [] };
  }

  protected grade(): Verdict {
    return gradeChoice(this.options.existing(this.answer.picked), this.options.right);
  }

  protected override details(verdict: Verdict): Node[] {
    return this.options.spoken(Object.keys(verdict.marks ?? {}));
  }

  protected drawWork(): void {
    this.options.draw(this.answer.picked, this.verdict, this.revealed);
  }
}
