// Shows how a table was read, and turns what the student does about that into changes of their choice.
import { all, button, find, make, setText, setValue } from "../../page/dom.ts";
import { amended, type Choice, type Report } from "./table-choice.ts";
import { drawPreview, type Hands } from "./table-preview.ts";

type Field = HTMLInputElement | HTMLSelectElement;

/** Redraws an element only when what it shows has changed, so that an open menu or the focus is not lost. */
const shown = new WeakMap<Element, string>();
function fill<T>(element: Element, items: T[], draw: (item: T) => Node): void {
  if (shown.get(element) !== JSON.stringify(items)) element.replaceChildren(...items.map(draw));
  shown.set(element, JSON.stringify(items));
}

const option = ([value, label]: [string | number, string]) => make("option", { value }, label);

function settingIn(field: Field): unknown {
  if (field instanceof HTMLSelectElement) return field.value || null;
  return field.type === "checkbox" ? field.checked : Math.round(field.valueAsNumber) || undefined;
}

export class ReportView {
  private report: Report = {};
  private choice: Choice = {};
  private readonly side: HTMLElement;
  private readonly reading: HTMLDetailsElement;
  private readonly hands: Hands;

  constructor(
    side: HTMLElement,
    reading: HTMLDetailsElement,
    choose: (choice: Choice) => void,
    look: Hands["look"],
  ) {
    const hands: Hands = { change: (change) => choose(amended(this.choice, change)), look };
    [this.side, this.reading, this.hands] = [side, reading, hands];
    for (const field of this.parts<Field>("[data-setting]")) {
      field.addEventListener("change", () =>
        hands.change({ [String(field.dataset.setting)]: settingIn(field) }),
      );
    }
    for (const each of all(reading, "[data-tick]")) {
      const columns = () => (each.dataset.tick === "all" ? this.report.usable : []);
      each.addEventListener("click", () => hands.change({ columns: columns() }));
    }
    const line = find<HTMLInputElement>(reading, "[data-go-to]");
    line.addEventListener("change", () => hands.look({ line: Math.round(line.valueAsNumber) || null }));
    const pages = find<HTMLSelectElement>(reading, "[data-pages] select");
    pages.addEventListener("change", () => hands.look({ column: Number(pages.value) }));
    reading.addEventListener("toggle", () => this.drawPreview());
  }

  private parts<T extends Element = HTMLElement>(selector: string): T[] {
    return [...all<T>(this.side, selector), ...all<T>(this.reading, selector)];
  }

  show(choice: Choice, report: Report): void {
    [this.choice, this.report] = [choice, report];
    const { problem = "", question, summary, notes = [], settings } = report;
    setText(find(this.side, "[data-table-problem]"), problem);
    find(this.side, "[data-table-problem]").hidden = !problem;
    this.drawQuestion();
    // Until a question is answered, what was done with the table is not settled.
    const lines = summary ? [summary, ...notes] : question ? [] : notes;
    const account = find(this.side, "[data-account]");
    fill(account, lines, (line) => make("li", {}, line));
    account.hidden = !lines.length;
    this.reading.hidden = !settings;
    this.drawSettings();
    this.drawPreview();
  }

  private drawQuestion(): void {
    const { question } = this.report;
    const box = find(this.side, "[data-question]");
    const hadFocus = box.contains(document.activeElement);
    box.hidden = !question;
    setText(find(box, "p"), question?.text ?? "");
    const answers = find(box, ".actions");
    fill(answers, question?.answers ?? [], ([label, change]) =>
      button(label, () => this.hands.change(change)),
    );
    if (hadFocus && !box.contains(document.activeElement)) {
      (answers.querySelector("button") ?? find(this.side, "[data-samples]")).focus({ preventScroll: true });
    }
  }

  /** The student's own word comes first, since the report may be older than it. */
  private drawSettings(): void {
    const { settings = {}, menus = {} } = this.report;
    for (const field of this.parts<Field>("[data-setting]")) {
      const key = field.dataset.setting as keyof Choice;
      const value = this.choice[key] === undefined ? settings[key] : this.choice[key];
      (field.closest("label") as HTMLElement).hidden = !(key in settings);
      if (field instanceof HTMLSelectElement) {
        fill(field, menus[key] ?? [], option);
        field.value = String(value ?? "");
        if (field.selectedIndex < 0) field.value = String(settings[key] ?? "");
      } else if (field.type === "checkbox") field.checked = Boolean(value);
      else if (field !== document.activeElement) setValue(field, String(value ?? ""));
    }
  }

  private drawPreview(): void {
    const { preview } = this.report;
    const grid = find(this.reading, "[data-grid]");
    grid.hidden = find(this.reading, "[data-moving]").hidden = !preview;
    if (!this.reading.open || !preview) return;
    const pages = find<HTMLSelectElement>(this.reading, "[data-pages] select");
    fill(pages, preview.pages, option);
    pages.value = String(preview.window.column);
    find(this.reading, "[data-pages]").hidden = preview.pages.length < 2;
    const line = find<HTMLInputElement>(this.reading, "[data-go-to]");
    if (line !== document.activeElement) setValue(line, String(preview.window.line ?? ""));
    drawPreview(grid, preview, this.choice, this.hands);
  }
}
