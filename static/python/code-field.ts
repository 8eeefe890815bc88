// A piece of editable code. It shows as coloured text, and can be run, before the editor has loaded.
import type { Editor, MakeEditor } from "../late/editor.ts";
import { button, find, make, onceVisible, setText } from "../page/dom.ts";
import { loadScript } from "../page/loader.ts";

export const loadEditor = () => loadScript<MakeEditor>("editor.js", "slateworkEditor");

export class CodeField {
  /** The lesson's own code. */
  readonly original: string;
  private text: string;
  private editor?: Editor;
  private readonly area: HTMLElement;

  constructor(root: HTMLElement, onEdit: (text: string) => void, onRun: () => void) {
    this.area = find(root, "[data-editor]");
    this.original = this.text = find(this.area, "code").textContent;
    const edited = (text: string) => {
      if (text === this.text) return;
      this.text = text;
      onEdit(text);
    };
    const load = async () => {
      this.area.querySelector(".notice")?.remove();
      try {
        const makeEditor = await loadEditor();
        this.area.replaceChildren();
        this.editor = makeEditor(this.area, this.text, edited, onRun);
      } catch {
        this.area.append(
          make("p", { class: "notice" }, "The editor did not load. ", button("Try again", load)),
        );
      }
    };
    onceVisible(this.area, load);
  }

  show(text: string): void {
    if (text === this.text) return;
    this.text = text;
    if (this.editor) this.editor.replace(text);
    else setText(find(this.area, "code"), text);
  }
}
