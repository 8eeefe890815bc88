// The number, word and formula blanks of one activity.
import { find, make, setValue } from "../page/dom.ts";
import type { Mark, Verdict } from "../progress/log.ts";
import { Interrupted, python } from "../python/client.ts";
import { explainWait } from "../python/status.ts";
import { gradeNumber, type NumberBlank } from "./grading/numbers.ts";
import { gradeWord } from "./grading/words.ts";
import { showMark } from "./marks.ts";

type Spec =
  | ({ type: "number" } & NumberBlank)
  | { type: "word"; words: string[] }
  | { type: "formula"; formula: string; names: string[] };

async function gradeFormula(
  answer: string,
  formula: string,
  names: string[],
  wait: HTMLElement,
): Promise<Mark> {
  const ticket = python.request<Mark>({ op: "check_formula", setup: [], formula, names, answer });
  const stopExplaining = explainWait(wait, ticket, () => "Checking…");
  try {
    const reply = await ticket.reply;
    return reply.error ? { status: "unfinished", message: reply.error.message } : reply.result;
  } catch (error) {
    if (error instanceof Interrupted) return { status: "unfinished", message: error.message };
    throw error;
  } finally {
    stopExplaining();
  }
}

export class Blanks {
  readonly elements: HTMLElement[];
  private readonly inputs: HTMLInputElement[];

  constructor(elements: HTMLElement[], onEdit: (texts: string[]) => void) {
    this.elements = elements;
    this.inputs = elements.map((element) => find(element, "input"));
    for (const input of this.inputs) {
      input.addEventListener("input", () => onEdit(this.inputs.map(({ value }) => value)));
    }
  }

  /** Marks by each blank's place. `wait` is where to say that a formula is waiting for Python. */
  async grade(wait: HTMLElement, within?: Element): Promise<Record<string, Mark>> {
    const marks: Record<string, Mark> = {};
    for (const [place, element] of this.elements.entries()) {
      if (within && !within.contains(element)) continue;
      const spec: Spec = JSON.parse(element.dataset.blank ?? "");
      const text = this.inputs[place]?.value ?? "";
      const inPercent = /^\s*(%|per ?cent)/.test(element.nextSibling?.textContent ?? "");
      if (spec.type === "number") marks[place] = gradeNumber(text, { ...spec, inPercent });
      else if (spec.type === "word") marks[place] = gradeWord(text, spec.words);
      else marks[place] = await gradeFormula(text, spec.formula, spec.names, wait);
    }
    return marks;
  }

  /** `settled` says which blanks have the truth beside them, and `locked` stops those being edited. */
  draw(texts: string[], marks: Verdict["marks"], settled: (place: number) => boolean, locked: boolean): void {
    for (const [place, element] of this.elements.entries()) {
      const [input, mark] = [find<HTMLInputElement>(element, "input"), marks?.[place]];
      setValue(input, texts[place]);
      input.readOnly = locked && settled(place);
      input.ariaInvalid = mark ? String(mark.status !== "right") : null;
      showMark(element, mark);
      find(element, ".truth").hidden = !settled(place) || mark?.status === "right";
    }
  }

  /** A line of feedback for each different thing that there is to say. */
  messages(marks: Verdict["marks"]): HTMLElement[] {
    const said = this.elements.flatMap((_, place) => {
      const message = marks?.[place]?.message;
      return message ? [{ message, number: place + 1 }] : [];
    });
    return [...Map.groupBy(said, ({ message }) => message)].map(([message, blanks]) => {
      if (this.elements.length === 1) return make("p", {}, message);
      const numbers = blanks.map(({ number }) => number).join(", ");
      const plural = message.replace("This blank is still", "Still");
      return make("p", {}, `Blank${blanks.length > 1 ? "s" : ""} ${numbers}: ${plural}`);
    });
  }
}
