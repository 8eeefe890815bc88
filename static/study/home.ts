// The course's home page: progress in each lesson, and where to continue.
import { find, setText } from "../page/dom.ts";
import { settings } from "../page/settings.ts";
import { startPage } from "../page/start.ts";
import { clearProgress, standingOf, store, tally } from "../progress/current.ts";
import { describeDue, planReviews } from "../progress/schedule.ts";
import { mountTransfer } from "./transfer.ts";

/** Someone who is only passing through to a lesson should have the network to themselves. */
const LINGER_MS = 4000;

function draw(): void {
  const planned = planReviews(settings.lessons, standingOf);
  if (planned.length) setText(find(document, "[data-due]"), describeDue(planned));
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

function offerInstall(event: Event & { prompt?(): void }): void {
  const button = find(document, '[data-action="install"]');
  button.hidden = false;
  button.onclick = () => {
    event.prompt?.();
    button.hidden = true;
  };
}

store.onChange((table) => table !== "setting" && draw());
draw();
mountTransfer();
find(document, '[data-action="clear"]').addEventListener("click", () => clearProgress(null));
addEventListener("beforeinstallprompt", offerInstall);
startPage(new Promise((resolve) => setTimeout(resolve, LINGER_MS)));
