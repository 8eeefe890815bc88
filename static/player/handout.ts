// The lesson as one page, to read or print. Without JavaScript a reader gets the same, less the figures.
import { all, find } from "../page/dom.ts";
import { reachWideContent } from "../page/scrolling.ts";

export function mountHandout(): void {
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
