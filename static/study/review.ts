// The review page: brings back questions that are due, each on its own slide from the lesson.
import { defineActivities } from "../activities/index.ts";
import { all, button, find, make, setText } from "../page/dom.ts";
import { loadJson } from "../page/loader.ts";
import { reachWideContent } from "../page/scrolling.ts";
import { settings } from "../page/settings.ts";
import { startPage } from "../page/start.ts";
import { leaveForAnotherStudent, standingOf, store } from "../progress/current.ts";
import { storageLimit } from "../progress/durability.ts";
import { describeDue, dueNow, type Planned, planReviews } from "../progress/schedule.ts";
import { python } from "../python/client.ts";
import { mountPythonStatus } from "../python/status.ts";

const AHEAD = 10;
const [rest, area, bar] = [
  find(document, "[data-rest]"),
  find(document, "[data-review]"),
  find(document, "nav.bottom"),
];
const lessons = new Map<string, DocumentFragment>();
let queue: Planned[] = [];
let place = 0;

async function slidesOf(slug: string): Promise<DocumentFragment> {
  const template = make("template");
  if (!lessons.has(slug)) {
    // The site's own markup, made by the same build as this page.
    template.innerHTML = await loadJson<string>(settings.slides?.[slug] ?? "");
    lessons.set(slug, template.content);
  }
  return lessons.get(slug) ?? template.content;
}

/** The question's slide with its words and figures, without the other questions on it. */
async function slideFor({ lesson, activity }: Planned): Promise<Node[]> {
  const source = await slidesOf(lesson.slug);
  const original = source.getElementById(activity.id);
  const copy = (element?: Element | null) => (element ? [element.cloneNode(true) as HTMLElement] : []);
  const [slide] = copy(original?.closest("[data-slide]"));
  if (!slide) return [];
  for (const other of all(slide, ".activity, [data-count]")) if (other.id !== activity.id) other.remove();
  find(slide, ".eyebrow").replaceChildren(lesson.title);
  slide.hidden = false;
  return [slide, ...copy(source.getElementById(original?.dataset.setup ?? ""))];
}

async function ask(): Promise<void> {
  const planned = queue[place];
  rest.hidden = Boolean(planned);
  bar.hidden = !planned;
  area.replaceChildren();
  if (!planned) return showRest();
  setText(find(bar, "[data-place]"), `${place + 1} / ${queue.length}`);
  find(bar, "[data-track] span").style.setProperty("--done", String((place + 1) / queue.length));
  find<HTMLAnchorElement>(bar, "[data-source]").href =
    `${settings.root}${planned.lesson.slug}/index.html#${planned.activity.id}`;
  const content = await slideFor(planned).catch(() => [
    make("p", { class: "slide" }, "This question did not load. ", button("Try again", ask)),
  ]);
  if (planned !== queue[place]) return;
  Object.assign(area.dataset, { review: store.now(), lesson: planned.lesson.slug });
  area.replaceChildren(...content);
  if (area.querySelector('[data-output], [data-type="formula"]')) python.start();
  reachWideContent(area);
  area.querySelector("h2")?.focus();
}

function headline(anyMet: boolean, anyDue: boolean, finished: boolean): string {
  if (finished) return anyDue ? "You skipped some" : "Review done";
  if (anyDue) return "Time to review";
  return anyMet ? "You are up to date" : "Nothing to review yet";
}

function showRest(): void {
  const planned = planReviews(settings.lessons, standingOf);
  const due = dueNow(planned);
  const finished = queue.length > 0;
  const begin = find(rest, '[data-action="begin"]');
  setText(find(rest, "h2"), headline(planned.length > 0, due.length > 0, finished));
  setText(
    find(rest, "[data-rest-text]"),
    planned.length ? describeDue(planned) : "Answer some questions in a lesson first.",
  );
  setText(find(begin, "span"), due.length ? "Begin" : "Practise ahead");
  begin.hidden = !planned.length;
  rest.hidden = false;
  if (finished) find(rest, "h2").focus();
  queue = due.length ? due : planned.slice(0, AHEAD);
}

defineActivities();
leaveForAnotherStudent();
setText(find(rest, "[data-storage-limit]"), storageLimit);
if (settings.python) mountPythonStatus();
find(rest, '[data-action="begin"]').addEventListener("click", () => {
  place = 0;
  void ask();
});
find(bar, '[data-action="next"]').addEventListener("click", () => {
  place++;
  void ask();
});
showRest();
startPage(new Promise(() => {}));
