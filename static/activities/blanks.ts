// The number, word and formula blanks of one activity.
import { find, make, setValue } from "../page/dom.ts";
import { counted } from "../page/format.ts";
import type { Mark, Verdict } from "../progress/log.ts";
import { Interrupted, python } from "../python/client.ts";
import { explainWait } from "../python/status.ts";
import { type BlankWithSlips, gradeNumbers } from "./grading/slips.ts";
import { gradeWord } from "./grading/words.ts";
import { showMark } from "./marks.ts";

const EMPTY = "The blank is still empty.";

interface Formula {
  formula: string;
  names: string[];
  between: number[];
}

type Spec =
  | ({ type: "number" } & BlankWithSlips)
  | { type: "word"; words: string[]; matchCase: boolean }
  | ({ type: "formula" } & Formula);

async function gradeFormula(
  answer: string,
  { formula, names, between }: Formula,
  wait: HTMLElement,
): Promise<Mark> {
  const ticket = python.request<Mark>({ op: "check_formula", setup: [], formula, names, between, answer });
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
    const asked = this.elements.flatMap((element, place) => {
      if (within && !within.contains(element)) return [];
      const spec: Spec = JSON.parse(element.dataset.blank ?? "");
      const inPercent = /^\s*(%|per ?cent)/.test(element.nextSibling?.textContent ?? "");
      return [{ place, spec, inPercent, text: this.inputs[place]?.value ?? "" }];
    });
    const numbers = asked.flatMap(({ place, spec, inPercent, text }) =>
      spec.type === "number" ? [{ place, text, blank: { ...spec, inPercent } }] : [],
    );
    const marks: Record<string, Mark> = Object.fromEntries(
      gradeNumbers(numbers).map((mark, index) => [numbers[index]?.place, mark]),
    );
    for (const { place, spec, text } of asked) {
      if (!text.trim()) marks[place] = { status: "unfinished", message: EMPTY };
      else if (spec.type === "word") marks[place] = gradeWord(text, spec.words, spec.matchCase);
      else if (spec.type === "formula") marks[place] = await gradeFormula(text, spec, wait);
    }
    return marks;
  }

  /** `settled` says which blanks have the truth beside them, and `locked` stops those being edited. */
  draw(texts: string[], marks: Verdict["marks"], settled: (place: number) => boolean, locked: boolean): void {
    for (const [place, element] of this.elements.entries()) {
      const [input, mark] = [find<HTMLInputElement>(element, "input"), marks?.[place]];
      setValue(input, texts[place]);
      element.style.setProperty("--length", String(input.value.length));
      input.readOnly = locked && settled(place);
      input.ariaInvalid = mark ? String(mark.status !== "right") : null;
      showMark(element, mark);
      find(element, ".truth").hidden = !settled(place) || mark?.status === "right";
    }
  }

  /** A line of feedback for each different thing that there is to say about the blanks `within`. */
  messages(marks: Verdict["marks"], explain: (mark: Mark) => HTMLElement, within?: Element): HTMLElement[] {
    const said = this.elements.flatMap((element, place) => {
      const mark = within && !within.contains(element) ? undefined : marks?.[place];
      return mark?.message || mark?.mistake ? [{ mark, place }] : [];
    });
    said.sort((a, b) => Number(a.mark.message === EMPTY) - Number(b.mark.message === EMPTY));
    return [...Map.groupBy(said, ({ mark }) => mark.mistake ?? mark.message).values()].flatMap((blanks) => {
      const { mark } = blanks[0] as (typeof said)[number];
      const line = explain(mark);
      // A stored mark may name a mistake that the lesson no longer has.
      if (!line.textContent) return [];
      if (this.elements.length === 1) return line;
      if (mark.message === EMPTY) return make("p", {}, `${counted(blanks.length, "blank")} still empty.`);
      // The blanks show no numbers, so they are told apart by what is in them.
      const texts = new Set(blanks.map(({ place }) => this.inputs[place]?.value.trim() ?? ""));
      line.prepend(...[...texts].flatMap((text) => [", ", make("code", {}, text)]).slice(1), ": ");
      return line;
    });
  }
}
