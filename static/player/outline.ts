// The outline, and each part's count of finished activities.
import { all, find, setText } from "../page/dom.ts";
import { standingOf, store, tally } from "../progress/current.ts";
import type { LessonEntry } from "../progress/history.ts";
import type { Slides } from "./slides.ts";

export function mountOutline(lesson: LessonEntry, slides: Slides): void {
  const dialog = find<HTMLDialogElement>(document, "[data-outline]");
  const links = all(dialog, "ol a");
  const byPart = Map.groupBy(lesson.activities, ({ part }) => String(part));
  const counted = new Set(lesson.activities.filter((activity) => activity.counted).map(({ id }) => id));

  const drawCounts = (root: HTMLElement) => {
    for (const count of all(root, "[data-count]")) {
      const [finished, total] = tally(lesson, byPart.get(count.dataset.count ?? "") ?? []);
      setText(count, total ? `${finished} / ${total}` : "");
      count.title = "Activities finished in this part";
      count.toggleAttribute("data-complete", finished === total);
    }
  };
  slides.addEventListener("change", () => drawCounts(slides.current));
  store.onChange((table) => table === "log" && drawCounts(slides.current));

  find(document, '[data-action="outline"]').addEventListener("click", () => {
    drawCounts(dialog);
    for (const [index, link] of links.entries()) {
      const asked = all(slides.all[index] ?? link, "[data-kind]").filter(({ id }) => counted.has(id));
      const finished = asked.every(({ id }) => standingOf(lesson.slug, id).finished);
      link.dataset.work = asked.length ? (finished ? "finished" : "open") : "none";
      link.ariaCurrent = index === slides.index ? "step" : null;
    }
    dialog.showModal();
    links[slides.index]?.focus();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target as Element).closest("a, button")) dialog.close();
  });
  for (const box of all<HTMLInputElement>(dialog, "[data-core-only]")) {
    box.checked = Boolean(store.get("setting", "core-only"));
    box.addEventListener("change", () => store.put("setting", "core-only", box.checked));
  }
}
