// A lesson's page.
import { defineActivities } from "../activities/index.ts";
import { all, find, whenParsed } from "../page/dom.ts";
import { reachWideContent } from "../page/scrolling.ts";
import { settings } from "../page/settings.ts";
import { startPage } from "../page/start.ts";
import { view } from "../page/view.ts";
import { leaveForAnotherStudent, store } from "../progress/current.ts";
import type { LessonEntry } from "../progress/history.ts";
import { mergeChanges } from "../progress/merge.ts";
import { startAgain } from "../progress/restart.ts";
import { python } from "../python/client.ts";
import { mountPythonStatus } from "../python/status.ts";
import { workAhead } from "./ahead.ts";
import { mountHandout } from "./handout.ts";
import { mountOutline } from "./outline.ts";
import { mountPoints } from "./points.ts";
import { mountPresenterWindow } from "./presenter-window.ts";
import { mountPresenting } from "./presenting.ts";
import { Slides } from "./slides.ts";
import { drawSummary } from "./summary.ts";

function restartLesson(lesson: string, slides: Slides): void {
  const left = slides.current;
  startAgain(lesson, (erased) => {
    store.putAll(mergeChanges(store, { ...erased, name: store.progress.name }));
    slides.go(left);
    return true;
  });
  slides.go(slides.all[0] as HTMLElement);
}

function mountLesson(lesson: LessonEntry): void {
  if (settings.python) mountPythonStatus();
  defineActivities();
  const slides = new Slides(lesson.slug);
  const summarise = () => slides.current.hasAttribute("data-summary") && drawSummary(slides.current, lesson);
  mountOutline(lesson, slides);
  mountPresenting(lesson.slug, slides);
  leaveForAnotherStudent();
  find(document, '[data-action="clear"]').addEventListener("click", () => restartLesson(lesson.slug, slides));
  workAhead(slides);
  slides.addEventListener("change", () => {
    summarise();
    reachWideContent(slides.current);
  });
  mountPoints(slides);
  slides.start();
  store.onChange((table) => table === "log" && summarise());
  for (const panel of all(document, "[popover]")) reachWideContent(panel);
}

/** These views show the lesson as it is written, with nobody's work in it, as a review does. */
function mountPlain(lesson: LessonEntry): void {
  find(document, "main").dataset.review = String(store.now());
  defineActivities(["figure", "projection", "explore"]);
  if (view === "handout") mountHandout();
  else mountPresenterWindow(lesson.slug);
}

const quiet = new Promise((settled) =>
  settings.python ? python.addEventListener("settled", settled) : settled(null),
);
const needsPython = view === "slides" && settings.python;
// An author who has just saved is waiting for the slide, so there Python lets it go first.
if (needsPython && settings.mode !== "preview") python.start();
whenParsed(() => {
  (view === "slides" ? mountLesson : mountPlain)(settings.lessons[0] as LessonEntry);
  startPage(quiet);
  if (needsPython && settings.mode === "preview") setTimeout(() => python.start());
});
