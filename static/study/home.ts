// The course's home page: progress in each lesson, and where to continue.
import { find, setText } from "../page/dom.ts";
import { settings } from "../page/settings.ts";
import { startPage } from "../page/start.ts";
import { standingOf, store, tally } from "../progress/current.ts";
import { installsEmpty, storageLimit } from "../progress/durability.ts";
import type { LessonEntry } from "../progress/history.ts";
import { describeDue, planReviews } from "../progress/schedule.ts";
import { mountTransfer } from "./transfer.ts";

/** Someone who is only passing through to a lesson should have the network to themselves. */
const LINGER_MS = 4000;

const NOTHING_MET = find(document, "[data-due]").textContent;

function isFinished(lesson: LessonEntry): boolean {
  const [finished, total] = tally(lesson);
  return total ? finished === total : store.get("position", lesson.slug)?.slide === lesson.summary;
}

/** The lesson that was open last or, once that is finished, the next that is not. */
function wayOn(): [label: string, address: string] {
  const { lessons } = settings;
  const timeOf = ({ slug }: LessonEntry) => store.get("position", slug)?.time ?? 0;
  const last = lessons.filter(timeOf).sort((a, b) => timeOf(b) - timeOf(a))[0];
  const core = lessons.filter(({ optional }) => !optional);
  const onward = last ? [last, ...core.filter((each) => lessons.indexOf(each) > lessons.indexOf(last))] : [];
  const lesson = [...onward, ...(core.length ? core : lessons)].find((each) => !isFinished(each));
  if (!lesson)
    return ["Review what you have learnt", find<HTMLAnchorElement>(document, "[data-to-review]").href];
  const slide = store.get("position", lesson.slug)?.slide;
  const page = `${lesson.slug}/index.html`;
  return slide
    ? [`Continue: ${lesson.title}`, `${page}#${slide}`]
    : [`${last ? "Next" : "Start"}: ${lesson.title}`, page];
}

function draw(): void {
  const planned = planReviews(settings.lessons, standingOf);
  setText(find(document, "[data-due]"), planned.length ? describeDue(planned) : NOTHING_MET);
  for (const lesson of settings.lessons) {
    const [finished, total] = tally(lesson);
    const area = find(document, `[data-lesson="${CSS.escape(lesson.slug)}"] [data-tally]`);
    area.hidden = !finished;
    area.toggleAttribute("data-complete", finished === total);
    setText(find(area, "span"), finished === total ? "Complete" : `${finished} / ${total}`);
    Object.assign(find(area, "progress"), { max: total || 1, value: finished });
  }
  const [label, address] = wayOn();
  const link = find(document, "[data-continue]");
  link.setAttribute("href", address);
  setText(find(link, "span"), label);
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
setText(find(document, "[data-storage-limit]"), storageLimit);
find(document, "[data-installs-empty]").hidden = !installsEmpty || settings.mode !== "hosted";
addEventListener("beforeinstallprompt", offerInstall);
startPage(new Promise((resolve) => setTimeout(resolve, LINGER_MS)));
