import { find, setText, setValue } from "../page/dom.ts";
import type { Verdict } from "../progress/log.ts";
import { Activity } from "./activity.ts";

interface Answer {
  /** What the student wrote for each part, and the parts whose meaning they have seen. Parts count from 0. */
  notes: Record<number, string>;
  compared: number[];
}

export class Annotate extends Activity<Answer> {
  private meanings!: HTMLElement[];
  private field!: HTMLTextAreaElement;
  private chosen?: number;

  protected override mount(): void {
    super.mount();
    this.meanings = this.pieces("[data-meaning]");
    this.field = this.piece("textarea");
    this.field.addEventListener("input", () => {
      this.update({ notes: { ...this.answer.notes, [this.selected]: this.field.value } });
    });
    const select = (part: number) => {
      if (!this.left.includes(part)) return;
      this.chosen = part;
      this.draw();
      this.field.focus();
    };
    this.on("select", ({ value }) => select(Number(value)));
    this.piece(".question").addEventListener("click", ({ target }) => {
      const marked = (target as Element).closest<HTMLElement>("[data-mark]");
      if (marked) select(Number(marked.dataset.mark) - 1);
    });
  }

  protected fresh(): Answer {
    return { notes: {}, compared: [] };
  }

  protected override textOf({ notes }: Answer): string {
    return Object.values(notes).join("\n");
  }

  private get left(): number[] {
    return [...this.meanings.keys()].filter((part) => !this.answer.compared.includes(part));
  }

  private get selected(): number {
    return this.chosen ?? this.left[0] ?? -1;
  }

  protected override get closed(): boolean {
    return this.revealed;
  }

  protected grade(): Verdict {
    const { notes, compared } = this.answer;
    if (this.left.includes(this.selected)) {
      if (!notes[this.selected]?.trim())
        return { status: "unfinished", message: "Say what this part does first." };
      this.answer = { notes, compared: [...compared, this.selected] };
    }
    this.chosen = undefined;
    if (!this.left.length) return { status: "done", message: "You have been through every part." };
    return { status: "open", message: `Compare the two, then go on to part ${this.selected + 1}.` };
  }

  protected drawWork(): void {
    const { notes, compared } = this.answer;
    const { selected } = this;
    for (const marked of this.pieces("[data-mark]")) {
      marked.classList.toggle("selected", Number(marked.dataset.mark) - 1 === selected);
    }
    for (const choice of this.pieces<HTMLButtonElement>('[data-action="select"]')) {
      choice.disabled = compared.includes(Number(choice.value));
      choice.ariaPressed = String(Number(choice.value) === selected);
    }
    for (const [part, meaning] of this.meanings.entries()) {
      meaning.hidden = !compared.includes(part);
      setText(find(meaning, "[data-own]"), notes[part] ?? "");
    }
    this.piece(".writing").hidden = !this.left.includes(selected);
    setText(this.piece(".writing span"), `What does part ${selected + 1} do?`);
    setValue(this.field, notes[selected]);
  }
}
