// The course's home page: progress in each lesson, and where to continue.
import { find, setText } from "../page/dom.ts";
import { settings } from "../page/settings.ts";
import { store, tally } from "../progress/current.ts";

function draw(): void {
  for (const lesson of settings.lessons) {
    const [finished, total] = tally(lesson);
    const area = find(document, `[data-lesson="${CSS.escape(lesson.slug)}"] [data-tally]`);
    area.hidden = !finished;
    area.toggleAttribute("data-complete", finished === total);
    setText(find(area, "span"), finished === total ? "Complete" : `${finished} / ${total}`);
    Object.assign(find(area, "progress"), { max: total || 1, value: finished });
  }
  for (const { lesson: slug, slide } of store.list("position").sort((a, b) => a.time - b.time)) {
    const lesson = settings.lessons.find((each) => each.slug === slug);
    if (!lesson) continue;
    const link = find<HTMLAnchorElement>(document, "[data-continue]");
    link.setAttribute("href", `${slug}/index.html#${slide}`);
    setText(find(link, "span"), `Continue: ${lesson.title}`);
  }
}

export function mountHome(): void {
  store.onChange(draw);
  draw();
}
