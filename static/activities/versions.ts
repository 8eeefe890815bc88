// The "Earlier versions" button of one piece of work, and the list that it opens.
import { button, find, make, opens, set } from "../page/dom.ts";
import type { Status } from "../progress/log.ts";

export interface Version<Answer> {
  answer: Answer;
  text: string;
  time: number;
  /** None if it was never checked. */
  status?: Status;
}

const LABELS: Partial<Record<Status, string>> = { right: "Right", wrong: "Not right", done: "Finished" };

export class Versions<Answer> {
  private versions: Version<Answer>[] = [];
  private readonly opener = button("Earlier versions", () => this.open());
  private readonly choose: (answer: Answer) => void;

  constructor(before: HTMLElement, choose: (answer: Answer) => void) {
    this.choose = choose;
    this.opener.className = `button quiet${before.classList.contains("small") ? " small" : ""}`;
    set(this.opener, { "data-action": "versions", ...opens("sw-versions") });
    before.before(this.opener);
  }

  offer(versions: Version<Answer>[]): void {
    this.versions = versions;
    this.opener.hidden = !versions.length;
  }

  private open(): void {
    const panel = find(document, "#sw-versions");
    const items = this.versions.map(({ answer, text, time, status }) => {
      const when = new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
      const use = button("Use this", () => {
        panel.hidePopover();
        this.choose(answer);
      });
      const label = make("b", { "data-status": status ?? "" }, (status && LABELS[status]) ?? "Draft");
      return make("li", {}, label, make("small", {}, when), use, make("pre", {}, text));
    });
    find(panel, "ol").replaceChildren(...items);
    panel.showPopover();
    find(panel, "li button").focus();
  }
}
