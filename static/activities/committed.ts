// A question that the student commits to before seeing our answer, and may then rate for themselves.
import { setValue } from "../page/dom.ts";
import type { Rating, Verdict } from "../progress/log.ts";
import { Activity } from "./activity.ts";

export interface Commitment {
  text: string;
  committed: boolean;
  rating?: Rating;
}

const RATED: Record<Rating, string> = {
  missed: "Noted. Your summary will list this one for another look.",
  partly: "Noted. Look once more at what the model answer adds.",
  matched: "Noted.",
};

export abstract class Committed<Answer extends Commitment> extends Activity<Answer> {
  protected override mount(): void {
    super.mount();
    for (const field of this.pieces<HTMLTextAreaElement>("textarea")) {
      field.addEventListener("input", () => this.update({ text: field.value } as Partial<Answer>));
    }
    this.on("rate", ({ value }) => {
      this.answer = { ...this.answer, rating: value as Rating };
      this.conclude({ status: "done", message: RATED[value as Rating] });
    });
  }

  protected override get revealed(): boolean {
    return this.answer.committed;
  }

  protected override get closed(): boolean {
    return this.answer.committed;
  }

  protected override textOf({ text }: Answer): string {
    return text;
  }

  protected override get remarks() {
    return { rating: this.answer.rating };
  }

  /** Commits an answer that only the student can judge. `lacking` says what to do if there is none yet. */
  protected commit(lacking: string | false): Verdict {
    if (lacking) return { status: "unfinished", message: lacking };
    this.answer = { ...this.answer, committed: true, rating: undefined };
    return { status: "open" };
  }

  protected drawWork(): void {
    const { text, committed, rating } = this.answer;
    for (const field of this.pieces<HTMLTextAreaElement>("textarea")) {
      setValue(field, text);
      field.readOnly = committed;
    }
    this.toggleAttribute("data-committed", committed);
    for (const group of this.pieces("[data-rating]")) group.hidden = !committed;
    for (const choice of this.pieces<HTMLButtonElement>('[data-action="rate"]')) {
      choice.ariaPressed = String(choice.value === rating);
    }
  }
}

export class Discuss extends Committed<Commitment> {
  protected fresh(): Commitment {
    return { text: "", committed: false };
  }

  protected grade(): Verdict {
    return this.commit(!this.answer.text.trim() && "Write your own answer first, however rough.");
  }
}
