import { all, setValue } from "../page/dom.ts";
import type { Mark, Verdict } from "../progress/log.ts";
import { Activity } from "./activity.ts";
import { Blanks } from "./blanks.ts";
import { gradeGuess } from "./grading/verdicts.ts";

interface Answer {
  /** How many rows are uncovered. */
  reached: number;
  /** Free guesses by row, and the blanks' texts and marks by their place in the whole activity. */
  guesses: Record<number, string>;
  blanks: string[];
  marks: Record<string, Mark>;
}

export class Steps extends Activity<Answer> {
  private rows!: HTMLElement[];
  private blanks!: Blanks;
  private worked!: number;

  protected override mount(): void {
    super.mount();
    this.rows = this.pieces("[data-step]");
    this.worked = this.spec<{ shown: number }>().shown;
    this.blanks = new Blanks(this.pieces("[data-blank]"), (blanks) => this.update({ blanks }));
    for (const [place, row] of this.rows.entries()) {
      const field = row.querySelector<HTMLInputElement>("[data-guess]");
      field?.addEventListener("input", () =>
        this.update({ guesses: { ...this.answer.guesses, [place]: field.value } }),
      );
    }
  }

  protected fresh(): Answer {
    return { reached: this.worked, guesses: {}, blanks: [], marks: {} };
  }

  override restore(): void {
    super.restore();
    if (!this.outdated) return;
    this.answer = { ...this.answer, reached: this.worked, marks: {} };
    this.draw();
  }

  protected override get closed(): boolean {
    return this.answer.reached >= this.rows.length;
  }

  protected async grade(): Promise<Verdict> {
    const { reached, guesses } = this.answer;
    const row = this.rows[reached];
    if (row?.querySelector("[data-blank]"))
      return gradeGuess(await this.blanks.grade(this.piece("[data-feedback]"), row));
    if (!guesses[reached]?.trim()) return { status: "unfinished", message: "Make a guess first." };
    return { status: "open" };
  }

  /** Any finished guess uncovers its row. The activity as a whole is done, never right or wrong. */
  protected override conclude(guess: Verdict): void {
    if (guess.status === "unfinished") {
      super.conclude(guess);
      return;
    }
    const { reached, marks } = this.answer;
    this.answer = { ...this.answer, reached: reached + 1, marks: { ...marks, ...guess.marks } };
    const said = { right: "Right.", wrong: "Not quite: the true value is with yours." }[
      guess.status as string
    ];
    const message = `${said ?? "Compare it with your guess."} ${this.closed ? "That was the last." : "Now the next."}`;
    super.conclude({
      status: this.closed ? "done" : "open",
      message,
      tone: guess.status,
      marks: this.answer.marks,
    });
    this.rows[reached + 1]?.querySelector("input")?.focus();
  }

  protected override details({ status, marks }: Verdict): Node[] {
    const row = this.rows[this.answer.reached - (status === "unfinished" ? 0 : 1)];
    return this.blanks.messages(marks, this.explain, row);
  }

  protected drawWork(): void {
    const { reached, guesses, blanks, marks } = this.answer;
    for (const [place, row] of this.rows.entries()) {
      row.dataset.step = place < reached ? "seen" : place === reached ? "current" : "later";
      for (const content of all(row, "[data-withheld]")) {
        content.hidden = place > reached || (place === reached && !content.querySelector("[data-blank]"));
      }
      for (const field of all<HTMLInputElement>(row, "[data-guess]")) {
        setValue(field, guesses[place]);
        field.hidden = place > reached;
        field.readOnly = place < reached;
      }
    }
    this.blanks.draw(blanks, { ...marks, ...this.verdict?.marks }, (place) => place in marks, true);
  }
}
