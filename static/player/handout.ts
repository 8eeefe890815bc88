// The lesson as one page, to read or print. Without JavaScript a reader gets the same, less the figures.
import { all, find } from "../page/dom.ts";
import { reachWideContent } from "../page/scrolling.ts";

const codeIn = (holder: Element, selector: string) => find(holder, selector).textContent.split("\n");

/** Rules a line for each that the solution adds to the starter, and two to spare. */
function leaveRoomToWrite(exercise: HTMLElement): void {
  const given = new Set(codeIn(exercise, ":scope > .cell code"));
  const added = codeIn(exercise, "[data-solution] code").filter((line) => !given.has(line));
  exercise.style.setProperty("--lines", String(added.length + 2));
}

export function mountHandout(): void {
  all(document, "slate-exercise").forEach(leaveRoomToWrite);
  reachWideContent(document);
  find(document, '[data-action="print"]').addEventListener("click", () => print());
  for (const box of all<HTMLInputElement>(document, "[data-key-switch]")) {
    const answers = all(
      document,
      "main :is([data-solution], [data-reveal], .truth, [data-withheld], [data-meaning], [data-note]:not(:empty))",
    );
    const hidden = answers.filter((element) => element.hidden);
    box.addEventListener("change", () => {
      document.documentElement.toggleAttribute("data-key", box.checked);
      for (const element of hidden) element.hidden = !box.checked;
    });
  }
}
